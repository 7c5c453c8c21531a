import { expect, test } from 'vitest';
import { setUp } from './scene.ts';

test('a drop that wins pays nobody, even when the token is why the original is stuck', async () => {
  const { ledger, wallet, driver, pay, received, expectPaidOnce } = await setUp();
  const withdrawal = pay('USDC');
  const slot = await driver.stage(withdrawal);
  ledger.denied.add(wallet.address);
  expect(await driver.send([slot])).toMatchObject([{ reason: { code: 'token_unavailable' } }]);

  await driver.replace(slot, 'drop');
  expect(await driver.replace(slot, 'drop')).toHaveProperty('refused');
  await driver.settle();
  expect(withdrawal.verdict).toMatchObject({ kind: 'unpaid', cause: 'dropped' });

  ledger.denied.clear();
  await driver.send([{ ...slot, attempts: slot.attempts.slice(0, 1) }]);
  await expectPaidOnce(pay('USDC'));
  expect(await received(withdrawal)).toBe(0n);
});

test('an original that beats its drop is delivered', async () => {
  const { local, driver, pay, expectPaidOnce } = await setUp();
  const withdrawal = pay();
  const slot = await driver.stage(withdrawal);
  local.hold(true);
  await driver.send([slot]);
  await driver.replace(slot, 'drop');
  await driver.send([slot]);
  await driver.observe();
  expect(withdrawal.verdict).toBeUndefined();
  local.hold(false);
  await expectPaidOnce(withdrawal);
});

test('a drop stays under its ceiling', async () => {
  const { driver, pay } = await setUp();
  const replacement = await driver.replace(await driver.stage(pay()), 'drop', 1000n);
  expect(replacement).toMatchObject({ refused: { code: 'fee_above_ceiling' } });
});

test('there is no drop where a conflict could lock the coins', async () => {
  const { driver, pay } = await setUp({ preconsensusLocking: true });
  expect(driver.sender.capabilities().drop).toBe(false);
  expect(await driver.replace(await driver.stage(pay()), 'drop')).toHaveProperty('refused');
});
