import { expect, test } from 'vitest';
import { sum } from '../../../src/core/amount.ts';
import { NodeError } from '../../../src/sandbox/evm/index.ts';
import { type Client, WORDING } from '../../../src/sandbox/evm/wording.ts';
import { show } from '../../conformance/open.ts';
import { startScene } from './scene.ts';

test("each client's refusals are understood under any code, and leave it healthy", async () => {
  const scene = await startScene();
  const { driver, node } = scene;
  for (const [index, client] of (Object.keys(WORDING) as Client[]).entries()) {
    node.client = client;
    node.errorCode = [-32000, -32603, -32010, -32005, -32003][index];
    const withdrawal = scene.pay();
    const [slot] = await scene.submit();
    expect(await driver.send([slot]), client).toEqual([{ result: 'sent' }]);
    await scene.mine();
    expect(await driver.send([slot]), client).toMatchObject([
      { result: 'not-sent', reason: { code: 'nonce_too_low' } },
    ]);
    expect(driver.chain.reader?.endpoints()).toMatchObject([{ healthy: true }]);
    await scene.expectPaidOnce(withdrawal);
  }
});

test('an unrecognised answer is unknown, and is shown without the signed bytes', async () => {
  const scene = await startScene();
  const { quirks } = scene.local.endpoint;
  quirks.intercept = async ({ method, params }, answer) => {
    const result = await answer();
    if (method !== 'eth_sendRawTransaction') return result;
    throw new NodeError(`upstream https://node.example/k3y choked on ${params?.[0]}`);
  };
  const withdrawal = scene.pay();
  const results = await scene.driver.send(await scene.driver.store());
  expect(results).toMatchObject([{ result: 'unknown' }]);
  expect(show(results)).toContain('upstream … choked on …"');
  await scene.expectPaidOnce(withdrawal);
});

test('a send fails over, and a refusal after a lost reply is no certainty', async () => {
  const scene = await startScene({ endpoints: 2 });
  const [first, second] = scene.endpoints;
  const withdrawal = scene.pay();
  const slots = await scene.driver.store();
  first.faults.choose = () => ({ kind: 'lose-reply' });
  second.quirks.intercept = async ({ method }, answer) => {
    if (method !== 'eth_sendRawTransaction') return answer();
    throw new NodeError('insufficient funds');
  };
  expect(await scene.driver.send(slots)).toMatchObject([{ result: 'unknown' }]);
  second.quirks.intercept = (_, answer) => answer();
  await scene.expectPaidOnce(withdrawal, scene.pay('USDC'));
});

test('an endpoint that lags gives way to one that does not', async () => {
  const scene = await startScene({ endpoints: 2 });
  await scene.mine(100);
  scene.endpoints[0].faults.lag = 100;
  await scene.expectPaidOnce(scene.pay(), scene.pay('USDC'));
  expect(scene.driver.chain.reader?.endpoints()).toMatchObject([
    { healthy: false },
    { healthy: true },
  ]);
});

test.each([2, 3, 5])('lag on one request in %i never makes a wrong verdict', async (period) => {
  const scene = await startScene();
  const withdrawals = [scene.pay(), scene.pay('USDC'), scene.pay()];
  await scene.submit();
  await scene.mine(4);
  await scene.driver.restart();
  const { faults } = scene.local;
  let requests = 0;
  faults.choose = () => {
    faults.lag = requests++ % period === 1 ? 6 : 0;
    return undefined;
  };
  await scene.turns(8);
  faults.heal();
  await scene.expectPaidOnce(...withdrawals);
  expect(scene.driver.said.join()).not.toMatch(/unclear|unpaid/);
});

test('an endpoint on another network gets no transaction', async () => {
  const scene = await startScene({ endpoints: 2 });
  const [wrong] = scene.endpoints;
  wrong.quirks.intercept = async ({ method }, answer) =>
    method === 'eth_chainId' ? '0x1' : answer();
  await scene.driver.restart();
  await expect(scene.driver.chain.reader?.check()).rejects.toThrow('It serves chain 1');
  await scene.expectPaidOnce(scene.pay());
  expect(wrong.calls.has('eth_sendRawTransaction')).toBe(false);
});

test.each([0, 3])('batches of at most %i and no optional methods are enough', async (maxBatch) => {
  const scene = await startScene();
  const { quirks, calls } = scene.local.endpoint;
  quirks.maxBatch = maxBatch;
  quirks.missing = new Set(['eth_getBlockReceipts', 'eth_maxPriorityFeePerGas']);
  for (let round = 0; round < 2; round += 1) {
    await scene.expectPaidOnce(...Array.from({ length: 8 }, () => scene.pay()));
  }
  expect(calls.get('eth_getBlockReceipts'), 'it does not keep asking').toBe(1);
  expect(scene.driver.chain.reader?.endpoints()).toMatchObject([{ healthy: true }]);
});

test("a recipient's revert message is not taken for the endpoint's complaint", async () => {
  const scene = await startScene();
  const hostile = scene.pay();
  const to = hostile.payment.destination.address.toLowerCase();
  scene.local.endpoint.quirks.intercept = async ({ method, params }, answer) => {
    if (method !== 'eth_estimateGas' || !show(params).includes(to)) return answer();
    throw new NodeError('execution reverted: rate limit, batch too large', 3);
  };
  await scene.expectPaidOnce(hostile, scene.pay());
  expect(scene.runtime.lines.join()).not.toContain('endpoint failed');
});

test('Retry-After is honoured', async () => {
  const scene = await startScene();
  const { sender } = scene.driver;
  scene.local.faults.choose = () => ({ kind: 'refuse', status: 429, retryAfterSeconds: 200 });
  await scene.mine();
  await expect(sender.balances('spendable')).rejects.toThrow('HTTP 429');
  scene.passTime(100_000);
  expect(sender.available()).toBe(false);
  scene.passTime(100_000);
  expect(sender.available()).toBe(true);
});

test('a payment takes two calls, and waiting for finality takes none of its own', async () => {
  const scene = await startScene({ config: { window: '200', pollInterval: '5s' } });
  const { driver } = scene;
  const { calls } = scene.local.endpoint;
  const withdrawals = Array.from({ length: 200 }, () => scene.pay());
  calls.clear();
  await scene.submit();
  for (let blocks = 0; blocks < 3; blocks += 1) {
    await scene.mine();
    for (let looks = 0; looks < 5; looks += 1) await driver.observe();
  }
  await scene.settle();
  expect(withdrawals.every(({ outcome }) => outcome === 'paid')).toBe(true);
  expect(sum([...calls.values()].map(BigInt))).toBeLessThanOrEqual(440n);
  expect(calls.get('eth_getBlockReceipts')).toBe(1);
});
