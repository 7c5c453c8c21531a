import fc from 'fast-check';
import { expect, test } from 'vitest';
import { holdWithdrawal, USDC } from '../../../test/support/withdrawals.ts';
import { sum } from '../../core/amount.ts';
import { type Candidate, route, saveUp } from './routing.ts';

const GAS = 10n;

function lane(laneId: number, eth: bigint, usdc: bigint, rest: Partial<Candidate> = {}) {
  const spendable = new Map(Object.entries({ ETH: eth, USDC: usdc }));
  const idle = {
    accepts: 'all',
    room: 16,
    weight: 1,
    depth: 0,
    penalty: 1,
    lastTurn: 0,
    savingFor: new Map(),
  };
  return { laneId, ...idle, spendable, quotes: new Map([['USDC', GAS]]), ...rest } as Candidate;
}

const queue = (amounts: bigint[]) =>
  amounts.map((amount, n) => holdWithdrawal({ requestId: `${n}`, amount, asset: USDC }).withdrawal);

const counts = (lanes: Candidate[], amounts: bigint[]) => {
  const { assigned } = route(queue(amounts), lanes, 'ETH');
  return lanes.map(({ laneId }) => assigned.get(laneId)?.length ?? 0);
};

test('lanes share work by weight, and a deep or slow one gets less', () => {
  const twelve = Array(12).fill(1n);
  const pair = (rest: Partial<Candidate>) => [lane(1, 999n, 99n), lane(2, 999n, 99n, rest)];
  expect(counts(pair({}), twelve)).toEqual([6, 6]);
  expect(counts(pair({ weight: 3 }), twelve)).toEqual([3, 9]);
  expect(counts(pair({ depth: 4 }), twelve)).toEqual([7, 5]);
  expect(counts(pair({ penalty: 2 }), twelve)).toEqual([8, 4]);
});

test('a small round goes to one busy lane, and is spread over idle ones', () => {
  const three = (depth: number) => [1, 2, 3].map((id) => lane(id, 999n, 99n, { depth }));
  expect(counts(three(10), [1n, 1n, 1n])).toEqual([3, 0, 0]);
  expect(counts(three(0), [1n, 1n, 1n])).toEqual([1, 1, 1]);
});

test('one that cannot be funded says what it lacks, and blocks no smaller one', () => {
  const lanes = [lane(1, GAS, 5n), lane(2, 0n, 50n)];
  const { assigned, unfunded } = route(queue([100n, 50n, 5n]), lanes, 'ETH');
  expect(unfunded.map(({ shortage }) => shortage)).toEqual(['liquidity', 'gas']);
  expect(assigned.get(1)).toMatchObject([{ amount: 5n }]);
});

test('the richest wallet saves up for a withdrawal that has waited long, and pays no other', () => {
  const lanes = [lane(1, 999n, 20n), lane(2, 999n, 80n)];
  saveUp(lanes, holdWithdrawal({ requestId: 'large', amount: 100n, asset: USDC }).withdrawal);
  expect(counts(lanes, [1n, 1n, 1n])).toEqual([3, 0]);
});

test('no lane is given more than its room, its tokens or its gas, and nothing goes twice', () => {
  const wallets = fc.array(fc.tuple(fc.bigInt(0n, 99n), fc.bigInt(0n, 999n), fc.nat(8)));
  const within = fc.property(wallets, fc.array(fc.bigInt(1n, 400n)), (pool, amounts) => {
    const lanes = pool.map(([eth, usdc, room], id) => lane(id, eth, usdc, { room }));
    const { assigned } = route(queue(amounts), lanes, 'ETH');
    for (const [id, [eth, usdc, room]] of pool.entries()) {
      const given = assigned.get(id) ?? [];
      expect(given.length).toBeLessThanOrEqual(room);
      expect(BigInt(given.length) * GAS).toBeLessThanOrEqual(eth);
      expect(sum(given.map(({ amount }) => amount))).toBeLessThanOrEqual(usdc);
    }
    const ids = [...assigned.values()].flat().map(({ id }) => id);
    expect(new Set(ids).size).toBe(ids.length);
  });
  fc.assert(within, { seed: 3, numRuns: 300 });
});

test('a payment that names a lane goes to no other, and only an urgent one to a paused lane', () => {
  const named = (kind: string, sourceLaneId: number) => ({ ...queue([1n])[0], kind, sourceLaneId });
  const lanes = [
    lane(1, 999n, 99n, { room: 0 }),
    lane(2, 999n, 99n, { weight: 0 }),
    lane(3, 999n, 99n, { accepts: 'urgent' }),
    lane(4, 999n, 0n, { weight: 0 }),
    lane(5, 999n, 99n, { accepts: 'none' }),
  ];
  const paid = [named('top_up', 2), named('sweep', 3)];
  const paused = [named('top_up', 3), named('sweep', 5)];
  const unfunded = named('top_up', 4);
  const routes = route(
    [...queue([1n]), ...paid, ...paused, unfunded, named('top_up', 6)],
    lanes,
    'ETH',
  );
  expect(routes).toEqual({
    assigned: new Map([
      [2, [paid[0]]],
      [3, [paid[1]]],
    ]),
    paused,
    unfunded: [{ withdrawal: unfunded, shortage: 'liquidity' }],
    passedOver: [],
  });
});

test('a batch is filled before the next lane is given one', () => {
  const batch = { size: 5, coin: false, waitMs: 0 };
  const lanes = [1, 2, 3, 4].map((id) => lane(id, 999n, 99n, { batch }));
  expect(counts(lanes, Array(12).fill(1n))).toEqual([5, 5, 2, 0]);
});
