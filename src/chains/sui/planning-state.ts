import type { Payment } from '../../core/payment.ts';
import type { PrepareContext } from '../../core/sender.ts';
import { coinTypeOf, SUI } from './address.ts';
import { CoinPool } from './coin-pool.ts';
import { readHoldings } from './deposits/holdings.ts';
import type { Lane } from './lane.ts';
import type { PlanningState } from './planner.ts';
import type { Rpc } from './rpc.ts';
import { inputsOf, planOf } from './slot-data.ts';

/** The wallet's coins and the epoch's terms, for one round of planning. */
export async function readState(
  lane: Lane,
  rpc: Rpc,
  payments: readonly Payment[],
  { live, room, spareCoin }: PrepareContext,
): Promise<PlanningState> {
  const { knownCoins, poolSize, ceiling } = lane;
  const wallet = lane.wallet.address;
  // First, since a reply's own height may be from just after what it lists.
  const { height, epoch } = await rpc.info();
  const plans = live.map(planOf);
  // A slot that ran and stays live for review no longer holds its coins.
  const leases = plans.map((plan) =>
    (plan.source ? plan.gas : inputsOf(plan)).filter((coin) => !knownCoins.isSpent(coin)),
  );
  const leased = new Set(leases.flat().map((coin) => coin.id));

  // Behind a load balancer each answer may come from another node, and is judged by its own height.
  const readPool = async (type: string) => {
    const [listed, balance] = await Promise.all([
      rpc.coins(wallet, type),
      rpc.balance(wallet, type),
    ]);
    const coins = knownCoins.update(listed.coins, type, Math.min(height, listed.at.height));
    const free = coins.filter((coin) => !leased.has(coin.id));
    const held = leases
      .map((some) => some.filter((coin) => coin.type === type))
      .filter((some) => some.length > 0);
    // A node that is behind may still show an address balance that has been redeemed.
    const isCurrent = Math.min(height, balance.at.height) >= knownCoins.height;
    const pool = new CoinPool(free, held, isCurrent ? balance.addressBalance : 0n);
    return { type, pool, height: listed.at.height };
  };
  const own = payments.filter(({ source }) => !source);
  const types = new Set([SUI, ...own.map(({ asset }) => coinTypeOf(asset))]);
  const [terms, pools, holdings] = await Promise.all([
    lane.terms.at(rpc, epoch),
    Promise.all([...types].map(readPool)),
    readHoldings(rpc, knownCoins, payments, plans),
  ]);
  const upkeep = plans.filter((plan) => !plan.source && plan.to === wallet);
  return {
    wallet,
    terms,
    since: Math.max(
      knownCoins.height,
      ...[...pools, ...holdings.values()].map((read) => read.height),
    ),
    holdings,
    pools: new Map(pools.map(({ type, pool }) => [type, pool])),
    upkeepLive: new Set(upkeep.map((plan) => plan.type)),
    upkeepAllowed: knownCoins.upkeepFailedIn < terms.epoch,
    poolSize,
    ceiling,
    room,
    spareCoin,
  };
}
