import { expect, test } from 'vitest';
import { PAST_EXPIRY, startLane } from './scene.ts';

const BY_HAND = { blockMs: 3_600_000 };

test('a payment is signed again once its blocks show that it never landed', async () => {
  const { local, driver, pay, received } = await startLane();
  const withdrawal = pay();
  const first = await driver.stage(withdrawal);
  local.advance(PAST_EXPIRY);
  await driver.watch(() => withdrawal.verdict !== undefined);
  expect(withdrawal.verdict).toMatchObject({ kind: 'unpaid', cause: 'lapsed' });
  expect(first.seen).toMatchObject({ progress: 'closed', networkFee: 0n });

  await driver.send([first]);
  await driver.settle();
  expect(withdrawal.slots).toHaveLength(2);
  expect(await received(withdrawal)).toBe(withdrawal.payment.units);
});

test('while the blockhash lives, the same bytes are sent again', async () => {
  const { local, driver, pay } = await startLane({ ...BY_HAND, config: { resendAfter: '1ms' } });
  const withdrawal = pay();
  const slot = await driver.stage(withdrawal);
  await driver.run(() => slot.attempts[0].sends >= 3);
  local.advance(10);
  await driver.settle();
  expect(withdrawal).toMatchObject({ outcome: 'paid', slots: [{ attempts: [{}] }] });
});

test('one that lands in the very last block is paid, though every status is null', async () => {
  const { local, driver, pay, glance, received } = await startLane(BY_HAND);
  const { quirks } = local.endpoints[0];
  const withdrawal = pay();
  const slot = await driver.stage(withdrawal);
  local.advance(slot.data.lastValidBlockHeight - local.ledger.height);
  await glance(2);
  await driver.send([slot]);
  quirks.blind = true;
  for (let block = 0; block < 20; block += 1) {
    local.advance(1);
    await glance(1);
  }
  expect(await received(withdrawal)).toBe(withdrawal.payment.units);
  expect(withdrawal.verdict).toBeUndefined();

  quirks.blind = false;
  await driver.settle();
  expect(withdrawal).toMatchObject({ outcome: 'paid', slots: [{}] });
});

test('"expired" but landed: two endpoints that both hide it cause no second payment', async () => {
  const { local, driver, pay, land, received } = await startLane({ endpoints: 2 });
  const withdrawal = pay('USDC');
  const slot = await driver.stage(withdrawal);
  for (const { quirks } of local.endpoints) quirks.blind = true;
  await land(slot);
  local.advance(PAST_EXPIRY);
  await driver.run(() => slot.seen?.progress === 'included');
  expect(withdrawal.verdict).toBeUndefined();

  local.advance(1500);
  await driver.run(() => withdrawal.verdict !== undefined);
  expect(withdrawal.verdict).toMatchObject({ kind: 'unclear', mayStillLand: false });

  local.endpoints[1].quirks.blind = false;
  await driver.settle();
  expect(withdrawal).toMatchObject({ outcome: 'paid', slots: [{}] });
  expect(await received(withdrawal)).toBe(withdrawal.payment.units);
});

test('after a long stop, a payment that left the status cache is found in history', async () => {
  const { local, driver, pay, land, calls } = await startLane();
  const withdrawal = pay();
  await land(await driver.stage(withdrawal));
  local.advance(1000);
  await driver.restart();
  const methods = calls();
  await driver.settle();
  expect(withdrawal).toMatchObject({ outcome: 'paid', slots: [{}] });
  expect(methods).not.toContain('getBlock');
});

test('a current height with statuses from a stale node decides nothing', async () => {
  const { local, driver, pay, land, glance } = await startLane();
  const withdrawal = pay();
  const slot = await driver.stage(withdrawal);
  await land(slot);
  local.advance(PAST_EXPIRY);
  local.endpoints[0].quirks.statusLag = 100_000;
  await glance();
  expect(slot.seen).toBeUndefined();
  expect(driver.said.join()).toContain('endpoint_behind');

  local.endpoints[0].quirks.statusLag = 0;
  await driver.settle();
  expect(withdrawal).toMatchObject({ outcome: 'paid', slots: [{}] });
});

test.each(['pruned', 'skipped'])(
  'a node that has %s the block cannot prove absence',
  async (how) => {
    const { local, driver, pay, land } = await startLane();
    const { quirks } = local.endpoints[0];
    const withdrawal = pay();
    const height = await land(await driver.stage(withdrawal));
    local.advance(PAST_EXPIRY);
    if (how === 'pruned') quirks.firstBlock = height + 1;
    else quirks.missingBlocks.add(height);
    await driver.run(() => withdrawal.verdict !== undefined);
    expect(withdrawal.verdict).toMatchObject({
      kind: 'unclear',
      reason: { code: 'history_unavailable' },
    });

    quirks.firstBlock = 0;
    quirks.missingBlocks.clear();
    await driver.settle();
    expect(withdrawal).toMatchObject({ outcome: 'paid', slots: [{}] });
  },
);

test('two endpoints with different gaps make one proof', async () => {
  const { local, driver, pay } = await startLane({ endpoints: 2 });
  const withdrawal = pay();
  await driver.stage(withdrawal);
  local.endpoints[0].quirks.missingBlocks.add(local.ledger.height + 10);
  local.endpoints[1].quirks.missingBlocks.add(local.ledger.height + 20);
  local.advance(PAST_EXPIRY);
  await driver.watch(() => withdrawal.verdict !== undefined);
  expect(withdrawal.verdict).toMatchObject({ kind: 'unpaid', cause: 'lapsed' });
});

test('expiry counts finalized blocks, not slots and not the newest block', async () => {
  const { local, driver, pay, glance } = await startLane({ ...BY_HAND, finalityBlocks: 32 });
  const withdrawal = pay();
  const slot = await driver.stage(withdrawal);
  local.advance(slot.data.lastValidBlockHeight + 32 - local.ledger.height);
  await glance();
  expect(slot.seen?.progress).toBe('unseen');
  local.advance(8);
  await driver.watch(() => withdrawal.verdict?.kind === 'unpaid');
});

test('many expiries share one reading of the blocks, which survives restarts', async () => {
  const { local, driver, pay, calls } = await startLane(BY_HAND);
  for (let count = 0; count < 10; count += 1) {
    await driver.stage(pay());
    local.advance(1);
  }
  local.advance(PAST_EXPIRY);
  const methods = calls();
  await driver.until(
    () => driver.live.length === 0,
    async () => {
      await driver.restart();
      await driver.observe();
    },
  );
  expect(driver.queue).toHaveLength(10);
  expect(methods.filter((method) => method === 'getBlock').length).toBeLessThan(200);
});

test('waiting for finality costs one call a poll', async () => {
  const { local, driver, pay, calls } = await startLane({ ...BY_HAND, finalityBlocks: 32 });
  for (let count = 0; count < 10; count += 1) pay();
  await driver.step();
  local.advance(2);
  await driver.observe();
  const methods = calls();
  await driver.observe();
  expect(methods).toEqual(['getEpochInfo']);
  expect(driver.live.map((slot) => slot.seen?.progress)).toEqual(Array(10).fill('included'));
});

test('with confirmations, success settles early and failure still waits for finality', async () => {
  const options = { ...BY_HAND, finalityBlocks: 32, config: { finality: '3' } };
  const { local, driver, wallet, pay, glance } = await startLane(options);
  const [paid, failed] = [pay(), pay('USDC', 10n ** 12n)];
  await driver.stage(paid);
  local.hold(true);
  await local.pay(wallet, { to: local.newAddress(), symbol: 'USDC', units: 1n });
  local.hold(false);
  await driver.send(driver.live);
  local.advance(3);
  await glance(2);
  expect(paid.verdict).toBeUndefined();
  local.advance(1);
  await glance(2);
  expect(paid.verdict).toMatchObject({ kind: 'delivered', proof: { commitment: 'confirmed' } });
  expect(failed.verdict).toBeUndefined();

  local.advance(32);
  await glance(2);
  expect(failed.verdict).toMatchObject({ kind: 'unpaid', cause: 'insufficient-liquidity' });
});
