import { dirname, resolve } from 'node:path';
import { invariant } from '../core/errors.ts';
import { readApiKeys } from './api-keys.ts';
import { readChains } from './chains.ts';
import type { BaseConfig, Plugins } from './config.ts';
import { ConfigError } from './errors.ts';
import { readProviders } from './providers.ts';
import type { Environment } from './references.ts';
import { type SectionReader, type Sections, sections } from './sections.ts';
import { serverKeys } from './server.ts';
import { Source } from './source.ts';
import { readTextFile } from './text-file.ts';
import { isMapping, objectDocument } from './tree.ts';
import { yamlDocument } from './yaml.ts';

export { hashApiKey } from './api-keys.ts';
export type { ChainConfig, Plugins, ProviderConfig, WalletConfig } from './config.ts';
export { ConfigError } from './errors.ts';

export type Config = BaseConfig & Sections;

/** Throws a `ConfigError` that lists the faults. It reaches no database and no network. */
export async function loadConfig(
  file: string,
  plugins: Plugins,
  env: Environment = process.env,
): Promise<Config> {
  const read = readTextFile(file);
  if ('text' in read) return parseConfig(read.text, plugins, env, file);
  throw new ConfigError(file, [{ line: null, path: [], message: read.problem }]);
}

/** `file` names the config in errors, and relative paths start at its folder. */
export async function parseConfig(
  input: string | object,
  plugins: Plugins,
  env: Environment = {},
  file = 'config',
): Promise<Config> {
  const document =
    typeof input === 'string' ? yamlDocument(input, file) : objectDocument(input, file);
  const source = new Source(document, file, dirname(resolve(file)), env);
  if (!isMapping(document.tree)) throw source.errorAt([], 'must be a mapping of names to values');

  const base = await readBase(source, plugins);
  const added: Record<string, unknown> = {};
  for (const [key, read] of Object.entries<SectionReader>(sections)) {
    added[key] = await read(source, base, plugins);
  }
  source.settle();
  return { ...base, ...(added as Sections) };
}

async function readBase(source: Source, plugins: Plugins): Promise<BaseConfig> {
  const { folder } = source;
  const readElsewhere = ['apiKeys', 'providers', 'chains', ...Object.keys(sections)];
  const server = source.fields([], serverKeys(folder), readElsewhere);
  const apiKeys = readApiKeys(source);
  const providers = readProviders(source, plugins);
  const chains = await readChains(source, plugins, providers);
  source.settle();
  invariant(server, 'a read fails only with a fault');

  const { lease: leaseMs, ...rest } = server;
  const errorAt = source.errorAt.bind(source);
  return { ...rest, leaseMs, apiKeys, providers, chains, folder, errorAt };
}
