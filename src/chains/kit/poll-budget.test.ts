import { expect, test } from 'vitest';
import { PollBudget } from './poll-budget.ts';

function start() {
  let now = 0;
  const budget = new PollBudget(2, 1000, { now: () => now });
  /** Asks for each key once a poll. Returns, by key, the polls in which it was due. */
  const run = (keys: string[], polls: number) => {
    const due = Object.fromEntries(keys.map((key) => [key, []]));
    for (let poll = 0; poll < polls; poll += 1, now += 1000) {
      for (const key of keys) if (budget.take(key)) due[key].push(poll);
    }
    return due;
  };
  return { budget, run };
}

const many = Array.from({ length: 100 }, (_, index) => `${index}`);

test('as many waits as the budget covers are looked at in every poll', () => {
  const everyPoll = [0, 1, 2, 3, 4, 5];
  expect(start().run(['a', 'b'], 6)).toEqual({ a: everyPoll, b: everyPoll });
});

test('many waits share the budget evenly, and a new one among them is still looked at promptly', () => {
  const { run } = start();
  run(many, 100);
  const { late, ...due } = run([...many, 'late'], 200);
  expect(new Set(Object.values(due).map(({ length }) => length))).toEqual(new Set([4]));
  expect(late.slice(0, 4)).toEqual([0, 1, 4, 16]);
});

test('waits that have ended give their shares back, even if nobody says so', () => {
  const { run } = start();
  run([...many, 'last'], 100);
  expect(run(['last'], 100).last.slice(-3)).toEqual([97, 98, 99]);
});
