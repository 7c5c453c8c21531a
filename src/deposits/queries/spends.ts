import { fromUnits } from '../../core/amount.ts';
import type { Chain, Spend } from '../../core/chain.ts';
import type { Session } from '../../db/database.ts';
import { assetOf } from '../rules/sighting.ts';

/** Safe to repeat. One at a height that has been compared already was counted then. */
export async function storeSpends(
  session: Session,
  chain: Chain,
  spends: readonly Spend[],
): Promise<void> {
  const rows = spends.flatMap(({ units, contract, to, ...spend }) => {
    const asset = assetOf(chain, contract);
    if (!asset || to === spend.address) return [];
    const amount = `${fromUnits(units, asset.decimals)}`;
    return [{ ...spend, contract: contract ?? '', recipient: to ?? '', amount }];
  });
  if (rows.length === 0) return;
  await session.query(
    `insert into deposit_spends (network, address, contract, tx_hash, recipient, height, amount)
     select $1, address, contract, "txHash", recipient, max(height), sum(amount)
     from json_to_recordset($2) as spend (
       address text, contract text, "txHash" text, recipient text, height bigint, amount numeric
     )
     where exists (
       select from deposit_balances as read where network = $1 and read.address = spend.address
         and read.contract = spend.contract and coalesce(read.height, -1) < spend.height
     )
     group by 2, 3, 4, 5 having sum(amount) <> 0 order by 2, 3, 4, 5 on conflict do nothing`,
    [chain.network, JSON.stringify(rows)],
  );
}

export async function hasSpendsToBook(
  session: Session,
  network: string,
  belowHeight: number,
): Promise<boolean> {
  const rows = await session.query(
    'select from deposit_spends where network = $1 and not booked and height < $2 limit 1',
    [network, belowHeight],
  );
  return rows.length > 0;
}

/** Its height. */
export async function lowestSpendToBook(session: Session, network: string): Promise<number | null> {
  const [row] = await session.query<{ height: number | null }>(
    'select min(height)::float8 as height from deposit_spends where network = $1 and not booked',
    [network],
  );
  return row?.height ?? null;
}

export interface StoredSpend {
  address: string;
  contract: string;
  txHash: string;
  /** Empty for a fee. */
  recipient: string;
  amount: bigint;
}

/**
 * Marks the oldest as booked, and returns those that are no collection of Sluice's. A provider may
 * not have named its transaction yet, so a collection that is under way is also known by its terms.
 */
export async function takeSpendsToBook(
  tx: Session,
  network: string,
  { belowHeight, limit }: { belowHeight: number; limit: number },
): Promise<StoredSpend[]> {
  const rows = await tx.query<Omit<StoredSpend, 'amount'> & { amount: string }>(
    `with taken as (
       update deposit_spends set booked = true where (network, address, contract, tx_hash, recipient) in (
         select network, address, contract, tx_hash, recipient from deposit_spends
         where network = $1 and not booked and height < $2 order by height limit $3 for no key update
       ) returning *
     )
     select address, contract, tx_hash as "txHash", recipient, amount from taken
     where amount > 0 and (recipient = '' or not (
       exists (select from attempts where key = taken.tx_hash)
       or exists (select from attempts where attempts.tx_hash = taken.tx_hash and attempts.tx_hash <> key)
       or exists (
         select from holdings join withdrawals on withdrawals.id = collection_id
         where (holdings.network, holdings.address, holdings.contract) = ($1, taken.address, taken.contract)
           and slot_id is not null and outcome <> 'not_paid'
           and withdrawals.recipient = taken.recipient and withdrawals.amount >= taken.amount
       )
     ))
     order by height, recipient desc`,
    [network, belowHeight, limit],
  );
  return rows.map((row) => ({ ...row, amount: BigInt(row.amount) }));
}
