import { afterAll, beforeAll, expect, test } from 'vitest';
import { evm } from '../../../src/chains/evm/plugin.ts';
import type { ChainReader, Scan } from '../../../src/core/chain.ts';
import { type LocalEvm, startEvm } from '../../../src/sandbox/evm/index.ts';
import type { LocalWallet } from '../../../src/sandbox/local-chain.ts';
import { openChain, testRuntime } from '../../conformance/open.ts';
import { watching } from '../../support/watched.ts';

const DEPTH = 20;

let local: LocalEvm;
let payer: LocalWallet;

beforeAll(async () => {
  local = await startEvm({ blockMs: null });
  payer = await local.newWallet();
  await local.fund(payer.address, 'ETH', 10n ** 20n);
  await local.fund(payer.address, 'USDC', 10n ** 12n);
  await local.node.mine(DEPTH);
  local.node.options.finalityDepth = DEPTH;
});
afterAll(() => local.close());

/** A scan that has caught up, and polls once a second of its own time. */
async function follow(config = {}) {
  const endpoint = await local.addEndpoint();
  let now = Date.now();
  const runtime = { ...testRuntime(), clock: { now: () => now } };
  const settings = { ...local.config, rpc: [endpoint.url], pollInterval: '1s', ...config };
  const reader = (await openChain(evm, settings, runtime)).reader as Required<ChainReader>;
  const to = local.newAddress();
  const addresses: string[] = [to];
  const watched = watching(addresses);
  let { cursor } = await reader.scan({ cursor: null, watched });
  const spends: Scan['spends'] = [];

  /** Mines, polls, and gives the last word on each transfer. */
  async function poll(blocks: number) {
    await local.node.mine(blocks);
    now += 1000;
    const states = new Map<bigint, string>();
    for (let more = true; more; ) {
      const scan = await reader.scan({ cursor, watched });
      ({ cursor, more } = scan);
      spends.push(...scan.spends);
      for (const { units, confirmed, height } of scan.transfers) {
        states.set(units, height <= scan.height ? 'final' : confirmed ? 'confirmed' : 'included');
      }
    }
    return [...states].map(([units, state]) => `${units} ${state}`);
  }
  await poll(0);
  const pay = (units: bigint, symbol = 'USDC') => local.pay(payer, { to, symbol, units });
  const passTime = (ms: number) => {
    now += ms;
  };
  return { ...endpoint, to, addresses, spends, poll, pay, passTime };
}

test('a transfer is given from its first block, and confirmed at the poll when it is final', async () => {
  const { poll, pay } = await follow();
  await pay(5n);
  expect(await poll(1)).toEqual(['5 included']);
  for (let depth = 1; depth < DEPTH; depth += 1) expect(await poll(1)).toEqual(['5 included']);
  expect(await poll(1)).toEqual(['5 final']);
  expect(await poll(1)).toEqual([]);
});

test('a number of confirmations is honoured, and the cursor still waits for finality', async () => {
  const { poll, pay, passTime } = await follow({ finality: '3' });
  await pay(5n, 'ETH');
  expect(await poll(2)).toEqual(['5 included']);
  expect(await poll(1)).toEqual(['5 confirmed']);
  passTime(10_000);
  expect(await poll(DEPTH)).toEqual(['5 final']);
});

test.each([1, 9])(
  'a reorg of %i blocks takes one transfer away and brings another',
  async (depth) => {
    const { poll, pay, passTime } = await follow();
    await pay(5n);
    expect(await poll(depth)).toEqual(['5 included']);
    await local.node.reorg(local.node.head - depth + 1);
    await pay(6n);
    expect(await poll(1)).toEqual(['6 included']);
    passTime(10_000);
    expect(await poll(DEPTH)).toEqual(['6 final']);
  },
);

test('a reorg that is final before it is noticed is not taken from memory', async () => {
  const { poll, pay, passTime } = await follow();
  await pay(5n);
  await poll(2);
  await local.node.reorg(local.node.head - 1);
  await pay(6n);
  passTime(10_000);
  expect(await poll(DEPTH + 5)).toEqual(['6 final']);
});

test('an address that is registered before its transfer is final gets it', async () => {
  const { poll, addresses, passTime } = await follow();
  const to = local.newAddress();
  await local.pay(payer, { to, symbol: 'USDC', units: 7n });
  expect(await poll(1)).toEqual([]);
  addresses.push(to);
  passTime(10_000);
  expect(await poll(DEPTH)).toEqual(['7 final']);
});

test('each block costs one call, from the head to finality', async () => {
  const { poll, pay, calls } = await follow();
  await pay(5n, 'ETH');
  calls.clear();
  const [polls, blocks] = [12, 4];
  for (let count = 0; count < polls; count += 1) await poll(blocks);
  const forFinality = polls / 4 + 1;
  expect(calls.get('eth_getBlockByNumber')).toBeLessThanOrEqual(polls * blocks + forFinality);
  expect(calls.get('eth_getTransactionReceipt')).toBe(1);
});

test('what leaves a watched address is given once it is final, with its fee apart', async () => {
  const { poll, addresses, spends, passTime } = await follow();
  const elsewhere = local.newAddress();
  addresses.push(payer.address);
  await local.pay(payer, { to: elsewhere, symbol: 'USDC', units: 8n });
  await poll(1);
  expect(spends).toEqual([]);
  passTime(10_000);
  await poll(DEPTH);
  expect(spends).toMatchObject([
    { address: payer.address, contract: local.tokenAddress, units: 8n, to: elsewhere },
    { address: payer.address, contract: null, to: null },
  ]);
});
