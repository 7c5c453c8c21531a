import { describe, expect, test } from 'vitest';
import { shareEvm } from './evm-scene.ts';
import { UNITS } from './setup.ts';

const { world, lane } = await shareEvm();

describe('each trouble keeps its own cause:', () => {
  test('a policy denial', async () => {
    const { driver, pay } = await lane();
    world.bitgo.enterprise.policy = () => 'deny';
    const withdrawal = pay();
    await driver.settle();
    expect(withdrawal.verdict).toMatchObject({
      cause: 'rejected',
      reason: { code: 'provider_rejected' },
    });
  });

  test('an empty gas tank', async () => {
    const { driver, pay, expectPaidOnce } = await lane();
    await world.bitgo.evm.setGasTank(0n);
    const withdrawal = pay();
    await driver.run(() => withdrawal.verdict !== undefined);
    await world.bitgo.evm.setGasTank(10n ** 21n);
    expect(withdrawal.verdict).toMatchObject({
      cause: 'insufficient-gas',
      reason: { code: 'insufficient_gas' },
    });
    await expectPaidOnce(withdrawal);
  });

  test('too small a balance', async () => {
    const { driver } = await lane('custodial');
    const withdrawal = driver.pay({
      to: world.local.newAddress(),
      symbol: 'USDC',
      units: UNITS.token * 1001n,
    });
    await driver.run(() => withdrawal.verdict !== undefined);
    expect(withdrawal.verdict).toMatchObject({ kind: 'unpaid', cause: 'insufficient-liquidity' });
  });

  test('a failure on chain', async () => {
    const { driver, pay, received } = await lane();
    await world.local.setTokenHabit('reverts');
    const withdrawal = pay('token');
    await driver.settle().finally(() => world.local.setTokenHabit('honest'));
    expect(withdrawal.verdict).toMatchObject({ cause: 'failed', proof: { finality: 'final' } });
    expect(await received(withdrawal)).toBe(0n);
  });

  test('a short delivery that BitGo calls confirmed', async () => {
    const { driver, pay, transfers } = await lane();
    await world.local.setTokenHabit('takes-fee');
    const withdrawal = pay('token');
    await driver
      .run(() => withdrawal.verdict !== undefined && transfers()[0].state === 'confirmed')
      .finally(() => world.local.setTokenHabit('honest'));
    expect(withdrawal.verdict).toMatchObject({
      kind: 'unclear',
      reason: { code: 'delivery_mismatch' },
    });
  });

  test.each(['removed', 'deleted', 'failed', 'rejected', 'somethingNew'])(
    'a broadcast transfer that BitGo calls %s is not released, and can still land',
    async (state) => {
      const { driver, reach, transfers, expectPaidOnce } = await lane();
      world.local.hold(true);
      const { withdrawal } = await reach('pending');
      transfers()[0].state = state;
      await driver.observe();
      expect(withdrawal.outcome).toBe('pending');
      world.local.hold(false);
      await expectPaidOnce(withdrawal);
    },
  );
});

test('a fifth of the calls lost or turned away pays each recipient once', async () => {
  const { driver, pay, transfers, expectPaidOnce } = await lane();
  const faults = [
    { kind: 'lose-reply' },
    { kind: 'refuse', status: 429 },
    { kind: 'lose-request' },
  ];
  let seed = 7;
  world.bitgo.faults.choose = () => {
    seed = (seed * 48271) % 2147483647;
    return faults[seed % 15];
  };
  const count = process.env.SLUICE_FULL ? 200 : 16;
  const withdrawals = Array.from({ length: count }, (_, index) =>
    pay(index % 2 ? 'coin' : 'token'),
  );
  for (const withdrawal of withdrawals) await driver.run(() => withdrawal.outcome !== 'pending');
  await expectPaidOnce(...withdrawals);
  expect(transfers()).toHaveLength(count);
}, 600_000);
