import { type ChildProcess, execFile, spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import pg from 'pg';
import { eventually } from './eventually.ts';
import { freePort } from './free-port.ts';
import { findProgram } from './programs.ts';

export interface PostgresServer {
  /** A superuser's, to the `postgres` database. It stays the same across restarts. */
  url: string;
  /** `crash` ends it with no checkpoint, so the next start recovers from the WAL. */
  stop(how?: 'fast' | 'crash'): Promise<void>;
  start(): Promise<void>;
  /** Stops it and deletes its files. */
  close(): Promise<void>;
}

/** A private server on loopback, for a test that stops it or changes its settings. */
export async function startPostgres(
  settings: Record<string, string> = {},
): Promise<PostgresServer> {
  const folder = await createFolder();
  const password = randomBytes(16).toString('hex');
  const passwordFile = join(folder, 'password');
  fs.writeFileSync(passwordFile, password);
  const options = ['-U', 'postgres', '-A', 'scram-sha-256', '--pwfile', passwordFile];
  await createData(folder, 'initdb', ['-E', 'UTF8', '--locale=C', ...options]);
  return serve(folder, password, settings);
}

/** A streaming copy of `primary`, which from then on commits only what the copy has. */
export async function startStandby(primary: PostgresServer): Promise<PostgresServer> {
  const folder = await createFolder();
  await createData(folder, 'pg_basebackup', ['-d', primary.url, '-R', '--checkpoint=fast']);
  const standby = await serve(folder, new URL(primary.url).password, {});
  await queryOnce(primary.url, `alter system set synchronous_standby_names = '*'`);
  await queryOnce(primary.url, 'select pg_reload_conf()');
  const synchronous = `select from pg_stat_replication where sync_state = 'sync'`;
  await eventually(async () => (await queryOnce(primary.url, synchronous)).rowCount);
  return standby;
}

async function serve(
  folder: string,
  password: string,
  settings: Record<string, string>,
): Promise<PostgresServer> {
  const data = join(folder, 'data');
  const port = await freePort();
  const url = `postgres://postgres:${password}@127.0.0.1:${port}/postgres`;
  const options = Object.entries({
    port,
    listen_addresses: '127.0.0.1',
    unix_socket_directories: '',
    max_connections: 300,
    ...settings,
  }).flatMap(([name, value]) => ['-c', `${name}=${value}`]);

  let child: ChildProcess | undefined;
  const signal = (name: NodeJS.Signals): void => {
    const pidFile = join(data, 'postmaster.pid');
    if (!child || !fs.existsSync(pidFile)) return;
    process.kill(Number.parseInt(fs.readFileSync(pidFile, 'utf8'), 10), name);
  };
  const abandon = (): void => signal('SIGQUIT');
  process.on('exit', abandon);

  const server: PostgresServer = {
    url,
    async start() {
      const [program, args] = command('postgres', ['-D', data, ...options]);
      const log = join(folder, 'log');
      const fd = fs.openSync(log, 'w');
      child = spawn(program, args, { cwd: folder, stdio: ['ignore', fd, fd] });
      fs.closeSync(fd);
      child.once('exit', () => {
        child = undefined;
      });
      while (!(await queryOnce(url, 'select').catch(() => false))) {
        if (!child) throw new Error(`PostgreSQL did not start:\n${fs.readFileSync(log, 'utf8')}`);
        await sleep(50);
      }
    },
    async stop(how = 'fast') {
      const exited = child && once(child, 'exit');
      signal(how === 'fast' ? 'SIGINT' : 'SIGQUIT');
      await exited;
    },
    async close() {
      await server.stop('crash');
      process.off('exit', abandon);
      fs.rmSync(folder, { recursive: true, force: true });
    },
  };
  await server.start();
  return server;
}

export async function queryOnce(url: string, sql: string): Promise<pg.QueryResult> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 30_000 });
  client.on('error', () => {});
  await client.connect();
  return client.query(sql).finally(() => client.end());
}

async function createFolder(): Promise<string> {
  const folder = fs.mkdtempSync(join(tmpdir(), 'sluice-postgres-'));
  const user = serverUser();
  if (user) await promisify(execFile)('chown', [user, folder]);
  return folder;
}

async function createData(folder: string, name: string, options: string[]): Promise<void> {
  const [program, args] = command(name, ['-D', join(folder, 'data'), '--no-sync', ...options]);
  await promisify(execFile)(program, args, { cwd: folder });
}

/** PostgreSQL refuses to run as root. */
export function serverUser(): string | null {
  if (process.getuid?.() !== 0) return null;
  return spawnSync('id', ['postgres']).status === 0 ? 'postgres' : 'nobody';
}

function command(name: string, args: string[]): [string, string[]] {
  const postgres = findProgram('postgres');
  if (!postgres) throw new Error('PostgreSQL is not installed; guard the test with needPostgres');
  const program = join(dirname(fs.realpathSync(postgres)), name);
  const user = serverUser();
  return user ? ['runuser', ['-u', user, '--', program, ...args]] : [program, args];
}
