import type { Reason } from '../../core/errors.ts';
import { withdrawalId } from '../../core/ids.ts';
import { findBalances } from '../../ledger/queries/postings.ts';
import { AvailableBalances } from '../../ledger/rules/available-balances.ts';
import { findWithdrawals } from '../../payments/queries/withdrawals.ts';
import type { Withdrawal } from '../../payments/rules/withdrawal.ts';
import { IntakePolicy, type RequestedWithdrawal } from '../../policy/actions/intake-policy.ts';
import type { PolicyContext } from '../../policy/context.ts';
import type { PolicyStep } from '../../policy/rules/slow.ts';
import {
  isSameContent,
  type PricedWithdrawal,
  type Validated,
  type WithdrawalInput,
} from '../rules/request.ts';

export type PreviewOrder = WithdrawalInput & { requestId?: string };

export type Preview =
  | { result: 'malformed' | 'refused'; reason: Reason }
  | { result: 'repeated' | 'conflict'; record: Withdrawal }
  /** `available` is the user's balance, or null where the caller keeps the balances. */
  | { result: 'new'; priced: PricedWithdrawal; step?: PolicyStep; available: bigint | null };

/** What each order would be told if it came alone. The queries are as few for a thousand as for one. */
export async function previewRequests(
  context: PolicyContext,
  items: readonly { order: PreviewOrder; validated: Validated }[],
  externalBalances: boolean,
): Promise<Preview[]> {
  const { database, policy, namespace, chains } = context;
  const ids = items.flatMap(({ order: { requestId } }) =>
    requestId === undefined ? [] : withdrawalId(namespace, 'user', requestId),
  );
  const stored = new Map((await findWithdrawals(database, ids)).map((one) => [one.requestId, one]));
  const requests = items.flatMap(({ order, validated }) =>
    'priced' in validated ? requestOf(order, validated.priced) : [],
  );
  const intakePolicy = policy && (await IntakePolicy.preview(context, policy, requests));
  const userIds = [...new Set(requests.map(({ userId }) => userId))];
  const funds = externalBalances
    ? null
    : new AvailableBalances(await findBalances(database, userIds));

  return items.map(({ order, validated }): Preview => {
    const { requestId, userId, asset, travelRule } = order;
    const record = requestId === undefined ? undefined : stored.get(requestId);
    if (record) {
      const same = isSameContent(record, order, chains.get(order.chain));
      return { result: same ? 'repeated' : 'conflict', record };
    }
    if ('malformed' in validated) return { result: 'malformed', reason: validated.malformed };
    const { priced } = validated;
    const requested = requestOf(order, priced);
    const reason =
      validated.refusal ??
      intakePolicy?.violationBy(requested)?.reason ??
      funds?.shortfall(userId, asset, priced.amount + priced.fee);
    if (reason) return { result: 'refused', reason };
    const step = intakePolicy?.stepFor(requested, { hasTravelRule: travelRule !== undefined });
    return { result: 'new', priced, step, available: funds?.of(userId, asset) ?? null };
  });
}

function requestOf({ userId }: PreviewOrder, priced: PricedWithdrawal): RequestedWithdrawal {
  return { userId, kind: 'user', ...priced };
}
