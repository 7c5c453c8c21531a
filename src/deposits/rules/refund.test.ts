import fc from 'fast-check';
import { expect, test } from 'vitest';
import { credit, FLAGGED, quarantine, releaseDeposit } from './deposit.ts';
import { compensate, complete, fund, initialise, markSent, refuse } from './refund.ts';

const RULES = { balances: 'sluice', holdReason: null } as const;

const clear = { verdict: 'clear', progress: {} };
const deposit = {
  id: 'd',
  asset: { symbol: 'X' },
  amount: 5n,
  userId: 'u',
  approvals: [],
  releasedBy: null,
  version: 1,
  status: 'SCREENING',
  screening: null,
};

test('steps that come late, twice or out of order leave the amount in one place', () => {
  const names = [
    'initialise',
    'refuse',
    'fund',
    'markSent',
    'end',
    'release',
    'credit',
    'quarantine',
  ];
  const steps = fc.array(fc.constantFrom(...names), { size: 'large' });
  const endings = new Set();
  const property = fc.property(steps, fc.boolean(), (order, paid) => {
    let state = {
      deposit: { ...deposit, status: 'REFUNDING' },
      refund: { id: 'r', status: 'ORDERED', screening: clear },
    };
    const accounts = { quarantine: 5n, refunding: 0n, available: 0n };
    const moves = {
      initialise: () => initialise(state, 0),
      refuse: () => refuse(state, FLAGGED, 0),
      fund: () => fund(state, 0),
      markSent: () => markSent(state, 0),
      end: () =>
        paid
          ? complete(state, { status: 'FINALIZED' }, 0)
          : compensate(state, { status: 'DROPPED' }, 0),
      release: () =>
        releaseDeposit(
          state.deposit,
          { actor: 'a', userId: null },
          { balances: 'sluice', reviewQuorum: 1 },
          0,
        ),
      credit: () => credit(state.deposit, RULES, 0),
      quarantine: () => quarantine(state.deposit, 0),
    };
    for (const name of order) {
      const change = moves[name]();
      if (!change || 'refused' in change) continue;
      state = { deposit: change.deposit, refund: change.refund ?? state.refund };
      for (const { debit, credit, amount } of change.postings ?? []) {
        accounts[debit] -= amount;
        accounts[credit] += amount;
      }
      const moved = ['FUNDED', 'SENT', 'COMPLETED'].includes(state.refund.status);
      const place =
        state.deposit.status === 'CREDITED' ? 'available' : moved ? 'refunding' : 'quarantine';
      expect(accounts).toEqual({ quarantine: 0n, refunding: 0n, available: 0n, [place]: 5n });
    }
    endings.add(state.deposit.status);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
  expect([...endings].sort()).toEqual(['CREDITED', 'QUARANTINED', 'REFUNDED', 'REFUNDING']);
});

test('nothing is credited without a clear verdict and a user', () => {
  const unfit = [
    {},
    { screening: { verdict: 'pending' } },
    { screening: { verdict: 'hit' } },
    { screening: clear, userId: null },
  ];
  for (const patch of unfit) {
    expect(() => credit({ ...deposit, ...patch }, RULES, 0)).toThrow('Broken invariant');
  }
});

test.each(['STUCK', 'NEEDS_REVIEW', 'FINALIZED'])(
  'a %s withdrawal reverses no refund',
  (status) => {
    const state = { deposit, refund: { status: 'SENT' } };
    expect(() => compensate(state, { status }, 0)).toThrow('Broken invariant');
  },
);
