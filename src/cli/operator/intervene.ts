import { type Command, Option } from 'commander';
import { type Schemas, type SluiceClient, unwrap } from '../../client/client.ts';
import { CommandError } from '../exit.ts';
import { confidentialNoteOption, type NoteOption, noteOption } from './options.ts';
import { confirm, remoteAction, remoteCommand } from './session.ts';
import { describeWithdrawal, summaryOf } from './withdrawal-view.ts';
import { findWithdrawal } from './withdrawals.ts';

interface Decision {
  review?: string;
  note: string;
}

interface Resolution extends Decision {
  outcome: Schemas['Withdrawal']['outcome'];
  txHash?: string;
}

const cancel = remoteCommand('cancel <id>', 'cancel a withdrawal that is not signed yet')
  .addOption(noteOption())
  .action(
    remoteAction(async ({ client, show }, body: NoteOption, given: string) => {
      const params = { path: { id: (await findWithdrawal(client, given)).id } };
      const call = client.POST('/v1/withdrawals/{id}/cancel', { params, body });
      show(await unwrap(call), describeWithdrawal);
    }),
  );

function replaceCommand(action: 'boost' | 'drop', description: string): Command {
  return remoteCommand(`${action} <id>`, description)
    .option('--max-network-fee <amount>', "in the native coin, in place of the chain's ceiling")
    .addOption(noteOption())
    .action(
      remoteAction(
        async ({ client, show }, body: NoteOption & { maxNetworkFee?: string }, given: string) => {
          const params = { path: { id: (await findWithdrawal(client, given)).id } };
          const call = client.POST(`/v1/withdrawals/{id}/${action}`, { params, body });
          show(await unwrap(call), describeWithdrawal);
        },
      ),
    );
}

function reviewCommand(action: string, description: string): Command {
  return remoteCommand(`${action} <id>`, description)
    .option('--review <reviewId>', 'the review you read; without it, it is shown and you are asked')
    .addOption(noteOption().makeOptionMandatory())
    .addOption(confidentialNoteOption());
}

/** A decision names the review that the person saw, so it cannot land on a later one. */
async function confirmReview(
  client: SluiceClient,
  given: string,
  seen: string | undefined,
  question: string,
): Promise<{ id: string; reviewId: string }> {
  const withdrawal = await findWithdrawal(client, given);
  const { id, review, status } = withdrawal;
  if (seen) return { id, reviewId: seen };
  if (!review)
    throw new CommandError('refused', 'no_review', `It is ${status}, with no open review.`);
  console.error(`${summaryOf(withdrawal)}\n`);
  await confirm(question, '--review');
  return { id, reviewId: review.id };
}

function voteCommand(ruling: 'approve' | 'reject'): Command {
  return reviewCommand(ruling, `${ruling} a withdrawal that is in POLICY_REVIEW`).action(
    remoteAction(async ({ client, show }, { review, ...notes }: Decision, given: string) => {
      const { id, reviewId } = await confirmReview(client, given, review, `Do you ${ruling} it?`);
      const request = { params: { path: { id } }, body: { reviewId, ...notes } };
      const call = client.POST(`/v1/withdrawals/{id}/${ruling}`, request);
      show(await unwrap(call), describeWithdrawal);
    }),
  );
}

const resolve = reviewCommand('resolve', 'decide a withdrawal that is in NEEDS_REVIEW')
  .addOption(
    new Option('--outcome <outcome>', 'pending returns an unsigned one to the queue')
      .choices(['paid', 'not_paid', 'pending'])
      .makeOptionMandatory(),
  )
  .option('--tx-hash <hash>', 'the transaction that paid it')
  .action(
    remoteAction(async ({ client, show }, { review, ...view }: Resolution, given: string) => {
      const { id, reviewId } = await confirmReview(
        client,
        given,
        review,
        `Resolve as ${view.outcome}?`,
      );
      const request = { params: { path: { id } }, body: { ...view, reviewId } };
      show(await unwrap(client.POST('/v1/withdrawals/{id}/resolve', request)), describeWithdrawal);
    }),
  );

export const interveneCommands = [
  cancel,
  replaceCommand('boost', 'replace a pending withdrawal with a higher fee, on the same nonce'),
  replaceCommand('drop', 'replace a pending withdrawal with a transaction that pays nobody'),
  voteCommand('approve'),
  voteCommand('reject'),
  resolve,
];
