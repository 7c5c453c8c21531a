import { resolve } from 'node:path';
import type { Config, WalletConfig } from '../config/index.ts';
import type { Chain } from '../core/chain.ts';
import { BackendError, invariant } from '../core/errors.ts';
import { HOUSE_USER } from '../core/ledger.ts';
import type { Provider } from '../core/provider.ts';
import { validate } from '../core/request.ts';
import type { Runtime } from '../core/runtime.ts';
import type { AnySender } from '../core/sender.ts';
import type { Wallet } from '../core/wallet.ts';
import { verifiedSigner } from '../signers/verified.ts';

export interface Backends {
  chains: ReadonlyMap<string, Chain>;
  providers: ReadonlyMap<string, Provider>;
  wallets: Wallet[];
}

/**
 * Turns a config into its adapters. The only I/O is opening the signers, and without `keys` there
 * is none. Throws a `ConfigError` that names the part that could not be opened.
 */
export async function openBackends(
  config: Config,
  runtime: Runtime,
  { keys }: { keys: boolean },
): Promise<Backends> {
  const providers = new Map<string, Provider>();
  for (const { name, plugin, options } of config.providers) {
    const open = (): Promise<Provider> => plugin.open(name, options, runtime);
    providers.set(name, await opening(config, ['providers', name], open));
  }

  const chains = new Map<string, Chain>();
  const wallets: Wallet[] = [];
  for (const { settings, plugin, options, wallets: configured } of config.chains) {
    const path = ['chains', settings.id];
    const chain = await opening(config, path, () => plugin.open(settings, options, runtime));
    const twin = [...chains.values()].find(({ network }) => network === chain.network);
    if (twin) throw config.errorAt(path, `is the same network as ${twin.settings.id}`);
    chains.set(settings.id, chain);
    if (keys) wallets.push(...(await openWallets(config, chain, configured, providers)));
  }
  return { chains, providers, wallets };
}

async function openWallets(
  config: Config,
  chain: Chain,
  configured: readonly WalletConfig[],
  providers: Backends['providers'],
): Promise<Wallet[]> {
  const wallets: Wallet[] = [];
  // One at a time, because a keystore takes hundreds of megabytes to open.
  for (const wallet of configured) {
    const sender = await openSender(config, chain, wallet, providers);
    // Two lanes on one address would hand out the same nonces and spend the same balance.
    const twin = wallets.find((other) => other.sender.address === sender.address);
    if (twin) {
      throw config.errorAt(walletPath(chain, wallet), `has the same address as ${twin.name}`);
    }
    const { name, backend, ref, weight } = wallet;
    const cold = coldOf(config, chain, wallet, sender.address);
    wallets.push({ name, chain, backend, ref, weight, cold, sender });
  }
  return wallets;
}

async function openSender(
  config: Config,
  chain: Chain,
  wallet: WalletConfig,
  providers: Backends['providers'],
): Promise<AnySender> {
  const path = walletPath(chain, wallet);
  const canonical = (address: string): string => {
    const parsed = chain.parseDestination(address, null);
    if (!('refused' in parsed)) return parsed.canonical;
    // A chain that wants a memo with every payment wants none of a source.
    if (parsed.refused.code === 'invalid_memo') return address;
    throw config.errorAt([...path, 'address'], `is not a valid ${chain.settings.family} address`);
  };

  if (wallet.signer === null) {
    const provider = providers.get(wallet.backend);
    invariant(provider, "a wallet's provider is configured");
    const target = { ref: wallet.ref, address: canonical(wallet.address), options: wallet.options };
    return opening(config, path, () => provider.openSender(chain, target));
  }

  const { selfManaged } = chain;
  if (!selfManaged) {
    throw config.errorAt(path, `needs a provider: Sluice cannot sign for ${chain.settings.family}`);
  }
  const { plugin, readOptions } = wallet.signer;
  const signer = await opening(config, [...path, 'signer'], () =>
    plugin.open(readOptions(), {
      curve: selfManaged.curve,
      parseKey: (text) => selfManaged.parseKey(text),
      providers,
      resolvePath: (relative) => resolve(config.folder, relative),
    }),
  );
  const sender = await opening(config, path, () =>
    selfManaged.openSender(verifiedSigner(signer), wallet.options),
  );
  if (wallet.address !== null && canonical(wallet.address) !== sender.address) {
    throw config.errorAt([...path, 'address'], `is not its signer's, which is ${sender.address}`);
  }
  return sender;
}

function coldOf(config: Config, chain: Chain, wallet: WalletConfig, own: string): Wallet['cold'] {
  if (wallet.cold === undefined) return undefined;
  const path = [...walletPath(chain, wallet), 'cold'];
  const order = { asset: chain.settings.coin.symbol, amount: '1' };
  const destination = { address: wallet.cold, memo: wallet.coldMemo };
  // The same checks as a user's destination, which also refuse a token's contract.
  const checked = validate(
    { ...order, userId: HOUSE_USER, chain: chain.settings.id, destination },
    chain,
    new Set([own]),
  );
  if ('malformed' in checked)
    throw config.errorAt(path, `cannot be paid: ${checked.malformed.message}`);
  return { ...checked.priced.destination, canonical: checked.priced.recipient };
}

function walletPath(chain: Chain, wallet: WalletConfig): string[] {
  return ['chains', chain.settings.id, 'wallets', wallet.name];
}

export async function opening<Part>(
  config: Config,
  path: string[],
  open: () => Part | Promise<Part>,
): Promise<Part> {
  try {
    return await open();
  } catch (error) {
    if (!(error instanceof BackendError)) throw error;
    throw config.errorAt(path, `cannot be opened: ${error.message}`);
  }
}
