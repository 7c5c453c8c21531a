import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Backends, openBackends } from '../app/backends.ts';
import { collectorSetups } from '../app/collectors.ts';
import * as plugins from '../app/plugins.ts';
import { requireSagaSdk } from '../app/sagas.ts';
import { openScreening } from '../app/screening.ts';
import { type Config, ConfigError, loadConfig } from '../config/index.ts';
import type { Environment } from '../config/references.ts';
import { formatUnits } from '../core/amount.ts';
import type { ChainReader } from '../core/chain.ts';
import { BackendError, reasonOf } from '../core/errors.ts';
import type { Logger, Runtime } from '../core/runtime.ts';
import type { Screening } from '../core/screening.ts';
import { hasDatabase } from '../db/connect/embedded.ts';
import {
  connect,
  type DatabaseLocation,
  DatabaseOpenError,
  FolderInUseError,
} from '../db/connect/index.ts';
import { databaseErrorIn } from '../db/errors.ts';
import { SetupError } from '../db/migrate.ts';
import { assetStopped } from '../payments/rules/lane.ts';
import type { Wallet } from '../payments/rules/wallet.ts';
import { checkAgainstStored } from './check-stored.ts';
import { controlWarnings } from './control-warnings.ts';

export interface CheckOptions {
  config: string;
  offline?: boolean;
  keys: boolean;
}

export interface Check {
  subject: string;
  ok: boolean;
  /** It passed, and has a cost that is worth knowing. */
  warning?: true;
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
  for (const warning of controlWarnings(config, Date.now()))
    yield { ...warning, ok: true, warning: true };
  const database =
    !options.offline && (await attempt('database', () => checkDatabase(config.database)));
  if (database) yield database;

  let backends: Backends;
  try {
    if (options.keys) requireSagaSdk(config);
    const keys = options.keys && !options.offline;
    backends = await openBackends(config, runtime, { keys });
    collectorSetups(config, backends, { keys });
  } catch (error) {
    return yield failed('backends', error);
  }
  let screeners: Screening['screeners'] = [];
  let warnings: readonly string[] = [];
  if (config.policy) {
    yield await attempt('policy', async () => {
      const { screening, close } = await openScreening(config, backends.chains, silent);
      close();
      screeners = screening.screeners;
      warnings = screening.blocked?.warnings ?? [];
      const names = screeners.map(({ name }) => name).join(', ') || 'none';
      const blocked = screening.blocked?.size ?? 0;
      return `version ${config.policy?.version}; blocked addresses: ${blocked}; screeners: ${names}`;
    });
  }
  for (const detail of warnings) yield { subject: 'blocked list', ok: true, warning: true, detail };
  if (!database) return;
  if (database.ok) {
    yield* await checkAgainstStored(config, backends, { keys: options.keys, log: silent }).then(
      (notes) => notes.map((note) => ({ ...note, ok: true })),
      (error: unknown) => [failed('stored state', error)],
    );
  }

  // Started together, so that several dead endpoints cost one timeout.
  const started = [
    ...[...backends.chains].flatMap(([id, { reader, network }]) =>
      reader ? [checkChain(id, reader, network)] : [],
    ),
    ...backends.wallets.map(async (wallet) => [
      await attempt(`wallet ${wallet.chain.settings.id}:${wallet.name}`, () => checkWallet(wallet)),
    ]),
    ...screeners.map((screener) => checkScreener(screener, backends)),
  ];
  for (const checks of started) yield* await checks;
}

/** It is asked about one of the chain's own wallets. */
function checkScreener(
  { name, chains, screener }: Screening['screeners'][number],
  { wallets }: Backends,
): Promise<Check[]> {
  const checks = (screener.check ? chains : []).map(async (id): Promise<Check> => {
    const subject = `screener ${name} ${id}`;
    const wallet = wallets.find(({ chain }) => chain.settings.id === id);
    if (!wallet) {
      return { subject, ok: true, warning: true, detail: 'not asked, since no wallet is loaded' };
    }
    return attempt(subject, async () => {
      await screener.check?.(wallet.chain, wallet.sender.address);
      return `screens ${[...wallet.chain.settings.assets.keys()].join(', ')}`;
    });
  });
  return Promise.all(checks);
}

function attempt(subject: string, check: () => Promise<string>): Promise<Check> {
  return check().then(
    (detail) => ({ subject, ok: true, detail }),
    (error: unknown) => failed(subject, error),
  );
}

function failed(subject: string, error: unknown): Check {
  const safe =
    error instanceof ConfigError ||
    error instanceof DatabaseOpenError ||
    error instanceof SetupError;
  const { message } = safe ? error : (databaseErrorIn(error) ?? reasonOf(error));
  return { subject, ok: false, detail: message };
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
      current_setting('fsync') = 'on' as durable, pg_is_in_recovery() as standby,
      current_setting('transaction_read_only') = 'on' as "readOnly"`);
    const [{ version, durable, standby, readOnly }] = rows;
    if (standby) throw new DatabaseOpenError('PostgreSQL is a read-only standby');
    if (readOnly) throw new DatabaseOpenError('PostgreSQL has default_transaction_read_only on');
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

async function checkChain(id: string, reader: ChainReader, network: string): Promise<Check[]> {
  const reached = await attempt(`chain ${id}`, () => checkEndpoints(reader, network));
  const probes = (reached.ok && (await reader.probe?.())) || [];
  return [
    reached,
    ...probes.map(({ endpoint, need, result, detail }): Check => {
      const check = { subject: `endpoint ${id} ${endpoint} ${need}`, ok: result !== 'failure' };
      return { ...check, ...(result === 'warning' && { warning: true }), detail };
    }),
  ];
}

async function checkEndpoints(reader: ChainReader, network: string): Promise<string> {
  await reader.check();
  const endpoints = reader.endpoints();
  const down = endpoints.filter(({ healthy }) => !healthy).map(({ name }) => name);
  if (down.length > 0) throw new BackendError('endpoint_down', `Not usable: ${down.join(', ')}`);
  return `${network} through ${endpoints.map(({ name }) => name).join(', ')}`;
}

async function checkWallet({
  chain,
  sender,
  weight,
  unopened,
  checkSigner,
}: Wallet): Promise<string> {
  if (unopened) throw new BackendError(unopened.reason.code, unopened.reason.message);
  await checkSigner?.();
  await sender.check();
  const { units, faults: assetFaults } = await sender.balances('spendable');
  const stopped = assetStopped([...(assetFaults?.values() ?? [])]);
  if (stopped) throw new BackendError(stopped.code, stopped.message);
  const balances = [...chain.settings.assets.values()].map(
    ({ symbol, decimals }) => `${formatUnits(units.get(symbol) ?? 0n, decimals)} ${symbol}`,
  );
  const faults = (await sender.setupFaults?.()) ?? [];
  // A wallet with no share of the withdrawals may be there only to take deposits.
  if (faults.length > 0 && weight > 0) throw new BackendError('wallet_refused', faults.join('\n'));
  return [`${sender.address} has ${balances.join(', ')}`, ...faults].join('\n');
}
