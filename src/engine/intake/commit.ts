import { admit, Purse, wasRefused } from '../../core/admission.ts';
import { parseAmount } from '../../core/amount.ts';
import type { Reason } from '../../core/errors.ts';
import type { Movement } from '../../core/movement.ts';
import { IN_RECOVERY } from '../../core/recovery.ts';
import { isSameContent } from '../../core/request.ts';
import type { Change, Withdrawal, WithdrawalTerms } from '../../core/withdrawal.ts';
import { insertWithdrawals } from '../../store/changes.ts';
import type { Session } from '../../store/database.ts';
import { openIntake } from '../../store/intake.ts';
import { findMovements, insertMovements } from '../../store/movements.ts';
import { possiblyPaid } from '../../store/unexplained.ts';
import { findWithdrawals } from '../../store/withdrawals.ts';
import type { Context } from '../context.ts';
import { type Applicant, PolicyDesk } from '../policy/desk.ts';
import type { AnyDecision, Decision, Item } from './requests.ts';

const BACKLOG_FULL: Reason = {
  code: 'backlog_full',
  message: 'Too many withdrawals are waiting. Repeat the request later',
};

export interface Terms {
  /** The caller's ledger has already checked the funds. */
  externalBalances: boolean;
  /** How many more withdrawals the backlog can take. */
  room: number;
  /** When this process began to take requests. */
  startedAt: number;
}

/** One commit's requests, decided in order against the balances that it has locked. */
interface Round extends Terms {
  context: Context;
  now: number;
  purse: Purse;
  desk: PolicyDesk | undefined;
  recovering: string[];
  withdrawals: Map<string, Withdrawal>;
  movements: Map<string, Movement>;
  newWithdrawals: Change[];
  newMovements: Movement[];
}

export async function commitRequests(
  tx: Session,
  context: Context,
  items: readonly Item[],
  terms: Terms,
): Promise<AnyDecision[]> {
  const idsOf = (type: Item['type']): string[] =>
    items.filter((item) => item.type === type).map(({ id }) => id);
  const accounts = items.map(({ request: { userId, asset } }) => ({ userId, asset }));
  const { policy } = context;
  const desk =
    policy && (await PolicyDesk.open(tx, context, policy, applicantsIn(items), terms.startedAt));
  const { balances, seen, recovering } = await openIntake(tx, accounts, idsOf('withdrawal'));
  const round: Round = {
    context,
    now: context.clock.now(),
    purse: new Purse(balances),
    desk,
    recovering,
    withdrawals: byId(await findWithdrawals(tx, seen)),
    movements: byId(await findMovements(tx, idsOf('movement'))),
    newWithdrawals: [],
    newMovements: [],
    ...terms,
  };
  const decisions = items.map((item) =>
    item.type === 'withdrawal' ? decideWithdrawal(item, round) : decideMovement(item, round),
  );
  const doubted = await possiblyPaid(
    tx,
    round.newWithdrawals.map(({ withdrawal }) => withdrawal).filter(wasRefused),
  );
  const stored = round.newWithdrawals.filter(({ withdrawal }) => !doubted.has(withdrawal.id));
  // Movements go first, because a withdrawal may draw on a credit from the same commit.
  await insertMovements(tx, round.newMovements, round.now);
  await insertWithdrawals(tx, stored, round.now);
  await desk?.close(tx);
  return doubted.size > 0 ? decisions.map((one) => withhold(one, doubted)) : decisions;
}

/** A restore can forget a payment and the credit behind it. "Not paid" would then be untrue. */
function withhold(decision: AnyDecision, doubted: ReadonlyMap<string, string>): AnyDecision {
  const txId = 'record' in decision && doubted.get(decision.record.id);
  if (!txId) return decision;
  const cause = 'reason' in decision ? decision.reason.code : 'a conflict';
  const message = `Transaction ${txId} may have paid it, so it is not refused for ${cause}. Remove that cause and repeat the request`;
  return { result: 'unavailable', reason: { code: 'possibly_paid', message } };
}

function applicantsIn(items: readonly Item[]): Applicant[] {
  return items.flatMap((item) => {
    if (item.type !== 'withdrawal' || 'malformed' in item.validated) return [];
    const { userId, own } = item.request;
    return [{ userId, kind: own?.kind ?? 'user', ...item.validated.priced }];
  });
}

function byId<Record extends { id: string }>(records: Record[]): Map<string, Record> {
  return new Map(records.map((record) => [record.id, record]));
}

function decideWithdrawal(
  { id, request, validated }: Item & { type: 'withdrawal' },
  round: Round,
): Decision<Withdrawal> {
  const stored = round.withdrawals.get(id);
  if (stored) {
    const same = isSameContent(stored, request, round.context.chains.get(request.chain));
    return same ? answer('repeated', stored) : { result: 'conflict', record: stored };
  }
  if ('malformed' in validated) return { result: 'malformed', reason: validated.malformed };
  if (round.recovering.includes(request.chain))
    return { result: 'unavailable', reason: IN_RECOVERY };
  const { requestId, userId, actor, own, metadata = {} } = request;
  // No caller would repeat one of Sluice's own transfers, so they are always let in.
  if (!own && round.newWithdrawals.length >= round.room)
    return { result: 'overloaded', reason: BACKLOG_FULL };

  const terms: WithdrawalTerms = {
    id,
    kind: own?.kind ?? 'user',
    ...validated.priced,
    fee: own ? 0n : validated.priced.fee,
    fundedBy: own?.fundedBy ?? (round.externalBalances ? 'external' : null),
    requestId,
    userId,
    metadata,
    createdBy: actor,
    createdAt: round.now,
  };
  const refusal = own ? null : validated.refusal;
  const change = round.desk
    ? round.desk.admit(terms, refusal, round.purse, request.travelRule)
    : admit(terms, refusal, round.purse);
  round.newWithdrawals.push(change);
  round.withdrawals.set(id, change.withdrawal);
  return answer('created', change.withdrawal);
}

function answer(result: 'created' | 'repeated', record: Withdrawal): Decision<Withdrawal> {
  const reason = wasRefused(record) ? record.reason : null;
  return reason ? { result: 'refused', record, reason } : { result, record };
}

function decideMovement(
  { id, request, amount }: Item & { type: 'movement' },
  round: Round,
): Decision<Movement> {
  const { kind, requestId, userId, asset, actor } = request;
  let record = round.movements.get(id);
  const result = record ? 'repeated' : 'created';
  if (record) {
    const same =
      record.userId === userId &&
      record.asset === asset &&
      record.amount === parseAmount(request.amount);
    if (!same) return { result: 'conflict', record };
  } else {
    if (typeof amount !== 'bigint') return { result: 'malformed', reason: amount };
    if (kind === 'credit') round.purse.add(userId, asset, amount);
    const refusal = kind === 'debit' ? round.purse.take(userId, asset, amount) : null;
    record = {
      id,
      kind,
      requestId,
      userId,
      asset,
      amount,
      refusal,
      createdBy: actor,
      createdAt: round.now,
    };
    round.newMovements.push(record);
    round.movements.set(id, record);
  }
  return record.refusal
    ? { result: 'refused', record, reason: record.refusal }
    : { result, record };
}
