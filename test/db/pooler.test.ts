import { describe, expect, onTestFinished, test } from 'vitest';
import { connect, type DatabaseLocation } from '../../src/db/connect/index.ts';
import { Database } from '../../src/db/database.ts';
import { eventually } from '../support/eventually.ts';
import { runGateway } from '../support/gateway.ts';
import { recordingLog } from '../support/log.ts';
import { startPgBouncer } from '../support/pgbouncer.ts';
import { createPostgresDatabase, needPostgres, queryOnce } from '../support/postgres.ts';
import { needProgram } from '../support/programs.ts';
import { prepareSite, RICH } from '../support/site.ts';

const TRANSACTION_MODE = { pool_mode: 'transaction', default_pool_size: 3 };

async function pooled(target: string, settings: Record<string, string | number>) {
  const { url, close } = await startPgBouncer(target, settings);
  onTestFinished(close);
  return url;
}

async function open(location: Omit<DatabaseLocation & { kind: 'postgres' }, 'kind'>) {
  const { pool, pooler, close } = await connect({ kind: 'postgres', ...location }, recordingLog());
  onTestFinished(close);
  return new Database(pool, false, { pooler });
}

describe.skipIf(!needPostgres('poolers') || !needProgram('pgbouncer', 'poolers'))(
  'PgBouncer',
  () => {
    test('in session mode needs nothing more', async () => {
      const { url } = await createPostgresDatabase();
      const database = await open({ url: await pooled(url, { pool_mode: 'session' }) });
      expect(await database.query('show jit')).toEqual([{ jit: 'off' }]);
    });

    test.each([0, 1])(
      'in transaction mode is named as the cause (round robin: %i)',
      async (robin) => {
        const direct = (await createPostgresDatabase()).url;
        const url = await pooled(direct, { ...TRANSACTION_MODE, server_round_robin: robin });
        await Promise.all([1, 2].map(() => queryOnce(url, 'select pg_sleep(0.1)')));
        await expect(open({ url })).rejects.toMatchObject({
          message: expect.stringMatching(/transaction mode.*database\.directUrl/),
          transient: false,
        });
        await expect(open({ url, directUrl: url })).rejects.toThrow(
          'must lead to PostgreSQL itself',
        );
        const directUrl = new URL('/postgres', direct).href;
        await expect(open({ url, directUrl })).rejects.toThrow('different databases');
      },
    );

    test('gives each statement its settings, and is left none', async () => {
      const directUrl = (await createPostgresDatabase()).url;
      const name = new URL(directUrl).pathname.slice(1);
      await queryOnce(directUrl, `alter database ${name} set synchronous_commit = off`);
      const url = await pooled(directUrl, { ...TRANSACTION_MODE, default_pool_size: 1 });
      const database = await open({ url, directUrl });
      const text = `select current_setting('synchronous_commit') as commit,
      current_setting('statement_timeout') as timeout, (select count(*)::integer from pg_prepared_statements) as kept`;
      const statement = { name: 'settings', text };
      for (const rows of [
        await database.query(statement),
        await database.read(statement, []),
        await database.transaction((tx) => tx.query(statement)),
      ]) {
        expect(rows).toEqual([{ commit: 'on', timeout: '30s', kept: 0 }]);
      }
      expect((await queryOnce(url, text)).rows).toEqual([{ commit: 'off', timeout: '0', kept: 0 }]);
    });

    test('in transaction mode serves two processes, which listen by the direct URL', async () => {
      const site = await prepareSite({ wallets: [RICH, RICH], config: { deposits: {} } });
      const directUrl = `${site.config.database}`;
      const url = await pooled(directUrl, TRANSACTION_MODE);
      site.config.database = url;
      await expect(site.start()).rejects.toThrow('transaction mode');

      site.config.database = { url, directUrl };
      const worker = await runGateway(site.config, { only: 'worker' });
      onTestFinished(worker.stop);
      await site.start({ only: 'api' });
      await Promise.all(Array.from({ length: 30 }, () => site.withdraw()));
      await site.expectAllPaid(30);
      const listeners = `select from pg_stat_activity where datname = current_database() and query = 'listen sluice_cues'`;
      await eventually(async () => (await queryOnce(directUrl, listeners)).rowCount === 2);
      expect([...site.log, ...worker.log].filter((line) => line.includes('failed'))).toEqual([]);
    });
  },
);
