import type { LeasedLane } from './leased-lane.ts';

/** Reads the wallet's balances, and stores them for other processes. A first reading is a change. */
export async function readFunds(lane: LeasedLane): Promise<'stale' | 'changed' | 'unchanged'> {
  const first = lane.funds.readAt === undefined;
  const funds = await lane.funds.refresh(lane);
  if (!funds) return 'stale';
  const stored = lane.state.funds;
  const changed = Object.entries(funds).some(
    ([asset, { balance, spendable }]) =>
      stored[asset]?.balance !== balance || stored[asset].spendable !== spendable,
  );
  if (changed) await lane.commit(false, async () => ({ state: { funds } }));
  return changed || first ? 'changed' : 'unchanged';
}
