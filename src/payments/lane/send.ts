import { reasonOf } from '../../core/errors.ts';
import type { AttemptKind, SendResult, StoredAttempt } from '../../core/sender.ts';
import { hasElapsed } from '../../core/time.ts';
import { saveAttempts } from '../queries/slots.ts';
import { mayResend, type Permissions } from '../rules/permissions.ts';
import { newestAttempt, type Slot, withheldBy } from '../rules/slot.ts';
import { gateOf, obstaclesTo } from './gate.ts';
import type { LeasedLane } from './leased-lane.ts';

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
export async function send(lane: LeasedLane, slots: readonly Slot[]): Promise<boolean> {
  if (slots.length === 0) return true;
  const results = await handOver(lane, slots).catch((error: unknown): SendResult[] =>
    slots.map(() => ({ result: 'unknown', reason: reasonOf(error) })),
  );
  const at = lane.now;
  const answered = slots.map((slot, index): Slot => {
    const lastSend = { at, ...(results[index] ?? UNANSWERED) };
    return {
      ...withNewest(slot, { lastSend }),
      arrived: slot.arrived || lastSend.result === 'sent',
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

async function handOver(
  { sender, context }: LeasedLane,
  slots: readonly Slot[],
): Promise<SendResult[]> {
  if (!sender.capabilities().travelRule) return sender.send(slots);
  const ids = slots.flatMap(({ payments }) => payments.map(({ withdrawalId }) => withdrawalId));
  const rules = await context.travelRulesOf(ids);
  return sender.send(
    slots.map((slot) => ({
      ...slot,
      payments: slot.payments.map((one) => ({ ...one, travelRule: rules.get(one.withdrawalId) })),
    })),
  );
}

/**
 * Sends again, unchanged, whatever the backend does not have. What it is not known ever to have had
 * must pass the gate as a new attempt does, and is withheld, in its slot, until it can.
 */
export async function resend(lane: LeasedLane, permissions: Permissions): Promise<void> {
  const { signsAtSend } = lane.sender.capabilities();
  const isUnseen = (slot: Slot): boolean =>
    slot.progress === 'unseen' &&
    newestAttempt(slot).payload !== null &&
    mayResend(slot, permissions, { signsAtSend });
  const isReady = (slot: Slot): boolean => isUnseen(slot) && isDue(newestAttempt(slot), lane);
  // On an ordered lane each needs those before it, so they go together.
  const together =
    lane.sender.ordered && lane.slots.some((slot) => isReady(slot) && !withheldBy(slot));
  const wanted = (slot: Slot): boolean => (together ? isUnseen(slot) : isReady(slot));
  const candidates = lane.slots
    .filter((slot) => wanted(slot) || withheldBy(slot))
    .map((slot) => (signsAtSend && isUnseen(slot) ? { ...slot, arrived: false } : slot));
  if (candidates.length === 0) return;

  const unarrived = candidates.filter(({ arrived }) => !arrived).map(asResend);
  let counted: Slot[] = [];
  await lane.commit(unarrived.length > 0, async (tx, stored) => {
    const obstacles = await obstaclesTo(tx, gateOf(lane, stored), unarrived);
    const gated = candidates.map((slot) => withNewest(slot, { withheld: obstacles.get(slot.id) }));
    counted = gated.filter((slot) => wanted(slot) && !withheldBy(slot)).map(countSend);
    await saveAttempts(tx, counted);
    return { slots: lane.slotsWith([...gated, ...counted]) };
  });
  await send(lane, counted);
}

/** Who asked for a stored boost is not known, so a pause holds them all. */
function asResend(slot: Slot): { slot: Slot; kind: AttemptKind; byOperator: boolean } {
  const { kind, fillsGap } = newestAttempt(slot);
  return { slot, kind, byOperator: kind === 'drop' && !fillsGap };
}

/** A send that certainly had no effect leaves its count to the next one. */
function countSend(slot: Slot): Slot {
  const { sends, lastSend } = newestAttempt(slot);
  return withNewest(slot, { sends: lastSend?.result === 'not-sent' ? sends : sends + 1 });
}

function isDue({ lastSend, sends }: StoredAttempt, { settings, now }: LeasedLane): boolean {
  const polls = Math.min(2 ** (sends - 1), MAX_RESEND_POLLS);
  return !lastSend || hasElapsed(polls * settings.pollIntervalMs, lastSend.at, now);
}
