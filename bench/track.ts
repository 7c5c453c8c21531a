import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { encodeFunctionData, type Hex, parseEther, parseGwei, parseUnits, toHex } from 'viem';
import { generatePrivateKey, privateKeyToAddress } from 'viem/accounts';
import { type Anvil, CHAIN_ID, startAnvil, Token } from '../src/sandbox/evm/index.ts';
import type { Defer } from './tools.ts';

// What every contestant on EVM gets: bare anvil with one-second blocks, and funded wallets.

const TOKEN = '0x5151515151515151515151515151515151510dc6';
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
  const wealth = parseEther('1000000');
  await anvil.batch(
    'anvil_setBalance',
    addresses.map((address) => [address, toHex(wealth)]),
  );
  await anvil.call('anvil_setCode', TOKEN, Token.code);
  const [from] = await anvil.call<string[]>('eth_accounts');
  const mints = addresses.map((address) => {
    const data = encodeFunctionData({ ...Token, functionName: 'mint', args: [address, wealth] });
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

/** Transfers a second, from just after a block until `count` transactions are in blocks. */
export async function race({ anvil }: Track, count: number, send: () => Promise<unknown>) {
  const deadline = Date.now() + RACE_LIMIT_MS;
  let height = Number(await anvil.call('eth_blockNumber'));
  const nextBlockSize = async () => {
    height += 1;
    while (Number(await anvil.call('eth_blockNumber')) < height) await sleep(25);
    if (Date.now() > deadline) throw new Error('The race did not end in time');
    return Number(await anvil.call('eth_getBlockTransactionCountByNumber', toHex(height)));
  };
  await nextBlockSize();
  const startedAt = performance.now();
  const finish = async () => {
    for (let mined = 0; mined < count; ) mined += await nextBlockSize();
    return count / ((performance.now() - startedAt) / 1000);
  };
  const [rate] = await Promise.all([finish(), send()]);
  return rate;
}

/** A figure counts only if each recipient got the amount, once. */
export async function expectPaidOnce({ anvil }: Track, recipients: Hex[], asset: Asset) {
  const callFor = (owner: Hex) => ({
    to: TOKEN,
    data: encodeFunctionData({ ...Token, functionName: 'balanceOf', args: [owner] }),
  });
  for (let start = 0; start < recipients.length; start += 500) {
    const balances = await anvil.batch(
      asset === 'ETH' ? 'eth_getBalance' : 'eth_call',
      recipients
        .slice(start, start + 500)
        .map((to) => [asset === 'ETH' ? to : callFor(to), 'latest']),
    );
    if (balances.some((balance) => BigInt(String(balance)) !== UNITS[asset])) {
      throw new Error('A recipient was not paid exactly once');
    }
  }
}
