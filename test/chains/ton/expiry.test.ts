import { Address, Cell, internal, SendMode } from '@ton/core';
import { describe, expect, test } from 'vitest';
import { newest } from '../../conformance/driver.ts';
import { bounceable, openLane, useTon, v4Request } from './scene.ts';

const local = useTon({ skewSeconds: -7200, validForSeconds: 600 });

/** Moves the chain's clock on, and waits for a block that shows it. */
async function skip(lane, seconds: number) {
  const { ledger } = local;
  const target = ledger.timeAt(ledger.height) + seconds;
  ledger.skewSeconds += seconds;
  await lane.driver.until(() => ledger.timeAt(ledger.height) >= target);
}

async function glance(lane) {
  for (let look = 0; look < 3; look += 1) await lane.driver.observe();
}

describe("time is the chain's", () => {
  test('a gateway whose clock is ahead pays, and calls nothing expired by its own clock', async () => {
    const lane = await openLane(local);
    const withdrawal = lane.pay('TON', 1000n);
    const slot = await lane.driver.stage(withdrawal);
    expect(slot.data.validUntil).toBeLessThan(Date.now() / 1000);
    await glance(lane);
    expect(slot.seen).toEqual({ progress: 'unseen' });
    await lane.driver.settle();
    expect(withdrawal.slots).toHaveLength(1);
    expect(await lane.received(withdrawal)).toBe(1000n);
  });

  test.each(['v5r1', 'v4r2'])(
    'an expired seqno of %s is used again, even the first',
    async (version) => {
      const lane = await openLane(local, { version });
      const withdrawals = [lane.pay('TON', 1000n), lane.pay('USDT', 5n)];
      const expired = await lane.driver.stage(withdrawals[0]);
      local.hold(true);
      await lane.driver.send([expired]);
      await skip(lane, 600);
      await lane.driver.watch(() => expired.seen?.progress === 'closed');
      expect(expired.seen).toMatchObject({ nonceUnused: true, networkFee: 0n });
      for (const { verdict } of withdrawals) expect(verdict).toMatchObject({ cause: 'lapsed' });
      expect(await lane.driver.send([expired])).toMatchObject([
        { result: 'not-sent', reason: { message: expect.stringContaining('expired') } },
      ]);

      // The old message is still waiting, ahead of the new one.
      local.hold(false);
      await lane.driver.settle();
      expect(lane.driver.slots.map(({ nonce }) => nonce)).toEqual([0, 0]);
      expect(await Promise.all(withdrawals.map(lane.received))).toEqual([1000n, 5n]);
      await lane.expectBooksToBalance();
    },
  );

  test("a message has not expired while its shard is behind the masterchain's time", async () => {
    const lane = await openLane(local);
    const withdrawal = lane.pay('TON', 1000n);
    const slot = await lane.driver.stage(withdrawal);
    await skip(lane, 600);

    const rewrite = (body) =>
      Buffer.from(`${body}`.replace(/"gen_utime":\d+/, `"gen_utime":${slot.data.validUntil - 1}`));
    local.faults.choose = (_, { body }) =>
      body.includes('"workchain":0') ? { kind: 'rewrite', rewrite } : undefined;
    await glance(lane);
    expect(withdrawal.verdict).toBeUndefined();
    local.faults.heal();
    await lane.driver.watch(() => slot.seen?.progress === 'closed');
    expect(withdrawal.verdict).toMatchObject({ cause: 'lapsed' });
  });

  test('where no endpoint lists shards, an expired one goes to review after an hour', async () => {
    const lane = await openLane(local);
    const withdrawal = lane.pay('TON', 1000n);
    const slot = await lane.driver.stage(withdrawal);
    const body = JSON.stringify({ ok: false, error: 'Unknown method' });
    local.faults.choose = (_, call) =>
      /"(getS|s)hards"/.test(`${call.body}`) ? { kind: 'refuse', status: 422, body } : undefined;
    await skip(lane, 600);
    await glance(lane);
    expect(withdrawal.verdict).toBeUndefined();
    await skip(lane, 3610);
    await lane.driver.watch(() => slot.seen?.progress === 'closed');
    expect(withdrawal.verdict).toMatchObject({ kind: 'unclear', mayStillLand: false });
  });

  test('an endpoint stuck before the payment does not make it expired', async () => {
    const lane = await openLane(local);
    const withdrawal = lane.pay('TON', 1000n);
    const slot = await lane.driver.stage(withdrawal);
    const stuckAt = local.ledger.height;
    await lane.driver.send([slot]);
    await lane.driver.until(async () => (await lane.received(withdrawal)) > 0n);
    await skip(lane, 700);

    local.faults.choose = () => {
      local.faults.lag = local.ledger.height - stuckAt;
      return undefined;
    };
    await glance(lane);
    expect(withdrawal.verdict).toBeUndefined();
    local.faults.heal();
    await lane.driver.settle();
    expect(withdrawal.slots).toHaveLength(1);
    await lane.expectBooksToBalance();
  });

  test('a payment first looked for long after its expiry is delivered, at its own block', async () => {
    const lane = await openLane(local);
    const withdrawal = lane.pay('TON', 1000n);
    const slot = await lane.driver.stage(withdrawal);
    await lane.driver.send([slot]);
    await lane.driver.until(async () => (await lane.received(withdrawal)) > 0n);
    await skip(lane, 700);
    await lane.driver.restart();
    await lane.driver.settle();

    const { height } = slot.seen.inclusion;
    const countAt = (at) =>
      local.ledger.transactionsAt(Address.parse(lane.wallet.address), at).length;
    expect([countAt(height - 1), countAt(height)]).toEqual([1, 2]);
    expect(withdrawal.slots).toHaveLength(1);
  });

  test('a message whose arrival cannot be found goes to review, and is still followed', async () => {
    const lane = await openLane(local);
    const withdrawal = lane.pay('TON', 1000n);
    local.ledger.delays = () => true;
    await lane.driver.run(() => withdrawal.slots[0]?.seen?.progress === 'included');
    await skip(lane, 4300);
    await lane.driver.watch(() => withdrawal.verdict !== undefined);
    expect(withdrawal.verdict).toMatchObject({ kind: 'unclear', mayStillLand: true });
    local.ledger.delays = () => false;
    await lane.driver.settle();
    expect(withdrawal.outcome).toBe('paid');
  });
});

describe('someone else has the key', () => {
  test('a message that takes the seqno is named, and the payment lapses', async () => {
    const lane = await openLane(local);
    const withdrawal = lane.pay('TON', 1000n);
    const slot = await lane.driver.stage(withdrawal);
    const to = local.newAddress();
    const id = await local.pay(lane.wallet, { to, symbol: 'USDT', units: 9n, memo: 'mine' });
    await lane.driver.observe();

    const { contract } = lane.driver.chain.settings.assets.get('USDT');
    const transfers = [{ to, contract, units: 9n, memo: 'mine' }];
    expect(slot.seen.foreignTx).toMatchObject({ id, nonce: 0, transfers });
    expect(slot.seen.nonceUnused).toBeUndefined();
    expect(withdrawal.verdict).toMatchObject({ kind: 'unpaid', cause: 'lapsed' });
    await lane.driver.send([slot]);
    await lane.driver.settle();
    expect(await lane.received(withdrawal)).toBe(1000n);
  });

  test('a message that takes the seqno and pays the recipient sends only that one to review', async () => {
    const lane = await openLane(local);
    const to = local.newAddress();
    const [paid, other] = [lane.pay('TON', 1000n, bounceable(to)), lane.pay('TON', 1000n)];
    await lane.driver.stage(paid);
    await local.pay(lane.wallet, { to, symbol: 'TON', units: 999n });
    await lane.driver.observe();
    expect(paid.verdict).toMatchObject({
      kind: 'unclear',
      reason: { code: 'possibly_paid_outside' },
    });
    expect(other.verdict).toMatchObject({ kind: 'unpaid', cause: 'lapsed' });
  });

  test('nothing is signed for a seqno that is already used', async () => {
    const lane = await openLane(local);
    await local.pay(lane.wallet, { to: local.newAddress(), symbol: 'TON', units: 1n });
    lane.pay('TON', 1000n);
    expect(await lane.driver.prepare()).toMatchObject({
      drafts: [],
      refusals: [{ retry: 'elsewhere', reason: { code: 'nonce_mismatch' } }],
    });
  });

  test('a wallet that paid and was then deleted does not pass for one that never paid', async () => {
    const lane = await openLane(local, { version: 'v4r2' });
    const withdrawal = lane.pay('TON', 1000n);
    const slot = await lane.driver.stage(withdrawal);
    await (await local.ledger.submit(Cell.fromBase64(newest(slot).payload))).ended;
    const everything = internal({ to: local.newAddress(), value: 0n, bounce: false });
    const mode = SendMode.CARRY_ALL_REMAINING_BALANCE | SendMode.DESTROY_ACCOUNT_IF_ZERO;
    await (await local.ledger.submit(v4Request(lane.wallet, 1, [everything], mode))).ended;
    await skip(lane, 700);

    expect(await lane.driver.sender.nonces()).toMatchObject({ latest: 0 });
    await lane.driver.observe();
    expect(withdrawal.verdict).toMatchObject({
      kind: 'unclear',
      reason: { code: 'history_broken' },
    });
  });
});
