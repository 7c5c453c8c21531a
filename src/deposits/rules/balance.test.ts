import { expect, test } from 'vitest';
import { comparableStartOf } from './balance.ts';

test('a run of comparable blocks breaks only where format version 1 moved the cursor', () => {
  const startAt = (position) =>
    comparableStartOf({ position, comparableFrom: 5, comparableTo: 21 });
  // A cursor may be the next block to read, the last that was read, or no number at all.
  expect([21, 20, { height: 20 }].map(startAt)).toEqual([5, 5, 5]);
  expect(startAt(22)).toBe(22);
  expect(comparableStartOf({ position: 0, comparableFrom: null, comparableTo: null })).toBe(0);
});
