import type { Status } from '../../core/status.ts';
import { type Session, timestamp } from '../../db/database.ts';
import type { Lane } from '../rules/lane.ts';

export interface SlotRecord {
  id: string;
  nonce: number | null;
  storedAt: Date;
  ended: boolean;
  withdrawalIds: string[];
  /** Of one withdrawal that it paid, or that is still in it. Null if there is none. */
  status: Status | null;
}

// Slots have no index by time, so those with no nonce are found through their withdrawals.
const RECENT = `
  with chosen as (
    (select id from slots where lane_id = $1 and nonce is not null and not nonce_unused
     order by nonce desc limit $2)
    union
    (select slot_id from withdrawals where lane_id = $1 and $4
     order by created_at desc, seq desc limit $2)
    union
    (select id from slots where lane_id = $1 and ended_at is null and stored_at >= $3
     order by nonce, stored_at limit $2)
  )
  select id, nonce::float8, stored_at as "storedAt", ended_at is not null as ended,
    withdrawal_ids as "withdrawalIds",
    (select status from withdrawals
     where withdrawals.id = any(withdrawal_ids) and slot_id = slots.id
       and outcome = case when ended_at is null then 'pending' else 'paid' end
     limit 1) as status
  from slots where id = any(array(select id from chosen))
  order by slots.nonce desc, stored_at desc, id`;

/** Newest first: a lane's last `limit` slots, and as many from the oldest that it is waiting for. */
export function recentSlots(session: Session, lane: Lane, limit: number): Promise<SlotRecord[]> {
  const { oldestPendingAt } = lane.condition;
  const waitingFrom = oldestPendingAt === null ? null : timestamp(oldestPendingAt);
  return session.query<SlotRecord>(RECENT, [lane.id, limit, waitingFrom, lane.nextNonce === null]);
}
