import { Command } from 'commander';
import { adviseOnDeposit } from '../../client/advice.ts';
import { type Schemas, unwrap } from '../../client/client.ts';
import {
  collectPages,
  confidentialNoteOption,
  formatDetails,
  type LimitOption,
  limitOption,
  listFormatter,
  noteOption,
  withPeriod,
} from './options.ts';
import { confirm, remoteAction, remoteCommand } from './session.ts';
import { warnIfUnknown } from './unknown-user.ts';

type Deposit = Schemas['Deposit'];

interface Filters extends LimitOption {
  user?: string;
  status?: Deposit['status'];
}

interface ReleaseOptions {
  user?: string;
  note: string;
  ruledOut?: string[];
}

interface RefundOptions {
  ruledOut?: string[];
  to: string;
  memo?: string;
  requestId: string;
  note: string;
}

const depositList = listFormatter<Deposit>({
  ID: ({ id }) => id,
  SEEN: ({ createdAt }) => createdAt,
  USER: ({ userId }) => userId,
  AMOUNT: ({ amount, asset }) => `${amount} ${asset}`,
  CHAIN: ({ chain }) => chain,
  STATUS: ({ status }) => status,
  REASON: ({ reason }) => reason?.code,
});

const refundList = listFormatter<Schemas['Refund']>({
  REFUND: ({ requestId }) => requestId,
  TO: ({ destination }) => destination.address,
  BY: ({ orderedBy }) => orderedBy,
  STATUS: ({ status }) => status,
  WITHDRAWAL: ({ withdrawalId }) => withdrawalId,
  REASON: ({ reason }) => reason?.message,
});

function describeDeposit(deposit: Deposit): string {
  const { reason, hits, saga, refunds } = deposit;
  const facts = formatDetails({
    Deposit: deposit.id,
    User: deposit.userId,
    Amount: `${deposit.amount} ${deposit.asset}`,
    From: deposit.from,
    To: `${deposit.to} on ${deposit.chain}`,
    Memo: deposit.memo,
    Transaction: deposit.txHash,
    Status: deposit.status,
    Reason: reason && `${reason.code}: ${reason.message}`,
    Hits: Boolean(hits?.length) && JSON.stringify(hits),
    'Approved by': deposit.approvals.map(({ actor }) => actor).join(', ') || null,
    'Reported by': deposit.reportedBy,
    'Released by': deposit.releasedBy,
    Step: !saga.endedAt && saga.step,
    'Last error': saga.lastError?.message,
    Seen: `${deposit.createdAt} by ${deposit.seenBy.join(', ')}`,
  });
  const advice = adviseOnDeposit(deposit);
  const parts = [
    facts,
    refunds.length > 0 && refundList({ data: refunds }),
    advice && formatDetails({ 'Why it waits': advice.why, 'What to do': advice.whatToDo }),
  ];
  return parts.filter(Boolean).join('\n\n');
}

const list = withPeriod(remoteCommand('list', 'list deposits, newest first'))
  .option('--status <status>', 'such as QUARANTINED', (status) => status.toUpperCase())
  .option('--user <userId>')
  .option('--chain <chain>')
  .option('--tx-hash <hash>')
  .option('--q <text>', 'an id, a user, a deposit address or a hash')
  .addOption(limitOption())
  .action(
    remoteAction(async ({ client, show }, { limit, user, ...filters }: Filters) => {
      const page = await collectPages(limit, (paging) => {
        const query = { ...filters, userId: user, ...paging };
        return unwrap(client.GET('/v1/deposits', { params: { query } }));
      });
      show(page, depositList);
    }),
  );

const showOne = remoteCommand('show <id>', 'show one: why it waits, and what to do').action(
  remoteAction(async ({ client, show }, _options, id: string) => {
    const call = client.GET('/v1/deposits/{id}', { params: { path: { id } } });
    show(await unwrap(call), describeDeposit);
  }),
);

const RULED_OUT = [
  '--ruled-out <txHash...>',
  'unexplained transactions that were not its refund',
] as const;

const release = remoteCommand('release <id>', 'give a quarantined deposit to its user')
  .option('--user <userId>', 'needed if it has no user')
  .option(...RULED_OUT)
  .addOption(noteOption().makeOptionMandatory())
  .addOption(confidentialNoteOption())
  .action(
    remoteAction(async ({ client, show }, { user, ...given }: ReleaseOptions, id: string) => {
      // A script cannot answer, so it gets the warning alone.
      if ((await warnIfUnknown(client, user)) && process.stdin.isTTY) {
        await confirm('Release it to a new account?', 'an answer');
      }
      const body = { ...given, userId: user };
      const call = client.POST('/v1/deposits/{id}/release', { params: { path: { id } }, body });
      show(await unwrap(call), describeDeposit);
    }),
  );

const refund = remoteCommand('refund <id>', 'send a quarantined deposit to an address')
  .requiredOption('--to <address>', 'where it goes; the address that sent it may not be the owner')
  .option('--memo <memo>')
  .option(...RULED_OUT)
  .requiredOption('--request-id <requestId>', 'your own name for it, so a repeat does nothing')
  .addOption(noteOption().makeOptionMandatory())
  .addOption(confidentialNoteOption())
  .action(
    remoteAction(async ({ client, show }, { to, memo, ...order }: RefundOptions, id: string) => {
      const body = { ...order, destination: { address: to, memo } };
      const call = client.POST('/v1/deposits/{id}/refund', { params: { path: { id } }, body });
      show(await unwrap(call), describeDeposit);
    }),
  );

export const depositsCommand = new Command('deposits')
  .description('list deposits, or show, release or refund one')
  .addCommand(list, { isDefault: true })
  .addCommand(showOne)
  .addCommand(release)
  .addCommand(refund);
