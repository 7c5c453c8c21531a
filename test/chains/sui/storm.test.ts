import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sum } from '../../../src/core/amount.ts';
import type { Fault } from '../../../src/sandbox/faults.ts';
import type { Withdrawal } from '../../conformance/driver.ts';
import { ONE_SUI, setUp } from './scene.ts';

const WAVE = process.env.SLUICE_FULL ? 100 : 24;
const FAULTS: Fault[] = [
  { kind: 'lose-reply' },
  { kind: 'lose-reply', status: 504 },
  { kind: 'lose-request' },
];

test(`${3 * WAVE} withdrawals are paid once through lost replies, expiry, lag and restarts`, async () => {
  const { local, ledger, wallet, driver, pay, expectPaidOnce } = await setUp({ endpoints: 2 });
  await driver.history();
  const rolls = fc.sample(fc.noBias(fc.nat(9)), { seed: 23, numRuns: 997 });
  let rolled = 0;
  for (const { faults } of local.endpoints) {
    faults.choose = (call) =>
      call === 'send' ? FAULTS[rolls[rolled++ % rolls.length] ?? 0] : undefined;
  }

  const all: Withdrawal[] = [];
  for (const lag of [0, 15, 40]) {
    local.faults.lag = lag;
    const wave = Array.from({ length: WAVE }, (_, index) =>
      pay(index % 2 ? 'USDC' : 'SUI', BigInt(1000 + index)),
    );
    all.push(...wave);
    // The process dies with some slots stored and not sent, and their epoch ends.
    await driver.stage(wave[0] as Withdrawal);
    local.endEpoch();
    await driver.restart();
    // It dies again with slots in flight.
    await driver.run(() => wave.some(({ outcome }) => outcome === 'paid'));
    local.endEpoch();
    await driver.restart();
    await driver.settle();
    expect(wave[0]?.slots.length).toBeGreaterThan(1);
  }

  for (const { faults } of local.endpoints) faults.heal();
  await driver.restart();
  await expectPaidOnce(...all);
  expect(ledger.equivocations).toBe(0);
  const sent = sum(all.flatMap(({ payment }) => (payment.asset.contract ? [] : payment.units)));
  const expected = 100n * ONE_SUI - sent - driver.networkFees();
  expect(await local.balanceOf(wallet.address, 'SUI')).toBe(expected);
  expect(await driver.history()).toEqual([]);
});
