import { expect, test } from 'vitest';
import { NodeError } from '../../../src/sandbox/evm/index.ts';
import { startScene, UNITS } from './scene.ts';

test.each([1, 5, 70])('a reorg %i blocks deep moves a payment back', async (depth) => {
  const scene = await startScene();
  scene.node.stallFinality(true);
  const withdrawal = scene.pay('USDC');
  const [slot] = await scene.submit();
  const height = scene.node.head + 1;
  await scene.mine();
  await scene.driver.observe();
  await scene.mine(depth - 1);
  await scene.driver.observe();
  expect(slot.seen).toMatchObject({ progress: 'included', inclusion: { height } });

  scene.local.hold(true);
  await scene.node.reorg(height);
  scene.node.stallFinality(false);
  await scene.mine(3);
  await scene.driver.observe();
  expect(slot.seen).toEqual({ progress: 'unseen' });

  scene.local.hold(false);
  await scene.expectPaidOnce(withdrawal);
  expect(scene.local.sent).toHaveLength(1);
});

test("one that was never sent is not taken for pooled once a stranger's use of its nonce is undone", async () => {
  const scene = await startScene();
  const { local, driver, wallet } = scene;
  scene.node.stallFinality(true);
  const withdrawals = [scene.pay(), scene.pay()];
  const [sent, unsent] = await driver.store();
  await driver.send([sent]);
  await local.send(wallet, { to: wallet.address, nonce: 1 });
  const height = scene.node.head + 1;
  await scene.mine();
  await driver.observe();
  expect(unsent.seen).toHaveProperty('reason.code', 'nonce_used');

  local.hold(true);
  await scene.node.reorg(height);
  await driver.send([sent]);
  await scene.mine(3);
  await driver.observe();
  expect([sent.seen, unsent.seen]).toEqual([{ progress: 'pending' }, { progress: 'unseen' }]);
  local.hold(false);
  scene.node.stallFinality(false);
  await scene.expectPaidOnce(...withdrawals);
});

test('a receipt from an abandoned block settles nothing', async () => {
  const scene = await startScene();
  const { local, wallet } = scene;
  const withdrawal = scene.pay();
  const [{ attempts }] = await scene.submit();
  await scene.mine();
  const stale = await local.call('eth_getTransactionReceipt', attempts[0].txHash);
  await scene.node.reorg(scene.node.head);
  await local.send(wallet, { to: wallet.address, nonce: 0 });
  await scene.mine(4);

  local.endpoint.quirks.intercept = async ({ method, params }, answer) =>
    method === 'eth_getTransactionReceipt' && params?.[0] === attempts[0].txHash ? stale : answer();
  await scene.driver.restart();
  await scene.run(() => withdrawal.verdict !== undefined);
  expect(withdrawal.verdict).toHaveProperty('reason.code', 'endpoints_disagree');

  local.endpoint.quirks.intercept = (_, answer) => answer();
  await scene.expectPaidOnce(withdrawal);
});

test('a count of confirmations delivers, and only finality releases', async () => {
  const scene = await startScene({ config: { finality: '3' } });
  const { driver, local, node } = scene;
  await local.setTokenHabit('reverts');
  node.stallFinality(true);
  const [paid, reverted, dropped] = [scene.pay(), scene.pay('USDC'), scene.pay()];
  const slots = await scene.submit();
  await driver.replace(slots[2], 'drop');
  await driver.send([slots[2]]);

  await scene.mine(2);
  await driver.observe();
  expect(paid.outcome).toBe('pending');
  await scene.mine();
  await driver.watch(() => paid.outcome === 'paid');
  await scene.turns(4);
  expect(driver.live.map(({ seen }) => seen?.progress)).toEqual(['included', 'included']);

  node.stallFinality(false);
  await scene.settle();
  expect(reverted.verdict).toMatchObject({ kind: 'unpaid', cause: 'failed' });
  expect(dropped.verdict).toMatchObject({ kind: 'unpaid', cause: 'dropped' });
  expect(slots[1].seen?.networkFee).toBeGreaterThan(0n);
  expect([await scene.received(reverted), await scene.received(dropped)]).toEqual([0n, 0n]);
});

test('a payment becomes final on a quiet rollup, whose head stands still meanwhile', async () => {
  const scene = await startScene();
  scene.node.stallFinality(true);
  const withdrawal = scene.pay();
  await scene.submit();
  await scene.mine(5);
  scene.freezeTime();
  await scene.driver.observe();

  scene.node.stallFinality(false);
  scene.passTime(6000);
  await scene.driver.observe();
  const { sender } = scene.driver;
  expect(await sender.balances('final')).toHaveProperty('height', scene.node.finalized());
  await scene.driver.watch(() => withdrawal.outcome === 'paid');
});

test('a clock that is set back stops nothing', async () => {
  const scene = await startScene();
  const { quirks } = scene.local.endpoint;
  const withdrawal = scene.pay();
  await scene.submit();
  quirks.intercept = () => Promise.reject(new NodeError('down'));
  scene.passTime(6000);
  await expect(scene.driver.sender.balances('spendable')).rejects.toThrow('down');
  quirks.intercept = (_, answer) => answer();

  scene.passTime(-3_600_000);
  await scene.node.mine(5);
  expect(scene.driver.sender.available()).toBe(true);
  expect(await scene.driver.sender.balances('spendable')).toHaveProperty('height', scene.node.head);
  await scene.expectPaidOnce(withdrawal);
});

test('a drop that is reorganised away loses to the original', async () => {
  const scene = await startScene();
  const withdrawal = scene.pay();
  const [slot] = await scene.submit();
  await scene.driver.replace(slot, 'drop');
  await scene.driver.send([slot]);
  await scene.mine();
  await scene.driver.observe();
  expect(slot.seen?.inclusion?.key).toBe(slot.attempts[1].key);

  await scene.node.reorg(scene.node.head);
  await scene.node.alone(() => scene.node.accept(scene.local.sent[0].raw));
  await scene.mine();
  await scene.expectPaidOnce(withdrawal);
});

test('a token that returns nothing is judged by its log', async () => {
  const scene = await startScene();
  await scene.local.setTokenHabit('returns-nothing');
  await scene.expectPaidOnce(scene.pay('USDC'));
});

test.each([
  ['returns-false', 'transfer_not_logged', 0n],
  ['moves-silently', 'transfer_not_logged', UNITS.USDC],
  ['takes-fee', 'short_delivery', (UNITS.USDC * 49n) / 50n],
] as const)('a token that %s is neither paid nor unpaid', async (habit, code, received) => {
  const scene = await startScene();
  const withdrawal = scene.pay('USDC');
  const [slot] = await scene.submit();
  await scene.local.setTokenHabit(habit);
  await scene.run(() => withdrawal.verdict !== undefined);
  await scene.turns(2);
  expect(withdrawal.verdict).toMatchObject({ kind: 'unclear', reason: { code } });
  expect(slot.seen?.networkFee).toBeGreaterThan(0n);
  expect(await scene.received(withdrawal)).toBe(received);
  if (code === 'short_delivery') expect(withdrawal.verdict).toHaveProperty('units', received);
});
