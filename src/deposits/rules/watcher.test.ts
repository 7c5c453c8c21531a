import { expect, test } from 'vitest';
import { statusOf } from './watcher.ts';

test('a watcher is behind after half an hour, and failing at once', () => {
  const state = { dueAt: 0, problem: null };
  expect([29, 31].map((minutes) => statusOf(state, minutes * 60_000))).toEqual(['OK', 'BEHIND']);
  expect(statusOf({ ...state, problem: { code: 'node_error' } }, 0)).toBe('FAILING');
});
