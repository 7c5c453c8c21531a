import { formatAmount } from '../../core/amount.ts';
import { BackendError, type Reason } from '../../core/errors.ts';
import { TOPICS } from '../../db/wakeups.ts';
import { recordEvents } from '../../events/queries/events.ts';
import type { Signoff } from '../../events/rules/event.ts';
import type { LeasedLane } from '../../payments/lane/leased-lane.ts';
import { reconcile } from '../../payments/lane/reconcile.ts';
import { insertWithdrawals } from '../../payments/queries/changes.ts';
import { setOperatorPause } from '../../payments/queries/lanes.ts';
import { isRecovering } from '../../payments/queries/unexplained.ts';
import type { Answer } from '../../payments/rules/command.ts';
import { IN_RECOVERY } from '../../payments/rules/recovery.ts';
import { cancel } from '../../withdrawals/actions/cancel.ts';
import { openSweeps } from '../queries/transfers.ts';
import { admitHouseTransfer, planSweep } from '../rules.ts';

export type SweepCommand = Signoff & { type: 'sweep'; assets: string[] | null };

export const NO_COLD_ADDRESS: Reason = {
  code: 'no_cold_address',
  message: 'The wallet has no `cold` address in the config',
};

/**
 * Pauses the lane and holds a transfer of all that it can spend. It runs in the lane's own loop, so
 * nothing else draws on the wallet meanwhile. Asking again sweeps only what is then left.
 */
export async function sweep(
  lane: LeasedLane,
  { assets: symbols, actor, note }: SweepCommand,
): Promise<Answer> {
  const { context, settings, wallet, funds } = lane;
  const { database, namespace, wakeups } = context;
  const { id, label } = lane.state;
  const signoff = { actor, note };
  if (!wallet.cold) return { refused: NO_COLD_ADDRESS };
  if (wallet.unopened) return { failed: wallet.unopened.reason };
  if (await isRecovering(database, settings.id)) return { refused: IN_RECOVERY };

  await setOperatorPause(database, lane.state, true, signoff, lane.now);
  wakeups.announce(TOPICS.roster);
  const assets = [...settings.assets.values()].filter(
    ({ symbol }) => symbols?.includes(symbol) ?? true,
  );
  // An unsigned one was sized for an older balance, which may never be there again.
  for (const earlier of await openSweeps(database, id)) {
    const replaced = assets.some(({ symbol }) => symbol === earlier.asset.symbol);
    if (replaced && earlier.slotId === null) await cancel(context, earlier.id, signoff);
  }

  // Whoever else has the key may have used nonces. They are on record once this returns.
  const { nonces } = await reconcile(lane);
  if (!(await funds.refresh(lane))) {
    throw new BackendError('stale_balance', "The wallet's balance was out of date. Try again");
  }
  const route = { chain: wallet.chain, source: lane.state, destination: wallet.cold, lane: label };
  const planned = planSweep(assets, funds.spendable, funds.quotes);
  const changes = planned.map((part) =>
    admitHouseTransfer({ kind: 'sweep', ...route, ...part }, namespace, signoff, lane.now),
  );
  const amounts = planned.map(({ asset, amount }) => ({
    asset: asset.symbol,
    amount: formatAmount(amount),
  }));
  await lane.commit(false, async (tx, { nextNonce }) => {
    await insertWithdrawals(tx, changes, lane.now);
    const data = { id: label, to: route.destination.address, amounts };
    await recordEvents(tx, [{ type: 'lane.swept', ...signoff, data }], lane.now);
    return { state: { nextNonce: nonces && Math.max(nonces.latest, nextNonce ?? 0) } };
  });
  wakeups.announce(TOPICS.roster);
  return {};
}
