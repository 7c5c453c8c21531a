import { toUnits } from '../../core/amount.ts';
import type { Candidate } from '../../core/routing.ts';
import type { Withdrawal } from '../../core/withdrawal.ts';
import type { Funds } from './funds.ts';
import type { HeldLane } from './held-lane.ts';
import { freeSlots } from './prepare.ts';

/** The most withdrawals that one commit stores, however wide the window. */
export const MAX_OFFERS = 512;

/** How the router sees a lane, net of the offers that it has not stored yet. */
export function candidateOf(
  lane: HeldLane,
  funds: Funds,
  offers: readonly Withdrawal[],
  { resting, lastTurn }: { resting: boolean; lastTurn: number },
): Candidate {
  const { settings, sender, now } = lane;
  const { condition } = lane.state;
  const { quotes } = funds;
  const spendable = new Map(funds.spendable);
  for (const { asset, amount } of offers) {
    const coin = settings.coin.symbol;
    spendable.set(
      asset.symbol,
      (spendable.get(asset.symbol) ?? 0n) - toUnits(amount, asset.decimals),
    );
    spendable.set(coin, (spendable.get(coin) ?? 0n) - (quotes.get(asset.symbol) ?? 0n));
  }
  const capacity = Math.min(freeSlots(lane) * sender.capabilities().paymentsPerSlot, MAX_OFFERS);
  const waitedMs = now - (condition.oldestPendingAt ?? now);
  return {
    laneId: lane.lease.laneId,
    room: resting || !sender.available() ? 0 : Math.max(0, capacity - offers.length),
    weight: lane.wallet.weight,
    depth: condition.inFlight + offers.length,
    penalty:
      (1 + Math.max(0, waitedMs) / settings.stuckAfterMs) * (condition.health === 'NORMAL' ? 1 : 2),
    lastTurn,
    spendable,
    quotes,
    savingFor: new Map(),
  };
}
