import { expect, test } from 'vitest';
import { assumedProgress, isKnownToHaveArrived } from './slot.ts';
import { nextSlotState } from './slot-update.ts';

test('after a restart, a request that a provider took is not sent again before a look-up', () => {
  const progressOf = (providerId) => assumedProgress([{ status: 'SUBMITTED' }], [{ providerId }]);
  expect([progressOf('a'), progressOf(null)]).toEqual(['queued', 'unseen']);
});

test('an attempt whose nonce a stranger has used is not taken to have arrived, so a freeze holds it', () => {
  const attempts = [{ key: 'a', kind: 'original', providerId: null, lastSend: null }];
  const slot = { attempts, arrived: false, booked: {}, withdrawals: [], withdrawalIds: ['w'] };
  const arrivedBy = (reason) => [
    nextSlotState(slot, { progress: 'pending', reason }, { settings: {}, now: 0 }).slot.arrived,
    isKnownToHaveArrived([{ status: 'BROADCASTED', reason: reason ?? null }], attempts),
  ];
  expect(arrivedBy(undefined)).toEqual([true, true]);
  expect(arrivedBy({ code: 'nonce_used', message: '' })).toEqual([false, false]);
});
