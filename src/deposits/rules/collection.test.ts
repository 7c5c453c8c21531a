import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sum } from '../../core/amount.ts';
import type { AssetSettings } from '../../core/chain.ts';
import { inTurns } from './balance.ts';
import { afterCollection, cleanPartOf, planAddress, thresholdOf } from './collection.ts';
import { COIN, type Holding, withAllClean, withBalance, withOutflow } from './holding.ts';

const SEEDED = { seed: 17, numRuns: 500 };
const amounts = fc.bigInt(0n, 60n);

function holding(fields: Partial<Holding>): Holding {
  const place = { network: 'n', address: 'a', contract: COIN, asset: 'ETH', activeAt: 0 };
  const idle = { collectionId: null, collectedHeight: null, obstacle: null, retryAt: null };
  const empty = { amount: 0n, clean: 0n, surplus: 0n, waived: [], finding: null, failures: 0 };
  return { ...place, ...idle, ...empty, ...fields };
}

test('no plan takes money that is not clean, or leaves an address under its minimum', () => {
  const one = (contract: string) =>
    fc
      .tuple(amounts, amounts, amounts)
      .map(([clean, other, surplus]) =>
        holding({ contract, clean, amount: clean + (other % 3n), surplus: surplus % 2n }),
      );
  const rules = fc.record({ coinFirst: fc.boolean(), minimumBalance: fc.constantFrom(0n, 10n) });
  const property = fc.property(
    one(COIN),
    one('T'),
    rules,
    fc.boolean(),
    (coin, token, all, both) => {
      const due = (both ? [coin, token] : [token]).filter(({ clean }) => clean);
      const plans = planAddress([coin, token], due, all).filter((plan) => 'amount' in plan);
      for (const { holding, amount } of plans) {
        expect(amount > 0n && amount <= (holding.clean ?? 0n)).toBe(true);
      }
      const left =
        coin.amount + coin.surplus - (plans.find((p) => p.holding === coin)?.amount ?? 0n);
      if (all.coinFirst && plans.length > 0) expect(left).toBe(0n);
      if (plans.some((plan) => plan.holding === coin)) {
        expect(left === 0n || left >= all.minimumBalance).toBe(true);
      }
    },
  );
  fc.assert(property, SEEDED);
});

test("an approver's order covers the deposits that were there, and no later one", () => {
  const [old, later] = [
    { id: 'old', amount: 5n },
    { id: 'later', amount: 7n },
  ];
  const before = holding({ amount: 105n });
  expect(cleanPartOf(before, [old])).toBe(100n);
  const ordered = withAllClean(before, [old.id]).holding;
  const paid = { outcome: 'paid', amount: 105n, height: 1, reason: null } as const;
  const after = afterCollection(ordered, paid, { pollMs: 1, now: 0 });
  const refilled = { ...after, amount: after.amount + 20n + later.amount };
  expect(cleanPartOf(refilled, [old, later])).toBe(20n);
  // The old one is released, which must not free the later one's money.
  expect(cleanPartOf(refilled, [later])).toBe(20n);
});

test('each change to a holding is posted to uncollected in full', () => {
  const custody = fc.record({ chain: fc.constant('eth'), strict: fc.boolean() });
  const to = fc.constantFrom('fee', 'house', 'elsewhere');
  const position = fc.record({
    balance: amounts,
    depositedSince: amounts,
    depositedBefore: amounts,
  });
  const property = fc.property(
    amounts,
    amounts,
    to,
    position,
    custody,
    (had, amount, to, at, how) => {
      const from = holding({ amount: had, surplus: amount % 4n });
      const changes = [
        withOutflow(from, { txHash: '0x', amount, to }, how),
        withBalance(from, at, how),
        withAllClean(from, []),
      ];
      for (const { holding: after, postings } of changes) {
        const posted = postings.map((one) =>
          one.debit === 'uncollected' ? one.amount : -one.amount,
        );
        expect(sum(posted)).toBe(after.amount - had);
        expect(after.amount >= 0n && postings.every((one) => one.amount > 0n)).toBe(true);
      }
    },
  );
  fc.assert(property, SEEDED);
});

test('money is collected above its threshold, and only when it is worth its fee', () => {
  const coin = { contract: null, collectAbove: 100n, fee: 0n } as AssetSettings;
  const token = { contract: 'T', collectAbove: 100n, fee: 2n } as AssetSettings;
  const at = (asset: AssetSettings, quote: bigint, maxFee: bigint | null, walletsLow = false) =>
    thresholdOf(asset, { quote, maxFee, walletsLow });
  expect([at(coin, 1n, null), at(coin, 9n, null), at(coin, 1n, null, true)]).toEqual([
    100n,
    180n,
    20n,
  ]);
  expect([at(token, 99n, null), at(token, 99n, null, true)]).toEqual([100n, 2n]);
  expect([at(token, 5n, 10n), at(token, 30n, 10n), at(token, 5n, 10n, true)]).toEqual([
    100n,
    300n,
    50n,
  ]);
  expect(at({ ...token, collectAbove: 0n }, 11n, 10n)).toBeNull();
});

test('a collection that keeps failing is tried ever more rarely, and at least daily', () => {
  const failed = { outcome: 'not_paid', amount: 1n, height: null, reason: null } as const;
  const waitAfter = (failures: number) =>
    afterCollection(holding({ failures }), failed, { pollMs: 1000, now: 0 }).retryAt;
  expect([0, 1, 2, 5000].map(waitAfter)).toEqual([4000, 8000, 16_000, 86_400_000]);
});

test('active addresses are read first, and take every other turn at most', () => {
  expect(inTurns(['a', 'b', 'c'], ['x', 'a', 'y', 'z'])).toEqual(['a', 'x', 'b', 'c', 'y', 'z']);
});

test('where an address pays its own fees, its coin must be clean, and goes once they are booked', () => {
  const rules = { coinFirst: false, feesBookedBelow: 10, minimumBalance: 2n };
  const coin = holding({ amount: 50n, clean: 50n });
  const token = holding({ contract: 'T', amount: 9n, clean: 7n });
  const plan = (all: Holding[], due: Holding[]) =>
    planAddress(all, due, rules).map((one) => ('amount' in one ? one.amount : one.obstacle.code));

  expect(plan([coin, token], [coin, token])).toEqual([7n]);
  expect(plan([coin, { ...token, collectionId: 'c' }], [coin])).toEqual([]);
  expect(plan([coin, { ...token, collectedHeight: 10 }], [coin])).toEqual([]);
  expect(plan([coin, { ...token, collectedHeight: 9 }], [coin])).toEqual([48n]);
  expect(plan([{ ...coin, collectionId: 'c' }, token], [token])).toEqual([]);
  expect(plan([{ ...coin, clean: 49n }, token], [token])).toEqual(['coin_in_the_way']);
});
