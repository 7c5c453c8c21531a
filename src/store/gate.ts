import { anyOf, LOCKS, type Session, type Statement } from './database.ts';

// The gate is the last look before an attempt is stored or a hold released. Commits pass it
// together, and a freeze or a recovery shuts it alone, so neither returns while one is half-way.

export const PASS_GATE = `pg_advisory_xact_lock_shared(${LOCKS.gate})`;

export async function passGate(tx: Session): Promise<void> {
  await tx.query(`select ${PASS_GATE}`);
}

export async function shutGate(tx: Session): Promise<void> {
  await tx.query('select pg_advisory_xact_lock($1)', [LOCKS.gate]);
}

/** The house makes a refund, but the money is that of the deposit's user. */
const REFUNDS_FROZEN_USER = `(withdrawals.kind = 'refund' and exists (
  select from deposits join refunds on refunds.deposit_id = deposits.id
  where deposits.user_id = freezes.user_id and refunds.withdrawal_id = withdrawals.id
))`;

/** A sweep is an operator's way to empty a wallet, so no freeze stops it. */
export const FROZEN = `(withdrawals.kind <> 'sweep' and exists (
  select from freezes where lifted_at is null
    and (freezes.user_id is null or freezes.user_id = withdrawals.user_id or ${REFUNDS_FROZEN_USER})
    and (freezes.chain is null or freezes.chain = withdrawals.chain)
    and (freezes.asset is null or freezes.asset = withdrawals.asset)
))`;

export const USER_BLOCKED = `exists (
  select from users where users.id = withdrawals.user_id and standing = 'blocked'
)`;

/** The unexplained payment that may be this withdrawal's, preferring one that names it. */
export const SUSPECT = `(
  select json_build_object('txId', tx_id, 'laneId', unexplained.lane_id, 'byReference', withdrawal_id is not distinct from withdrawals.id)
  from unexplained
  where claimed_by is null and unexplained.chain = withdrawals.chain
  and (withdrawals.ruled_out ? tx_id) is not true and (
    withdrawal_id = withdrawals.id
    or (unexplained.recipient = withdrawals.recipient and unexplained.asset = withdrawals.asset
      and unexplained.amount = withdrawals.amount)
  )
  order by withdrawal_id is not distinct from withdrawals.id desc, tx_id limit 1
)`;

export type Suspect = { txId: string; laneId: number; byReference: boolean };

export interface Clearance {
  id: string;
  version: number;
  frozen: boolean;
  userBlocked: boolean;
  recovering: boolean;
  suspect: Suspect | null;
}

const inspection = (name: string, locking: string): Statement => ({
  name,
  text: `
    select id, version, ${FROZEN} as frozen, ${USER_BLOCKED} as "userBlocked", ${SUSPECT} as suspect,
      exists (select from recoveries where recoveries.chain = withdrawals.chain) as recovering
    from withdrawals where id = ${anyOf('$1', 'uuid')} ${locking}`,
});

const INSPECT = {
  // One that is locked is being cancelled or stored by another process, and is left out.
  skip: inspection('inspect-skipping', 'for no key update skip locked'),
  wait: inspection('inspect-waiting', 'order by id for no key update'),
};

/** Locks withdrawals and says what stands in their way. The gate must have been passed. */
export async function inspect(
  tx: Session,
  ids: readonly string[],
  ifLocked: 'skip' | 'wait',
): Promise<Map<string, Clearance>> {
  const rows = ids.length > 0 ? await tx.query<Clearance>(INSPECT[ifLocked], [ids]) : [];
  return new Map(rows.map((row) => [row.id, row]));
}
