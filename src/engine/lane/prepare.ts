import { BackendError } from '../../core/errors.ts';
import type { PrepareContext } from '../../core/sender.ts';
import { isOutstanding } from '../../core/slot.ts';
import type { Funds } from './funds.ts';
import type { HeldLane } from './held-lane.ts';

const PREPARE_DEADLINE_MS = 60_000;

/** How many more slots the window has room for. */
export function openSlots({ settings, sender, slots }: HeldLane): number {
  // The next slot must take that nonce, which is handed back only when this one ends.
  if (slots.some(({ nonceUnused }) => nonceUnused)) return 0;
  const window = Math.min(settings.window, sender.capabilities().maxWindow);
  return Math.max(
    0,
    slots.reduce((room, slot) => room - Number(isOutstanding(slot)), window),
  );
}

/** Runs a sender's signing under the deadline. Giving up is safe, since nothing has left. */
export async function underDeadline<Result>(
  lane: HeldLane,
  funds: Funds,
  sign: (context: PrepareContext) => Promise<Result>,
): Promise<Result> {
  const deadline = new AbortController();
  const late = new BackendError('signer_timeout', 'Signing took too long');
  const timer = setTimeout(() => deadline.abort(late), PREPARE_DEADLINE_MS).unref();
  try {
    return await sign({
      live: lane.slots,
      memory: lane.state.memory,
      room: openSlots(lane),
      spareCoin: funds.spendable.get(lane.settings.coin.symbol) ?? 0n,
      signal: deadline.signal,
    });
  } finally {
    clearTimeout(timer);
  }
}
