import { describe, expect, test } from 'vitest';
import { Driver, newest } from '../../conformance/driver.ts';
import { ONE_SUI, setUp } from './scene.ts';

describe('expiry', () => {
  test('frees a payment only after its epoch, and the old bytes can never land', async () => {
    const { local, driver, pay, expectPaidOnce } = await setUp();
    const withdrawal = pay();
    const slot = await driver.stage(withdrawal);
    await driver.observe();
    expect(slot.seen?.progress).toBe('unseen');

    local.endEpoch(1500n);
    await driver.observe();
    expect(withdrawal.verdict).toMatchObject({
      cause: 'lapsed',
      proof: { lastEpoch: 0, epoch: 1 },
    });
    const refused = { result: 'not-sent', reason: { code: 'expired' } };
    expect(await driver.send([slot])).toMatchObject([refused]);
    await expectPaidOnce(withdrawal);
  });

  test('is not read from a node that has stopped, when the payment has landed', async () => {
    const { local, driver, pay, freeze, thaw, expectPaidOnce } = await setUp();
    const withdrawal = pay();
    const slot = await driver.stage(withdrawal);
    freeze();
    await driver.send([slot]);
    local.endEpoch();
    await driver.restart();
    await driver.observe();
    expect(slot.seen).toEqual({ progress: 'unseen' });
    thaw();
    await expectPaidOnce(withdrawal);
  });

  test('is not read from a load balancer that mixes a current node with a stale one', async () => {
    const { local, ledger, driver, pay, expectPaidOnce } = await setUp();
    const withdrawal = pay();
    const slot = await driver.stage(withdrawal);
    const { height } = ledger;
    await driver.send([slot]);
    local.endEpoch();
    await driver.restart();
    local.faults.choose = (_, { path }) => {
      local.faults.lag = path.includes('BatchGet') ? ledger.height - height : 0;
      return undefined;
    };
    await driver.observe();
    expect(withdrawal.verdict).toBeUndefined();
    local.faults.heal();
    await expectPaidOnce(withdrawal);
  });

  test('is not assumed when the node has pruned a payment that landed', async () => {
    const { local, ledger, driver, pay, expectPaidOnce } = await setUp();
    const withdrawal = pay();
    await driver.send([await driver.stage(withdrawal)]);
    local.endEpoch();
    ledger.prunedBelow = ledger.height;
    await driver.restart();
    await driver.observe();
    expect(withdrawal.verdict).toMatchObject({ kind: 'unclear', mayStillLand: false });
    const next = pay();
    await driver.run(() => next.outcome === 'paid');
    ledger.prunedBelow = 0;
    await expectPaidOnce(withdrawal, next);
  });

  test("a proxy's 404 is no answer about a transaction", async () => {
    const { local, driver, pay } = await setUp();
    await driver.stage(pay());
    local.endEpoch();
    local.faults.choose = () => ({ kind: 'refuse', status: 404 });
    await expect(driver.observe()).rejects.toThrow(/HTTP 404/);
  });
});

describe('a coin that was spent outside Sluice', () => {
  test.each(['SUI', 'USDC'])(
    'frees a %s payment and names the foreign transaction',
    async (symbol) => {
      const { local, wallet, driver, pay, expectPaidOnce } = await setUp();
      const withdrawal = pay(symbol);
      const slot = await driver.stage(withdrawal);
      const to = local.newAddress();
      const id = await local.pay(wallet, { to, symbol, units: 5n });
      await driver.observe();
      expect(slot.seen?.foreignTx).toMatchObject({ id, transfers: [{ to, units: 5n }] });
      await expectPaidOnce(withdrawal);
    },
  );

  test('is found even when it was merged away', async () => {
    const { local, wallet, driver, pay, expectPaidOnce } = await setUp({
      sui: [2n * ONE_SUI, ONE_SUI],
    });
    const withdrawal = pay();
    const slot = await driver.stage(withdrawal);
    const units = 2n * ONE_SUI;
    const id = await local.pay(wallet, { to: local.newAddress(), symbol: 'SUI', units });
    await driver.observe();
    expect(slot.seen?.foreignTx?.id).toBe(id);
    await expectPaidOnce(withdrawal);
  });

  test('goes to review if that transaction made the same payment', async () => {
    const { local, wallet, driver, pay, expectPaidOnce } = await setUp();
    const withdrawal = pay();
    await driver.stage(withdrawal);
    const { destination, units } = withdrawal.payment;
    await local.pay(wallet, { to: destination.address, symbol: 'SUI', units });
    await driver.observe();
    expect(withdrawal.verdict).toMatchObject({ reason: { code: 'possibly_paid_outside' } });

    const next = pay();
    await driver.run(() => next.outcome === 'paid');
    driver.live = [];
    await expectPaidOnce(next);
    expect(await local.balanceOf(destination.address, 'SUI')).toBe(units);
  });

  test('goes to review if that transaction paid the recipient another amount', async () => {
    const { local, wallet, driver, pay } = await setUp();
    const withdrawal = pay();
    await driver.stage(withdrawal);
    const { destination, units } = withdrawal.payment;
    await local.pay(wallet, { to: destination.address, symbol: 'SUI', units: units - 1n });
    await driver.observe();
    expect(withdrawal.verdict).toMatchObject({ reason: { code: 'possibly_paid_outside' } });
  });

  test('goes to review if a copy of the database paid the same reference', async () => {
    const { local, driver, pay, received } = await setUp();
    const withdrawal = pay();
    await driver.stage(withdrawal);
    local.endEpoch();
    const copy = await Driver.start(driver.open);
    copy.pay({ to: local.newAddress(), symbol: 'SUI', units: 1n });
    const [twin] = copy.queue;
    if (twin) twin.payment = { ...withdrawal.payment, withdrawalId: twin.payment.withdrawalId };
    await copy.settle();
    await driver.observe();
    expect(withdrawal.verdict).toMatchObject({ reason: { code: 'possibly_paid_outside' } });
    expect(await received(withdrawal)).toBe(withdrawal.payment.units);
  });
});

describe('a regulated token', () => {
  test('is not signed for a denied recipient', async () => {
    const { ledger, driver, pay } = await setUp();
    const withdrawal = pay('USDC');
    ledger.denied.add(withdrawal.payment.destination.address);
    await driver.settle();
    expect(withdrawal.refusals).toMatchObject([{ reason: { code: 'destination_denied' } }]);
    expect(driver.slots).toEqual([]);
  });

  test('waits unsigned while the wallet is denied, even behind upkeep', async () => {
    const { ledger, wallet, driver, pay } = await setUp({ sui: [ONE_SUI, ONE_SUI] });
    ledger.denied.add(wallet.address);
    pay('USDC');
    pay('USDC');
    const waiting = { retry: 'wait', reason: { code: 'token_unavailable' } };
    expect(await driver.prepare()).toMatchObject({ drafts: [], refusals: [waiting, waiting] });
  });

  test('that fails on chain is unpaid for good, costs its gas, and leaves its coins usable', async () => {
    const { local, ledger, wallet, driver, pay, expectPaidOnce, freeze, thaw } = await setUp({
      usdc: [600n, 600n],
    });
    const withdrawal = pay('USDC');
    const slot = await driver.stage(withdrawal);
    const { height } = ledger;
    ledger.denied.add(withdrawal.payment.destination.address);
    await driver.settle();
    expect(withdrawal.verdict).toMatchObject({ kind: 'unpaid', cause: 'failed' });
    const left = await local.balanceOf(wallet.address, 'SUI');
    expect(slot.seen?.networkFee).toBe(100n * ONE_SUI - left);

    freeze(height);
    const next = pay('USDC', 1200n);
    expect(await driver.send([await driver.stage(next)])).toMatchObject([{ result: 'sent' }]);
    thaw();
    await expectPaidOnce(next);
    expect(newest(slot).sends).toBe(1);
  });
});
