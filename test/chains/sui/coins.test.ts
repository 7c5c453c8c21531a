import { expect, test } from 'vitest';
import { ONE_SUI, setUp } from './scene.ts';

const many = <Item>(count: number, make: () => Item) => Array.from({ length: count }, make);

test('a burst splits one coin of each asset into a pool, and then pays in parallel', async () => {
  const { ledger, driver, pay, coins, upkeep, expectPaidOnce } = await setUp();
  await expectPaidOnce(...many(16, () => [pay('SUI'), pay('USDC')]).flat());
  expect([coins('SUI').length, coins('USDC').length]).toEqual([16, 16]);
  expect(upkeep()).toHaveLength(2);

  const burst = many(16, () => pay('USDC'));
  expect(await driver.store()).toHaveLength(16);
  await expectPaidOnce(...burst);
  expect(upkeep()).toHaveLength(2);
  expect(ledger.equivocations).toBe(0);
});

test('lone payments need no upkeep', async () => {
  const { pay, upkeep, expectPaidOnce } = await setUp();
  await expectPaidOnce(pay('SUI'));
  await expectPaidOnce(pay('USDC'));
  expect(upkeep()).toEqual([]);
});

test.each([
  ['SUI', { sui: many(200, () => ONE_SUI) }, 190n * ONE_SUI],
  ['USDC', { usdc: many(200, () => 10n) }, 2000n],
])(
  'scattered %s is merged for a large payment, and rebates are no fee',
  async (symbol, funds, units) => {
    const { local, wallet, driver, pay, upkeep, expectPaidOnce } = await setUp(funds);
    const before = await local.balanceOf(wallet.address, 'SUI');
    await expectPaidOnce(pay(symbol, units));
    expect(upkeep().length).toBeGreaterThan(1);
    expect(upkeep().map((slot) => slot.seen?.networkFee)).toEqual(upkeep().map(() => 0n));
    const booked = before - driver.networkFees() - (symbol === 'SUI' ? units : 0n);
    expect(await local.balanceOf(wallet.address, 'SUI')).toBeGreaterThan(booked);
  },
);

test('dust is swept up by the payments themselves', async () => {
  const { pay, coins, expectPaidOnce } = await setUp({ sui: [ONE_SUI, 1n, 2n], usdc: [5000n, 0n] });
  await expectPaidOnce(pay('USDC'));
  expect([coins('SUI').length, coins('USDC').length]).toEqual([1, 1]);
});

test('the whole balance, less the quote, can be paid', async () => {
  const { driver, pay, expectPaidOnce } = await setUp({ sui: [ONE_SUI, ONE_SUI, ONE_SUI] });
  const quote = await driver.sender.quote(driver.chain.settings.coin);
  await expectPaidOnce(pay('SUI', 3n * ONE_SUI - quote));
});

test('money in the address balance is redeemed, and delivered as coins', async () => {
  const { local, ledger, wallet, driver, pay, expectPaidOnce } = await setUp({
    sui: [ONE_SUI / 50n],
    usdc: [],
  });
  ledger.mint(wallet.address, local.typeOf('SUI'), [], 10n * ONE_SUI);
  ledger.mint(wallet.address, local.typeOf('USDC'), [], 5000n);
  ledger.checkpoint();
  expect((await driver.sender.balances('spendable')).units.get('USDC')).toBe(5000n);

  const withdrawals = [pay('SUI', 5n * ONE_SUI), pay('USDC', 5000n)];
  await expectPaidOnce(...withdrawals);
  for (const { payment } of withdrawals) {
    const type = local.typeOf(payment.asset.symbol);
    expect(ledger.state.coins(payment.destination.address, type)).toHaveLength(1);
  }
});

test('SUI with no coin at all is owned, but cannot be spent', async () => {
  const { local, ledger, wallet, driver } = await setUp({ sui: [] });
  ledger.mint(wallet.address, local.typeOf('SUI'), [], ONE_SUI);
  ledger.checkpoint();
  expect((await driver.sender.balances('spendable')).units.get('SUI')).toBe(0n);
  expect((await driver.sender.balances('final')).units.get('SUI')).toBe(ONE_SUI);
});

test('payments wait unsigned while gas is above the ceiling', async () => {
  const { local, driver, pay, expectPaidOnce } = await setUp();
  local.endEpoch(100_000n);
  const withdrawal = pay();
  const refusals = [{ retry: 'wait', reason: { code: 'fee_above_ceiling' } }];
  expect(await driver.prepare()).toMatchObject({ drafts: [], refusals });
  local.endEpoch(750n);
  await expectPaidOnce(withdrawal);
});

test('an object, the wallet itself and an impossible amount are refused for good', async () => {
  const { wallet, driver, pay, coins } = await setUp();
  pay('SUI', 1n, coins('USDC')[0]?.id);
  pay('SUI', 1n, wallet.address);
  pay('USDC', 2n ** 64n);
  const codes = ['destination_is_object', 'destination_is_source', 'amount_too_large'];
  const refusals = codes.map((code) => ({ retry: 'never', reason: { code } }));
  expect(await driver.prepare()).toMatchObject({ drafts: [], refusals });
});
