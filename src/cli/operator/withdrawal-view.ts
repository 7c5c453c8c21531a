import { type Action, adviseOnWithdrawal, transactionOf } from '../../client/advice.ts';
import type { Schemas } from '../../client/client.ts';
import { printable } from '../table.ts';
import { formatDetails, listFormatter } from './options.ts';

type Withdrawal = Schemas['Withdrawal'];

export const withdrawalList = listFormatter<Withdrawal>({
  ID: ({ id }) => id,
  CREATED: ({ createdAt }) => createdAt,
  USER: ({ userId }) => userId,
  AMOUNT: ({ amount, asset }) => `${amount} ${asset}`,
  LANE: ({ lane, chain }) => lane ?? chain,
  STATUS: ({ status }) => status,
  REASON: ({ reason }) => reason?.code,
});

const attemptList = listFormatter<Schemas['Attempt']>({
  STORED: ({ storedAt }) => storedAt,
  ATTEMPT: ({ kind, landed }) => (landed ? `${kind} (landed)` : kind),
  NONCE: ({ nonce }) => nonce,
  TRANSACTION: ({ txHash }) => txHash,
  'PROVIDER ID': ({ providerId }) => providerId,
});

const historyList = listFormatter<Schemas['Event']>({
  TIME: ({ timestamp }) => timestamp,
  HISTORY: ({ type, data }) => String(data.status ?? type),
  BY: ({ actor }) => actor,
  NOTE: ({ note, data }) => note ?? (data.reason as Schemas['Reason'] | null)?.message,
});

export function describeWithdrawal(
  withdrawal: Withdrawal,
  history: Schemas['Event'][] = [],
): string {
  const { attempts } = withdrawal;
  const parts = [
    summaryOf(withdrawal),
    attempts.length > 0 && attemptList({ data: attempts }),
    history.length > 0 && historyList({ data: history }),
    adviceOn(withdrawal),
  ];
  return parts.filter(Boolean).join('\n\n');
}

export function summaryOf(withdrawal: Withdrawal): string {
  const { asset, kind, destination, networkFee, review, metadata, delivered } = withdrawal;
  const position = withdrawal.batchPosition;
  const approvers = review?.approvals.map(({ actor }) => actor) ?? [];
  return formatDetails({
    Withdrawal: withdrawal.id,
    Kind: kind !== 'user' && kind,
    Request: withdrawal.requestId,
    User: withdrawal.userId,
    Amount: `${withdrawal.amount} ${asset}, and a fee of ${withdrawal.fee}`,
    To: `${destination.address} on ${withdrawal.chain}`,
    Memo: destination.memo,
    Status: `${withdrawal.status} (${withdrawal.outcome})`,
    Reason: withdrawal.reason && `${withdrawal.reason.code}: ${withdrawal.reason.message}`,
    Review: review && `${review.id}, with ${approvers.length} of ${review.required} approvals`,
    'Approved by': approvers.join(', '),
    Proposal: review?.proposal && JSON.stringify(review.proposal),
    Evidence: review?.evidence && JSON.stringify(review.evidence),
    Lane: withdrawal.lane && `${withdrawal.lane} (${withdrawal.backend})`,
    Transaction: transactionOf(withdrawal),
    Batch: position && `payment ${position.index + 1} of ${position.size}`,
    Delivered: delivered && `${delivered} ${asset}`,
    'Network fee': networkFee && `${networkFee.amount} ${networkFee.asset}`,
    Metadata: Object.keys(metadata).length > 0 && JSON.stringify(metadata),
    Created: `${withdrawal.createdAt} by ${withdrawal.createdBy}`,
  });
}

function adviceOn(withdrawal: Withdrawal): string | null {
  const advice = adviseOnWithdrawal(withdrawal);
  if (!advice) return null;
  const commands = advice.actions.map((action) => `  ${printable(commandFor(action, withdrawal))}`);
  return [
    formatDetails({ 'Why it waits': advice.why, 'What to do': advice.whatToDo }),
    ...commands,
  ].join('\n');
}

function commandFor(action: Action, { id, review }: Withdrawal): string {
  const command = `sluice ${action} ${id}`;
  if (!['approve', 'reject', 'resolve'].includes(action)) return command;
  const outcome = action === 'resolve' ? ' --outcome paid|not_paid' : '';
  return `${command} --review ${review?.id}${outcome} --note ...`;
}
