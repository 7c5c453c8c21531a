import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  encodeFunctionData,
  type Hex,
  maxUint256,
  parseEther,
  parseGwei,
  parseUnits,
  toHex,
} from 'viem';
import { generatePrivateKey, privateKeyToAddress } from 'viem/accounts';
import { PAYER } from '../src/chains/evm/contracts/payer.ts';
import { sum } from '../src/core/amount.ts';
import {
  type Anvil,
  CHAIN_ID,
  startAnvil,
  UpgradedToken as Token,
} from '../src/sandbox/evm/index.ts';
import type { Defer } from './tools.ts';

// What every contestant on EVM gets: bare anvil with one-second blocks, and funded wallets.

const TOKEN = '0x5151515151515151515151515151515151510dc6';
const WEALTH = parseEther('1000000');
const RACE_LIMIT_MS = 300_000;

export const AMOUNT = '0.001';
const UNITS = { ETH: parseEther(AMOUNT), TOKEN: parseUnits(AMOUNT, 6) };

export type Asset = 'ETH' | 'TOKEN';

export interface Track {
  anvil: Anvil;
  keys: Hex[];
  /** Its section of a gateway's config. */
  config: object;
}

export async function startTrack(defer: Defer, wallets: number): Promise<Track> {
  const anvil = await startAnvil([
    ...['--block-time', '1', '--gas-limit', '300000000'],
    ...['--slots-in-an-epoch', '1', '--prune-history', '64'],
  ]);
  defer(anvil.close);
  const keys = Array.from({ length: wallets }, generatePrivateKey);
  const addresses = keys.map(privateKeyToAddress);
  await anvil.batch(
    'anvil_setBalance',
    addresses.map((address) => [address, toHex(WEALTH)]),
  );
  await anvil.call('anvil_setCode', TOKEN, Token.code);
  const [from] = await anvil.call<string[]>('eth_accounts');
  const mints = addresses.map((address) => {
    const data = encodeFunctionData({ ...Token, functionName: 'mint', args: [address, WEALTH] });
    return [{ from, to: TOKEN, data, gas: toHex(100_000) }];
  });
  await anvil.batch('eth_sendTransaction', mints);
  await anvil.call('anvil_mine', 4);

  const signers = keys.map((key, index) => [`hot-${index}`, { signer: { type: 'key', key } }]);
  const config = {
    family: 'evm',
    chainId: CHAIN_ID,
    rpc: [anvil.url],
    finality: 1,
    pollInterval: '250ms',
    window: 1024,
    maxNetworkFee: '0.1',
    assets: { ETH: { decimals: 18 }, TOKEN: { decimals: 6, contract: TOKEN } },
    wallets: Object.fromEntries(signers),
  };
  return { anvil, keys, config };
}

/** Does beforehand what a gateway with `batch` would do in its first minutes. */
export async function prepareForBatches({ anvil, keys }: Track) {
  const args = [PAYER.address as Hex, maxUint256] as const;
  const approval = {
    to: TOKEN,
    data: encodeFunctionData({ ...Token, functionName: 'approve', args }),
  };
  const [deployer] = await anvil.call<string[]>('eth_accounts');
  const { to, data } = PAYER.deployment;
  await anvil.call('eth_sendTransaction', { from: deployer, to, data });
  for (const from of keys.map(privateKeyToAddress)) {
    await anvil.call('anvil_impersonateAccount', from);
    await anvil.call('eth_sendTransaction', { from, ...approval });
  }
  await anvil.call('anvil_mine', 4);
}

export function newRecipients(count: number) {
  return Array.from({ length: count }, () => toHex(randomBytes(20)));
}

/** A payment as a script would make it: fixed gas and fees. */
export function transferTo(recipient: Hex, asset: Asset) {
  const fees = { maxFeePerGas: parseGwei('100'), maxPriorityFeePerGas: parseGwei('1') };
  const common = { type: 'eip1559', chainId: CHAIN_ID, ...fees } as const;
  if (asset === 'ETH') return { ...common, to: recipient, value: UNITS.ETH, gas: 21_000n };
  const data = encodeFunctionData({
    ...Token,
    functionName: 'transfer',
    args: [recipient, UNITS.TOKEN],
  });
  return { ...common, to: TOKEN, data, gas: 100_000n } as const;
}

/** Transfers a second, from just after a block until `count` of them are in blocks. */
export async function race(
  track: Track,
  count: number,
  send: () => Promise<unknown>,
  asset: Asset = 'ETH',
) {
  const { anvil } = track;
  const deadline = Date.now() + RACE_LIMIT_MS;
  let height = Number(await anvil.call('eth_blockNumber'));
  const nextBlock = async () => {
    height += 1;
    while (Number(await anvil.call('eth_blockNumber')) < height) await sleep(25);
    if (Date.now() > deadline) throw new Error('The race did not end in time');
  };
  await nextBlock();
  const startedAt = performance.now();
  const finish = async () => {
    for (let mined = 0; mined < count; ) {
      await nextBlock();
      if (asset === 'TOKEN') mined = await tokenTransfersBy(track, height);
      else mined += Number(await anvil.call('eth_getBlockTransactionCountByNumber', toHex(height)));
    }
    return count / ((performance.now() - startedAt) / 1000);
  };
  const [rate] = await Promise.all([finish(), send()]);
  return rate;
}

/** Counted by what the wallets have left, since a transaction may make many. */
async function tokenTransfersBy({ anvil, keys }: Track, height: number) {
  const calls = keys.map((key) => [balanceCall(privateKeyToAddress(key)), toHex(height)]);
  const left = await anvil.batch('eth_call', calls);
  return Number(sum(left.map((balance) => WEALTH - BigInt(String(balance)))) / UNITS.TOKEN);
}

function balanceCall(owner: Hex) {
  const data = encodeFunctionData({ ...Token, functionName: 'balanceOf', args: [owner] });
  return { to: TOKEN, data };
}

/** A figure counts only if each recipient got the amount, once. */
export async function expectPaidOnce({ anvil }: Track, recipients: Hex[], asset: Asset) {
  for (let start = 0; start < recipients.length; start += 500) {
    const balances = await anvil.batch(
      asset === 'ETH' ? 'eth_getBalance' : 'eth_call',
      recipients
        .slice(start, start + 500)
        .map((to) => [asset === 'ETH' ? to : balanceCall(to), 'latest']),
    );
    if (balances.some((balance) => BigInt(String(balance)) !== UNITS[asset])) {
      throw new Error('A recipient was not paid exactly once');
    }
  }
}
