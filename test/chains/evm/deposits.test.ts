import { concat, getAddress, type Hex, toHex } from 'viem';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { evm } from '../../../src/chains/evm/plugin.ts';
import type { ChainReader, Scan } from '../../../src/core/chain.ts';
import { type LocalEvm, NodeError, startEvm } from '../../../src/sandbox/evm/index.ts';
import type { LocalWallet } from '../../../src/sandbox/local-chain.ts';
import { openChain, testRuntime } from '../../conformance/open.ts';
import { watching } from '../../support/watched.ts';

const [DEBUG, FLAT] = ['debug_traceBlockByHash', 'trace_block'];

let local: LocalEvm;
let payer: LocalWallet;

beforeAll(async () => {
  local = await startEvm({ blockMs: null });
  payer = await local.newWallet();
  await local.fund(payer.address, 'ETH', 10n ** 20n);
  await local.fund(payer.address, 'USDC', 10n ** 12n);
});
afterAll(() => local.close());

/** A reader of its own, behind an endpoint of its own, that watches `address` from `fromHeight` on. */
async function watch(address: string, fromHeight: number, config = {}) {
  const endpoint = await local.addEndpoint();
  let now = Date.now();
  const runtime = { ...testRuntime(), clock: { now: () => now++ } };
  const settings = { ...local.config, rpc: [endpoint.url], pollInterval: '1ms', ...config };
  const chain = await openChain(evm, settings, runtime);
  const reader = chain.reader as Required<ChainReader>;
  const watched = watching([address]);
  const found = { transfers: [], spends: [] } as Pick<Scan, 'transfers' | 'spends'>;
  let cursor: Scan['cursor'] = fromHeight;
  const passTime = (ms: number) => {
    now += ms;
  };
  const scan = async () => {
    passTime(10_000);
    for (let more = true; more; ) {
      const page = await reader.scan({ cursor, watched });
      found.transfers.push(...page.transfers.filter(({ confirmed }) => confirmed));
      found.spends.push(...page.spends);
      ({ cursor, more } = page);
    }
    return found.transfers.map(({ units }) => units);
  };
  const calls = (method: string) => endpoint.calls.get(method) ?? 0;
  return { ...endpoint, reader, coin: chain.settings.coin, found, scan, calls, passTime };
}

describe('token deposits', () => {
  const DEPOSITS = [1n, 2n, 3n, 4n, 5n, 6n, 7n, 8n, 9n];
  let to: string;
  let first: number;

  // One in each of eight blocks, and the last in a block that has a hundred other logs before it.
  beforeAll(async () => {
    to = local.newAddress();
    first = local.node.head + 1;
    for (const units of DEPOSITS) {
      for (let others = units === 9n ? 100 : 0; others > 0; others -= 1) {
        await local.pay(payer, { to: payer.address, symbol: 'USDC', units });
      }
      await local.pay(payer, { to, symbol: 'USDC', units });
      await local.node.mine(3);
    }
  });

  test('a limit on the range is learnt from a refusal in any words, and is tried again later', async () => {
    const { quirks, scan, reader, passTime } = await watch(to, first);
    quirks.logs.maxBlocks = 5;
    const widths: number[] = [];
    quirks.intercept = ({ method, params }, answer) => {
      const [{ fromBlock, toBlock }] = (method === 'eth_getLogs' ? params : [{}]) as [never];
      if (fromBlock) widths.push(toBlock - fromBlock + 1);
      return answer().catch(() => Promise.reject(new NodeError('nein', 7)));
    };
    expect(await scan()).toEqual(DEPOSITS);
    expect(widths.filter((width) => width > 5)).toEqual([10]);

    passTime(3_600_000);
    await reader.scan({ cursor: first, watched: watching([]) });
    expect(widths.filter((width) => width > 5).length).toBeGreaterThan(1);
  });

  test.each([
    { cutsShort: false, missing: [] },
    { cutsShort: false, missing: ['eth_getBlockReceipts'] },
    { cutsShort: true, missing: [] },
    { cutsShort: true, missing: ['eth_getBlockReceipts'] },
    { cutsShort: false, missing: ['eth_getLogs'] },
  ])('one block has more logs than the endpoint lists: %o', async ({ cutsShort, missing }) => {
    const { quirks, scan } = await watch(to, local.node.head - 2);
    Object.assign(quirks.logs, { maxLogs: 100, cutsShort });
    quirks.missing = new Set(missing);
    expect(await scan()).toEqual([9n]);
  });

  test('logs from a node that is behind are not taken for the whole', async () => {
    const { quirks, faults, scan } = await watch(to, first);
    quirks.logs.cutsShort = true;
    const stale = new Set(['eth_getLogs', 'eth_getBlockReceipts', 'eth_getTransactionReceipt']);
    quirks.intercept = ({ method }, answer) => {
      faults.lag = stale.has(method) ? local.node.head - first - 4 : 0;
      return answer();
    };
    await expect(scan()).rejects.toThrow('eth_getTransactionReceipt');
    stale.delete('eth_getTransactionReceipt');
    expect(await scan()).toEqual(DEPOSITS);
  });

  test('an empty answer is not believed even for a block named by its hash', async () => {
    const { quirks, scan } = await watch(to, first);
    const empty = ['eth_getLogs', 'eth_getBlockReceipts'];
    quirks.intercept = async ({ method }, answer) => (empty.includes(method) ? [] : answer());
    expect(await scan()).toEqual(DEPOSITS);
  });

  test.each([1, 2, 3])('each call goes to any node of a pool (seed %i)', async (seed) => {
    const { quirks, faults, scan } = await watch(to, first);
    quirks.logs.cutsShort = true;
    let state = seed;
    quirks.intercept = (_call, answer) => {
      state = (state * 48_271) % 2_147_483_647;
      faults.lag = [0, 0, 4, 25][(state >> 8) % 4] as number;
      return answer();
    };
    let found: bigint[] = [];
    for (let tries = 0; tries < 200 && !found.includes(9n); tries += 1) {
      found = await scan().catch(() => []);
    }
    expect(found).toEqual(DEPOSITS);
  });

  test.each([0, 9])('a block from a node on a fork stops the scan (%i into a page)', async (at) => {
    const { quirks, scan, found } = await watch(to, first);
    const fork = { hash: toHex(1, { size: 32 }), transactions: [] };
    quirks.intercept = async ({ params = [] }, answer) =>
      params[0] === toHex(first + at) && params[1]
        ? { ...((await answer()) as object), ...fork }
        : answer();
    await expect(scan()).rejects.toThrow('not all on the finalized chain');
    expect(found.transfers).toEqual([]);
    quirks.intercept = (_call, answer) => answer();
    expect(await scan()).toEqual(DEPOSITS);
  });

  test.each([0, 1])('a chain with empty blooms loses nothing (%i lists of logs)', async (lists) => {
    const { quirks, scan } = await watch(to, first);
    let ranges = 0;
    quirks.intercept = async ({ method }, answer) => {
      if (method === 'eth_getLogs' && ranges++ >= lists) return [];
      if (method !== 'eth_getBlockByNumber') return answer();
      return { ...((await answer()) as object), logsBloom: toHex(0, { size: 256 }) };
    };
    expect(await scan()).toEqual(DEPOSITS);
  });

  test('a node may write the token in its checksummed spelling', async () => {
    const { quirks, scan } = await watch(to, first);
    quirks.intercept = async ({ method }, answer) => {
      if (method !== 'eth_getLogs') return answer();
      const logs = (await answer()) as { address: string }[];
      return logs.map((log) => ({ ...log, address: getAddress(log.address) }));
    };
    expect(await scan()).toEqual(DEPOSITS);
  });
});

describe('coin that a contract sends', () => {
  const call = (to: Hex, units: number) =>
    concat(['0x5f5f5f5f60', toHex(units, { size: 1 }), '0x73', to, '0x5af150']);
  const delegateCall = (to: Hex) => concat(['0x5f5f5f5f73', to, '0x5af450']);
  const selfDestruct = (to: Hex) => concat(['0x73', to, '0xff']);
  const REVERT = '0x5f5ffd';
  async function deploy(units: number, ...code: Hex[]) {
    const address = local.newAddress();
    await local.node.cheat('anvil_setCode', address, concat(code));
    await local.node.cheat('anvil_setBalance', address, toHex(units));
    return address;
  }

  let to: Hex;
  let first: number;
  let txHash: string;
  let expected: object[];

  beforeAll(async () => {
    to = local.newAddress();
    const [undone, dying] = [
      await deploy(9, call(to, 9), REVERT),
      await deploy(7, selfDestruct(to)),
    ];
    const calls = [call(to, 5), call(undone, 0), delegateCall(to), call(to, 99), call(dying, 0)];
    const batch = await deploy(10, ...calls, call(to, 5));
    first = local.node.head + 1;
    await local.node.mine(5);
    txHash = await local.send(payer, { to: batch, value: 1n });
    await local.send(payer, { to: undone });
    await local.node.mine(9);
    expect(await local.balanceOf(to, 'ETH')).toBe(17n);
    expected = [
      { from: batch, units: 5n, index: 500_000 },
      { from: dying, units: 7n, index: 500_001 },
      { from: batch, units: 5n, index: 500_002 },
    ];
  });

  test.each([DEBUG, FLAT])('%s shows what arrived, and no call that moved nothing', async (has) => {
    const { quirks, scan, found, reader, coin } = await watch(to, first, {
      traceEveryBlock: 'true',
    });
    quirks.missing.add(has === DEBUG ? FLAT : DEBUG);
    await scan();
    expect(found.transfers).toMatchObject(expected);
    const receipt = await reader.receipt({ txHash, recipient: to, asset: coin, internal: true });
    expect(receipt).toMatchObject({ transfers: expected });
    expect(receipt).not.toHaveProperty('partial');
    expect(await reader.balances.findTransactions(to, first, local.node.head)).toEqual([txHash]);
  });

  test.each([{ missing: new Set([DEBUG, FLAT]) }, { stateBlocks: 2 }])(
    'with no traces the scan goes on, and a receipt says that it is partial: %o',
    async (node) => {
      const { quirks, scan, reader, coin } = await watch(to, first, { traceEveryBlock: 'true' });
      Object.assign(quirks, node);
      expect(await scan()).toEqual([]);
      const receipt = await reader.receipt({ txHash, recipient: to, asset: coin, internal: true });
      expect(receipt).toMatchObject({ transfers: [], partial: true });
      expect(await reader.balances.findTransactions(to, first, local.node.head)).toEqual([]);
    },
  );

  test('traces that stop working are waited for, but not for ever', async () => {
    const { quirks, scan, reader, passTime } = await watch(to, first, { traceEveryBlock: 'true' });
    await scan();
    const again = () => reader.scan({ cursor: first, watched: watching([to]) });
    quirks.intercept = async ({ method }, answer) => (method.includes('trace') ? [] : answer());
    await expect(again()).rejects.toThrow('traces');
    passTime(600_000);
    expect((await again()).cursor).toBeGreaterThan(first);
  });

  test('balances are read many to a call, and a few at a time where that is refused', async () => {
    const { quirks, reader, calls } = await watch(to, first);
    const addresses = [to, ...Array.from({ length: 1200 }, () => local.newAddress())];
    const { units, block } = await reader.balances.read(addresses, first);
    expect([units.size, units.get(to), units.get(addresses[999] as Hex)]).toEqual([1000, 17n, 0n]);
    expect([calls('eth_call'), calls('eth_getBalance')]).toEqual([1, 0]);
    expect(await reader.balances.standing(block)).toBe('final');

    // A node that ignores the override finds no code there.
    quirks.intercept = async ({ method }, answer) => (method === 'eth_call' ? '0x' : answer());
    const few = (await reader.balances.read(addresses, first)).units;
    expect([few.size, few.get(to)]).toEqual([5, 17n]);
  });

  test("a token's balances are read in the same ways", async () => {
    const holder = local.newAddress();
    await local.fund(holder, 'USDC', 23n);
    const { quirks, reader, calls } = await watch(to, first);
    const addresses = [local.newAddress(), holder, ...Array.from({ length: 98 }, local.newAddress)];
    const read = async (token: string) => [
      ...(await reader.balances.read(addresses, local.node.head, token)).units.values(),
    ];
    expect(await read(local.tokenAddress)).toEqual([0n, 23n, ...Array(98).fill(0n)]);
    expect(calls('eth_call')).toBe(1);

    quirks.intercept = async ({ params }, answer) => (params?.length === 3 ? '0x' : answer());
    expect(await read(local.tokenAddress)).toEqual([0n, 23n, 0n, 0n, 0n]);
    expect(await read(local.newAddress())).toEqual([0n, 0n, 0n, 0n, 0n]);
  });

  test('a balance that was read in a block which a reorg replaced does not stand', async () => {
    const { reader, passTime } = await watch(to, first);
    await local.pay(payer, { to: local.newAddress(), symbol: 'ETH', units: 1n });
    await local.node.mine();
    const { block } = await reader.balances.read([to], local.node.head);
    expect(await reader.balances.standing(block)).toBe('pending');
    await local.node.reorg(block.height);
    await local.node.mine(3);
    passTime(10_000);
    expect(await reader.balances.standing(block)).toBe('orphaned');
  });
});

test("an address's own transactions are counted to the wei, whether or not they succeed", async () => {
  const own = await local.newWallet();
  await local.fund(own.address, 'ETH', 10n ** 18n);
  const { scan, found } = await watch(own.address, local.node.head + 1);
  await local.pay(own, { to: payer.address, symbol: 'ETH', units: 1000n });
  await local.pay(own, { to: own.address, symbol: 'ETH', units: 1000n });
  await local.send(own, { to: local.tokenAddress, value: 1000n });
  await local.node.mine(3);
  await scan();
  const spent = found.spends.reduce((total, { units }) => total + units, 0n);
  expect(spent).toBe(10n ** 18n - (await local.balanceOf(own.address, 'ETH')));
});

test.each([
  { blockSeconds: 0, tracesPerBlock: 0 },
  { blockSeconds: 12, tracesPerBlock: 1 },
])('each block costs one call, and a trace only on a slow chain: %o', async (chain) => {
  const BLOCKS = 40;
  const { scan, calls, ...endpoint } = await watch(local.newAddress(), local.node.head + 1);
  endpoint.quirks.intercept = async ({ method }, answer) => {
    const block = (await answer()) as { number: string };
    if (method !== 'eth_getBlockByNumber') return block;
    return { ...block, timestamp: toHex(Number(block.number) * chain.blockSeconds) };
  };
  for (let block = 0; block < BLOCKS; block += 1) {
    await local.pay(payer, { to: payer.address, symbol: 'USDC', units: 1n });
    await local.node.mine();
  }
  await local.node.mine(2);
  await scan();
  expect(calls(DEBUG)).toBe(BLOCKS * chain.tracesPerBlock);
  // At most three pages, each with its logs and its proof of finality.
  expect(calls('eth_getLogs')).toBeOneOf([2, 3]);
  expect(calls('eth_getBlockByNumber')).toBeLessThanOrEqual(BLOCKS + 3 * 4);
  expect(calls('eth_getBlockReceipts') + calls('eth_getTransactionReceipt')).toBe(0);
});
