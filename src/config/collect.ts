import { mnemonicToSeedSync, validateMnemonic } from '@scure/bip39';
import { wordlist } from '@scure/bip39/wordlists/english.js';
import type { CollectSettings } from '../core/collector.ts';
import { type Path, readWithPluginKeys } from '../core/config-reader.ts';
import { invariant } from '../core/errors.ts';
import { amount, text } from '../core/fields.ts';
import type { FamilyPlugin } from '../core/plugin.ts';
import { type ChainConfig, type ProviderConfig, SELF, type WalletConfig } from './config.ts';
import type { ConfigSource } from './source.ts';

const HEX_SEED = /^(0x)?[0-9a-f]{64}$/;

/** Wallet apps take only a phrase, so that is the form from which they can reach the money. */
export const seed = text
  .transform((written) => written.trim().toLowerCase().split(/\s+/).join(' '))
  .refine(
    (words) => HEX_SEED.test(words) || validateMnemonic(words, wordlist),
    'must be a BIP-39 recovery phrase, or 64 hex digits, as `openssl rand -hex 32` prints',
  )
  .transform((words) =>
    HEX_SEED.test(words)
      ? Uint8Array.from(Buffer.from(words.slice(-64), 'hex'))
      : mnemonicToSeedSync(words),
  )
  .describe('Of the deposit keys: a recovery phrase, or 64 hex digits. Back it up');

export const collectKeys = {
  maxFee: amount
    .nullable()
    .default(null)
    .describe('The most coin that collecting a token may cost, for each `collectAbove` of it'),
};

interface CollectContext {
  family: FamilyPlugin;
  providers: readonly ProviderConfig[];
  wallets: readonly WalletConfig[];
}

type Collect = { settings: CollectSettings | null } & Pick<ChainConfig, 'readSeed'>;

export function readCollect(
  source: ConfigSource,
  path: Path,
  { family, providers, wallets }: CollectContext,
): Collect | undefined {
  if (source.written(path) === undefined) return { settings: null };
  const wallet = source.choose([...path, 'wallet'], wallets, ({ name }) => name);
  if (!wallet) return undefined;
  const isSelf = wallet.backend === SELF;
  const plugin = isSelf ? family : providers.find(({ name }) => name === wallet.backend)?.plugin;
  const needsSeed = isSelf && family.collectSeed;
  const elsewhere = needsSeed ? ['wallet', 'seed'] : ['wallet'];
  const fields = readWithPluginKeys(source, path, collectKeys, plugin?.collectKeys, elsewhere);
  if (!fields) return undefined;
  const settings = { wallet: wallet.name, ...fields.own, options: fields.options };
  return needsSeed ? { settings, readSeed: seedReader(source, [...path, 'seed']) } : { settings };
}

/** What is written out is checked now. What refers to a secret waits until a worker needs it. */
function seedReader(source: ConfigSource, path: Path): () => Uint8Array {
  if (!JSON.stringify(source.written(path) ?? '').includes('${')) source.read(path, seed);
  return () => {
    const bytes = source.read(path, seed);
    source.throwIfFaulty();
    invariant(bytes, 'a read fails only with a fault');
    return bytes;
  };
}
