import type { AssetSettings } from '../../core/chain.ts';
import type { Context } from '../../db/context.ts';
import { TOPICS } from '../../db/wakeups.ts';
import type { LaneDriver } from '../../payments/lane/driver.ts';
import { insertWithdrawals } from '../../payments/queries/changes.ts';
import { findLane } from '../../payments/queries/lanes.ts';
import { isRecovering } from '../../payments/queries/unexplained.ts';
import { pausesOf } from '../../payments/rules/lane.ts';
import { cancel } from '../../withdrawals/actions/cancel.ts';
import { earlierTransfers, lockTreasury, unfundedSkims } from '../queries/transfers.ts';
import {
  admitHouseTransfer,
  CAP_WINDOW_MS,
  type Marks,
  movable,
  planSkim,
  TREASURY_ACTOR,
  type WalletBalance,
} from '../rules.ts';

/** Left to wait, such a skim would empty the wallet as soon as it was filled again. */
export async function cancelUnfundedSkims(context: Context, chain: string): Promise<void> {
  const signoff = { actor: TREASURY_ACTOR, note: 'Its wallet no longer has that much' };
  for (const id of await unfundedSkims(context.database, chain)) await cancel(context, id, signoff);
}

/** Starts a skim if one is due. It decides and holds in one commit, under the treasury's lock. */
export async function skim(
  { database, namespace, clock, wakeups }: Context,
  { wallet: { chain, cold }, lease, funds }: LaneDriver,
  {
    asset,
    wallet,
    marks,
  }: { asset: AssetSettings; wallet: WalletBalance; marks: NonNullable<Marks['skim']> },
): Promise<void> {
  if (!cold) return;
  const { id, stuckAfterMs } = chain.settings;
  const reading = { ...wallet, balance: movable(asset, funds.spendable, funds.quotes) };

  const started = await database.transaction(async (tx) => {
    await lockTreasury(tx);
    const source = await findLane(tx, lease.laneId);
    if (!source || pausesOf(source).length > 0 || (await isRecovering(tx, id))) return false;

    const now = clock.now();
    const all = await earlierTransfers(tx, 'skim', id, asset.symbol, now - CAP_WINDOW_MS);
    const earlier = all.filter(({ sourceLaneId }) => sourceLaneId === source.id);
    const amount = planSkim(reading, marks, earlier, stuckAfterMs, now);
    if (amount === null) return false;
    const transfer = { chain, source, destination: cold, lane: source.label, asset, amount };
    const signoff = { actor: TREASURY_ACTOR, note: null };
    const change = admitHouseTransfer({ kind: 'skim', ...transfer }, namespace, signoff, now);
    await insertWithdrawals(tx, [change], now);
    return true;
  });
  if (started) wakeups.announce(TOPICS.roster);
}
