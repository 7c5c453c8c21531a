import { expect, test } from 'vitest';
import { GWEI } from '../../../src/sandbox/evm/index.ts';
import { newest } from '../../conformance/driver.ts';
import { ETH, startScene, UNITS } from './scene.ts';

test('a payment waits unsigned while fees are above the ceiling', async () => {
  const scene = await startScene();
  scene.node.fees.baseFee = 400n * GWEI;
  await scene.mine();
  const withdrawal = scene.pay();
  await scene.turns(2);
  expect(withdrawal.refusals[0]).toMatchObject({
    retry: 'wait',
    reason: { code: 'fee_above_ceiling' },
  });
  expect(scene.local.sent).toEqual([]);

  scene.node.fees.baseFee = 300n * GWEI;
  await scene.mine();
  const [slot] = await scene.submit();
  expect(await scene.driver.replace(slot, 'boost'), 'room was left').toHaveProperty('attempt');
  await scene.expectPaidOnce(withdrawal);
});

test.each([false, true])('odd fees are outbid as the market falls (legacy: %s)', async (legacy) => {
  const scene = await startScene({ legacy });
  scene.local.hold(true);
  scene.node.fees = { baseFee: legacy ? 0n : 7n, tip: 1n };
  await scene.mine();
  const withdrawal = scene.pay('USDC');
  const [slot] = await scene.submit();
  scene.node.fees = { baseFee: legacy ? 0n : 1n, tip: 0n };
  for (let boosts = 0; boosts < 6; boosts += 1) {
    await scene.mine();
    await scene.driver.replace(slot, 'boost');
    expect(await scene.driver.send([slot])).toEqual([{ result: 'sent' }]);
  }
  expect(scene.local.sent.map((one) => one.legacy)).toEqual(Array(7).fill(legacy));
  scene.local.hold(false);
  await scene.expectPaidOnce(withdrawal);
});

test('one boost catches up with a market that jumped', async () => {
  const scene = await startScene();
  const withdrawal = scene.pay();
  const [slot] = await scene.submit();
  scene.node.fees = { baseFee: 50n * GWEI, tip: 9n * GWEI };
  scene.node.minimumTip = 9n * GWEI;
  await scene.turns(3);
  expect(slot.seen?.progress).toBe('pending');
  await scene.driver.replace(slot, 'boost');
  await scene.expectPaidOnce(withdrawal);
  expect(withdrawal.verdict).toMatchObject({ txHash: slot.attempts[1].txHash });
});

test('a boost stays under the ceiling, and the lane clears when fees fall', async () => {
  const scene = await startScene();
  const withdrawal = scene.pay();
  const [slot] = await scene.submit();
  scene.node.fees.baseFee = 900n * GWEI;
  await scene.mine();
  expect(await scene.driver.replace(slot, 'boost')).toHaveProperty('attempt');
  expect(await scene.driver.replace(slot, 'boost')).toHaveProperty(
    'refused.code',
    'fee_above_ceiling',
  );
  await scene.turns(3);
  scene.node.fees.baseFee = GWEI;
  await scene.expectPaidOnce(withdrawal);
  for (const { gas, feeCap } of scene.local.sent)
    expect(gas * feeCap).toBeLessThanOrEqual(ETH / 100n);
});

test('a wallet that cannot afford a boost can still drop, and then only the drop is boosted', async () => {
  const scene = await startScene({ funds: UNITS.ETH + 21_000n * 3n * GWEI });
  const withdrawal = scene.pay();
  const [slot] = await scene.submit();
  const { driver, local } = scene;
  expect(await driver.replace(slot, 'boost')).toHaveProperty('refused.code', 'insufficient_gas');
  for (const kind of ['drop', 'boost'] as const) {
    await driver.replace(slot, kind);
    expect(await driver.send([slot])).toEqual([{ result: 'sent' }]);
    expect(local.sent.at(-1)).toMatchObject({ to: scene.wallet.address, value: 0n, nonce: 0 });
  }
  await scene.settle();
  expect(withdrawal.verdict).toMatchObject({ cause: 'dropped' });
  expect(await scene.received(withdrawal)).toBe(0n);
});

test('a refused boost does not leave its nonce empty', async () => {
  const scene = await startScene();
  const withdrawal = scene.pay();
  const [slot] = await scene.submit();
  await scene.driver.replace(slot, 'boost');
  scene.local.evict();
  const justEnough = UNITS.ETH + slot.attempts[0].maxFee;
  await scene.node.cheat('anvil_setBalance', scene.wallet.address, `0x${justEnough.toString(16)}`);
  expect(await scene.driver.send([slot])).toMatchObject([
    { reason: { code: 'insufficient_funds' } },
  ]);
  await scene.expectPaidOnce(withdrawal);
});

test("OP Stack's data fee is reserved, and booked from the receipt", async () => {
  const gasOnly = 21_000n * 3n * GWEI;
  const scene = await startScene({ opStack: true, funds: UNITS.ETH + gasOnly });
  const { driver, local, wallet } = scene;
  expect(await driver.sender.quote(driver.chain.settings.coin)).toBeGreaterThan(gasOnly);
  const withdrawal = scene.pay();
  await scene.turns(2);
  expect(withdrawal.refusals[0].reason.code).toBe('insufficient_gas');

  await local.fund(wallet.address, 'ETH', ETH);
  const before = await local.balanceOf(wallet.address, 'ETH');
  await scene.expectPaidOnce(withdrawal);
  const spent = before - (await local.balanceOf(wallet.address, 'ETH')) - UNITS.ETH;
  expect(driver.networkFees()).toBe(spent);
  expect(spent).toBeGreaterThan(21_000n * 2n * GWEI);
  expect(spent).toBeLessThanOrEqual(newest(withdrawal.slots[0]).maxFee);
});

test('a contract wallet gets enough gas, and a plain account no more than it needs', async () => {
  const scene = await startScene();
  const contract = await scene.local.newContractWallet();
  await scene.expectPaidOnce(scene.pay('ETH', contract), scene.pay());
  expect(scene.local.sent[0].gas).toBeGreaterThan(60_000n);
  expect(scene.local.sent[1].gas).toBe(21_000n);
});

test('transfers to accounts with no code share one estimate, and the others get their own', async () => {
  const scene = await startScene();
  const likePrecompile = `0x${'dead'.padStart(40, '0')}`;
  const contract = await scene.local.newContractWallet();
  const coins = [undefined, contract, undefined, likePrecompile, undefined, undefined];
  await scene.expectPaidOnce(...coins.map((to) => scene.pay('ETH', to)), scene.pay('USDC'));
  const plain = scene.local.sent.map(({ gas }) => gas === 21_000n);
  expect(plain).toEqual([true, false, true, true, true, true, false]);
  expect(scene.local.endpoint.calls.get('eth_estimateGas'), 'one shared, three not').toBe(4);
});

test.each([
  { chain: 'charges more for a transfer', method: 'eth_estimateGas', says: '0x7530', gas: 58_100n },
  { chain: 'will not run a constructor', method: 'eth_call', says: '0x', gas: 21_000n },
])('each transfer is estimated where the chain $chain', async ({ method, says, gas }) => {
  const scene = await startScene();
  const { quirks, calls } = scene.local.endpoint;
  quirks.intercept = async (call, answer) => (call.method === method ? says : answer());
  await scene.expectPaidOnce(scene.pay(), scene.pay(), scene.pay());
  expect(scene.local.sent.map((sent) => sent.gas)).toEqual([gas, gas, gas]);
  expect(calls.get('eth_estimateGas')).toBe(4);
});
