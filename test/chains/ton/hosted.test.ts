import { Address, toNano } from '@ton/core';
import { afterEach, describe, expect, test } from 'vitest';
import { Liteservers } from '../../../src/sandbox/ton/liteservers.ts';
import { openLane, useTon } from './scene.ts';

const local = useTon();
const liteservers = () => local.endpoints[0].liteservers;

afterEach(() => void Object.assign(liteservers(), new Liteservers()));

/** Forgets all that has happened so far, and from now on every state but the newest few. */
async function prune({ driver }, errorText?: string) {
  const firstBlock = local.ledger.height + 1;
  await driver.until(() => local.ledger.height > firstBlock + 2);
  Object.assign(liteservers(), {
    archival: false,
    errorText,
    pruned: { firstBlock, firstState: firstBlock },
  });
}

async function skip({ driver }, seconds: number) {
  const { ledger } = local;
  const target = ledger.timeAt(ledger.height) + seconds;
  ledger.skewSeconds += seconds;
  await driver.until(() => ledger.timeAt(ledger.height) >= target);
}

test('an endpoint whose liteservers are all archival settles payments', async () => {
  liteservers().pruned = null;
  const lane = await openLane(local);
  const withdrawals = [lane.pay('TON', 1000n), lane.pay('USDT', 5n)];
  await lane.driver.settle();
  expect(withdrawals.map(({ outcome }) => outcome)).toEqual(['paid', 'paid']);
  await lane.expectBooksToBalance();
});

describe.each([undefined, 'upstream error 17'])(
  'with only pruned liteservers, saying %s',
  (errorText) => {
    test('payments settle though every account has older transactions that are gone', async () => {
      const lane = await openLane(local);
      const to = local.newAddress();
      const payBoth = () => [lane.pay('TON', toNano(1), to), lane.pay('USDT', 5n, to)];
      payBoth();
      await lane.driver.settle();
      await lane.driver.history();
      await prune(lane, errorText);

      const withdrawals = [...payBoth(), ...payBoth()];
      await lane.driver.settle();
      expect(withdrawals.map(({ outcome }) => outcome)).toEqual(Array(4).fill('paid'));
      expect(await lane.received(withdrawals[1])).toBe(15n);
      expect(await lane.driver.history()).toEqual([]);
      expect(lane.runtime.lines.join()).not.toContain('endpoint failed');
      await lane.expectBooksToBalance();

      const { reader, settings } = lane.driver.chain;
      await lane.driver.restart();
      const query = { txHash: withdrawals[0].verdict.txHash, recipient: to, asset: settings.coin };
      expect(await reader.receipt(query)).toMatchObject({ state: 'final', succeeded: true });
    });

    test("a payment settles after its block's state is gone", async () => {
      const lane = await openLane(local);
      await prune(lane, errorText);
      const withdrawal = lane.pay('USDT', 5n);
      const slot = await lane.driver.stage(withdrawal);
      await lane.driver.send([slot]);
      await lane.driver.until(async () => (await lane.received(withdrawal)) > 0n);
      liteservers().pruned.firstState = local.ledger.height;
      await lane.driver.settle();
      expect(withdrawal.outcome).toBe('paid');
      const wallet = Address.parse(lane.wallet.address);
      const [newest] = local.ledger.transactionsAt(wallet, slot.seen.inclusion.height);
      expect(newest.endStatus, 'it was in by the block that it is booked at').toBe('active');
      await lane.expectBooksToBalance();
    });
  },
);

test('a payment whose own transaction is pruned goes to review, and settles once an archive is there', async () => {
  const lane = await openLane(local);
  const withdrawal = lane.pay('TON', 1000n);
  const slot = await lane.driver.stage(withdrawal);
  await lane.driver.send([slot]);
  await lane.driver.until(async () => (await lane.received(withdrawal)) > 0n);
  await prune(lane);
  await skip(lane, 100);
  await lane.driver.observe();
  expect(slot.seen).toBeUndefined();

  await skip(lane, 3600);
  await lane.driver.observe();
  expect(withdrawal.verdict).toMatchObject({
    kind: 'unclear',
    reason: { code: 'history_unavailable' },
  });
  expect(slot.seen.nonceUnused).toBe(false);
  liteservers().archival = true;
  await lane.driver.settle();
  expect(withdrawal).toMatchObject({ outcome: 'paid', slots: [{}] });
});

test('a pool in which some nodes lag gives balances, and pays', async () => {
  const lane = await openLane(local);
  await skip(lane, 1);
  let calls = 0;
  const stuckAt = local.ledger.height;
  await lane.driver.until(() => local.ledger.height > stuckAt);
  local.faults.choose = () => {
    local.faults.lag = [1, 3, 4].includes(calls++ % 7) ? local.ledger.height - stuckAt : 0;
    return undefined;
  };
  expect((await lane.driver.sender.balances('final')).units.get('USDT')).toBe(1_000_000n);
  const withdrawal = lane.pay('USDT', 5n);
  await lane.driver.settle();
  expect(withdrawal.slots).toHaveLength(1);
  await lane.expectBooksToBalance();
});

test('messages that do not arrive are looked for less and less often', async () => {
  const lane = await openLane(local, { config: { pollInterval: '1s' } });
  let now = Date.now();
  lane.runtime.clock.now = () => now;
  const withdrawals = Array.from({ length: 20 }, () => lane.pay('TON', 1000n));
  local.ledger.delays = () => true;
  const slot = await lane.driver.stage(withdrawals[0]);
  await lane.driver.send([slot]);
  await lane.driver.watch(() => slot.seen?.progress === 'included');
  const callsIn = async (seconds: number) => {
    const before = local.faults.plan.counts.taken;
    for (const end = now + seconds * 1000; now < end; now += 1000) await lane.driver.observe();
    return local.faults.plan.counts.taken - before;
  };
  await callsIn(20);
  expect((await callsIn(40)) / 40).toBeLessThanOrEqual(4);
});

test('check says how far back an endpoint goes, and what follows', async () => {
  const lane = await openLane(local);
  const probe = async () =>
    (await lane.driver.chain.reader.probe()).map(
      ({ need, result, detail }) => `${need} ${result}: ${detail}`,
    );
  expect(await probe()).toEqual([
    'state ok: Reads accounts at recent blocks',
    'history ok: Is archival',
    "shards ok: Lists a block's shards",
  ]);

  await prune(lane);
  await skip(lane, 3 * 3600);
  await skip(lane, 1);
  expect((await probe())[1]).toMatch(
    /^history warning: Is not archival, and keeps about 3 hours.*restore/,
  );
  liteservers().pruned.firstState = Number.POSITIVE_INFINITY;
  expect((await probe())[0]).toMatch(/^state failure: .*no lane opens/);
});
