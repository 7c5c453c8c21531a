import { bcs } from '@mysten/sui/bcs';
import { describe, expect, test } from 'vitest';
import { newest, stored } from '../../conformance/driver.ts';
import { ONE_SUI, setUp } from './scene.ts';

// https://github.com/MystenLabs/sui/issues/21043
describe('a timeout, then a retry', () => {
  test.each([
    ['one gas coin', [ONE_SUI], 0n],
    ['a second gas coin to hand', [ONE_SUI, ONE_SUI], 0n],
    ['an address balance that could pay the gas', [ONE_SUI], ONE_SUI / 2n],
  ])('resends the stored bytes with %s', async (_, sui, addressBalance) => {
    const { local, ledger, wallet, driver, pay, freeze, thaw, expectPaidOnce } = await setUp({
      sui,
    });
    ledger.mint(wallet.address, local.typeOf('SUI'), [], addressBalance);
    ledger.checkpoint();
    const withdrawal = pay('USDC');
    const slot = await driver.stage(withdrawal);

    freeze();
    const bodies: string[] = [];
    local.faults.choose = (call, { body }) => {
      if (call !== 'send') return undefined;
      bodies.push(body.toString('hex'));
      return { kind: 'lose-reply' };
    };
    await driver.run(async () => {
      await driver.restart();
      return bodies.length >= 3;
    });
    expect(withdrawal.outcome).toBe('pending');
    thaw();
    local.faults.heal();

    await expectPaidOnce(withdrawal);
    expect(new Set(bodies).size).toBe(1);
    expect(withdrawal.slots).toHaveLength(1);
    expect(ledger.equivocations).toBe(0);
    const bytes = ledger.transaction(newest(slot).key)?.submission?.bytes as Uint8Array;
    const { gasData, expiration } = bcs.TransactionData.parse(bytes).V1;
    expect(gasData.payment).toHaveLength(1);
    expect(expiration.Epoch).toBe(0);
  });

  test('keeps the lease through a restart, so that no other payment takes the coin', async () => {
    const { local, ledger, driver, pay, expectPaidOnce } = await setUp({ sui: [ONE_SUI] });
    const first = pay();
    const slot = await driver.stage(first);
    local.hold(true);
    expect(await driver.send([slot])).toMatchObject([{ result: 'unknown' }]);

    await driver.restart();
    const second = pay();
    expect(await driver.prepare()).toMatchObject({ drafts: [], refusals: [{ retry: 'next' }] });
    local.hold(false);
    await expectPaidOnce(first, second);
    expect(ledger.equivocations).toBe(0);
  });
});

// https://github.com/MystenLabs/sui/issues/7059
describe('an old coin list between two withdrawals', () => {
  async function paidOnceThenLagging() {
    const scene = await setUp({ sui: [ONE_SUI] });
    const { height } = scene.ledger;
    await scene.expectPaidOnce(scene.pay('USDC'));
    await scene.driver.restart();
    scene.freeze(height);
    return scene;
  }

  test('is corrected from stored effects, even by a new process', async () => {
    const { local, ledger, driver, pay, thaw, expectPaidOnce } = await paidOnceThenLagging();
    const second = pay('USDC');
    expect(await driver.send([await driver.stage(second)])).toMatchObject([{ result: 'sent' }]);
    expect(local.faults.lag).toBeGreaterThan(0);
    thaw();
    await expectPaidOnce(second);
    expect(second.slots).toHaveLength(1);
    expect(ledger.equivocations).toBe(0);
  });

  test('without them, is rebuilt only once the consumer is known', async () => {
    const { driver, pay, thaw, expectPaidOnce } = await paidOnceThenLagging();
    driver.memory = null;
    const second = pay('USDC');
    const slot = await driver.stage(second);
    const refused = { result: 'not-sent', reason: { code: 'coin_unavailable' } };
    expect(await driver.send([slot])).toMatchObject([refused]);
    await driver.observe();
    expect(slot.seen?.progress).toBe('unseen');

    thaw();
    await driver.observe();
    const consumer = driver.slots[0]?.attempts[0]?.key;
    expect(second.verdict).toMatchObject({ kind: 'unpaid', cause: 'lapsed', proof: { consumer } });
    expect(slot.seen?.foreignTx, "it was Sluice's own").toBeUndefined();
    await expectPaidOnce(second);
  });

  test('a new process that observes first keeps what was stored', async () => {
    const { driver, pay, expectPaidOnce, coins } = await setUp({ sui: [ONE_SUI, ONE_SUI] });
    await expectPaidOnce(pay('USDC'));
    const slot = await driver.stage(pay('SUI'));
    await driver.send([slot]);
    await driver.restart();

    let memory: unknown;
    await driver.until(async () => {
      memory = (await driver.sender.observe([stored(slot)], driver.memory))[0]?.memory;
      return memory !== undefined;
    });
    expect(JSON.stringify(memory)).toContain(coins('USDC')[0]?.digest);
  });
});
