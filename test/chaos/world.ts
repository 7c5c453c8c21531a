import { startBitgo } from '../../src/sandbox/bitgo/index.ts';
import { startEvm } from '../../src/sandbox/evm/index.ts';
import type { Faults } from '../../src/sandbox/faults.ts';
import { startFireblocks } from '../../src/sandbox/fireblocks/index.ts';
import type { LocalChain } from '../../src/sandbox/local-chain.ts';
import { startSolana } from '../../src/sandbox/solana/index.ts';
import { startSui } from '../../src/sandbox/sui/index.ts';
import { startTon } from '../../src/sandbox/ton/index.ts';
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
  const networks = await Promise.all([
    network('ethereum', evm, evmEndpoints, { wallets: 3, coin: 10n ** 22n }),
    network('solana', solana, solana.endpoints, { wallets: 1, coin: 10n ** 13n }),
    network('ton', ton, ton.endpoints, { wallets: 1, coin: 10n ** 14n }),
    network('sui', sui, sui.endpoints, { wallets: 1, coin: 10n ** 14n }),
  ]);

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
      providers: Object.fromEntries(providers.map(({ name, config }) => [name, config])),
      chains: Object.fromEntries(networks.map(({ name, config }) => [name, config])),
    },
    async close() {
      await Promise.all(providers.map((provider) => provider.close()));
      await Promise.all(networks.map(({ local }) => local.close()));
    },
  };
}

async function network(
  name: string,
  local: LocalChain,
  endpoints: readonly { faults: Faults }[],
  pool: { wallets: number; coin: bigint },
): Promise<Network> {
  const pace = { pollInterval: `${BLOCK_MS}ms`, stuckAfter: '5s', reconcileInterval: '15s' };
  const { wallets, config } = await fundedChain(local, { ...pool, token: TOKEN_FUNDS }, pace);
  const sources = wallets.map(({ address }) => address);
  return { name, local, sources, ways: endpoints.map(({ faults }) => faults), config };
}
