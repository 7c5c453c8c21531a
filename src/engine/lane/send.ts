import { reasonOf } from '../../core/errors.ts';
import type { SendResult, StoredAttempt } from '../../core/sender.ts';
import { newestAttempt, type Slot } from '../../core/slot.ts';
import { hasElapsed } from '../../core/time.ts';
import { saveAttempts } from '../../store/slots.ts';
import type { HeldLane } from './held-lane.ts';

const MAX_RESEND_POLLS = 8;

const UNANSWERED: SendResult = {
  result: 'unknown',
  reason: { code: 'no_answer', message: 'The backend gave no answer for it' },
};

function withNewest(slot: Slot, patch: Partial<StoredAttempt>): Slot {
  return { ...slot, attempts: slot.attempts.with(-1, { ...newestAttempt(slot), ...patch }) };
}

/**
 * Hands over attempts that are stored and counted. Returns whether all were sent. The answers stay
 * in memory until the next watch, which saves a commit: after a crash they are simply sent again.
 */
export async function send(lane: HeldLane, slots: readonly Slot[]): Promise<boolean> {
  if (slots.length === 0) return true;
  const results = await lane.sender
    .send(slots)
    .catch((error: unknown): SendResult[] =>
      slots.map(() => ({ result: 'unknown', reason: reasonOf(error) })),
    );
  const at = lane.now;
  const answered = slots.map((slot, index): Slot => {
    const lastSend = { at, ...(results[index] ?? UNANSWERED) };
    return {
      ...withNewest(slot, { lastSend }),
      progress: lastSend.result === 'sent' ? slot.progress : 'unseen',
    };
  });
  lane.slots = lane.slotsWith(answered);

  const failures = answered.flatMap((slot) => {
    const { lastSend } = newestAttempt(slot);
    return lastSend?.result === 'sent' ? [] : [lastSend];
  });
  const [first] = failures;
  if (first)
    lane.log.warn({ count: failures.length, result: first.result, ...first.reason }, 'send failed');
  return !first;
}

/** Sends again, unchanged, whatever the backend does not have. */
export async function resend(lane: HeldLane): Promise<void> {
  const unseen = lane.slots.filter(
    (slot) => slot.progress === 'unseen' && newestAttempt(slot).payload !== null,
  );
  const due = unseen.filter((slot) => isDue(newestAttempt(slot), lane));
  if (due.length === 0) return;

  // On an ordered lane each needs those before it, so they go together.
  const counted = (lane.sender.ordered ? unseen : due).map((slot) => {
    const { sends, lastSend } = newestAttempt(slot);
    // A send that certainly had no effect leaves its count to the next one.
    return withNewest(slot, { sends: lastSend?.result === 'not-sent' ? sends : sends + 1 });
  });
  await lane.commit(false, async (tx) => {
    await saveAttempts(tx, counted);
    return { slots: lane.slotsWith(counted) };
  });
  await send(lane, counted);
}

function isDue({ lastSend, sends }: StoredAttempt, { settings, now }: HeldLane): boolean {
  const polls = Math.min(2 ** (sends - 1), MAX_RESEND_POLLS);
  return !lastSend || hasElapsed(polls * settings.pollIntervalMs, lastSend.at, now);
}
