import { Database, type Session, type Statement } from '../../db/database.ts';
import type { Claim } from '../rules/delivery.ts';
import { PAID_IN } from '../tables/withdrawals.ts';

const CLAIMS: Statement = {
  name: 'read-claims',
  text: `
    select id as "withdrawalId", slot_id as "slotId", ${PAID_IN} as "txHash", recipient, asset, amount,
      proof -> 'transfer' as transfer
    from unnest($2::text[]) as asked (hash), lateral (
      select * from withdrawals where outcome = 'paid' and ${PAID_IN} = hash and network = $1 offset 0
    ) as paid`,
};

/** The paid withdrawals that count a transfer of one of these transactions. */
export async function claimsOn(
  session: Session,
  network: string,
  txHashes: Iterable<string>,
): Promise<Claim[]> {
  const values = [network, [...new Set(txHashes)]];
  const rows = await (session instanceof Database
    ? session.read<Claim>(CLAIMS, values)
    : session.query<Claim>(CLAIMS, values));
  return rows.map((row) => ({ ...row, amount: BigInt(row.amount) }));
}
