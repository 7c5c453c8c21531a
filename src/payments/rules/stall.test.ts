import { expect, test } from 'vitest';
import { type Condition, conditionOf, IDLE } from './lane.ts';
import type { SlotUpdate } from './slot-update.ts';
import { conditionAfter } from './stall.ts';

const STUCK_AFTER_MS = 60;

const lapsed = (waitingSince: number) =>
  ({
    slot: { waitingSince, progress: 'closed' },
    changes: [{ passed: ['FAILED_RETRYABLE'], withdrawal: { status: 'FAILED_RETRYABLE' } }],
    ending: { proof: {} },
  }) as SlotUpdate;

const included = {
  slot: { progress: 'included' },
  changes: [],
  ending: null,
} as unknown as SlotUpdate;

function after(before: Condition, update: SlotUpdate, now: number): Condition {
  const condition = conditionAfter(before, [update], STUCK_AFTER_MS, now);
  return conditionOf([], { nextNonce: null, condition }, STUCK_AFTER_MS, now);
}

test('slots that each expire before they are overdue add up to a stall, which a landing ends', () => {
  const once = after(IDLE, lapsed(100), 140);
  expect(once.health).toBe('NORMAL');
  const twice = after(once, lapsed(141), 181);
  expect(twice).toMatchObject({ health: 'STUCK', stuck: false, lapsedSince: 100 });
  expect(after(twice, included, 200)).toMatchObject({ health: 'RECOVERED', stalled: undefined });
});

test('a slot that expires after later ones have landed stalls nothing', () => {
  expect(after(after(IDLE, included, 110), lapsed(100), 190).health).toBe('NORMAL');
});
