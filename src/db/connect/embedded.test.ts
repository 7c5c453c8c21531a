import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Worker } from 'node:worker_threads';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { createEmbeddedFolder, type EmbeddedFolder } from '../../../test/support/embedded.ts';
import { recordingLog } from '../../../test/support/log.ts';
import { type Connection, connect, FolderInUseError } from './index.ts';
import { openPglite } from './pglite.ts';

const retrying = { timeout: 60_000, interval: 100 };

async function freshFolder() {
  const made = await createEmbeddedFolder();
  onTestFinished(made.remove);
  return made;
}

describe('an open database', () => {
  let made: EmbeddedFolder;
  let connection: Connection;
  const one = async (text: string) => (await connection.pool.query(text)).rows[0];

  beforeAll(async () => {
    made = await createEmbeddedFolder();
    connection = await connect(made.location, recordingLog());
    await connection.pool.query('create table t (id int primary key, n numeric(78,0))');
  });
  afterAll(async () => {
    await connection.close();
    await made.remove();
  });

  it('keeps prepared statements and its place in the protocol through errors', async () => {
    const divide = (by: number) => ({
      name: 'divide',
      text: 'select 6 / $1::int as n',
      values: [by],
    });
    const client = await connection.pool.connect();
    onTestFinished(() => client.release());
    for (let round = 0; round < 500; round++) {
      await client.query('begin');
      await client.query('insert into t values (1, 1)');
      await expect(client.query(divide(0))).rejects.toMatchObject({ code: '22012' });
      await expect(client.query(divide(1))).rejects.toMatchObject({ code: '25P02' });
      await client.query('rollback');
      expect((await client.query(divide(2))).rows).toEqual([{ n: 3 }]);
    }
    expect((await client.query('select from t')).rowCount).toBe(0);
  });

  it('crosses to its thread once for a query, however large', async () => {
    const client = await connection.pool.connect();
    onTestFinished(() => client.release());
    const crossings = vi.spyOn(Worker.prototype, 'postMessage');
    onTestFinished(() => crossings.mockRestore());
    const text = 'é'.repeat(2_000_000);
    const { rows } = await client.query('select $1::text as text', [text]);
    expect(rows[0].text === text).toBe(true);
    expect(crossings).toHaveBeenCalledTimes(1);
  });

  it('rolls back what a discarded client left open', async () => {
    const client = await connection.pool.connect();
    await client.query('begin; insert into t values (2, 2)');
    client.release(true);
    expect(await one('select count(*)::int from t')).toEqual({ count: 0 });
    const prepared = { name: 'divide', text: 'select 1 as n' };
    expect((await connection.pool.query(prepared)).rows).toEqual([{ n: 1 }]);
  });

  it('vacuums, analyses and checkpoints by itself', async () => {
    const { redo_lsn } = await one('select redo_lsn from pg_control_checkpoint()');
    await one('create table queue as select generate_series(1, 15000) as id');
    await one('delete from queue');
    // Each switch moves the WAL on by a whole segment.
    for (let i = 0; i < 5; i++) await one('insert into queue values (0) returning pg_switch_wal()');
    const upkeep = `select vacuum_count > 0 as vacuumed, analyze_count > 0 as analysed,
        redo_lsn > '${redo_lsn}' as checkpointed
      from pg_stat_user_tables, pg_control_checkpoint() where relname = 'queue'`;
    await expect
      .poll(() => one(upkeep), retrying)
      .toEqual({ vacuumed: true, analysed: true, checkpointed: true });
  });

  it('recovers by itself when its thread dies', async () => {
    const crossings = vi.spyOn(Worker.prototype, 'postMessage');
    onTestFinished(() => crossings.mockRestore());
    await one('insert into t values (3, 3)');
    const client = await connection.pool.connect();
    await client.query('begin; insert into t values (4, 4)');
    await (crossings.mock.contexts[0] as Worker).terminate();
    await expect(client.query('commit')).rejects.toThrow();
    client.release();
    expect(await one('select array_agg(id) as ids from t')).toEqual({ ids: [3] });
  });
});

it('syncs the WAL at each commit and the tables at a checkpoint, and stops if it cannot', async () => {
  const dataFolder = join((await freshFolder()).folder, 'pgdata');
  const fail = vi.fn();
  const database = await openPglite(dataFolder, fail as never);
  await database.exec('create table t (id int)');
  const inodeOf = async (expression: string) => {
    const { rows } = await database.query<{ path: string }>(`select ${expression} as path`);
    return fs.statSync(join(dataFolder, rows[0]?.path ?? '')).ino;
  };
  const wal = await inodeOf(`'pg_wal/' || pg_walfile_name(pg_current_wal_lsn())`);
  const table = await inodeOf(`pg_relation_filepath('t')`);

  const synced: number[] = [];
  const fsync = vi
    .spyOn(fs, 'fsyncSync')
    .mockImplementation((fd) => void synced.push(fs.fstatSync(fd).ino));
  onTestFinished(() => fsync.mockRestore());
  for (let id = 0; id < 5; id++) await database.exec(`insert into t values (${id})`);
  expect(synced).toEqual(Array(5).fill(wal));
  await database.exec('checkpoint');
  expect(synced).toContain(table);

  expect(fail).not.toHaveBeenCalled();
  fsync.mockImplementationOnce(() => {
    throw new Error('EIO');
  });
  await database.exec('insert into t values (5)');
  expect(fail).toHaveBeenCalledWith('Error: EIO');
  await database.close();
});

it('locks out a second process, and keeps every commit and no lock after kill -9', async () => {
  const { folder, location } = await freshFolder();
  // What a first start leaves when it is killed while it writes its files.
  fs.renameSync(join(folder, 'pgdata'), join(folder, 'pgdata.new'));
  fs.rmSync(join(folder, 'pgdata.new/global'), { recursive: true });

  const script = `
    import { connect } from ${JSON.stringify(new URL('./index.ts', import.meta.url))};
    const { pool } = await connect(${JSON.stringify(location)}, { info() {} });
    await pool.query('create table t (id int)');
    for (let id = 1; id <= 200000; id++) {
      await pool.query('insert into t values ($1)', [id]);
      console.log(id, process.resourceUsage().maxRSS);
    }`;
  const child = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script], {
    stdio: ['ignore', 'pipe', 'inherit'],
    env: { ...process.env, FORCE_COLOR: '0' },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  let [committed, peakKb] = [0, 0];
  createInterface(child.stdout).on('line', (line) => {
    [committed = 0, peakKb = 0] = line.split(' ').map(Number);
  });
  await expect.poll(() => committed, retrying).toBeGreaterThan(50);
  expect(peakKb).toBeLessThan(1_000_000);

  await expect(connect(location, recordingLog())).rejects.toThrow(FolderInUseError);
  child.kill('SIGKILL');
  await once(child, 'close');

  const { pool, close } = await connect(location, recordingLog());
  const { rows } = await pool.query('select count(*)::int from t where id <= $1', [committed]);
  await close();
  expect(rows).toEqual([{ count: committed }]);
});

it.each(['PG_VERSION', 'global/pg_control'])('refuses a folder that lost %s', async (file) => {
  const { folder, location } = await freshFolder();
  fs.rmSync(join(folder, 'pgdata', file));
  await expect(connect(location, recordingLog())).rejects.toThrow(
    `Cannot open the embedded database in ${folder}`,
  );
  expect(fs.existsSync(join(folder, 'pgdata', file))).toBe(false);
});
