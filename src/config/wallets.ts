import { z } from 'zod';
import { invariant } from '../core/errors.ts';
import { integer, text } from '../core/fields.ts';
import type { FamilyPlugin } from '../core/plugin.ts';
import type { Plugins, ProviderConfig, SignerConfig, WalletConfig } from './config.ts';
import type { Path } from './errors.ts';
import { SELF } from './names.ts';
import type { Source } from './source.ts';

interface WalletContext {
  family: FamilyPlugin;
  plugins: Plugins;
  providers: readonly ProviderConfig[];
}

const weight = integer(0, 1000).default(1);
const cold = text.optional();
const selfKeys = { weight, cold, coldMemo: cold, address: text.optional() };
const providerKeys = { weight, cold, coldMemo: cold, address: text, ref: text };

export function readWallet(
  source: Source,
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
    const fields = readBoth(source, path, selfKeys, family.walletKeys, ['backend', 'signer']);
    if (!signer || !fields) return undefined;
    const { address = null, ...own } = fields.own;
    return { name, backend, ...own, address, ref: null, signer, options: fields.options };
  }

  const provider = providers.find((candidate) => candidate.name === backend);
  if (!provider) return undefined;
  const fields = readBoth(source, path, providerKeys, provider.plugin.walletKeys, ['backend']);
  if (!fields) return undefined;
  return { name, backend: provider.name, ...fields.own, signer: null, options: fields.options };
}

/** Reads one mapping that holds both the loader's keys and a plugin's. */
export function readBoth<Shape extends z.ZodRawShape>(
  source: Source,
  path: Path,
  ownKeys: Shape,
  pluginKeys: z.ZodRawShape | undefined,
  readElsewhere: readonly string[],
): { own: z.output<z.ZodObject<Shape>>; options: Record<string, unknown> } | undefined {
  const own = source.fields(path, ownKeys, [...readElsewhere, ...Object.keys(pluginKeys ?? {})]);
  const options = source.fields(path, pluginKeys ?? {}, [
    ...readElsewhere,
    ...Object.keys(ownKeys),
  ]);
  return own && options && { own, options };
}

function readSigner(source: Source, path: Path, plugins: Plugins): SignerConfig | undefined {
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
      source.settle();
      invariant(options, 'a read fails only with a fault');
      return options;
    },
  };
}
