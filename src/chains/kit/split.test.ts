import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EndpointFailure } from './failure.ts';
import { SizeLimit } from './size-limit.ts';
import { findLimit, inParts } from './split.ts';

const newLimit = () => new SizeLimit(100, { now: () => 0 });
const items = (length) => Array.from({ length }, (_, index) => index);
const cappedAt = (cap) => async (part) => {
  if (part.length > cap) throw new EndpointFailure('no');
  return part;
};

test('whatever the cap, every item is answered in order, and the cap is not met again', async () => {
  const property = fc.asyncProperty(
    fc.integer({ min: 1, max: 120 }),
    fc.nat(300),
    async (cap, count) => {
      const limit = newLimit();
      expect((await inParts(items(count), limit, cappedAt(cap))).flat()).toEqual(items(count));
      expect(Math.min(limit.size, count)).toBeLessThanOrEqual(cap);
      expect(limit.size).toBeGreaterThanOrEqual(Math.floor(Math.min(cap, 100) / 2));
      expect(await findLimit(100, (size) => cappedAt(cap)(items(size)))).toBe(Math.min(cap, 100));
    },
  );
  await fc.assert(property, { seed: 1 });
});

test.each([
  ['one failure', (call) => call === 1, 3],
  ['an outage', () => true, 2],
  ['an outage that begins during the search', (call) => call !== 2, 6],
])('%s teaches no limit', async (_, fails, expectedCalls) => {
  const limit = newLimit();
  let calls = 0;
  await inParts(items(8), limit, async () => {
    if (fails(++calls)) throw new EndpointFailure('no');
  }).catch(() => {});
  expect({ size: limit.size, calls }).toEqual({ size: 100, calls: expectedCalls });
});
