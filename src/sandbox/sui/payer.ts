import { Transaction } from '@mysten/sui/transactions';
import type { Ledger } from './ledger.ts';
import { type CoinObject, SUI } from './state.ts';
import { parseSubmission } from './submission.ts';

const BUDGET_GAS_UNITS = 10_000n;

interface OutsidePayment {
  from: string;
  to: string;
  type: string;
  units: bigint;
}

/** Pays as another wallet program would. Calls must not overlap. Resolves with the digest. */
export async function payFromOutside(ledger: Ledger, payment: OutsidePayment): Promise<string> {
  const { from, to, type, units } = payment;
  const price = ledger.gasPriceIn(ledger.epoch);
  const budget = BUDGET_GAS_UNITS * price;
  const refsFor = (coinType: string, needed: bigint) =>
    covering(ledger.state.coins(from, coinType), needed).map((coin) =>
      ledger.refAfterWaiting(coin),
    );

  const transaction = new Transaction();
  transaction.setSender(from);
  transaction.setGasPrice(price);
  transaction.setGasBudget(budget);
  transaction.setGasPayment(refsFor(SUI, type === SUI ? budget + units : budget));
  const tokens = type === SUI ? [] : refsFor(type, units);
  const [source = transaction.gas, ...rest] = tokens.map((ref) => transaction.objectRef(ref));
  if (rest.length > 0) transaction.mergeCoins(source, rest);
  transaction.transferObjects([transaction.splitCoins(source, [units])], to);

  const submission = parseSubmission(await transaction.build());
  ledger.submitAfterWaiting(submission);
  return submission.digest;
}

function covering(coins: CoinObject[], needed: bigint): CoinObject[] {
  let total = 0n;
  const last = coins.findIndex((coin) => {
    total += coin.balance;
    return total >= needed;
  });
  if (last < 0) throw new Error(`Insufficient funds: ${needed} needed, and ${total} held`);
  return coins.slice(0, last + 1);
}
