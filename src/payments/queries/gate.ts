import { TOKEN_LOCKED } from '../../core/sender.ts';
import { anyOf, LOCKS, type Session, type Statement } from '../../db/database.ts';
import type { GateFacts } from '../rules/gate.ts';

// The gate is the last check before an attempt is stored or first sent, or a hold released. Commits
// pass it together, and a freeze or a recovery shuts it alone, so neither returns while one is
// half-way.

export const SHARE_GATE = `pg_advisory_xact_lock_shared(${LOCKS.gate})`;

export async function shareGate(tx: Session): Promise<void> {
  await tx.query(`select ${SHARE_GATE}`);
}

export async function lockGate(tx: Session): Promise<void> {
  await tx.query('select pg_advisory_xact_lock($1)', [LOCKS.gate]);
}

/** The house makes a refund, but the money is that of the deposit's user. */
const REFUNDS_FROZEN_USER = `(withdrawals.kind = 'refund' and exists (
  select from deposits join refunds on refunds.deposit_id = deposits.id
  where deposits.user_id = freezes.user_id and refunds.withdrawal_id = withdrawals.id
))`;

/** `isUrgent` in SQL. */
const URGENT = `withdrawals.kind = 'sweep'`;

export const FROZEN = `(not ${URGENT} and exists (
  select from freezes where lifted_at is null
    and (freezes.user_id is null or freezes.user_id = withdrawals.user_id or ${REFUNDS_FROZEN_USER})
    and (freezes.chain is null or freezes.chain = withdrawals.chain)
    and (freezes.asset is null or freezes.asset = withdrawals.asset)
))`;

const CHAIN_FROZEN = `exists (
  select from freezes where lifted_at is null and freezes.user_id is null and freezes.asset is null
    and (freezes.chain is null or freezes.chain = withdrawals.chain)
)`;

/** Such a wallet may have lost its key, or be unable to pass on what it gets. */
export const RECIPIENT_STOPPED = `(source_lane_id is not null and not ${URGENT} and exists (
  select from lanes where lanes.network = withdrawals.network and lanes.address = withdrawals.recipient
    and (retired or paused_by_operator or unreconciled or problem ->> 'code' = '${TOKEN_LOCKED}')
))`;

export const USER_BLOCKED = `exists (
  select from users where users.id = withdrawals.user_id and standing = 'blocked'
)`;

const REFUND_ORDERED_AT = `(
  select min(refunds.created_at) from refunds where refunds.withdrawal_id = withdrawals.id
)`;

/**
 * The unexplained payment that may be this withdrawal's, preferring one that names it. For a
 * collection that is any which its lane has found since it was planned. For a refund it is also one
 * to any address that was found since its order, because a later refund may have gone elsewhere.
 */
export const SUSPECT = `(
  select json_build_object('txId', tx_id, 'laneId', unexplained.lane_id, 'byReference', withdrawal_id is not distinct from withdrawals.id)
  from unexplained
  where claimed_by is null and unexplained.chain = withdrawals.chain
  and (withdrawals.ruled_out ? tx_id) is not true and (
    withdrawal_id = withdrawals.id
    or (withdrawals.source is not null and unexplained.lane_id = withdrawals.source_lane_id
      and found_at >= withdrawals.created_at)
    or (unexplained.recipient = withdrawals.recipient and unexplained.asset = withdrawals.asset
      and unexplained.amount = withdrawals.amount)
    or (withdrawals.kind = 'refund' and unexplained.asset = withdrawals.asset
      and unexplained.amount = withdrawals.amount and found_at >= ${REFUND_ORDERED_AT})
  )
  order by withdrawal_id is not distinct from withdrawals.id desc, tx_id limit 1
)`;

const locking = (name: string, locking: string): Statement => ({
  name,
  writesNothing: true,
  text: `
    select id, version, ${FROZEN} as frozen, ${USER_BLOCKED} as "userBlocked", ${SUSPECT} as suspect,
      ${CHAIN_FROZEN} as "chainFrozen", ${RECIPIENT_STOPPED} as "recipientStopped",
      exists (select from recoveries where recoveries.chain = withdrawals.chain) as recovering
    from withdrawals where id = ${anyOf('$1', 'uuid')} ${locking}`,
});

const LOCK = {
  // One that is locked is being cancelled or stored by another process, and is left out.
  skip: locking('inspect-skipping', 'for no key update skip locked'),
  wait: locking('inspect-waiting', 'order by id for no key update'),
};

const READ = locking('inspect', '');

/** For showing. It locks nothing, so no commit may rest on it. */
export async function readGateFacts(
  session: Session,
  ids: readonly string[],
): Promise<Map<string, GateFacts>> {
  const rows = ids.length > 0 ? await session.query<GateFacts>(READ, [ids]) : [];
  return new Map(rows.map((row) => [row.id, row]));
}

/** Locks withdrawals and says what stands in their way. The gate must have been passed. */
export async function lockGateFacts(
  tx: Session,
  ids: readonly string[],
  ifLocked: 'skip' | 'wait',
): Promise<Map<string, GateFacts>> {
  const rows = ids.length > 0 ? await tx.query<GateFacts>(LOCK[ifLocked], [ids]) : [];
  return new Map(rows.map((row) => [row.id, row]));
}
