import { eq } from 'drizzle-orm';
import { HOUSE_USER } from '../../core/ids.ts';
import { type Session, timestamp } from '../../db/database.ts';
import { coldReadings } from '../tables.ts';

export type ColdReading = typeof coldReadings.$inferSelect;

/** Those that the books have money at, whether or not the config still names them. */
export async function fundedColdAddresses(session: Session): Promise<string[]> {
  const rows = await session.query<{ address: string }>(
    `select address from postings where address is not null and 'cold' in (debit, credit)
     group by address having sum(case debit when 'cold' then amount else -amount end) <> 0`,
  );
  return rows.map(({ address }) => address);
}

export interface ColdBooks {
  balance: bigint;
  /** A transfer to it may be in a reading and not in the books, or the other way round. */
  unsettled: boolean;
}

/** By asset, as of one instant. Where a height is missing, a transfer is settled once it is older than `since`. */
export async function coldBooks(
  session: Session,
  { address, canonical, height }: { address: string; canonical: string; height: number | null },
  since: number,
): Promise<Map<string, ColdBooks>> {
  const rows = await session.query<{ asset: string; balance: string; unsettled: boolean }>(
    `select asset, sum(amount) as balance, bool_or(unsettled) as unsettled from (
       select asset, case debit when 'cold' then amount else -amount end as amount,
         kind = 'transfer' and coalesce(
           (select height > $3 from withdrawals join slots on slots.id = slot_id where withdrawals.id = subject),
           at > $4
         ) as unsettled
       from postings where address = $1 and 'cold' in (debit, credit)
       union all
       select asset, 0, true from withdrawals
       where id = any(array(select unnest(withdrawal_ids) from slots where ended_at is null))
         and user_id = '${HOUSE_USER}' and outcome = 'pending' and recipient = $2
     ) as parts group by asset`,
    [address, canonical, height, timestamp(since)],
  );
  return new Map(
    rows.map(({ asset, balance, unsettled }) => [asset, { balance: BigInt(balance), unsettled }]),
  );
}

export async function findColdReading(
  session: Session,
  address: string,
): Promise<ColdReading | undefined> {
  return (
    await session.orm.select().from(coldReadings).where(eq(coldReadings.address, address))
  )[0];
}

export async function saveColdReading(tx: Session, reading: ColdReading): Promise<void> {
  await tx.orm
    .insert(coldReadings)
    .values(reading)
    .onConflictDoUpdate({ target: coldReadings.address, set: reading });
}
