import { resolve } from 'node:path';
import type { Config, WalletConfig } from '../config/index.ts';
import { isInstalled } from '../config/install.ts';
import { missingPackages } from '../config/packages.ts';
import type { Chain } from '../core/chain.ts';
import { BackendError, invariant, reasonOf } from '../core/errors.ts';
import { HOUSE_USER } from '../core/ids.ts';
import type { Provider } from '../core/provider.ts';
import type { AnySender } from '../core/sender.ts';
import {
  isUnknownAddress,
  type Signing,
  UNKNOWN_ADDRESS,
  type Wallet,
} from '../payments/rules/wallet.ts';
import { verifiedSigner } from '../signers/verified.ts';
import { validateWithdrawal } from '../withdrawals/rules/request.ts';
import { withConfigPath } from './config-path.ts';
import { failingSender } from './failing-sender.ts';

type Providers = ReadonlyMap<string, Provider>;

const UNOPENED = 'signer_unavailable';

/** No later try can mend these. */
const CONFIG_FAULTS = ['invalid_config', 'invalid_credentials'];

/** All at once, so that several signers which do not answer cost one timeout. */
export async function openWallets(
  config: Config,
  chains: ReadonlyMap<string, Chain>,
  providers: Providers,
): Promise<Wallet[]> {
  const wallets = await Promise.all(
    config.chains.flatMap(({ settings, wallets: configured }) =>
      configured.map((wallet) =>
        openWallet(config, chains.get(settings.id) as Chain, wallet, providers),
      ),
    ),
  );
  // Two lanes on one address would hand out the same nonces and spend the same balance.
  const names = new Map<string, string>();
  for (const { chain, name, sender } of wallets) {
    const place = `${chain.network} ${sender.address}`;
    const earlier = names.get(place);
    if (earlier)
      throw config.errorAt(walletPath(chain, { name }), `has the same address as ${earlier}`);
    names.set(place, name);
  }
  return wallets;
}

async function openWallet(
  config: Config,
  chain: Chain,
  wallet: WalletConfig,
  providers: Providers,
): Promise<Wallet> {
  const path = walletPath(chain, wallet);
  const parsed = wallet.address === null ? undefined : chain.parseAddress(wallet.address);
  if (parsed && 'refused' in parsed) {
    throw config.errorAt([...path, 'address'], `is not a valid ${chain.settings.family} address`);
  }
  const address = parsed?.canonical;

  let signing: Signing;
  if (wallet.signer === null) {
    const provider = providers.get(wallet.backend);
    invariant(provider && address, "a provider's wallet has its provider and its address");
    const collects = chain.settings.collect?.wallet === wallet.name;
    const target = { ref: wallet.ref, address, options: wallet.options, collects };
    signing = {
      sender: await withConfigPath(config, path, () => provider.openSender(chain, target)),
    };
  } else {
    signing = await withConfigPath(config, [...path, 'signer'], () =>
      openSigning(config, chain, { ...wallet, address: address ?? null }, providers),
    );
  }
  const own = signing.sender.address;
  if (address !== undefined && address !== own) {
    throw config.errorAt([...path, 'address'], `is not its signer's, which is ${own}`);
  }
  const { name, backend, ref, weight } = wallet;
  return {
    name,
    chain,
    backend,
    ref,
    weight,
    cold: coldAddressOf(config, chain, wallet, own),
    ...signing,
  };
}

async function openSigning(
  config: Config,
  chain: Chain,
  wallet: Extract<WalletConfig, { ref: null }>,
  providers: Providers,
): Promise<Signing> {
  const { selfManaged, settings } = chain;
  if (!selfManaged) {
    const message = `needs a provider: Sluice cannot sign for ${settings.family}`;
    throw config.errorAt(walletPath(chain, wallet), message);
  }
  const { plugin, readOptions } = wallet.signer;
  const { packages = [] } = plugin;
  if (!packages.every(isInstalled)) {
    throw config.errorAt([...walletPath(chain, wallet), 'signer'], missingPackages(packages));
  }
  const options = readOptions();
  const { readSeed } = config.chains.find((one) => one.settings.id === settings.id) ?? {};
  const seed = settings.collect?.wallet === wallet.name ? readSeed?.() : undefined;
  const open = async (): Promise<Signing> => {
    const signer = await plugin
      .open(options, {
        curve: selfManaged.curve,
        parseKey: (text) => selfManaged.parseKey(text),
        providers,
        resolvePath: (relative) => resolve(config.folder, relative),
      })
      .then(verifiedSigner, (error: unknown) => {
        const mayPass =
          plugin.external && error instanceof BackendError && !CONFIG_FAULTS.includes(error.code);
        throw mayPass
          ? new BackendError(UNOPENED, `Its signer cannot be opened: ${error.message}`)
          : error;
      });
    const sender = selfManaged.openSender(signer, wallet.options, seed);
    return { sender, checkSigner: signer.check };
  };

  return open().catch((error: unknown): Signing => {
    if (!(error instanceof BackendError) || error.code !== UNOPENED) throw error;
    const reason = reasonOf(error);
    const watch = (address: string): AnySender =>
      isUnknownAddress(address)
        ? failingSender(address, error)
        : selfManaged.openWatcher(address, wallet.options);
    const sender = watch(wallet.address ?? UNKNOWN_ADDRESS + wallet.name);
    return { sender, unopened: { reason, watch, open } };
  });
}

function coldAddressOf(
  config: Config,
  chain: Chain,
  wallet: WalletConfig,
  own: string,
): Wallet['cold'] {
  if (wallet.cold === undefined) return undefined;
  const path = [...walletPath(chain, wallet), 'cold'];
  const order = { asset: chain.settings.coin.symbol, amount: '1' };
  const destination = { address: wallet.cold, memo: wallet.coldMemo };
  // The same checks as a user's destination, which also refuse a token's contract.
  const checked = validateWithdrawal(
    { ...order, userId: HOUSE_USER, chain: chain.settings.id, destination },
    chain,
    new Set([own]),
  );
  if ('malformed' in checked)
    throw config.errorAt(path, `cannot be paid: ${checked.malformed.message}`);
  return { ...checked.priced.destination, canonical: checked.priced.recipient };
}

function walletPath(chain: Chain, wallet: { name: string }): string[] {
  return ['chains', chain.settings.id, 'wallets', wallet.name];
}
