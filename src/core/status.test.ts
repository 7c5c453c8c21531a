import { expect, test } from 'vitest';
import { canMove, isQueued, outcomeOf, STATUSES, type Status } from './status.ts';

function reachableFrom(start: Status, avoiding?: Status) {
  const reached = new Set([start]);
  for (const from of reached) {
    for (const to of STATUSES) if (to !== avoiding && canMove(from, to)) reached.add(to);
  }
  return reached;
}

test('an outcome never reverses', () => {
  const ended = STATUSES.filter((status) => outcomeOf(status) !== 'pending');
  expect(ended).toHaveLength(6);
  for (const status of ended) expect([...reachableFrom(status)]).toEqual([status]);
});

test('every status can be reached, and every pending one can end paid', () => {
  expect([...reachableFrom('REQUESTED')].sort()).toEqual([...STATUSES].sort());
  for (const status of STATUSES.filter((one) => outcomeOf(one) === 'pending')) {
    expect(reachableFrom(status)).toContain('FINALIZED');
  }
});

test('nothing is paid without being confirmed, or signed straight from the queue', () => {
  expect(reachableFrom('REQUESTED', 'CONFIRMED')).not.toContain('FINALIZED');
  for (const status of STATUSES.filter(isQueued)) expect(canMove(status, 'SUBMITTED')).toBe(false);
});
