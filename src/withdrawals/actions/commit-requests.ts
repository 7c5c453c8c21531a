import type { Decision } from '../../core/decision.ts';
import type { Reason } from '../../core/errors.ts';
import type { JsonObject } from '../../core/json.ts';
import type { Session } from '../../db/database.ts';
import { findMovements, insertMovements } from '../../ledger/queries/movements.ts';
import { AvailableBalances } from '../../ledger/rules/available-balances.ts';
import {
  decideMovement,
  type Movement,
  type MovementControl,
} from '../../ledger/rules/movement.ts';
import { insertWithdrawals } from '../../payments/queries/changes.ts';
import { possiblyPaid } from '../../payments/queries/unexplained.ts';
import { findWithdrawals } from '../../payments/queries/withdrawals.ts';
import { admit, wasRefused } from '../../payments/rules/admission.ts';
import { IN_RECOVERY } from '../../payments/rules/recovery.ts';
import type { Change, Withdrawal, WithdrawalTerms } from '../../payments/rules/withdrawal.ts';
import { IntakePolicy, type RequestedWithdrawal } from '../../policy/actions/intake-policy.ts';
import { lockMovementPolicy } from '../../policy/actions/movement-policy.ts';
import { keepTravelRules } from '../../policy/actions/travel-rule.ts';
import type { PolicyContext } from '../../policy/context.ts';
import { findPayouts, insertPayoutRows } from '../../policy/queries/payouts.ts';
import { type Payout, payoutFault } from '../../policy/rules/payout.ts';
import { lockForIntake } from '../queries.ts';
import type { AnyDecision, IntakeItem } from '../rules/intake.ts';
import { isSameContent } from '../rules/request.ts';

const BACKLOG_FULL: Reason = {
  code: 'backlog_full',
  message: 'Too many withdrawals are waiting. Repeat the request later',
};

export interface CommitOptions {
  /** The caller's ledger has already checked the funds. */
  externalBalances: boolean;
  /** How many more withdrawals the backlog can take. */
  room: number;
  /** When this process began to take requests. */
  startedAt: number;
}

/** One commit's requests, decided in order against the balances that it has locked. */
interface CommitState extends CommitOptions {
  context: PolicyContext;
  now: number;
  funds: AvailableBalances;
  intakePolicy: IntakePolicy | undefined;
  control: MovementControl | undefined;
  payouts: Map<string, Payout>;
  payoutRows: { withdrawalId: string; payoutId: string }[];
  recovering: string[];
  withdrawals: Map<string, Withdrawal>;
  movements: Map<string, Movement>;
  newWithdrawals: Change[];
  newMovements: Movement[];
  travelRules: Map<string, JsonObject>;
}

export async function commitRequests(
  tx: Session,
  context: PolicyContext,
  items: readonly IntakeItem[],
  options: CommitOptions,
): Promise<AnyDecision[]> {
  const idsOf = (type: IntakeItem['type']): string[] =>
    items.filter((item) => item.type === type).map(({ id }) => id);
  const accounts = items.map(({ request: { userId, asset } }) => ({ userId, asset }));
  const { policy } = context;
  const payouts = await findPayouts(tx, payoutIdsIn(items), 'share');
  const movementPolicy =
    policy?.movements &&
    (await lockMovementPolicy(
      tx,
      policy.movements,
      items.filter((item) => item.type === 'movement'),
      { now: context.clock.now(), startedAt: options.startedAt },
    ));
  const intakePolicy =
    policy && (await IntakePolicy.lock(tx, context, policy, requestedIn(items), options.startedAt));
  const { balances, seen, recovering } = await lockForIntake(tx, accounts, idsOf('withdrawal'));
  const commit: CommitState = {
    context,
    now: context.clock.now(),
    funds: new AvailableBalances(balances),
    intakePolicy,
    control: movementPolicy?.control,
    payouts: byId(payouts),
    payoutRows: [],
    recovering,
    withdrawals: byId(await findWithdrawals(tx, seen)),
    movements: byId(await findMovements(tx, idsOf('movement'))),
    newWithdrawals: [],
    newMovements: [],
    travelRules: new Map(),
    ...options,
  };
  const decisions = items.map((item) =>
    item.type === 'withdrawal' ? takeWithdrawal(item, commit) : takeMovement(item, commit),
  );
  const maybePaid = await possiblyPaid(
    tx,
    commit.newWithdrawals.map(({ withdrawal }) => withdrawal).filter(wasRefused),
  );
  const stored = commit.newWithdrawals.filter(({ withdrawal }) => !maybePaid.has(withdrawal.id));
  // Movements go first, because a withdrawal may draw on a credit from the same commit.
  await insertMovements(tx, commit.newMovements, commit.now);
  await insertWithdrawals(tx, stored, commit.now);
  await insertPayoutRows(
    tx,
    commit.payoutRows.filter(({ withdrawalId }) => !maybePaid.has(withdrawalId)),
  );
  await intakePolicy?.save(tx);
  await movementPolicy?.save();
  await keepTravelRules(tx, context, commit.travelRules);
  return maybePaid.size > 0 ? decisions.map((one) => withholdRefusal(one, maybePaid)) : decisions;
}

/** A restore can forget a payment and the credit behind it. "Not paid" would then be untrue. */
function withholdRefusal(
  decision: AnyDecision,
  maybePaid: ReadonlyMap<string, string>,
): AnyDecision {
  const txId = 'record' in decision && maybePaid.get(decision.record.id);
  if (!txId) return decision;
  const cause = 'reason' in decision ? decision.reason.code : 'a conflict';
  const message = `Transaction ${txId} may have paid it, so it is not refused for ${cause}. Remove that cause and repeat the request`;
  return { result: 'unavailable', reason: { code: 'possibly_paid', message } };
}

function requestedIn(items: readonly IntakeItem[]): RequestedWithdrawal[] {
  return items.flatMap((item) => {
    if (item.type !== 'withdrawal' || 'malformed' in item.validated) return [];
    const { userId, own } = item.request;
    return [{ userId, kind: own?.kind ?? 'user', ...item.validated.priced }];
  });
}

function payoutIdsIn(items: readonly IntakeItem[]): string[] {
  return items.flatMap((item) => (item.type === 'withdrawal' && item.request.payoutId) || []);
}

function byId<Record extends { id: string }>(records: Record[]): Map<string, Record> {
  return new Map(records.map((record) => [record.id, record]));
}

function takeWithdrawal(
  { id, request, validated }: IntakeItem & { type: 'withdrawal' },
  commit: CommitState,
): Decision<Withdrawal> {
  const stored = commit.withdrawals.get(id);
  if (stored) {
    const same = isSameContent(stored, request, commit.context.chains.get(request.chain));
    return same ? answer('repeated', stored) : { result: 'conflict', record: stored };
  }
  if ('malformed' in validated) return { result: 'malformed', reason: validated.malformed };
  const payout = commit.payouts.get(request.payoutId ?? '');
  const fault = payoutFault(request, payout);
  if (fault) return { result: 'malformed', reason: fault };
  if (commit.recovering.includes(request.chain))
    return { result: 'unavailable', reason: IN_RECOVERY };
  const { requestId, userId, actor, own, travelRule, metadata = {} } = request;
  // No caller would repeat one of Sluice's own transfers, so they are always let in.
  if (!own && commit.newWithdrawals.length >= commit.room)
    return { result: 'overloaded', reason: BACKLOG_FULL };

  const terms: WithdrawalTerms = {
    id,
    kind: own?.kind ?? 'user',
    ...validated.priced,
    fee: own ? 0n : validated.priced.fee,
    fundedBy: own?.fundedBy ?? (commit.externalBalances ? 'external' : null),
    alone: request.batch === false || undefined,
    requestId,
    userId,
    metadata,
    createdBy: actor,
    createdAt: commit.now,
  };
  const refusal = own ? null : validated.refusal;
  const change = commit.intakePolicy
    ? commit.intakePolicy.admit(terms, refusal, commit.funds, {
        hasTravelRule: travelRule !== undefined,
        payout: payout?.status,
      })
    : admit(terms, refusal, commit.funds);
  commit.newWithdrawals.push(change);
  if (payout) commit.payoutRows.push({ withdrawalId: id, payoutId: payout.id });
  if (travelRule && !wasRefused(change.withdrawal)) commit.travelRules.set(id, travelRule);
  commit.withdrawals.set(id, change.withdrawal);
  return answer('created', change.withdrawal);
}

function answer(result: 'created' | 'repeated', record: Withdrawal): Decision<Withdrawal> {
  const reason = wasRefused(record) ? record.reason : null;
  return reason ? { result: 'refused', record, reason } : { result, record };
}

function takeMovement(
  item: IntakeItem & { type: 'movement' },
  commit: CommitState,
): Decision<Movement> {
  const stored = commit.movements.get(item.id);
  const decision = decideMovement(item, stored, commit);
  if (!stored && 'record' in decision) {
    commit.newMovements.push(decision.record);
    commit.movements.set(item.id, decision.record);
  }
  return decision;
}
