import { BackendError, invariant, reasonOf } from '../../core/errors.ts';
import type { PrepareContext, Prepared } from '../../core/sender.ts';
import { describeError } from '../../db/errors.ts';
import { holdsUpLane } from '../rules/slot.ts';
import { paymentOf, type Withdrawal } from '../rules/withdrawal.ts';
import type { LeasedLane } from './leased-lane.ts';

const PREPARE_DEADLINE_MS = 60_000;

export function windowOf({ settings, sender }: LeasedLane): number {
  return Math.min(settings.window, sender.capabilities().maxWindow);
}

/** How many more slots the window has room for. */
export function freeSlots(lane: LeasedLane): number {
  const { slots } = lane;
  // The next slot must take that nonce, which is handed back only when this one ends.
  if (slots.some(({ nonceUnused }) => nonceUnused)) return 0;
  return Math.max(
    0,
    slots.reduce((room, slot) => room - Number(holdsUpLane(slot)), windowOf(lane)),
  );
}

/** Has withdrawals signed. If the sender throws, nothing has left, so another lane may take them. */
export async function prepare(lane: LeasedLane, offered: readonly Withdrawal[]): Promise<Prepared> {
  const {
    sender,
    state: { nextNonce },
  } = lane;
  const payments = offered.map(paymentOf);
  try {
    const prepared = await underDeadline(lane, (context) => {
      if (!sender.ordered) return sender.prepare(payments, context);
      invariant(nextNonce !== null, 'an ordered lane knows its nonce before it signs');
      return sender.prepare(payments, context, nextNonce);
    });
    for (const [index, { nonce }] of prepared.drafts.entries()) {
      invariant(
        nonce === (nextNonce === null ? null : nextNonce + index),
        'drafts take unbroken nonces',
      );
    }
    return prepared;
  } catch (error) {
    lane.log.warn(describeError(error), 'could not prepare');
    const reason = reasonOf(error);
    return {
      drafts: [],
      refusals: offered.map(({ id }) => ({ withdrawalId: id, retry: 'elsewhere', reason })),
    };
  }
}

/** Runs a sender's signing under the deadline. Giving up is safe, since nothing has left. */
export async function underDeadline<Result>(
  lane: LeasedLane,
  sign: (context: PrepareContext) => Promise<Result>,
): Promise<Result> {
  const deadline = new AbortController();
  const giveUp = (): void =>
    deadline.abort(new BackendError('signer_timeout', 'Signing took too long'));
  const timer = setTimeout(giveUp, PREPARE_DEADLINE_MS).unref();
  try {
    return await sign({
      live: lane.slots,
      memory: lane.state.memory,
      room: freeSlots(lane),
      spareCoin: lane.funds.spendable.get(lane.settings.coin.symbol) ?? 0n,
      signal: deadline.signal,
    });
  } finally {
    clearTimeout(timer);
  }
}
