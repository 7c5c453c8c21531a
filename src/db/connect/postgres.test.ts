import { once } from 'node:events';
import { type AddressInfo, createConnection, createServer } from 'node:net';
import { describe, expect, it, onTestFinished } from 'vitest';
import { recordingLog } from '../../../test/support/log.ts';
import {
  createPostgresDatabase,
  needPostgres,
  startPostgres,
} from '../../../test/support/postgres.ts';
import { type ConnectOptions, connect } from './index.ts';

async function open(url: string, options?: ConnectOptions) {
  const log = recordingLog();
  const { pool, close } = await connect({ kind: 'postgres', url }, log, options);
  onTestFinished(close);
  return { pool, log };
}

describe.skipIf(!needPostgres('connecting to PostgreSQL'))('PostgreSQL', () => {
  it.each([
    ['off', 'on'],
    ['remote_apply', 'remote_apply'],
  ])('turns synchronous_commit %s into %s', async (asked, commit) => {
    const { url } = await createPostgresDatabase();
    const { pool } = await open(`${url}?options=-c%20synchronous_commit%3D${asked}`);
    const { rows } = await pool.query(
      `select current_setting('synchronous_commit') as commit, current_setting('jit') as jit`,
    );
    expect(rows).toEqual([{ commit, jit: 'off' }]);
  });

  it('ends an idle transaction, which frees its locks', async () => {
    const { pool } = await open((await createPostgresDatabase()).url, { idleTransactionMs: 200 });
    const frozen = await pool.connect();
    await frozen.query('begin; select pg_advisory_xact_lock(1)');
    await pool.query('select pg_advisory_xact_lock(1)');
    await expect(frozen.query('commit')).rejects.toThrow();
    frozen.release();
  });

  it('outlives a crash of the server, with clients idle and checked out', async () => {
    const server = await startPostgres();
    onTestFinished(server.close);
    const { pool, log } = await open(server.url);
    const held = await pool.connect();
    await pool.query('create table t as select 7 as n');
    await server.stop('crash');
    await expect(held.query('select')).rejects.toThrow();
    held.release();
    await expect(pool.query('select')).rejects.toThrow();
    await server.start();
    expect((await pool.query('table t')).rows).toEqual([{ n: 7 }]);
    expect(log.lines.join()).toContain('Database connection lost');
    expect(log.lines.join()).not.toContain(new URL(server.url).password);
  });

  it('stops a slow statement, and cuts a connection that has gone silent', async () => {
    const url = new URL((await createPostgresDatabase()).url);
    const port = Number(url.port);
    let silent = false;
    const proxy = createServer((near) => {
      const far = createConnection(port, '127.0.0.1').on('error', () => {});
      near
        .on('error', () => {})
        .on('close', () => far.destroy())
        .pipe(far);
      far.on('data', (bytes) => silent || near.write(bytes)).on('close', () => near.destroy());
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void proxy.close());
    url.port = String((proxy.address() as AddressInfo).port);

    const { pool } = await open(url.href, { queryTimeoutMs: 1000 });
    await expect(pool.query('select pg_sleep(60)')).rejects.toMatchObject({ code: '57014' });
    const client = await pool.connect();
    silent = true;
    await expect(client.query('begin')).rejects.toThrow('did not answer');
    client.release();
    expect(pool.totalCount).toBe(0);
  });

  it('says why it cannot connect, without the password', async () => {
    const url = new URL((await createPostgresDatabase()).url);
    url.password = 'hunter2';
    const malformed = url.href.replace('hunter2', 'hunter2/#');
    for (const [text, cause] of [
      [url.href, 'authentication failed'],
      [malformed, 'malformed'],
    ] as const) {
      const error = await open(text).catch((thrown) => thrown);
      expect(error.message).toContain(cause);
      expect(`${error.stack}${JSON.stringify(error)}${error.cause}`).not.toContain('hunter2');
    }
  });
});
