import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Screener } from '../../src/core/screening.ts';
import type { WithdrawalKind } from '../../src/payments/rules/withdrawal.ts';
import { decryptTravelRule, encryptTravelRule } from '../../src/policy/actions/encryption.ts';
import { instantViolation } from '../../src/policy/rules/instant.ts';
import { ALL_USERS, LimitTracker } from '../../src/policy/rules/limits.ts';
import { type Policy, TREATMENTS } from '../../src/policy/rules/policy.ts';
import { nextPolicyStep } from '../../src/policy/rules/slow.ts';
import { validateTravelRule } from '../../src/policy/rules/travel-rule.ts';
import { addressId, STANDINGS } from '../../src/policy/rules/user.ts';

const seeded = { seed: 6, numRuns: 500 };

const gold = { perWithdrawal: 40n, perDay: 150n };
const policy: Policy = {
  unverified: 'refuse',
  contracts: 'review',
  addressBook: { required: true, waitingPeriodMs: 0 },
  limits: new Map([
    [
      'X',
      { perWithdrawal: 20n, perDay: 50n, dailyOutflow: 200n, tiers: new Map([['gold', gold]]) },
    ],
  ]),
  travelRuleAbove: new Map([['X', 10n]]),
  approvalAbove: new Map([['X', 20n]]),
  approvalQuorum: 3,
  reviewQuorum: 2,
  version: 'v',
  declared: {},
  checksTravelRule: false,
  screening: {
    screeners: [{ name: 's', chains: ['c'], screener: {} as Screener }],
    blocked: { version: 'l', size: 1, problem: null, has: (_, address) => address === 'bad' },
    intervalMs: 1,
  },
};

const terms = (kind: WithdrawalKind, amount: bigint, address = 'good') => ({
  kind,
  chain: 'c',
  asset: { symbol: 'X', decimals: 0, contract: null },
  amount,
  destination: { address, memo: null },
});

test('a draw is refused exactly when it would pass a limit', () => {
  const users = ['a', 'b', 'gold'];
  const draws = fc.array(fc.tuple(fc.constantFrom(...users), fc.bigInt(1n, 45n)), {
    maxLength: 40,
    size: 'max',
  });
  const holds = fc.property(draws, (wanted) => {
    const tracker = new LimitTracker(
      policy,
      [...users, ALL_USERS].map((userId) => ({ asset: 'X', userId, total: 0n })),
    );
    const taken: [string, bigint][] = [];
    for (const [userId, amount] of wanted) {
      const total = (of: typeof taken) => of.reduce((sum, [, one]) => sum + one, amount);
      const [most, daily] = userId === 'gold' ? [40n, 150n] : [20n, 50n];
      const fits =
        amount <= most &&
        total(taken.filter(([id]) => id === userId)) <= daily &&
        total(taken) <= 200n;
      const draw = { userId, tier: userId, asset: 'X', amount };
      expect(tracker.violationBy(draw) === null).toBe(fits);
      if (!fits) continue;
      tracker.take(draw);
      taken.push([userId, amount]);
    }
  });
  fc.assert(holds, seeded);
});

test('a withdrawal is allowed exactly when no rule has anything against it, and a hit is never released', () => {
  const hit = { screener: 's', details: {} };
  const cases = fc.record({
    amount: fc.bigInt(9n, 22n),
    contracts: fc.constantFrom(...TREATMENTS),
    standing: fc.constantFrom(...STANDINGS),
    hasTravelRule: fc.boolean(),
    checked: fc.option(fc.record({ isContract: fc.boolean(), hits: fc.subarray([hit]) }), {
      nil: undefined,
    }),
  });
  const holds = fc.property(cases, ({ amount, contracts, ...facts }) => {
    const rules = { ...policy, contracts, unverified: 'review' as const };
    const step = nextPolicyStep(rules, terms('user', amount), { ...facts, readable: true });
    const { checked, standing, hasTravelRule } = facts;
    const clean = checked?.hits.length === 0 && (!checked.isContract || contracts === 'allow');
    const documented = amount <= 10n || hasTravelRule;
    expect(step.ruling === 'allow').toBe(
      clean && documented && standing === 'verified' && amount <= 20n,
    );
    expect(step.ruling === 'wait').toBe(!documented || !checked);
    if (checked?.hits.length) expect(step.ruling).not.toBe('refuse');
    if (step.ruling === 'review') expect(step.required).toBe(amount > 20n ? 3 : 2);
  });
  fc.assert(holds, seeded);
});

test.each([
  ['refund', 'review'],
  ['top_up', 'allow'],
  ['sweep', 'allow'],
] as const)(
  'a large %s meets the blocked list and no rule about users, then gets: %s',
  (kind, ruling) => {
    const user = { standing: 'blocked', tier: null } as const;
    expect(instantViolation(policy, terms(kind, 1000n), user, undefined, 0)).toBeNull();
    expect(instantViolation(policy, terms(kind, 1000n, 'bad'), user, undefined, 0)?.rule).toBe(
      'blockedList',
    );
    const facts = { ...user, hasTravelRule: false, readable: true };
    expect(nextPolicyStep(policy, terms(kind, 1000n), facts).ruling).toBe(ruling);
  },
);

test('another memo is another entry in the address book', () => {
  const ids = [null, '0', '1'].map((memo) =>
    addressId('u', { network: 'n', recipient: 'r', destination: { address: 'r', memo } }),
  );
  expect(new Set(ids).size).toBe(3);
});

test('Travel Rule data is read in the spellings that are in use, and needs names', () => {
  const name = { name_identifiers: [{ primary_identifier: 'Secret' }] };
  const beneficiary = {
    beneficiaryPerson: { legalPerson: { name: { nameIdentifier: [{ legalPersonName: 'Co' }] } } },
  };
  const faultWith = (natural_person: object) =>
    validateTravelRule(
      JSON.parse(
        JSON.stringify({ Originator: { originator_persons: [{ natural_person }] }, beneficiary }),
      ),
    )?.message;
  expect(faultWith({ name, geographic_addresses: [{ country: 'DE' }] })).toBeUndefined();
  expect(faultWith({ name, geographicAddress: [{ country: 'DE' }] })).toBeUndefined();
  expect(faultWith({ name, geographicAddress: [{ country: ' ' }] })).toMatch(
    /originatorPersons.0 needs one of/,
  );
  expect(faultWith({ name: 'Secret', customerIdentification: '1' })).toMatch(/with a name$/);
  expect(validateTravelRule({ selfHosted: 'false' })?.message).toMatch(/needs originator/);
  expect(validateTravelRule({ selfHosted: true, proof: 'x'.repeat(20_000) })?.message).toMatch(
    /at most/,
  );
});

test('sealed data opens only with its key, for its withdrawal', () => {
  const [old, current] = [randomBytes(32), randomBytes(32)];
  const sealed = encryptTravelRule([old], 'w1', { name: 'Zoë' });
  expect(encryptTravelRule([old], 'w1', { name: 'Zoë' })).not.toBe(sealed);
  expect(decryptTravelRule([current, old], 'w1', sealed)).toEqual({ name: 'Zoë' });
  expect(() => decryptTravelRule([current], 'w1', sealed)).toThrow('no longer in');
  expect(() => decryptTravelRule([old], 'w2', sealed)).toThrow('altered');
});
