import type { Payment } from '../../../core/payment.ts';
import { coinTypeOf } from '../address.ts';
import { CoinPool } from '../coin-pool.ts';
import type { KnownCoins } from '../known-coins.ts';
import type { Rpc } from '../rpc.ts';
import type { Plan } from '../slot-data.ts';
import type { Holding } from './collection.ts';

/**
 * What each collection's address holds, by withdrawal id. An address balance cannot be leased as
 * a coin can, so an address has one transaction for each type at a time, and the rest get none.
 */
export async function readHoldings(
  rpc: Rpc,
  knownCoins: KnownCoins,
  payments: readonly Payment[],
  live: readonly Plan[],
): Promise<Map<string, Holding>> {
  // A slot that ran and stays live for review no longer holds anything.
  const running = live.filter(({ gas }) => !gas.some((coin) => knownCoins.isSpent(coin)));
  const taken = new Set(running.map(({ source, type }) => `${source} ${type}`));
  const readings = payments.flatMap(({ withdrawalId, source, asset }) => {
    const type = coinTypeOf(asset);
    const key = `${source?.address} ${type}`;
    if (!source || taken.has(key)) return [];
    taken.add(key);
    return read(rpc, knownCoins, source.address, type).then((one) => [withdrawalId, one] as const);
  });
  return new Map(await Promise.all(readings));
}

async function read(rpc: Rpc, known: KnownCoins, owner: string, type: string): Promise<Holding> {
  const [listed, balance] = await Promise.all([rpc.coins(owner, type), rpc.balance(owner, type)]);
  const coins = listed.coins.filter((coin) => !known.isSpent(coin));
  const isCurrent =
    coins.length === listed.coins.length &&
    Math.min(listed.at.height, balance.at.height) >= known.height;
  const pool = new CoinPool(coins, [], balance.addressBalance);
  return { pool, height: listed.at.height, isCurrent };
}
