import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  checkDeposit,
  checkIncoming,
  checkReport,
  groupIdOf,
  possibleDuplicateOf,
  repeatedBy,
} from './sighting.ts';

const transfer = { from: 'a', to: 'b', contract: null, units: 5n, memo: null };
const claim = { ...transfer, txHash: 'h', index: null };
const mined = (state, transfers = [], succeeded = true) => ({
  state,
  height: 1,
  succeeded,
  transfers,
});
const kindOf = (checked) => Object.keys(checked)[0];

test('however a group is sighted, no more is booked than arrived', () => {
  const amounts = fc.array(fc.bigInt(1n, 100n), { minLength: 1, maxLength: 4 });
  const sighted = fc.array(fc.option(fc.nat(3)), { minLength: 1 });
  const property = fc.property(amounts, sighted, (arrived, indexes) => {
    const total = arrived.reduce((a, b) => a + b);
    const group = [];
    for (const index of indexes.map((one) => (one === null ? null : one % arrived.length))) {
      if (repeatedBy({ index }, group).length > 0) continue;
      group.push({ index, amount: index === null ? total : arrived[index] });
    }
    expect(group.length).toBeGreaterThan(0);
    expect(group.reduce((sum, { amount }) => sum + amount, 0n)).toBeLessThanOrEqual(total);
  });
  fc.assert(property, { seed: 7 });
});

test("a provider's transfer is not new money under another index or memo", () => {
  const asset = { decimals: 18 };
  const group = [{ index: 0, memo: '7', amount: 5n, asset, seenBy: ['provider', 'api'] }];
  const isDoubted = (source, change) =>
    possibleDuplicateOf({ ...claim, memo: '7', ...change }, source, group) !== undefined;
  expect(isDoubted('api', { index: 41 })).toBe(true);
  expect(isDoubted('api', { index: 0, memo: null })).toBe(true);
  expect(isDoubted('api', { memo: null, units: 10n })).toBe(true);
  expect(isDoubted('api', { index: 1, units: 6n })).toBe(false);
  expect(isDoubted('provider', { index: 1 })).toBe(false);
});

test('hex is one hash in any spelling, and other encodings keep their case', () => {
  const idOf = (txHash) => groupIdOf('test', 'net', { ...claim, txHash });
  expect(idOf(`0x${'aB'.repeat(32)}`)).toBe(idOf('AB'.repeat(32)));
  expect(idOf('5Hueb')).not.toBe(idOf('5hueb'));
});

test("a provider's word stands only for coin, in a transaction that succeeded for good", () => {
  expect(checkIncoming(claim, mined('final')).sightings).toMatchObject([
    { units: 5n, index: null },
  ]);
  expect(kindOf(checkIncoming(claim, mined('included')))).toBe('unseen');
  expect(kindOf(checkIncoming(claim, mined('final', [], false)))).toBe('refuted');
  expect(kindOf(checkIncoming({ ...claim, contract: 't' }, mined('final')))).toBe('refuted');
  const less = mined('final', [{ ...transfer, units: 4n, index: 0 }]);
  expect(checkIncoming(claim, less).sightings).toMatchObject([{ units: 4n, index: 0 }]);
});

test('a report with no memo does not choose between users', () => {
  const receipt = mined(
    'final',
    ['1', '2'].map((memo, index) => ({ ...transfer, memo, index })),
  );
  expect(checkReport(claim, receipt).refuted.code).toBe('ambiguous_transfer');
  expect(checkReport({ ...claim, memo: '2' }, receipt).sightings).toMatchObject([{ index: 1 }]);
});

test('a deposit is void only at the strongest finality', () => {
  const deposit = { ...claim, index: 0 };
  const receipts = [{ state: 'unseen' }, mined('included'), mined('confirmed'), mined('final')];
  const kinds = receipts.map((receipt) => kindOf(checkDeposit(deposit, receipt)));
  expect(kinds).toEqual(['unseen', 'unseen', 'unseen', 'refuted']);
});
