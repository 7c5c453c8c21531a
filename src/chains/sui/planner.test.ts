import { toBase58 } from '@mysten/sui/utils';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Payment } from '../../core/payment.ts';
import { SUI } from './address.ts';
import { CoinPool } from './coin-pool.ts';
import { type Coin, totalOf } from './coins.ts';
import { type PlanningState, planRound } from './planner.ts';
import { paymentLabel } from './reference.ts';
import { inputsOf, type Plan } from './slot-data.ts';
import { build } from './transaction.ts';
import { verify } from './verify.ts';

const ONE = 10n ** 9n;
const idOf = (number: number) => `0x${number.toString(16).padStart(64, 'a')}`;
const TOKEN = `${idOf(1)}::usd::USD`;
const wallet = idOf(2);
let serial = 0x1000;

function coins(type: string, balances: bigint[]): Coin[] {
  const digest = toBase58(new Uint8Array(32).fill(1));
  return balances.map((balance) => ({ id: idOf(serial++), version: 3, digest, type, balance }));
}

function payment(type: string, units: bigint): Payment {
  const asset = { symbol: 'X', decimals: 9, contract: type === SUI ? null : type };
  const destination = { address: idOf(3), memo: null };
  return { withdrawalId: `w${serial++}`, reference: `r-${serial}`, asset, units, destination };
}

function state(sui: CoinPool, token = new CoinPool([], [], 0n), more: Partial<PlanningState> = {}) {
  return {
    wallet,
    terms: { epoch: 5, gasPrice: 1000n, bytePrice: 7600n, conflictsResolve: true },
    since: 1,
    pools: new Map([
      [SUI, sui],
      [TOKEN, token],
    ]),
    holdings: new Map(),
    upkeepLive: new Set<string>(),
    upkeepAllowed: true,
    poolSize: 8,
    ceiling: ONE / 20n,
    room: 8,
    spareCoin: sui.inCoins,
    ...more,
  };
}

const pool = (type: string, balances: bigint[]) => new CoinPool(coins(type, balances), [], 0n);

test('no coin is in two plans, and every plan can pay for itself', () => {
  const units = fc.oneof(fc.bigInt(1n, ONE / 100n), fc.bigInt(1n, 20n * ONE));
  const balances = fc.array(units, { maxLength: 90, size: 'max' });
  const wanted = fc.array(fc.tuple(fc.constantFrom(SUI, TOKEN), units), { maxLength: 12 });
  const property = fc.property(balances, balances, wanted, fc.nat(9), (sui, token, asked, room) => {
    const payments = asked.map(([type, amount]) => payment(type, amount));
    const given = state(pool(SUI, sui), pool(TOKEN, token), { room });
    const { plans, refusals } = planRound(payments, given);

    const used = plans.flatMap(({ plan }) => inputsOf(plan).map(({ id }) => id));
    expect(new Set(used).size).toBe(used.length);
    expect(plans.length).toBeLessThanOrEqual(room);
    expect(plans.filter((one) => one.payment).length + refusals.length).toBe(payments.length);
    for (const { plan } of plans) {
      const taken = plan.units * BigInt(plan.count);
      expect(totalOf(plan.gas) >= plan.budget + (plan.type === SUI ? taken : 0n)).toBe(true);
      expect(plan.type === SUI || totalOf(plan.tokens) >= taken).toBe(true);
      expect(plan.budget).toBeLessThanOrEqual(given.ceiling);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});

test('small payments do not take the coins that a large one is waiting for', () => {
  const sui = new CoinPool(coins(SUI, [5n * ONE, 5n * ONE]), [coins(SUI, [5n * ONE])], 0n);
  const payments = [payment(SUI, 12n * ONE), payment(SUI, 1n)];
  const { plans, refusals } = planRound(payments, state(sui));
  expect(plans).toEqual([]);
  expect(refusals).toMatchObject([{ retry: 'next' }, { retry: 'next' }]);
});

test('a payment that no coins can fund waits, and holds up no other', () => {
  const payments = [payment(SUI, 99n * ONE), payment(SUI, 1n)];
  const { plans, refusals } = planRound(payments, state(pool(SUI, [ONE])));
  expect(refusals).toMatchObject([{ retry: 'wait' }]);
  expect(plans).toMatchObject([{ payment: payments[1] }]);
});

test('after failed upkeep, the coins are used as they are', () => {
  const payments = [payment(SUI, 1n), payment(SUI, 1n)];
  const given = state(pool(SUI, [ONE]), undefined, { upkeepAllowed: false });
  expect(planRound(payments, given).plans).toMatchObject([{ payment: payments[0] }]);
});

describe('the check of what is signed', () => {
  const asked = payment(TOKEN, 70n);
  const given = state(pool(SUI, [ONE]), pool(TOKEN, [50n, 50n]));
  const plan = planRound([asked], given).plans[0]?.plan as Plan;
  const expected = { wallet, payment: asked, ceiling: given.ceiling, lease: plan };
  const built = (change: Partial<Plan>, from = wallet, reference = asked.reference) =>
    build({ ...plan, ...change }, from, paymentLabel(reference));

  test('passes the payment, and not as upkeep', async () => {
    const bytes = await built({});
    expect(() => verify(bytes, expected)).not.toThrow();
    expect(() => verify(bytes, { ...expected, payment: null })).toThrow(/only the payment/);
  });

  test.each([
    ['another amount', () => built({ units: 71n }), /only the payment/],
    ['another recipient', () => built({ to: idOf(4) }), /only the payment/],
    ['a second coin', () => built({ count: 2 }), /only the payment/],
    ['another asset', () => built({ type: SUI, redeem: true }), /only the payment/],
    ['a higher budget', () => built({ budget: ONE }), /ceiling/],
    ['a later epoch', () => built({ epoch: 6 }), /expires/],
    ['other gas', () => built({ gas: coins(SUI, [ONE]) }), /leases/],
    ['another sender', () => built({}, idOf(4)), /wallet sends/],
    ['another reference', () => built({}, wallet, 'other'), /reference/],
  ])('stops %s', async (_, make, why) => {
    const bytes = await make();
    expect(() => verify(bytes, expected)).toThrow(why);
  });
});
