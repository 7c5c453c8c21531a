import { execFileSync, spawnSync } from 'node:child_process';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { eventually } from '../support/eventually.ts';
import { createDatabase, type DatabaseKind, spawnGateway } from '../support/gateway.ts';
import { needPostgres, queryOnce } from '../support/postgres.ts';
import { problemIn, send } from './http.ts';
import { type Chain, startChain } from './site.ts';

const hasPostgres = needPostgres('a database that cannot write');
const hasPrlimit = spawnSync('prlimit', ['--version']).status === 0;

type Switch = (broken: boolean, site: { database: string; pid: number }) => unknown;

let chain: Chain;

beforeAll(async () => {
  chain = await startChain();
});

afterAll(() => chain.evm.close());

/** Withdrawals are in flight when writes begin to fail. Nobody restarts the gateway. */
async function expectNothingLost(kind: DatabaseKind, setBroken: Switch) {
  const { evm, order, settings } = chain;
  const database = await createDatabase(kind);
  onTestFinished(database.remove);
  const { url, api, child, kill } = await spawnGateway({
    ...settings,
    lease: '2s',
    database: database.setting,
  });
  onTestFinished(kill);
  const site = { database: database.setting, pid: child.pid };
  const create = (body: object) =>
    send(url, {
      method: 'POST',
      path: '/v1/withdrawals',
      as: 'service',
      body: JSON.stringify(body),
    });
  const orders = Array.from({ length: 8 }, () => order());
  const [acknowledged, refused] = [orders.slice(0, 5), orders.slice(5)];

  await api.credit('alice', 'USDC', '100');
  evm.hold(true);
  const [{ id }] = await Promise.all(acknowledged.map((one) => api.withdraw(one)));
  await api.until(id, 'BROADCASTED');
  await setBroken(true, site);
  evm.hold(false);
  for (const one of refused) {
    const refusal = { status: 503, code: 'database_unavailable', retryAfter: '1' };
    expect(problemIn(await create(one))).toMatchObject(refusal);
  }
  expect((await send(url, { path: '/healthz' })).status).toBe(200);

  await setBroken(false, site);
  const insist = (one) =>
    eventually(
      () => create(one),
      ({ status }) => status !== 503,
    );
  for (const one of acknowledged) expect((await insist(one)).status).toBe(200);
  for (const one of refused) expect((await insist(one)).status).toBe(201);
  await api.drained();
  for (const { destination } of orders) {
    expect(await evm.balanceOf(destination.address, 'USDC')).toBe(1_000_000n);
  }
  expect(await api.balance('alice', 'USDC')).toEqual({ available: '92', held: '0' });
}

// As after a failover: connections that reached the standby stay read-only for as long as they live.
test.skipIf(!hasPostgres)('a read-only PostgreSQL gives 503 and loses nothing', () =>
  expectNothingLost('postgres', async (broken, { database }) => {
    const name = new URL(database).pathname.slice(1);
    const server = new URL('/postgres', database).href;
    await queryOnce(server, `alter database ${name} set default_transaction_read_only = ${broken}`);
    const sessions = `from pg_stat_activity where datname = '${name}'`;
    if (broken) await queryOnce(server, `select pg_terminate_backend(pid, 30000) ${sessions}`);
  }),
);

test.skipIf(!hasPostgres)('PostgreSQL reporting a full disk gives 503 and loses nothing', () =>
  expectNothingLost('postgres', (broken, { database }) => {
    const fill = `create function no_room() returns trigger language plpgsql
        as 'begin raise disk_full; end';
      create constraint trigger no_room after insert on events initially deferred
        for each row execute function no_room()`;
    return queryOnce(database, broken ? fill : 'drop function no_room cascade');
  }),
);

// With a file size limit of zero, the kernel refuses each of the process's writes to a file.
test.skipIf(!hasPrlimit)('an embedded database that cannot write gives 503 and loses nothing', () =>
  expectNothingLost('embedded', (broken, { pid }) =>
    execFileSync('prlimit', ['--pid', `${pid}`, `--fsize=${broken ? 0 : 'unlimited'}:`]),
  ),
);
