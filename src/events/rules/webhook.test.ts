import { expect, test } from 'vitest';
import { nextTryAt } from './webhook.ts';

const HOUR_MS = 3_600_000;

test.for([0, 0.999])('retries back off to an hour and last three days, at jitter %d', (jitter) => {
  const times = [0];
  for (let at = nextTryAt({ tries: 1, firstTriedAt: 0 }, 0, jitter); at !== null; ) {
    times.push(at);
    at = nextTryAt({ tries: times.length, firstTriedAt: 0 }, at, jitter);
  }
  const gaps = times.slice(1).map((at, index) => at - (times[index] ?? 0));
  expect(gaps).toEqual(gaps.toSorted((a, b) => a - b));
  expect(gaps[0]).toBeLessThanOrEqual(1000);
  expect(gaps.at(-1)).toBeLessThanOrEqual(HOUR_MS);
  expect(Math.floor(Math.max(...times) / HOUR_MS)).toBe(72);
});
