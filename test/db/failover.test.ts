import { describe, expect, onTestFinished, test } from 'vitest';
import { connect } from '../../src/db/connect/index.ts';
import { success, type TestApi } from '../support/api.ts';
import { startDatabaseProxy } from '../support/database-proxy.ts';
import { eventually } from '../support/eventually.ts';
import { runGateway } from '../support/gateway.ts';
import { recordingLog } from '../support/log.ts';
import {
  createPostgresDatabase,
  needPostgres,
  queryOnce,
  startPostgres,
  startStandby,
} from '../support/postgres.ts';
import { prepareSite, RICH, type Site } from '../support/site.ts';

const WITHDRAWALS = Number(process.env.FAILOVER_WITHDRAWALS ?? 60);

async function readiness({ url }: TestApi) {
  const reply = await fetch(`${url}/readyz`);
  const { detail } = (await reply.json()) as { detail?: string };
  return { status: reply.status, detail };
}

async function create(api: TestApi, body: ReturnType<Site['order']>) {
  return (await api.as('service').POST('/v1/withdrawals', { body })).response.status;
}

async function openProxy(target: string) {
  const proxy = await startDatabaseProxy(target);
  onTestFinished(proxy.close);
  return proxy;
}

describe.skipIf(!needPostgres('failovers'))('a gateway', { timeout: 180_000 }, () => {
  test('is not ready on a read-only database, and keeps none of its connections', async () => {
    const site = await prepareSite();
    await site.start({ only: 'api' });
    const { pathname } = new URL(`${site.config.database}`);
    const server = new URL('/postgres', `${site.config.database}`).href;
    const name = pathname.slice(1);
    const sessions = `from pg_stat_activity where datname = '${name}'`;
    const setReadOnly = (on: boolean) =>
      queryOnce(server, `alter database ${name} set default_transaction_read_only = ${on}`);

    await setReadOnly(true);
    await queryOnce(server, `select pg_terminate_backend(pid, 30000) ${sessions}`);
    await eventually(
      () => readiness(site.api),
      ({ status, detail }) => status === 503 && detail?.includes('read-only'),
    );
    await Promise.all(Array.from({ length: 8 }, () => site.api.balance('alice', 'USDC')));
    expect(await create(site.api, site.order())).toBe(503);

    await setReadOnly(false);
    const { rows } = await queryOnce(server, 'select now()::text');
    // With no traffic to find them out, and long before the pool would drop them as idle.
    const old = `select ${sessions} and backend_start < '${rows[0].now}' and query !~ 'postmaster|listen'`;
    await eventually(async () => (await queryOnce(server, old)).rowCount === 0);
    expect(await create(site.api, site.order())).toBe(201);
    expect((await readiness(site.api)).status).toBe(200);
  });

  test('cuts silent connections at its deadline, frees their locks, and waits out a slow one', async () => {
    const { url } = await createPostgresDatabase();
    const proxy = await openProxy(url);
    const limits = { idleTransactionMs: 3_600_000, queryTimeoutMs: 3_600_000 };
    const { pool, close } = await connect(
      { kind: 'postgres', url: proxy.url },
      recordingLog(),
      limits,
    );
    onTestFinished(close);
    await pool.query('select pg_sleep(3)');

    const client = await pool.connect();
    await client.query('begin; select pg_advisory_xact_lock(1)');
    proxy.silence();
    await expect(client.query('commit')).rejects.toThrow('did not answer within 2000 ms');
    client.release();
    await expect(pool.query('select')).rejects.toThrow('did not answer within 2000 ms');

    proxy.leadTo(url);
    await eventually(() => pool.query('select pg_advisory_xact_lock(1)').catch(() => false));
  });

  test('pays each withdrawal once while a synchronous standby is promoted', async () => {
    const primary = await startPostgres();
    onTestFinished(primary.close);
    const standby = await startStandby(primary);
    onTestFinished(standby.close);
    const proxy = await openProxy(primary.url);
    const site = await prepareSite({ wallets: [RICH, RICH], config: { database: proxy.url } });
    const gateways = [await site.spawn(), await site.spawn()];
    await site.ready();

    // A process that is led to the standby too early says so.
    const early = await openProxy(primary.url);
    const bystander = await runGateway({ ...site.config, database: early.url }, { only: 'api' });
    early.leadTo(standby.url);
    await eventually(
      () => readiness(bystander.api),
      ({ status, detail }) => status === 503 && detail?.includes('standby'),
    );
    await bystander.stop();

    const orders = Array.from({ length: WITHDRAWALS }, () => site.order({ amount: '0.01' }));
    const waiting = orders.values();
    const answers: number[] = [];
    let accepted = 0;
    let promoted: Promise<void> | undefined;
    const failOver = async () => {
      proxy.silence();
      await primary.stop('crash');
      const late = { status: 503, detail: expect.stringContaining('did not answer within') };
      expect(await readiness(site.api)).toEqual(late);
      await eventually(() => answers.includes(503));
      await queryOnce(standby.url, 'select pg_promote()');
      proxy.leadTo(standby.url);
    };
    const client = async ({ api }: { api: TestApi }) => {
      for (const order of waiting) {
        await eventually(async () => {
          const status = await create(api, order);
          answers.push(status);
          return status !== 503;
        });
        if (++accepted === Math.floor(WITHDRAWALS / 2)) promoted = failOver();
        // So that withdrawals are at every stage when it happens.
        await eventually(() => promoted !== undefined || site.evm.sent.length >= accepted - 8);
      }
    };
    await Promise.all([...gateways, ...gateways].map(client));
    await promoted;

    expect(answers).toContain(503);
    expect(answers.filter((status) => ![200, 201, 503].includes(status))).toEqual([]);
    const paid = await site.expectAllPaid(WITHDRAWALS);
    for (const one of paid) expect(new Set(site.sentFor(one).map(({ hash }) => hash)).size).toBe(1);
    expect(gateways.map(({ child }) => child.exitCode)).toEqual([null, null]);
    expect((await success(site.api.as('viewer').GET('/v1/findings'))).data).toEqual([]);
  });
});
