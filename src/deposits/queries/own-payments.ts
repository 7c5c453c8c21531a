import { toUnits } from '../../core/amount.ts';
import type { Incoming } from '../../core/provider.ts';
import type { Session } from '../../db/database.ts';
import { COMMIT_HORIZON } from '../../events/queries/horizon.ts';

const EVENTS_PER_CALL = 5000;

export function ownPaymentsCursorOf(network: string): string {
  return `own payments ${network}`;
}

/** True of an event, joined with its withdrawal, from which a deposit may have yet to be learnt. */
export const UNREAD_OWN_PAYMENT = `exists (
  select from deposit_cursors, deposit_addresses as known
  where watcher = '${ownPaymentsCursorOf('')}' || withdrawals.network
    and deposit_cursors.position -> 0 <= to_jsonb(events.commit)
    and known.network = withdrawals.network and known.address = withdrawals.recipient
)`;

type Row = Omit<Incoming, 'units' | 'index'> & {
  backend: string;
  hasHash: boolean;
  amount: string;
  decimals: number;
};

export interface OwnPayments {
  /** Approvers can resolve one as paid with no hash. Its `txHash` then names the withdrawal. */
  paid: { backend: string; hasHash: boolean; incoming: Incoming }[];
  /** Of the last event that was read. */
  position: number[];
  more: boolean;
}

/** Users' withdrawals to the network's deposit addresses that were paid after an event. */
export async function ownPaymentsAfter(
  session: Session,
  network: string,
  [commit = 0, id = 0]: number[],
): Promise<OwnPayments> {
  const events = await session.query<{ commit: string; id: string; withdrawalId: string | null }>(
    `select commit, id, withdrawal_id as "withdrawalId" from events
     where (commit, id) > ($1, $2) and commit < ${COMMIT_HORIZON} order by commit, id limit $3`,
    [commit, id, EVENTS_PER_CALL],
  );
  const last = events.at(-1);
  if (!last) return { paid: [], position: [commit, id], more: false };
  const rows = await session.query<Row>(
    `select backend, paid.chain, coalesce(tx_hash, 'withdrawal-' || paid.id) as "txHash",
       tx_hash is not null as "hasHash", lanes.address as "from", recipient as "to",
       memo, contract, amount, decimals
     from withdrawals as paid join lanes on lanes.id = lane_id
     where paid.id = any($2::uuid[]) and paid.network = $1 and kind = 'user' and outcome = 'paid'
       and exists (select from deposit_addresses where network = $1 and address = recipient)`,
    [network, [...new Set(events.flatMap(({ withdrawalId }) => withdrawalId ?? []))]],
  );
  return {
    paid: rows.map(({ backend, hasHash, amount, decimals, ...transfer }) => ({
      backend,
      hasHash,
      incoming: { ...transfer, units: toUnits(BigInt(amount), decimals), index: null },
    })),
    position: [Number(last.commit), Number(last.id)],
    more: events.length === EVENTS_PER_CALL,
  };
}
