import { z } from 'zod';
import { type Path, readWithPluginKeys } from '../core/config-reader.ts';
import { invariant } from '../core/errors.ts';
import { integer, text } from '../core/fields.ts';
import type { FamilyPlugin } from '../core/plugin.ts';
import {
  type Plugins,
  type ProviderConfig,
  SELF,
  type SignerConfig,
  type WalletConfig,
} from './config.ts';
import type { ConfigSource } from './source.ts';

interface WalletContext {
  family: FamilyPlugin;
  plugins: Plugins;
  providers: readonly ProviderConfig[];
}

export const walletKeys = {
  weight: integer(0, 1000)
    .default(1)
    .describe('Its share of new withdrawals, up to 1000. `0` drains it'),
  cold: text.optional().describe('Where sweeps and skims send its funds'),
  coldMemo: text.optional().describe('The memo that `cold` needs'),
};

export const selfKeys = {
  address: text.optional().describe("Start-up fails unless it is the signer's"),
};

export const providerKeys = {
  address: text.describe("The wallet's address. At BitGo, its base or root address"),
  ref: text.describe("The provider's id for the wallet or vault account"),
};

export function readWallet(
  source: ConfigSource,
  path: Path,
  name: string,
  { family, plugins, providers }: WalletContext,
): WalletConfig | undefined {
  const backends = [SELF, ...source.names(['providers'], z.string())];
  const backend = source.read([...path, 'backend'], z.enum(backends).default(SELF));

  if (backend === SELF) {
    if (source.written([...path, 'signer']) === undefined) {
      return source.fault(path, 'needs a signer, or a backend that names a provider');
    }
    const signer = readSigner(source, [...path, 'signer'], plugins);
    const fields = readWithPluginKeys(
      source,
      path,
      { ...walletKeys, ...selfKeys },
      family.walletKeys,
      ['backend', 'signer'],
    );
    if (!signer || !fields) return undefined;
    const { address = null, ...own } = fields.own;
    return { name, backend, ...own, address, ref: null, signer, options: fields.options };
  }

  const provider = providers.find((candidate) => candidate.name === backend);
  if (!provider) return undefined;
  const fields = readWithPluginKeys(
    source,
    path,
    { ...walletKeys, ...providerKeys },
    provider.plugin.walletKeys,
    ['backend'],
  );
  if (!fields) return undefined;
  return { name, backend: provider.name, ...fields.own, signer: null, options: fields.options };
}

function readSigner(source: ConfigSource, path: Path, plugins: Plugins): SignerConfig | undefined {
  const plugin = source.choose([...path, 'type'], plugins.signers, ({ type }) => type);
  if (!plugin) return undefined;

  // What is written out is checked now. What refers to a secret waits until the signer is opened.
  const deferred = Object.keys(plugin.keys).filter((key) =>
    JSON.stringify(source.written([...path, key]) ?? '').includes('${'),
  );
  const immediate = Object.entries(plugin.keys).filter(([key]) => !deferred.includes(key));
  source.fields(path, Object.fromEntries(immediate), ['type', ...deferred]);

  return {
    plugin,
    readOptions() {
      const options = source.fields(path, plugin.keys, ['type']);
      source.throwIfFaulty();
      invariant(options, 'a read fails only with a fault');
      return options;
    },
  };
}
