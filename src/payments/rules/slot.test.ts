import { expect, test } from 'vitest';
import { assumedProgress } from './slot.ts';

test('after a restart, a request that a provider took is not sent again before a look-up', () => {
  const progressOf = (providerId) => assumedProgress([{ status: 'SUBMITTED' }], [{ providerId }]);
  expect([progressOf('a'), progressOf(null)]).toEqual(['queued', 'unseen']);
});
