import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { BUGS } from './mutants/bugs.ts';
import { mutate } from './mutants/mutate.ts';
import { FAULT_NAMES, KINDS } from './plan.ts';
import type { Result } from './run.ts';
import { simulate } from './spawn.ts';

/** Each of these once found a bug. A seed keeps its plan, though its timing shifts with the code. */
const FINDS = {
  'a clock that is set back stalls a lane': [13, 24, 47, 55],
  'a wallet that saves up holds up every smaller withdrawal': [75, 88],
  'after a restore, a request that was paid is refused for want of funds': [57, 111],
  "a dead process keeps its lanes when the database's clock is set back": [127, 147],
  'after a recovery, a lane signs past a nonce that went unused': [128],
  'the router skips through its queue one row at a time': [944, 1156],
  "one that was accepted by a clock that is ahead never draws on a wallet's savings": [1425],
};

/** These have the parts that they draw, and with the finds they meet every fault. */
const WHOLE = [1, 3, 8, 14, 15, 18, 19, 21, 24, 60, 52, 73];

/** The others are rich in a provider's failures, and in drops. */
const LANES_ONLY = [...Object.values(FINDS).flat(), 176, 2675, 3197];
const SEEDS = [...LANES_ONLY, ...WHOLE];
const TIMEOUT_MS = 600_000;

describe('the fixed seeds', () => {
  let results: Result[];
  beforeAll(async () => {
    results = [...(await simulate(LANES_ONLY, '--parts', 'none')), ...(await simulate(WHOLE))];
  }, TIMEOUT_MS);

  test('break no rule', () => {
    expect(results.map(({ seed }) => seed)).toEqual(SEEDS);
    const failures = results.flatMap(({ seed, failure }) => (failure ? { seed, ...failure } : []));
    expect(failures).toEqual([]);
  });

  test('meet every fault, kind of backend and ending', () => {
    const endings = ['FINALIZED', 'REJECTED', 'CANCELLED', 'DROPPED', 'FAILED_FINAL'];
    const wanted = [
      ...[...FAULT_NAMES, 'declared restore', 'undeclared restore'].map((name) => `fault: ${name}`),
      ...[...KINDS, 'nonce with batches'].map((kind) => `backend: ${kind}`),
      ...[...endings, 'PROVIDER_REJECTED'].map((status) => `status: ${status}`),
      ...['CREDITED', 'QUARANTINED', 'REFUNDED'].map((status) => `deposit: ${status}`),
      ...['refund', 'collection', 'top_up', 'skim'].map((kind) => `transfer: ${kind} FINALIZED`),
    ];
    const met = new Set(results.flatMap(({ counts }) => Object.keys(counts)));
    expect(wanted.filter((name) => !met.has(name))).toEqual([]);
  });

  test('give the same trace in another process, in another order', {
    timeout: TIMEOUT_MS,
  }, async () => {
    const some = results.slice(-3, -1).reverse();
    const seeds = some.map(({ seed }) => seed);
    expect(await simulate(seeds)).toEqual(some);
    expect(new Set(results.map(({ trace }) => trace)).size).toBe(SEEDS.length);
  });
});

test('the checker imports nothing from Sluice', () => {
  const folder = join(import.meta.dirname, 'checker');
  for (const file of readdirSync(folder)) {
    expect(readFileSync(join(folder, file), 'utf8'), file).not.toMatch(/from '[./]*\/src\//);
  }
});

test.each(BUGS)('the deliberate bug "$name" still fits the code', (bug) => {
  expect(() => mutate(bug)).not.toThrow();
});
