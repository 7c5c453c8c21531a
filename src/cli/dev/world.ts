import { parseUnits } from '../../core/amount.ts';
import { invariant } from '../../core/errors.ts';
import type { LocalBitgo } from '../../sandbox/bitgo/index.ts';
import { type LocalEvm, startEvm } from '../../sandbox/evm/index.ts';
import type { LocalFireblocks, LocalVault } from '../../sandbox/fireblocks/index.ts';
import type { LocalChain, LocalWallet } from '../../sandbox/local-chain.ts';
import type { Cleanup } from './cleanup.ts';

export const EVM_CHAIN = 'ethereum';

/** What each wallet starts with, in whole units. */
const FUNDS = { coin: '1000', token: '1000000' };
/** Slower than in tests, so that an idle sandbox leaves the processor alone. */
const BLOCK_MS = 400;

type Section = Record<string, unknown>;

/** Everything outside the gateway: local chains, funded wallets and the providers' stand-ins. */
export interface World {
  /** By their names in the config. */
  chains: Map<string, LocalChain>;
  evm: LocalEvm;
  /** The self-managed ones, by lane. */
  wallets: Map<string, LocalWallet>;
  /** An empty EVM wallet, for a blocked list to name. */
  blockedSender: LocalWallet;
  /** Null in a world of EVM alone. */
  custody: Custody | null;
  /** The config's `chains` and `providers`. */
  config: { chains: Record<string, Section>; providers: Record<string, Section> };
}

/** Each provider has one wallet on the EVM chain, and BitGo has one on each of the others. */
interface Custody {
  fireblocks: LocalFireblocks;
  vault: LocalVault;
  bitgo: LocalBitgo;
}

export async function startWorld(cleanup: Cleanup, evmOnly: boolean): Promise<World> {
  const evm = cleanup.closing(await startEvm({ blockMs: BLOCK_MS }));
  const world: World = {
    chains: new Map(),
    evm,
    wallets: new Map(),
    blockedSender: await evm.newWallet(),
    custody: null,
    config: { chains: {}, providers: {} },
  };
  await addChain(world, EVM_CHAIN, evm, 3);
  if (evmOnly) return world;

  const [{ startSolana }, { startTon }, { startSui }] = await Promise.all([
    import('../../sandbox/solana/index.ts'),
    import('../../sandbox/ton/index.ts'),
    import('../../sandbox/sui/index.ts'),
  ]);
  await addChain(world, 'solana', cleanup.closing(await startSolana({ blockMs: BLOCK_MS })), 1);
  await addChain(world, 'ton', cleanup.closing(await startTon({ blockMs: BLOCK_MS })), 1);
  await addChain(world, 'sui', cleanup.closing(await startSui({ checkpointMs: BLOCK_MS })), 1);
  await addCustody(world, cleanup);
  return world;
}

export function firstWallet({ wallets }: World): LocalWallet {
  const wallet = wallets.get(`${EVM_CHAIN}:hot-1`);
  invariant(wallet, 'the EVM chain has a wallet');
  return wallet;
}

/** Base units of one of a local chain's assets. */
export function unitsOn(chain: LocalChain, symbol: string, amount: string): bigint {
  const units = parseUnits(amount, decimalsOn(chain, symbol));
  invariant(units !== undefined, 'the amount fits the asset');
  return units;
}

export function decimalsOn(chain: LocalChain, symbol: string): number {
  return Number((chain.config.assets as Record<string, Section>)[symbol]?.decimals);
}

async function addChain(world: World, id: string, chain: LocalChain, count: number): Promise<void> {
  const wallets: Record<string, Section> = {};
  for (let number = 1; number <= count; number += 1) {
    const { address, key } = await chain.newWallet();
    await fund(chain, address);
    world.wallets.set(`${id}:hot-${number}`, { address, key });
    wallets[`hot-${number}`] = { signer: { type: 'key', key } };
  }
  const pace = { pollInterval: `${BLOCK_MS}ms`, stuckAfter: '15s' };
  world.chains.set(id, chain);
  world.config.chains[id] = { ...chain.config, ...pace, wallets };
}

async function addCustody(world: World, cleanup: Cleanup): Promise<void> {
  const { evm, config } = world;
  const [{ startFireblocks }, { startBitgo }] = await Promise.all([
    import('../../sandbox/fireblocks/index.ts'),
    import('../../sandbox/bitgo/index.ts'),
  ]);
  const fireblocks = cleanup.closing(await startFireblocks());
  const bitgo = cleanup.closing(await startBitgo({ evm }));
  const vault = await fireblocks.createVault(evm);
  const wallet = await bitgo.createWallet({ type: 'custodial' });
  await fund(evm, vault.address);
  await fund(evm, wallet.address);

  const section = bitgo.withRefs(fireblocks.chainConfig(evm, config.chains[EVM_CHAIN]));
  config.chains[EVM_CHAIN] = {
    ...section,
    backend: ['self', fireblocks.name, bitgo.name],
    wallets: { ...(section.wallets as Section), vault: vault.config, custodial: wallet.config },
  };
  const others = [...world.chains].filter(([, chain]) => chain !== evm);
  await Promise.all(others.map(([id, chain]) => addMpcWallet(world, id, chain, bitgo)));
  config.providers = { [fireblocks.name]: fireblocks.config, [bitgo.name]: bitgo.config };
  world.custody = { fireblocks, vault, bitgo };
}

/** Hot, so that Sluice signs with BitGo. On EVM such a key would add seconds to the start. */
async function addMpcWallet(
  { config }: World,
  id: string,
  chain: LocalChain,
  bitgo: LocalBitgo,
): Promise<void> {
  const wallet = await bitgo.mpc.createWallet(chain);
  await fund(chain, wallet.address);
  const section = bitgo.withRefs(config.chains[id] ?? {}, wallet);
  const wallets = { ...(section.wallets as Section), mpc: wallet.config };
  config.chains[id] = { ...section, backend: ['self', bitgo.name], wallets };
}

export async function fund(chain: LocalChain, address: string): Promise<void> {
  const kinds = ['coin', 'token'] as const;
  await Promise.all(
    kinds.map((kind) => chain.fund(address, chain[kind], unitsOn(chain, chain[kind], FUNDS[kind]))),
  );
}
