import { dirname, resolve } from 'node:path';
import { invariant } from '../core/errors.ts';
import { checkKeyScopes, readApiKeys } from '../http/config.ts';
import { readChains } from './chains.ts';
import type { BaseConfig, Plugins } from './config.ts';
import { ConfigError } from './errors.ts';
import { requirePackages } from './packages.ts';
import { readProviders } from './providers.ts';
import type { Environment } from './references.ts';
import { type SectionReader, type Sections, sections } from './sections.ts';
import { serverKeys } from './server.ts';
import { ConfigSource } from './source.ts';
import { readTextFile } from './text-file.ts';
import { isMapping, objectDocument } from './tree.ts';
import { flatten } from './values.ts';
import { yamlDocument } from './yaml.ts';

export { hashApiKey } from '../http/roles.ts';
export type { ChainConfig, Plugins, ProviderConfig, WalletConfig } from './config.ts';
export { ConfigError } from './errors.ts';

export type Config = BaseConfig &
  Sections & {
    /** By dotted key, secrets included. Only for comparing configs. */
    values: ReadonlyMap<string, string>;
  };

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
  const source = new ConfigSource(document, file, dirname(resolve(file)), env);
  if (!isMapping(document.tree)) throw source.errorAt([], 'must be a mapping of names to values');

  const base = await readBase(source, plugins);
  const added: Record<string, unknown> = {};
  for (const [key, read] of Object.entries<SectionReader>(sections)) {
    added[key] = await read(source, base, plugins);
  }
  checkKeyScopes(
    source,
    base.apiKeys,
    base.chains.map(({ settings }) => settings),
  );
  source.throwIfFaulty();
  return { ...base, ...(added as Sections), values: new Map(flatten(source.expandedTree())) };
}

async function readBase(source: ConfigSource, plugins: Plugins): Promise<BaseConfig> {
  const { folder } = source;
  const readElsewhere = ['apiKeys', 'providers', 'chains', ...Object.keys(sections)];
  const server = source.fields([], serverKeys(folder), readElsewhere);
  const apiKeys = readApiKeys(source);
  const providers = readProviders(source, plugins);
  requirePackages(source, plugins, providers, server?.database);
  const chains = await readChains(source, plugins, providers);
  source.throwIfFaulty();
  invariant(server, 'a read fails only with a fault');

  const { lease: leaseMs, ...rest } = server;
  const errorAt = source.errorAt.bind(source);
  return { ...rest, leaseMs, apiKeys, providers, chains, folder, errorAt };
}
