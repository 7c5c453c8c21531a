import { fromUnits, parseAmount } from '../../core/amount.ts';
import type { AssetSettings } from '../../core/chain.ts';
import { invariant } from '../../core/errors.ts';
import type { Context } from '../../db/context.ts';
import { TOPICS } from '../../db/wakeups.ts';
import type { LaneDriver } from '../../payments/lane/driver.ts';
import { insertWithdrawals } from '../../payments/queries/changes.ts';
import { findLane, findLaneByLabel } from '../../payments/queries/lanes.ts';
import { isRecovering } from '../../payments/queries/unexplained.ts';
import { isSignerFault, type Lane, pausesOf } from '../../payments/rules/lane.ts';
import { cancel } from '../../withdrawals/actions/cancel.ts';
import {
  earlierTransfers,
  forgottenTopUps,
  lockTreasury,
  topUpsToStoppedWallets,
} from '../queries/transfers.ts';
import {
  admitHouseTransfer,
  CAP_WINDOW_MS,
  planTopUp,
  type TopUpObstacle,
  TREASURY_ACTOR,
  type Treasury,
  type WalletBalance,
} from '../rules.ts';

/** The source keeps the coin for this many payments, or it could send no more tokens. */
const QUOTES_KEPT = 10n;

/** Not a wallet that may have lost its key, or that could not spend what it got. */
export function mayBeFunded(lane: Lane): boolean {
  const stopped = pausesOf(lane).some((pause) => pause !== 'stuck' && pause !== 'gap');
  return !stopped && !(lane.problem && isSignerFault(lane.problem));
}

/** The router holds such a top-up back. Cancelling it frees its part of the cap. */
export async function cancelUnwantedTopUps(context: Context, chain: string): Promise<void> {
  const signoff = { actor: TREASURY_ACTOR, note: 'Its wallet was paused or removed' };
  for (const id of await topUpsToStoppedWallets(context.database, chain)) {
    await cancel(context, id, signoff);
  }
}

/** Starts a top-up if one is due. It decides and holds in one commit, under the treasury's lock. */
export async function topUp(
  { database, namespace, clock, wakeups }: Context,
  treasury: Treasury,
  { wallet: { chain }, lease, funds }: LaneDriver,
  { asset, wallet, high }: { asset: AssetSettings; wallet: WalletBalance; high: bigint },
): Promise<TopUpObstacle | null> {
  const { id, coin, stuckAfterMs } = chain.settings;
  const { symbol } = asset;
  const quote = fromUnits(funds.quotes.get(symbol) ?? 0n, coin.decimals);
  const kept = symbol === coin.symbol ? QUOTES_KEPT * quote : 0n;
  // A chain that wants a memo with every payment needs none between its own wallets.
  const destination = chain.parseAddress(wallet.address);
  invariant(!('refused' in destination), "a wallet's address is valid");

  const plan = await database.transaction(async (tx) => {
    await lockTreasury(tx);
    const lane = await findLane(tx, lease.laneId);
    const source = await findLaneByLabel(tx, `${id}:${treasury.source}`);
    const spendable = parseAmount(source?.funds[symbol]?.spendable ?? '');
    if (!lane || !mayBeFunded(lane) || !source || spendable === undefined) return null;
    if (await isRecovering(tx, id)) return null;

    const now = clock.now();
    const supply = {
      earlier: await earlierTransfers(tx, 'top_up', id, symbol, now - CAP_WINDOW_MS),
      forgotten: await forgottenTopUps(tx, source.id, symbol, now - CAP_WINDOW_MS),
      dailyCap: treasury.dailyCaps.get(symbol) ?? 0n,
      available: pausesOf(source).length > 0 ? null : spendable - kept,
    };
    const plan = planTopUp(wallet, high, supply, stuckAfterMs, now);
    if (!plan || 'obstacle' in plan) return plan;
    const transfer = { chain, source, destination, lane: lane.label, asset, amount: plan.amount };
    const signoff = { actor: TREASURY_ACTOR, note: null };
    const change = admitHouseTransfer({ kind: 'top_up', ...transfer }, namespace, signoff, now);
    await insertWithdrawals(tx, [change], now);
    return plan;
  });
  if (plan && 'obstacle' in plan) return plan.obstacle;
  if (plan) wakeups.announce(TOPICS.roster);
  return null;
}
