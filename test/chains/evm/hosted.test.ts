import { describe, expect, test } from 'vitest';
import { GWEI, NodeError } from '../../../src/sandbox/evm/index.ts';
import { type Scene, startScene, UNITS } from './scene.ts';

const callsOf = ({ local }: Scene) => [...local.endpoint.calls.values()].reduce((a, b) => a + b, 0);

describe('a limit on calls', () => {
  test.each(['call', 'request'] as const)('that refuses each %s is learnt', async (refuses) => {
    const scene = await startScene({ config: { window: '100' } });
    const { plan } = scene.local.faults;
    Object.assign(plan, { callsPerSecond: 15, refuses });
    const withdrawals = Array.from({ length: 60 }, () => scene.pay());
    const slots = await scene.driver.store();

    const results = await scene.driver.send(slots.slice(0, 30));
    plan.counts.refused = 0;
    results.push(...(await scene.driver.send(slots.slice(30))));
    expect(results).toEqual(Array(60).fill({ result: 'sent' }));
    const nonces = scene.local.sent.map(({ nonce }) => nonce);
    // A host that judges each call may take one after refusing the one before it.
    if (refuses === 'call') nonces.sort((one, other) => one - other);
    expect(nonces).toEqual([...withdrawals.keys()]);
    expect(plan.counts.refused, 'once it is learnt').toBeLessThan(15);
    expect(scene.driver.chain.reader?.endpoints()).toMatchObject([{ healthy: true }]);
    plan.callsPerSecond = Number.POSITIVE_INFINITY;
    await scene.expectPaidOnce(...withdrawals);
  });

  test('lets a send pass the reads that wait', async () => {
    const scene = await startScene({ config: { requestsPerSecond: '40' } });
    const { driver, local } = scene;
    scene.pay();
    const slots = await driver.store();
    const methods: string[] = [];
    local.endpoint.quirks.intercept = ({ method }, answer) => {
      methods.push(method);
      return answer();
    };
    const read = () => driver.chain.reader?.isContract(local.newAddress());
    await Promise.all([...Array.from({ length: 20 }, read), driver.send(slots)]);
    expect(methods.indexOf('eth_sendRawTransaction')).toBeLessThan(3);
  });

  test('in the words of a used-up plan, under HTTP 200, moves work to the next endpoint', async () => {
    const scene = await startScene({ endpoints: 2 });
    scene.endpoints[0].quirks.intercept = async () => {
      throw new NodeError('daily request count exceeded', -32005);
    };
    await scene.expectPaidOnce(scene.pay(), scene.pay('USDC'));
    expect(scene.driver.chain.reader?.endpoints()).toMatchObject([
      { denied: true },
      { healthy: true },
    ]);
  });
});

test('sends to a sequencer that takes them one by one are sized to the timeout', async () => {
  const scene = await startScene({ config: { window: '100', rpcTimeout: '3s' } });
  scene.local.endpoint.quirks.sendMs = 100;
  const withdrawals = Array.from({ length: 35 }, () => scene.pay());
  const results = await scene.driver.send(await scene.driver.store());
  expect(results).toEqual(Array(35).fill({ result: 'sent' }));
  await scene.expectPaidOnce(...withdrawals);
});

describe('a node that has state only for its newest blocks', () => {
  async function startPruned() {
    const scene = await startScene({ finalityDepth: 20 });
    scene.local.endpoint.quirks.stateBlocks = 4;
    return scene;
  }

  test('gives a final balance once a reading from the head is final', async () => {
    const scene = await startPruned();
    const { local, wallet, driver } = scene;
    await scene.mine();
    const first = await driver.sender.balances('final');
    expect(first).toMatchObject({ provisional: true, height: scene.node.head });

    await local.send(wallet, { to: local.newAddress(), value: 7n });
    await scene.mine(19);
    expect(await driver.sender.balances('final')).toHaveProperty('provisional');
    await scene.mine();
    expect(await driver.sender.balances('final')).toEqual({ ...first, provisional: undefined });
  });

  test('never takes a reading from an abandoned block for final', async () => {
    const scene = await startPruned();
    const { local, wallet, driver } = scene;
    await local.send(wallet, { to: local.newAddress(), value: 7n });
    await scene.mine();
    await driver.sender.balances('final');
    await scene.node.reorg(scene.node.head);
    await scene.mine(21);
    expect(await driver.sender.balances('final')).toHaveProperty('provisional');
  });

  test('still shows what took a nonce while Sluice was away, and the payment is made again', async () => {
    const scene = await startPruned();
    const withdrawal = scene.pay();
    const slot = await scene.driver.stage(withdrawal);
    const id = await scene.local.send(scene.wallet, { to: scene.local.newAddress(), value: 7n });
    await scene.mine(80);
    await scene.driver.restart();
    await scene.run(() => withdrawal.slots.length === 2);
    expect(slot.seen?.verdicts?.get(withdrawal.payment.withdrawalId)).toMatchObject({
      cause: 'lapsed',
      proof: { txHash: id },
    });
    await scene.mine(21);
    await scene.expectPaidOnce(withdrawal);
  });

  test('still shows whom forgotten payments paid', async () => {
    const scene = await startPruned();
    const { local, wallet } = scene;
    const payees = [local.newAddress(), local.newAddress()];
    for (const to of payees) {
      await local.pay(wallet, { to, symbol: 'USDC', units: UNITS.USDC });
      await scene.mine(40);
    }
    const paid = (await scene.driver.history()).flatMap(({ transfers }) => transfers);
    expect(paid).toMatchObject(payees.map((to) => ({ to, units: UNITS.USDC })));
  });
});

test('a node that stopped on a fork cannot confirm a payment', async () => {
  const scene = await startScene({ config: { finality: '3' } });
  const { driver, local, node } = scene;
  node.stallFinality(true);
  const withdrawal = scene.pay();
  const [slot] = await scene.submit();
  await scene.mine();
  const [number, { txHash }] = [`0x${node.head.toString(16)}`, slot.attempts[0]];
  const stale = new Map<unknown, unknown>([
    [number, await local.call('eth_getBlockByNumber', number, false)],
    [txHash, await local.call('eth_getTransactionReceipt', txHash)],
  ]);

  await node.reorg(node.head);
  await local.send(scene.wallet, { to: scene.wallet.address, nonce: 0 });
  await scene.mine(5);
  local.endpoint.quirks.intercept = async ({ params }, answer) =>
    (!params?.[1] && stale.get(params?.[0])) || answer();
  await driver.restart();
  await scene.turns(3);
  expect([withdrawal.outcome, await scene.received(withdrawal)]).toEqual(['pending', 0n]);
});

test('a node on a fork cannot give the balance of a block that it does not have', async () => {
  const scene = await startScene();
  const { driver, local } = scene;
  await driver.sender.balances('spendable');
  await scene.mine();
  local.endpoint.quirks.intercept = async ({ method, params }, answer) => {
    if (method !== 'eth_getBalance' && method !== 'eth_call') return answer();
    if (typeof params?.[1] === 'object') throw new NodeError('header for hash not found');
    return '0x1';
  };
  await expect(driver.sender.balances('spendable')).rejects.toThrow('header for hash not found');
});

test('on a chain that takes no block hash, balances are read by number', async () => {
  const scene = await startScene({ funds: 7n });
  scene.local.endpoint.quirks.intercept = async ({ params }, answer) =>
    typeof params?.[1] === 'object' ? Promise.reject(new NodeError('invalid argument')) : answer();
  await scene.mine(9);
  await scene.driver.restart();
  expect((await scene.driver.sender.balances('spendable')).units.get('ETH')).toBe(7n);
});

test('a node that stopped on a fork cannot make its block final', async () => {
  const scene = await startScene({ finalityDepth: 3 });
  const { driver, local, node } = scene;
  const withdrawal = scene.pay();
  const [slot] = await scene.submit();
  await driver.replace(slot, 'drop');
  await driver.send([slot]);
  await scene.mine(3);
  const height = node.head - 2;
  const stale = new Map<unknown, unknown>();
  for (const number of [height, height + 1, height + 2].map((one) => `0x${one.toString(16)}`)) {
    stale.set(number, await local.call('eth_getBlockByNumber', number, false));
  }
  const { txHash } = slot.attempts[1];
  stale.set(txHash, await local.call('eth_getTransactionReceipt', txHash));

  await node.reorg(height);
  await node.alone(() => node.accept(local.sent[0].raw));
  await scene.mine(80);
  local.endpoint.quirks.intercept = async ({ params }, answer) =>
    stale.get(params?.[0]) ?? answer();
  await driver.restart();
  await scene.turns(3);
  expect(driver.said.join()).not.toContain('unpaid');
  local.endpoint.quirks.intercept = (_, answer) => answer();
  await scene.expectPaidOnce(withdrawal);
});

describe('a node that suggests 1 gwei where blocks need 25', () => {
  async function startDear(blocksWithTraffic: number) {
    const scene = await startScene();
    const { local, node } = scene;
    const other = await local.newWallet();
    await local.fund(other.address, 'ETH', 10n ** 18n);
    await scene.mine(10);
    Object.assign(node, { fees: { baseFee: GWEI, tip: 25n * GWEI }, suggestedTip: GWEI });
    node.pool.rules.priceLimit = 25n * GWEI;
    for (let block = 0; block < blocksWithTraffic; block += 1) {
      await local.send(other, { to: other.address });
      await scene.mine();
    }
    return scene;
  }

  test('is overruled by what most blocks paid', async () => {
    const scene = await startDear(8);
    const withdrawal = scene.pay();
    await scene.expectPaidOnce(withdrawal);
    expect(withdrawal.slots[0].attempts).toHaveLength(1);
  });

  test.each([true, false])('is met by one boost (fee history: %s)', async (hasHistory) => {
    const scene = await startDear(1);
    if (!hasHistory) scene.local.endpoint.quirks.missing.add('eth_feeHistory');
    const withdrawal = scene.pay();
    const [slot] = await scene.submit();
    expect(slot.attempts[0].lastSend?.result).toBe('not-sent');
    await scene.driver.replace(slot, 'boost');
    expect(await scene.driver.send([slot])).toEqual([{ result: 'sent' }]);
    await scene.expectPaidOnce(withdrawal);
  });
});

describe('running out of gas', () => {
  test('because gas was repriced after the estimate is retried, and pays', async () => {
    const scene = await startScene();
    const withdrawal = scene.pay('USDC');
    const [slot] = await scene.submit();
    await scene.local.repriceToken();
    await scene.expectPaidOnce(withdrawal);
    expect(slot.seen?.verdicts?.get(withdrawal.payment.withdrawalId)).toMatchObject({
      cause: 'lapsed',
      reason: { code: 'out_of_gas' },
    });
    expect(withdrawal.slots).toHaveLength(2);
  });

  test('that no estimate foresees gets more each time, and fails after three retries', async () => {
    const scene = await startScene();
    const burner = scene.local.newAddress();
    await scene.node.cheat('anvil_setCode', burner, '0x5b600056');
    scene.local.endpoint.quirks.intercept = async ({ method }, answer) =>
      method === 'eth_estimateGas' ? '0x7530' : answer();
    const withdrawal = scene.pay('ETH', burner);
    await scene.settle();
    expect(withdrawal.verdict).toMatchObject({ kind: 'unpaid', cause: 'failed' });
    expect(scene.local.sent.map(({ gas }) => gas)).toEqual([58_100n, 87_150n, 130_725n, 196_087n]);
  });
});

test('an OP chain from before Fjord is paid on, with its data fee reserved', async () => {
  const scene = await startScene({ opStack: 'before-fjord' });
  const withdrawal = scene.pay();
  await scene.expectPaidOnce(withdrawal);
  expect(withdrawal.slots[0].attempts[0].maxFee).toBeGreaterThan(
    21_000n * 3n * GWEI + 5000n * GWEI,
  );
});

test('with 250 ms blocks and distant finality, waiting takes under a call a second', async () => {
  const scene = await startScene({ finalityDepth: 40, config: { pollInterval: '1s' } });
  const { driver, local, node } = scene;
  const second = async () => {
    await node.mine(4);
    scene.passTime(1000);
    await driver.step();
  };
  scene.freezeTime();
  node.stallFinality(true);
  const withdrawals = [];
  for (let blocks = 0; blocks < 8; blocks += 1) {
    withdrawals.push(scene.pay(), scene.pay('USDC'));
    await second();
  }
  await driver.until(() => driver.live.every(({ seen }) => seen?.progress === 'included'), second);

  local.endpoint.calls.clear();
  for (let seconds = 0; seconds < 20; seconds += 1) {
    await node.mine(4);
    scene.passTime(1000);
    await driver.observe();
  }
  expect(callsOf(scene)).toBeLessThanOrEqual(15);
  node.stallFinality(false);
  await scene.expectPaidOnce(...withdrawals);
});

test('check says what an endpoint lacks, and what follows', async () => {
  const scene = await startScene({ endpoints: 2, finalityDepth: 8 });
  const { quirks } = scene.endpoints[1];
  Object.assign(quirks, { stateBlocks: 4, maxBatch: 5 });
  quirks.missing = new Set(['eth_feeHistory', 'debug_traceBlockByHash', 'trace_block']);
  quirks.intercept = async ({ method, params }, answer) => {
    const [{ fromBlock, toBlock } = {}] = method === 'eth_getLogs' ? params : [];
    if (toBlock - fromBlock >= 5) throw new NodeError('upgrade your plan');
    return answer();
  };
  const probes = await scene.driver.chain.reader.probe();
  const warnings = probes.filter(({ result }) => result !== 'ok');
  expect(probes).toHaveLength(12);
  expect(warnings.map(({ endpoint, need, detail }) => [endpoint[0], need, detail])).toEqual([
    ['2', 'state', expect.stringContaining('no state at the finalized block')],
    ['2', 'batches', expect.stringContaining('batches of 5')],
    ['2', 'fees', expect.stringContaining('no fee history')],
    ['2', 'logs', expect.stringContaining('5 blocks at a time')],
    ['2', 'traces', expect.stringContaining('found by the balance')],
  ]);
});
