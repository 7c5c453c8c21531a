import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startBitgo } from '../../src/sandbox/bitgo/index.ts';
import { startEvm } from '../../src/sandbox/evm/index.ts';
import type { Faults } from '../../src/sandbox/faults.ts';
import { startFireblocks } from '../../src/sandbox/fireblocks/index.ts';
import type { LocalChain, LocalPayment, LocalWallet } from '../../src/sandbox/local-chain.ts';
import { startSolana } from '../../src/sandbox/solana/index.ts';
import { startSui } from '../../src/sandbox/sui/index.ts';
import { startTon } from '../../src/sandbox/ton/index.ts';
import { eventually } from '../support/eventually.ts';
import { fundedChain } from '../support/funded-chain.ts';

export const LEASE_MS = 3000;
export const TOKEN_FUNDS = 10n ** 13n;
const BLOCK_MS = 250;

export type World = Awaited<ReturnType<typeof startWorld>>;

export interface Network {
  name: string;
  local: LocalChain;
  /** The addresses of its wallets, the providers' included. */
  sources: string[];
  /** Its endpoints, and the providers that pay on it. */
  ways: Faults[];
  config: object;
  /** Depositors' wallets. The second is on the blocked list. */
  honest: LocalWallet;
  tainted: LocalWallet;
  /** Runs one task at a time, so that no eviction or reorg undoes a deposit that the audit expects. */
  alone(task: () => Promise<unknown>): Promise<unknown>;
  payFinally(from: LocalWallet, payment: LocalPayment): Promise<unknown>;
}

/** Everything outside the gateways. Transactions expire soon, so that many do within a run. */
export async function startWorld() {
  const [evm, solana, ton, sui] = await Promise.all([
    startEvm({ blockMs: BLOCK_MS }),
    startSolana({ blockMs: BLOCK_MS, blockhashBlocks: 32, endpoints: 2 }),
    startTon({ blockMs: BLOCK_MS, validForSeconds: 10, endpoints: 2 }),
    startSui({ checkpointMs: BLOCK_MS, epochMs: 10_000, endpoints: 2 }),
  ]);
  const evmEndpoints = [evm.endpoint, await evm.addEndpoint()];
  const isFinalOnEvm = async (txHash: string) => {
    const receipt = await evm.call('eth_getTransactionReceipt', txHash);
    return receipt !== null && Number(receipt.blockNumber) <= evm.node.finalized();
  };
  const collect = (keys = {}) => ({ collect: { wallet: 'hot-1', ...keys } });
  const seeded = () => collect({ seed: randomBytes(32).toString('hex') });
  const networks = await Promise.all([
    network('ethereum', evm, evmEndpoints, {
      wallets: 3,
      coin: 10n ** 22n,
      settings: { batch: {}, ...collect({ guardian: evm.newAddress() }) },
      isFinal: isFinalOnEvm,
    }),
    network('solana', solana, solana.endpoints, {
      coin: 10n ** 13n,
      settings: { batch: {}, ...seeded() },
    }),
    network('ton', ton, ton.endpoints, { coin: 10n ** 14n, settings: collect() }),
    network('sui', sui, sui.endpoints, { coin: 10n ** 14n, settings: seeded() }),
  ]);
  const folder = mkdtempSync(join(tmpdir(), 'sluice-blocked-'));
  const blockedList = join(folder, 'blocked.txt');
  writeFileSync(blockedList, networks.map(({ tainted }) => tainted.address).join('\n'));

  const [fireblocks, bitgo] = await Promise.all([startFireblocks(), startBitgo({ evm })]);
  const vault = await fireblocks.createVault(evm);
  const custodial = await bitgo.createWallet({ type: 'custodial' });
  const [ethereum] = networks;
  for (const { address } of [vault, custodial]) {
    await evm.fund(address, evm.coin, 10n ** 22n);
    await evm.fund(address, evm.token, TOKEN_FUNDS);
    ethereum.sources.push(address);
  }
  ethereum.ways.push(fireblocks.faults, bitgo.faults);
  const section = bitgo.withRefs(fireblocks.chainConfig(evm, ethereum.config));
  ethereum.config = {
    ...section,
    rpc: evmEndpoints.map(({ url }) => url),
    window: 64,
    backend: ['self', fireblocks.name, bitgo.name],
    wallets: { ...section.wallets, vault: vault.config, custodial: custodial.config },
  };

  const providers = [fireblocks, bitgo];
  return {
    evm,
    networks,
    providers,
    settings: {
      lease: `${LEASE_MS}ms`,
      deposits: { pollInterval: `${BLOCK_MS}ms` },
      policy: { blockedList },
      providers: Object.fromEntries(providers.map(({ name, config }) => [name, config])),
      chains: Object.fromEntries(networks.map(({ name, config }) => [name, config])),
    },
    async close() {
      rmSync(folder, { recursive: true });
      await Promise.all(providers.map((provider) => provider.close()));
      await Promise.all(networks.map(({ local }) => local.close()));
    },
  };
}

async function network(
  name: string,
  local: LocalChain,
  endpoints: readonly { faults: Faults }[],
  { wallets = 1, coin, settings, isFinal = async () => true },
): Promise<Network> {
  const pace = { pollInterval: `${BLOCK_MS}ms`, stuckAfter: '5s', reconcileInterval: '15s' };
  const funds = { coin, token: TOKEN_FUNDS };
  const hot = await fundedChain(local, { wallets, ...funds }, { ...pace, ...settings });
  const [honest, tainted] = (await fundedChain(local, { wallets: 2, ...funds })).wallets;
  let last: Promise<unknown> = Promise.resolve();
  const alone = (task) => {
    last = last.then(task);
    return last;
  };
  return {
    name,
    local,
    sources: hot.wallets.map(({ address }) => address),
    ways: endpoints.map(({ faults }) => faults),
    config: hot.config,
    honest,
    tainted,
    alone,
    payFinally: (from, payment) =>
      alone(async () => {
        const txHash = await local.pay(from, payment);
        await eventually(() => isFinal(txHash));
      }),
  };
}
