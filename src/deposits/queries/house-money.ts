import type { Session } from '../../db/database.ts';
import { PAID_IN } from '../../payments/tables/withdrawals.ts';

export async function isLaneAddress(
  session: Session,
  network: string,
  address: string,
): Promise<boolean> {
  const sql = 'select from lanes where network = $1 and address = $2';
  return (await session.query(sql, [network, address])).length > 0;
}

interface CoinPayment {
  network: string;
  recipient: string;
  amount: bigint;
  txHash: string;
}

/** One that has not ended is matched without its hash, which Sluice may not have learnt yet. */
export async function isUserWithdrawal(
  session: Session,
  { network, recipient, amount, txHash }: CoinPayment,
): Promise<boolean> {
  const matching = `select from withdrawals
    where network = $1 and recipient = $2 and contract is null and kind = 'user'`;
  const found = await session.query(
    `${matching} and outcome = 'paid' and ${PAID_IN} = $4
     union all ${matching} and outcome = 'pending' and amount = $3 limit 1`,
    [network, recipient, amount.toString(), txHash],
  );
  return found.length > 0;
}
