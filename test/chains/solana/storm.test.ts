import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { sum } from '../../../src/core/amount.ts';
import { PAST_EXPIRY, SOL, startLane } from './scene.ts';

const COUNT = process.env.SLUICE_FULL ? 300 : 40;

test(`${COUNT} payments through lost replies, expiry, lag and restarts each pay once`, async () => {
  const lane = await startLane({ endpoints: 2, config: { window: String(COUNT / 4) } });
  const { local, wallet, driver } = lane;
  await driver.history();
  let draws = 0;
  const chance = (odds) => createHash('sha256').update(`${draws++}`).digest()[0] < odds * 256;
  for (const { faults } of local.endpoints) {
    faults.choose = (call) => {
      if (chance(call === 'send' ? 0.2 : 0.01)) return { kind: 'lose-reply' };
      return call === 'send' && chance(0.1) ? { kind: 'lose-request' } : undefined;
    };
  }
  local.faults.lag = 15;
  const withdrawals = [];
  const request = (count) => {
    for (let index = 0; index < count; index += 1) {
      withdrawals.push(lane.pay(index % 2 ? 'USDC' : 'SOL', 1_000_000n + BigInt(index)));
    }
  };

  for (let round = 0; round < 2; round += 1) {
    request(COUNT * 0.4);
    await driver.run(() => driver.queue.length === 0);

    // Of these, some land unseen and some are lost, and all expire while the process is down.
    request(COUNT * 0.1);
    await driver.stage(withdrawals.at(-1));
    await driver.send(withdrawals.slice(-COUNT * 0.05).map(({ slots }) => slots.at(-1)));
    local.advance(PAST_EXPIRY);
    await driver.until(() =>
      driver.restart().then(
        () => true,
        () => false,
      ),
    );
  }
  await driver.settle();

  for (const { faults } of local.endpoints) faults.heal();
  await driver.restart();
  await driver.send(driver.slots);
  local.advance(10);
  for (const withdrawal of withdrawals) {
    expect(withdrawal.outcome).toBe('paid');
    expect(await lane.received(withdrawal)).toBe(withdrawal.payment.units);
  }
  expect(driver.slots.length, 'some were signed again').toBeGreaterThan(COUNT);
  const coins = withdrawals.filter(({ payment }) => payment.asset.contract === null);
  const spent = sum(coins.map(({ payment }) => payment.units)) + driver.networkFees();
  expect(await local.balanceOf(wallet.address, 'SOL')).toBe(100n * SOL - spent);
  expect(await driver.history()).toEqual([]);
}, 240_000);
