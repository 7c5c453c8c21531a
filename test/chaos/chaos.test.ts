import { expect, test } from 'vitest';
import { needPostgres } from '../support/postgres.ts';
import { wrongWith } from './audit.ts';
import { runChaos } from './run.ts';

test.skipIf(!needPostgres('the chaos run'))(
  'through kills, a freeze, a reload and a database crash, the chains agree with the books',
  { timeout: 600_000 },
  async () => {
    const { wrongs, tally } = await runChaos({
      seed: 1,
      withdrawals: 200,
      deposits: 12,
      kills: 2,
      minutes: 10,
    });
    expect(wrongs).toEqual([]);
    expect(tally.of('withdrawals: FINALIZED')).toBeGreaterThan(100);
    expect(tally.of('collections: FINALIZED')).toBeGreaterThan(0);
    for (const fault of ['kills', 'freezes', 'reloads', 'database restarts']) {
      expect(tally.of(`faults: ${fault}`), fault).toBeGreaterThan(0);
    }
  },
);

test.for([
  ['double payment', 'paid', 20n],
  ['wrong release', 'not_paid', 10n],
  ['not paid, for no cause', 'not_paid', 0n],
  ['stranded hold', 'pending', 0n],
  ['finalized and not delivered', 'paid', 9n],
])('the audit sees this: %s', ([wrong, outcome, received]) => {
  const order = { units: 10n, ids: new Set(['one']) };
  expect(wrongWith(order, { id: 'one', outcome }, received, new Set())).toBe(wrong);
});
