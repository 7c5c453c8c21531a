import { fromUnits, parseAmount } from '../../core/amount.ts';
import type { AssetSettings } from '../../core/chain.ts';
import { type Lane, pausesOf } from '../../core/lane.ts';
import {
  admitHouseTransfer,
  CAP_WINDOW_MS,
  type Level,
  type Obstacle,
  planTopUp,
  type Treasury,
} from '../../core/treasury.ts';
import { insertWithdrawals } from '../../store/changes.ts';
import { findLane, findLaneByLabel } from '../../store/lanes.ts';
import { earlierTopUps, forgottenTopUps, lockTreasury } from '../../store/treasury.ts';
import { isRecovering } from '../../store/unexplained.ts';
import { type Context, TOPICS } from '../context.ts';
import type { LaneDriver } from '../lane/driver.ts';

/** The source keeps the coin for this many payments, or it could send no more tokens. */
const QUOTES_KEPT = 10n;

export const TREASURER = 'sluice:treasury';

/** A wallet that is paused for one of these reasons may have lost its key. */
export function mayBeFunded({ pausedByOperator, unreconciled }: Lane): boolean {
  return !pausedByOperator && !unreconciled;
}

/** Starts a top-up if one is due. It decides and holds in one commit, under the treasury's lock. */
export async function topUp(
  { database, namespace, clock, cues }: Context,
  treasury: Treasury,
  { wallet: { chain }, lease, funds }: LaneDriver,
  { asset, level, high }: { asset: AssetSettings; level: Level; high: bigint },
): Promise<Obstacle | null> {
  const { id, coin, stuckAfterMs } = chain.settings;
  const { symbol } = asset;
  const quote = fromUnits(funds.quotes.get(symbol) ?? 0n, coin.decimals);
  const kept = symbol === coin.symbol ? QUOTES_KEPT * quote : 0n;
  const parsed = chain.parseDestination(level.address, null);
  // A chain that wants a memo with every payment needs none between its own wallets.
  const destination =
    'refused' in parsed ? { canonical: level.address, address: level.address, memo: null } : parsed;

  const plan = await database.transaction(async (tx) => {
    await lockTreasury(tx);
    const lane = await findLane(tx, lease.laneId);
    const source = await findLaneByLabel(tx, `${id}:${treasury.source}`);
    const spendable = parseAmount(source?.funds[symbol]?.spendable ?? '');
    if (!lane || !mayBeFunded(lane) || !source || spendable === undefined) return null;
    if (await isRecovering(tx, id)) return null;

    const now = clock.now();
    const supply = {
      earlier: await earlierTopUps(tx, id, symbol, now - CAP_WINDOW_MS),
      forgotten: await forgottenTopUps(tx, source.id, symbol, now - CAP_WINDOW_MS),
      dailyCap: treasury.dailyCaps.get(symbol) ?? 0n,
      available: pausesOf(source).length > 0 ? null : spendable - kept,
    };
    const plan = planTopUp(level, high, supply, stuckAfterMs, now);
    if (!plan || 'obstacle' in plan) return plan;
    const transfer = { chain, source, destination, lane: lane.label, asset, amount: plan.amount };
    const signoff = { actor: TREASURER, note: null };
    const change = admitHouseTransfer({ kind: 'top_up', ...transfer }, namespace, signoff, now);
    await insertWithdrawals(tx, [change], now);
    return plan;
  });
  if (plan && 'obstacle' in plan) return plan.obstacle;
  if (plan) cues.announce(TOPICS.roster);
  return null;
}
