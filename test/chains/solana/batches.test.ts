import { expect, test } from 'vitest';
import { freeze, PAST_EXPIRY, SOL, startLane } from './scene.ts';

/** No account is there to warn of it, and the runtime will not let it be written to. */
const RESERVED = 'Sysvar1nstructions1111111111111111111111111';

async function startBatching(config = {}) {
  const lane = await startLane({
    config: { batch: { coin: true }, maxNetworkFee: '1', ...config },
  });
  const { local, driver, pay } = lane;
  return {
    ...lane,
    /** To recipients whose token accounts are open. */
    payMany(count: number, symbol = 'USDC') {
      const recipients = Array.from({ length: count }, () => local.newAddress());
      if (symbol !== 'SOL') for (const to of recipients) local.faucet.fund(to, symbol, 0n);
      local.advance(2);
      return recipients.map((to, at) => pay(symbol, 1_000_000n + BigInt(at), to));
    },
    sizes: async () =>
      (await driver.prepare()).drafts.map(({ withdrawalIds }) => withdrawalIds.length),
    async expectPaidOnce(withdrawals) {
      for (const one of withdrawals) {
        expect([one.outcome, await lane.received(one)]).toEqual(['paid', one.payment.units]);
      }
    },
  };
}

test('transactions are filled, and each payment has its own proof and reference', async () => {
  const { local, wallet, driver, pay, payMany, sizes, expectPaidOnce } = await startBatching();
  await driver.history();
  const [coins, tokens] = [payMany(13, 'SOL'), payMany(12)];
  const opening = Array.from({ length: 8 }, () => pay('USDC', 5n));
  const all = [...coins, ...tokens, ...opening];
  expect(await sizes()).toEqual([12, 1, 11, 7, 2]);
  await driver.settle();
  await expectPaidOnce(all);
  expect(new Set(all.map(({ verdict }) => JSON.stringify(verdict.transfer))).size).toBe(all.length);

  const sent = coins.reduce((total, { payment }) => total + payment.units, 0n);
  expect(await local.balanceOf(wallet.address, 'SOL')).toBe(
    100n * SOL - sent - driver.networkFees(),
  );
  for (const { seen, attempts } of driver.slots) expect(seen.networkFee).toBe(attempts[0].maxFee);

  driver.slots.length = 0;
  const forgotten = (await driver.history()).flatMap(({ transfers }) => transfers);
  expect(new Map(forgotten.map(({ reference, to, units }) => [reference, [to, units]]))).toEqual(
    new Map(all.map(({ payment: one }) => [one.reference, [one.destination.address, one.units]])),
  );
});

test('SOL by default, a memo, an opt-out and a repeated recipient are kept apart', async () => {
  const { local, driver, pay, payMany, sizes, received } = await startBatching({
    batch: { size: 3 },
  });
  const [first] = payMany(2);
  const twin = pay('USDC', first.payment.units, first.payment.destination.address);
  pay('USDC', 5n, local.newAddress(), 'memo');
  pay('USDC', 5n).payment.alone = true;
  payMany(2, 'SOL');
  payMany(3);
  expect(await sizes()).toEqual([3, 3, 1, 1, 1, 1]);
  await driver.settle();
  expect(twin.verdict.txHash).not.toBe(first.verdict.txHash);
  expect(await received(twin)).toBe(2n * twin.payment.units);
});

test('a batch shrinks to fit maxNetworkFee, and the window counts transactions', async () => {
  const { driver, pay, sizes } = await startBatching({ maxNetworkFee: '0.005', window: '2' });
  const perAccount = await driver.sender.quote(driver.chain.settings.assets.get('USDC'));
  const most = Number(5_000_000n / perAccount);
  for (let count = 0; count < 2 * most + 1; count += 1) pay('USDC', 5n);
  expect(await sizes()).toEqual([most, most]);
  expect((await driver.prepare()).refusals).toMatchObject([{ retry: 'next' }]);
});

test('simulation finds the payment that would fail the others, which then fails alone', async () => {
  const { driver, pay, payMany, expectPaidOnce } = await startBatching({ window: '1' });
  const before = payMany(2, 'SOL');
  const culprit = pay('SOL', SOL, RESERVED);
  const others = [...before, ...payMany(2, 'SOL')];
  await driver.settle();
  expect(culprit.verdict).toMatchObject({ kind: 'unpaid', cause: 'failed' });
  await expectPaidOnce(others);
  expect(driver.slots).toHaveLength(2);
});

test('when a batch fails on chain, the others are paid anew and lose no try', async () => {
  const { local, driver, payMany, expectPaidOnce } = await startBatching();
  const [first, culprit, last] = payMany(3);
  const slot = await driver.stage(first);
  freeze(local, local.faucet.tokenAccount(culprit.payment.destination.address, 'USDC'));
  await driver.settle();

  const verdicts = [first, culprit, last].map(({ payment }) =>
    slot.seen.verdicts.get(payment.withdrawalId),
  );
  expect(
    verdicts.map(({ cause, walletFault, proof }) => [cause, walletFault, proof.commitment]),
  ).toEqual([
    ['lapsed', true, 'finalized'],
    ['lapsed', undefined, 'finalized'],
    ['lapsed', true, 'finalized'],
  ]);
  expect(culprit.refusals).toMatchObject([{ reason: { code: 'destination_frozen' } }]);
  await expectPaidOnce([first, last]);
  expect(first.slots[1]).toBe(last.slots[1]);
});

test('without simulation, the payment that failed a batch is tried alone', async () => {
  const { local, driver, pay, payMany, expectPaidOnce } = await startBatching();
  const body = JSON.stringify({ error: { code: -32601, message: 'Method not found' } });
  local.faults.choose = (_, request) =>
    request.body.includes('simulateTransaction')
      ? { kind: 'refuse', status: 200, body }
      : undefined;
  const others = payMany(2, 'SOL');
  const culprit = pay('SOL', SOL, RESERVED);
  await driver.settle();
  await expectPaidOnce(others);
  expect(culprit.verdict).toMatchObject({ kind: 'unpaid', cause: 'failed' });
  expect([culprit.slots.length, driver.slots.length]).toEqual([2, 3]);
});

test('a batch that expires is signed again whole, and its old bytes pay nobody', async () => {
  const { local, driver, payMany, expectPaidOnce } = await startBatching();
  const all = payMany(4);
  const lost = await driver.stage(all[0]);
  local.advance(PAST_EXPIRY);
  await driver.restart();
  await driver.settle();
  await driver.send([lost]);
  local.advance(2);
  await expectPaidOnce(all);
  expect(driver.slots).toHaveLength(2);
});
