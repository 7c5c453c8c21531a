import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { RateLimit } from './rate-limit.ts';

/** Given the time and a request's calls, a host says how many of them it takes. */
type Host = (now: number, calls: number) => number;

function slidingWindow(limit: number, whole: boolean): Host {
  let taken: number[] = [];
  return (now, calls) => {
    taken = taken.filter((time) => time > now - 1000);
    const fit = Math.min(calls, limit - taken.length);
    const count = whole && fit < calls ? 0 : fit;
    taken.push(...Array(count).fill(now));
    return count;
  };
}

function fixedWindow(limit: number): Host {
  const used = new Map<number, number>();
  return (now, calls) => {
    const second = Math.floor(now / 1000);
    const count = Math.min(calls, limit - (used.get(second) ?? 0));
    used.set(second, (used.get(second) ?? 0) + count);
    return count;
  };
}

function tokenBucket(limit: number, burstSeconds: number): Host {
  let [tokens, at] = [limit * burstSeconds, 0];
  return (now, calls) => {
    tokens = Math.min(limit * burstSeconds, tokens + ((now - at) * limit) / 1000);
    const count = Math.min(calls, Math.floor(tokens));
    [tokens, at] = [tokens - count, now];
    return count;
  };
}

/** One caller with endless work, who halves a request that is refused whole, as the transport does. */
function run(host: Host, { seconds = 60, roundTripMs = 20, batch = 100, configured = null }) {
  const limit = new RateLimit(configured);
  const totals = { taken: 0, refused: 0, limit };
  for (let now = 0, most = batch; now < seconds * 1000; ) {
    const { calls, waitMs } = limit.allowance(now);
    if (calls === 0) {
      now += Math.ceil(waitMs);
      continue;
    }
    const asked = Math.min(calls, most);
    const usage = limit.use(asked, now);
    const taken = host(now + roundTripMs / 2, asked);
    now += roundTripMs;
    limit.settle(usage, asked - taken, now);
    most = taken === 0 ? Math.ceil(asked / 2) : batch;
    totals.taken += taken;
    // The first requests are as large as can be, whatever the limit.
    if (configured || now > 15_000) totals.refused += asked - taken;
  }
  return totals;
}

describe.each([
  ['a sliding window that refuses single calls', (limit) => slidingWindow(limit, false)],
  ['a sliding window that refuses whole requests', (limit) => slidingWindow(limit, true)],
  ['a fixed window', fixedWindow],
  ['a bucket of one second', (limit) => tokenBucket(limit, 1)],
  ['a bucket of ten seconds', (limit) => tokenBucket(limit, 10)],
])('against %s', (_, hostOf) => {
  const cases = fc.tuple(fc.integer({ min: 2, max: 300 }), fc.integer({ min: 1, max: 250 }));
  const forAll = (check) => fc.assert(fc.property(cases, check), { seed: 14, numRuns: 40 });

  test('a learnt limit uses 70% of what is allowed, and is seldom refused', () => {
    forAll(([limit, roundTripMs]) => {
      const { taken, refused } = run(hostOf(limit), { roundTripMs });
      expect(taken).toBeGreaterThan(0.7 * 60 * limit);
      expect(refused).toBeLessThan(0.25 * taken);
    });
  });

  test('a configured limit is never refused', () => {
    forAll(([limit, roundTripMs]) => {
      const { taken, refused } = run(hostOf(limit), { roundTripMs, configured: limit });
      expect(refused).toBe(0);
      expect(taken).toBeGreaterThan(0.7 * 60 * limit);
    });
  });
});

test('a host that refuses one call in twenty, whatever the rate, is not slowed down', () => {
  let requests = 0;
  const { limit } = run((_, calls) => (requests++ % 20 === 0 ? 0 : calls), { batch: 1 });
  expect(limit.perSecond(60_000)).toBe(Number.POSITIVE_INFINITY);
});

test('a limit that is lowered is followed within seconds, and one that is lifted within a minute', () => {
  const [high, low] = [slidingWindow(100, false), slidingWindow(10, false)];
  const lowered: Host = (now, calls) => (now < 10_000 ? high : low)(now, calls);
  const { limit } = run(lowered, { seconds: 14 });
  expect(limit.perSecond(14_000)).toBeLessThan(11);
  expect(limit.perSecond(73_000)).toBeGreaterThan(1000);
});
