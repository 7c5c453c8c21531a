import { toUnits } from '../../core/amount.ts';
import type { Accepts } from '../rules/permissions.ts';
import type { Candidate } from '../rules/routing.ts';
import { shareOf } from '../rules/wallet.ts';
import type { Withdrawal } from '../rules/withdrawal.ts';
import type { LeasedLane } from './leased-lane.ts';
import { freeSlots, windowOf } from './prepare.ts';

/** The most withdrawals that one commit stores, however wide the window. */
export const MAX_OFFERS = 512;

/** How the router sees a lane, net of the offers that it has not stored yet. */
export function candidateOf(
  lane: LeasedLane,
  offers: readonly Withdrawal[],
  { accepts, coolingDown, lastTurn }: { accepts: Accepts; coolingDown: boolean; lastTurn: number },
): Candidate {
  const { settings, sender, wallet, funds, now } = lane;
  const { condition } = lane.state;
  const { quotes } = funds;
  const spendable = new Map(funds.spendable);
  for (const { asset, amount, source } of offers) {
    const coin = settings.coin.symbol;
    const units = source ? 0n : toUnits(amount, asset.decimals);
    spendable.set(asset.symbol, (spendable.get(asset.symbol) ?? 0n) - units);
    spendable.set(coin, (spendable.get(coin) ?? 0n) - (quotes.get(asset.symbol) ?? 0n));
  }
  const { paymentsPerSlot, collectionsPerSlot = 0 } = sender.capabilities();
  const slots = coolingDown || !sender.available() ? 0 : freeSlots(lane);
  const roomFor = (count: number): number =>
    Math.max(0, Math.min(count, MAX_OFFERS) - offers.length);
  const waitedMs = now - (condition.oldestPendingAt ?? now);
  // Only a payment can show that a stall is over, so an idle stalled lane takes its turn.
  const trusted = condition.health === 'NORMAL' || (condition.stalled && condition.inFlight === 0);
  return {
    laneId: lane.lease.laneId,
    accepts,
    room: roomFor(slots * paymentsPerSlot),
    // Half the window is kept for withdrawals, which somebody is waiting for.
    collectionRoom: roomFor(
      Math.max(0, slots - Math.floor(windowOf(lane) / 2)) * collectionsPerSlot,
    ),
    batch:
      paymentsPerSlot > 1 ? settings.batch && { ...settings.batch, size: paymentsPerSlot } : null,
    weight: shareOf(wallet),
    depth: condition.inFlight + offers.length,
    penalty: (1 + Math.max(0, waitedMs) / settings.stuckAfterMs) * (trusted ? 1 : 2),
    lastTurn,
    spendable,
    quotes,
    savingFor: new Map(),
  };
}
