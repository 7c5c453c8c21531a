import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { evm } from '../src/chains/evm/plugin.ts';
import { readTextFile } from '../src/config/text-file.ts';
import { BlockedListFile } from '../src/screeners/blocked-list/file.ts';
import { openChain } from '../test/conformance/open.ts';
import { keyOf } from '../test/support/api.ts';
import { runCli } from '../test/support/cli.ts';
import { startDatabaseProxy } from '../test/support/database-proxy.ts';
import { eventually } from '../test/support/eventually.ts';
import { queryOnce } from '../test/support/postgres-server.ts';
import { allReconciled } from './lanes.ts';
import { newDatabase, type Site, startSite, USERS } from './site.ts';
import { type Defer, inParallel, scoped } from './tools.ts';
import { AMOUNT, newRecipients, startTrack } from './track.ts';

const BATCH = 1000;
const FILE_ROWS = 20_000;

async function msOf(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function newFolder(defer: Defer) {
  const folder = await mkdtemp(join(tmpdir(), 'sluice-bench-'));
  defer(() => rm(folder, { recursive: true }));
  return folder;
}

async function run(site: Site, args: string[]) {
  const env = { SLUICE_URL: site.url, SLUICE_KEY: keyOf('service') };
  const { code, err } = await runCli(args, { env });
  if (code !== 0) throw new Error(err);
}

function acceptMany(site: Site, count: number) {
  return inParallel(Math.ceil(count / BATCH), 1, () => {
    const items = newRecipients(BATCH).map((to, index) => site.orderOf(to, index % USERS));
    return site.call('service', '/v1/withdrawals/batch', { items });
  });
}

/** `sluice pay --dry-run` on the largest file, before and after as many recent withdrawals. */
export function dryRun() {
  return scoped(async (defer) => {
    const track = await startTrack(defer, 1);
    const site = await startSite(defer, await newDatabase(defer, 'postgres'), track.config, 'ETH');
    const file = join(await newFolder(defer), 'payroll.csv');
    const rows = newRecipients(FILE_ROWS).map((to, n) => `user-${n % USERS},${to},${AMOUNT}\n`);
    await writeFile(file, `userId,address,amount\n${rows.join('')}`);
    const flags = ['--chain', 'main', '--asset', 'ETH', '--batch', 'bench', '--dry-run'];
    const check = () => msOf(() => run(site, ['pay', file, ...flags]));

    const firstMs = await check();
    await site.call('operator', '/v1/lanes/main:hot-0/pause', {});
    await acceptMany(site, FILE_ROWS);
    return { firstMs, withHistoryMs: await check() };
  });
}

/** The bytes that a paid withdrawal adds, with indexes: as written, compacted, and once archived. */
export function historySize(count: number) {
  return scoped(async (defer) => {
    const track = await startTrack(defer, 2);
    const url = await newDatabase(defer, 'postgres');
    const site = await startSite(defer, url, track.config, 'ETH');
    await allReconciled(site);
    const size = async () =>
      Number((await queryOnce(url, 'select pg_database_size(current_database()) as n')).rows[0].n);
    const compacted = () => queryOnce(url, 'vacuum full').then(size);

    const empty = await compacted();
    await acceptMany(site, count);
    const open = `select from withdrawals where outcome = 'pending' limit 1`;
    await eventually(async () => (await queryOnce(url, open)).rowCount === 0, Boolean, 900_000);
    const [written, compact] = [await size(), await compacted()];
    const flags = ['--config', site.file, '--to', await newFolder(defer)];
    await run(site, ['archive', '--before', new Date().toISOString(), ...flags]);
    const each = (bytes: number) => (bytes - empty) / (Math.ceil(count / BATCH) * BATCH);
    return { written: each(written), compacted: each(compact), archived: each(await compacted()) };
  });
}

/** How soon requests fail and work again, when the database goes silent and when it is read-only. */
export function failoverTimes() {
  return scoped(async (defer) => {
    const track = await startTrack(defer, 1);
    const url = await newDatabase(defer, 'postgres');
    const proxy = await startDatabaseProxy(url);
    defer(proxy.close);
    const site = await startSite(defer, proxy.url, track.config, 'ETH');
    await allReconciled(site);
    const accepts = () =>
      site.withdraw(newRecipients(1)[0], 0).then(
        () => true,
        () => false,
      );
    const sends = async () => {
      const sent = async () => Number((await site.api.lane('main:hot-0')).nextReservedNonce);
      await eventually(accepts);
      const { rows } = await queryOnce(url, 'select count(*)::integer from withdrawals');
      await eventually(async () => (await sent().catch(() => 0)) >= rows[0].count);
    };

    proxy.silence();
    const [refusedMs, readyzMs] = await Promise.all([
      msOf(accepts),
      msOf(() => fetch(`${site.url}/readyz`)),
    ]);
    proxy.leadTo(url);
    const payingMs = await msOf(sends);

    const setReadOnly = (on: boolean) =>
      queryOnce(
        url,
        `begin read write; alter database postgres set default_transaction_read_only = ${on}; commit`,
      );
    await setReadOnly(true);
    await queryOnce(
      url,
      `select pg_terminate_backend(pid, 5000) from pg_stat_activity where application_name = 'sluice'`,
    );
    await inParallel(64, 16, accepts);
    await setReadOnly(false);
    const allAccept = async () =>
      (await Promise.all(newRecipients(16).map(accepts))).every(Boolean);
    return { refusedMs, readyzMs, payingMs, writableMs: await msOf(() => eventually(allAccept)) };
  });
}

/** Loads a million blocked addresses, and notes the longest that a request would have waited. */
export function blockedListLoad() {
  return scoped(async (defer) => {
    const file = join(await newFolder(defer), 'blocked.txt');
    await writeFile(file, newRecipients(1_000_000).join('\n'));
    const chain = await openChain(evm, { chainId: '1', assets: { ETH: { decimals: '18' } } });
    const delays = monitorEventLoopDelay();
    delays.enable();
    await sleep(100);
    const loadMs = await msOf(() =>
      BlockedListFile.open(file, new Map([['main', chain]]), readTextFile),
    );
    delays.disable();
    return { loadMs, longestPauseMs: delays.max / 1e6 };
  });
}
