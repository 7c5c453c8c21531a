import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Config, ConfigError, loadConfig } from '../config/index.ts';
import type { Environment } from '../config/references.ts';
import { formatUnits } from '../core/amount.ts';
import type { ChainReader } from '../core/chain.ts';
import { BackendError, reasonOf } from '../core/errors.ts';
import type { Logger, Runtime } from '../core/runtime.ts';
import type { Wallet } from '../core/wallet.ts';
import { hasDatabase } from '../store/connect/embedded.ts';
import {
  connect,
  type DatabaseLocation,
  DatabaseOpenError,
  FolderInUseError,
} from '../store/connect/index.ts';
import { type Backends, openBackends } from './backends.ts';
import * as plugins from './plugins.ts';
import { openScreening } from './screening.ts';

export interface CheckOptions {
  config: string;
  offline?: boolean;
  keys: boolean;
}

export interface Check {
  subject: string;
  ok: boolean;
  detail: string;
}

const silent: Logger = { debug() {}, info() {}, warn() {}, error() {}, child: () => silent };
const runtime: Runtime = { clock: { now: Date.now }, random: Math.random, log: silent };

/** Goes on after a failure wherever it can, so that one run shows everything that is wrong. */
export async function* runChecks(options: CheckOptions, env: Environment): AsyncGenerator<Check> {
  let config: Config;
  try {
    config = await loadConfig(options.config, plugins, env);
  } catch (error) {
    return yield failed('config', error);
  }
  const chainIds = config.chains.map(({ settings }) => settings.id).join(', ') || 'none';
  yield {
    subject: 'config',
    ok: true,
    detail: `API keys: ${config.apiKeys.length}; chains: ${chainIds}`,
  };
  if (!options.offline) yield attempt('database', () => checkDatabase(config.database));

  let backends: Backends;
  try {
    backends = await openBackends(config, runtime, { keys: options.keys && !options.offline });
  } catch (error) {
    return yield failed('backends', error);
  }
  if (config.policy) yield await attempt('policy', () => checkPolicy(config, backends));
  if (options.offline) return;

  // Started together, so that several dead endpoints cost one timeout.
  yield* [
    ...[...backends.chains].flatMap(([id, { reader, network }]) =>
      reader ? [attempt(`chain ${id}`, () => checkEndpoints(reader, network))] : [],
    ),
    ...backends.wallets.map((wallet) =>
      attempt(`wallet ${wallet.chain.settings.id}:${wallet.name}`, () => checkWallet(wallet)),
    ),
  ];
}

/** No screener is called: each call registers something there. */
async function checkPolicy(config: Config, { chains }: Backends): Promise<string> {
  const { screening, close } = await openScreening(config, chains, silent);
  close();
  const screeners = screening.screeners.map(({ name }) => name).join(', ') || 'none';
  const blocked = screening.blocked?.size ?? 0;
  return `version ${config.policy?.version}; blocked addresses: ${blocked}; screeners: ${screeners}`;
}

function attempt(subject: string, check: () => Promise<string>): Promise<Check> {
  return check().then(
    (detail) => ({ subject, ok: true, detail }),
    (error: unknown) => failed(subject, error),
  );
}

function failed(subject: string, error: unknown): Check {
  const safe = error instanceof ConfigError || error instanceof DatabaseOpenError;
  return { subject, ok: false, detail: safe ? error.message : reasonOf(error).message };
}

async function checkDatabase(location: DatabaseLocation): Promise<string> {
  if (location.kind === 'embedded' && !hasDatabase(location.folder)) {
    requireWritable(location.folder);
    return `embedded, to be created in ${location.folder} at the first start`;
  }
  const connection = await connect(location, silent).catch((error: unknown) => {
    if (error instanceof FolderInUseError) return null;
    throw error;
  });
  if (!connection) return 'embedded, and in use by a running process';
  try {
    if (location.kind === 'embedded') return `embedded, in ${location.folder}`;
    const { rows } =
      await connection.pool.query(`select current_setting('server_version') as version,
      current_setting('fsync') = 'on' as durable, pg_is_in_recovery() as standby`);
    const [{ version, durable, standby }] = rows;
    if (standby) throw new DatabaseOpenError('PostgreSQL is a read-only standby');
    if (!durable)
      throw new DatabaseOpenError('PostgreSQL runs with fsync off, and can lose commits');
    return `PostgreSQL ${version}`;
  } finally {
    await connection.close();
  }
}

/** A check creates nothing, since it may run as another user than the gateway will. */
function requireWritable(folder: string): void {
  let existing = folder;
  while (!existsSync(existing)) existing = dirname(existing);
  if (!statSync(existing).isDirectory()) throw new DatabaseOpenError(`${existing} is not a folder`);
  try {
    accessSync(existing, constants.W_OK);
  } catch {
    throw new DatabaseOpenError(`${existing} may not be written by this user`);
  }
}

async function checkEndpoints(reader: ChainReader, network: string): Promise<string> {
  await reader.check();
  const endpoints = reader.endpoints();
  const down = endpoints.filter(({ healthy }) => !healthy).map(({ name }) => name);
  if (down.length > 0) throw new BackendError('endpoint_down', `Not usable: ${down.join(', ')}`);
  return `${network} through ${endpoints.map(({ name }) => name).join(', ')}`;
}

async function checkWallet({ chain, sender }: Wallet): Promise<string> {
  await sender.check();
  const { units } = await sender.balances('spendable');
  const balances = [...chain.settings.assets.values()].map(
    ({ symbol, decimals }) => `${formatUnits(units.get(symbol) ?? 0n, decimals)} ${symbol}`,
  );
  return `${sender.address} has ${balances.join(', ')}`;
}
