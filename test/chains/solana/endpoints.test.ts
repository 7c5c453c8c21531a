import { expect, test } from 'vitest';
import { solana } from '../../../src/chains/solana/plugin.ts';
import { openChain } from '../../conformance/open.ts';
import { startLane } from './scene.ts';

test('an endpoint on another cluster is never used, and check names it', async () => {
  const [ours, other] = [await startLane(), await startLane()];
  const methods = other.calls();
  ours.config.rpc = [other.local.endpoints[0].url, ours.local.endpoints[0].url];
  await ours.driver.restart();
  const withdrawal = ours.pay();
  await ours.driver.settle();
  expect(withdrawal.outcome).toBe('paid');
  expect(new Set(methods)).toEqual(new Set(['getGenesisHash']));
  await expect(ours.driver.chain.reader.check()).rejects.toThrow(other.local.ledger.genesisHash);
});

test('check refuses wrong decimals and a contract that is no mint', async () => {
  const { config, wallet } = await startLane();
  const check = async (assets) =>
    (
      await openChain(solana, { ...config, assets: { ...config.assets, ...assets } })
    ).reader.check();
  await expect(check({ SOL: { decimals: '18' } })).rejects.toThrow('SOL has 9 decimals');
  const USDC = { ...config.assets.USDC, decimals: '9' };
  await expect(check({ USDC })).rejects.toThrow('USDC has 6 decimals');
  await expect(check({ USDC: { ...USDC, contract: wallet.address } })).rejects.toThrow(
    'not a mint',
  );
});

test('a rate-limited endpoint is left alone for as long as it asks', async () => {
  const { local, driver, pay } = await startLane({ endpoints: 2 });
  let knocks = 0;
  local.faults.choose = () => {
    knocks += 1;
    return { kind: 'refuse', status: 429, retryAfterSeconds: 120 };
  };
  pay();
  await driver.settle();
  const earlier = knocks;
  const withdrawal = pay('USDC');
  await driver.settle();
  expect(withdrawal.outcome).toBe('paid');
  expect(knocks).toBe(earlier);
});

test('requestsPerSecond spaces the calls out', async () => {
  const { driver } = await startLane({ config: { requestsPerSecond: '50' } });
  const start = Date.now();
  await Promise.all(Array.from({ length: 11 }, () => driver.sender.balances('final')));
  expect(Date.now() - start).toBeGreaterThanOrEqual(190);
});

test('a lagging endpoint is passed over', async () => {
  const { local, driver, pay, received } = await startLane({ endpoints: 2 });
  local.advance(500);
  local.faults.lag = 400;
  const withdrawal = pay();
  await driver.settle();
  expect(await received(withdrawal)).toBe(withdrawal.payment.units);
  await driver.until(
    () => !driver.chain.reader.endpoints()[0].healthy,
    async () => void (await driver.sender.balances('final')),
  );
});

test('a resend goes to every endpoint', async () => {
  const { local, driver, pay } = await startLane({ endpoints: 2 });
  const slot = await driver.stage(pay());
  const sends = [0, 0];
  for (const [index, { faults }] of local.endpoints.entries()) {
    faults.choose = (call) => {
      if (call === 'send') sends[index] += 1;
    };
  }
  await driver.send([slot]);
  expect(sends[0] + sends[1]).toBe(1);
  await driver.send([slot]);
  expect(sends.sort()).toEqual([1, 2]);
});

test("one endpoint's refusal is not a refusal if another lost its reply", async () => {
  const { local, driver, pay } = await startLane({ endpoints: 2 });
  const slot = await driver.stage(pay());
  slot.attempts[0].payload = 'AAAA';
  expect(await driver.send([slot])).toMatchObject([{ result: 'not-sent' }]);
  local.faults.choose = (call) => (call === 'send' ? { kind: 'lose-reply' } : undefined);
  expect(await driver.send([slot])).toMatchObject([{ result: 'unknown' }]);
});

test('credentials in the URL reach the node, and no error or log', async () => {
  const { local, driver, config, runtime } = await startLane();
  config.rpc = `${local.endpoints[0].url.replace('//', '//me:hunter%402@')}/?api-key=k3y`;
  const requests = [];
  local.faults.choose = (_, request) => {
    requests.push(request);
    return { kind: 'refuse', status: 401 };
  };
  const error = await driver.restart().catch((thrown) => thrown);
  expect(error.message).toContain('HTTP 401');
  expect([error.stack, ...runtime.lines].join()).not.toMatch(/hunter|k3y/);
  expect(requests[0]).toMatchObject({
    path: '/?api-key=k3y',
    headers: { authorization: `Basic ${btoa('me:hunter@2')}` },
  });
});

test('without rpc, the chain checks addresses for a provider and nothing else', async () => {
  const chain = await openChain(solana, { assets: { SOL: { decimals: '9' } } });
  expect(chain).toMatchObject({ network: 'solana:5eykt4UsFv8P8NJdTREpY1vzqKqZKvdp' });
  expect([chain.reader, chain.selfManaged]).toEqual([undefined, undefined]);
});
