import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { listen } from '../../src/http/server.ts';
import { success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { createDatabase, runGateway, spawnGateway } from '../support/gateway.ts';
import { needPostgres } from '../support/postgres.ts';
import type { Reply } from './document.ts';
import { begin, problemIn, send } from './http.ts';
import { type Chain, startChain } from './site.ts';

// The figures are those of docs/reference/http.md, and are not imported from the code.

const [KiB, MiB] = [1024, 1024 * 1024];
const BATCH = '/v1/withdrawals/batch';
const WEBHOOK = '/v1/providers/any/webhook';

let chain: Chain;

function post(url: string, path: string, body: object | string) {
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  return send(url, { method: 'POST', path, as: 'service', body: text });
}

/** Declares a body and sends none of it. */
function promise(url: string, path: string, bytes: number) {
  const headers = { 'content-length': bytes };
  const call = begin(url, { method: 'POST', path, as: 'service', headers });
  call.reply.catch(() => {});
  onTestFinished(() => void call.outgoing.destroy());
  return call;
}

/** Nothing is paid, so every withdrawal stays open. */
async function openFrozen(start: typeof runGateway | typeof spawnGateway, limits = {}) {
  const database = await createDatabase('postgres');
  const gateway = await start({ ...chain.settings, database: database.setting, limits });
  await gateway.api.credit('alice', 'USDC', '1000000');
  await success(gateway.api.as('operator').POST('/v1/freezes', { body: { note: 'a test' } }));
  const close = () => gateway.stop().then(database.remove);
  return { ...gateway, database: database.setting, close };
}

/** Holds up whatever needs the table, until the result is called. */
async function lock(database: string, table: string) {
  const client = new pg.Client(database).on('error', () => {});
  await client.connect();
  await client.query(`begin; lock table ${table}`);
  onTestFinished(() => client.end());
  return () => client.query('rollback');
}

test('a request that is sent too slowly gets a 408', async () => {
  const server = await listen('127.0.0.1', 0, 200);
  server.serve((request) => request.resume());
  onTestFinished(server.close);
  const reply = await promise(server.url, BATCH, 10).reply;
  expect(problemIn(reply)).toMatchObject({ status: 408, code: 'request_timeout' });
});

describe.skipIf(!needPostgres('the limits'))('limits', () => {
  let site: Awaited<ReturnType<typeof openFrozen>>;

  beforeAll(async () => {
    chain = await startChain();
    site = await openFrozen(spawnGateway);
  });

  afterAll(() => site.close().then(() => chain.evm.close()));

  test.for([
    ['/v1/withdrawals', 64 * KiB],
    [BATCH, 4 * MiB],
    [WEBHOOK, MiB],
  ])('%s takes %i bytes, and refuses more before they are sent', async ([path, bytes]) => {
    expect((await post(site.url, path, '{}'.padEnd(bytes))).status).not.toBe(413);
    const refusal = {
      status: 413,
      code: 'body_too_large',
      detail: expect.stringMatching(`${bytes}`),
    };
    expect(problemIn(await promise(site.url, path, bytes + 1).reply)).toMatchObject(refusal);

    const endless = begin(site.url, { method: 'POST', path, as: 'service' });
    endless.outgoing.write(' '.repeat(bytes + 1));
    expect(problemIn(await endless.reply)).toMatchObject(refusal);
    endless.outgoing.destroy();
  });

  const nested = (levels: number) => (levels === 0 ? 1 : { inner: nested(levels - 1) });
  const keys = (count: number) =>
    Object.fromEntries(Array.from({ length: count }, (_, n) => [n, '']));

  test.for([
    ['levels', 16, (size) => ({ travelRule: nested(size - 1) })],
    ['metadata keys', 16, (size) => ({ metadata: keys(size) })],
    ['characters in a metadata key', 64, (size) => ({ metadata: { ['k'.repeat(size)]: '' } })],
    ['characters in a metadata value', 512, (size) => ({ metadata: { k: 'v'.repeat(size) } })],
    ['characters in a requestId', 128, (size) => ({ requestId: 'r'.repeat(size) })],
  ])('%s: %i pass, and one more is refused with the limit', async ([, limit, changes]) => {
    const create = (size) => post(site.url, '/v1/withdrawals', chain.order(changes(size)));
    expect((await create(limit)).status).toBe(201);
    const detail = expect.stringContaining(`${limit}`);
    expect(problemIn(await create(limit + 1))).toMatchObject({ status: 400, detail });
  });

  test('a batch and a page hold 1,000 items', async () => {
    const batch = (length) =>
      post(site.url, BATCH, { items: Array.from({ length }, () => chain.order()) });
    const page = (limit) =>
      send(site.url, { path: `/v1/withdrawals?limit=${limit}`, as: 'viewer' });
    expect(JSON.parse((await batch(1000)).text).results).toHaveLength(1000);
    expect(JSON.parse((await page(1000)).text).data).toHaveLength(1000);
    for (const reply of [await batch(1001), await page(1001)]) {
      expect(problemIn(reply)).toMatchObject({
        status: 400,
        detail: expect.stringMatching('1000'),
      });
    }
  });

  test('a fifth export at once is refused', async () => {
    const unlock = await lock(site.database, 'postings');
    const exports = Array.from({ length: 5 }, () =>
      send(site.url, { path: '/v1/exports/entries', as: 'viewer' }),
    );
    expect(problemIn(await Promise.race(exports))).toMatchObject({ status: 429, retryAfter: '1' });
    await unlock();
    expect((await Promise.all(exports)).filter(({ status }) => status === 200)).toHaveLength(4);
  });

  test('64 MiB of bodies fill a process, until their senders go away', async () => {
    const calls = Array.from({ length: 17 }, () => promise(site.url, BATCH, 4 * MiB));
    const shed = problemIn(await Promise.race(calls.map(({ reply }) => reply)));
    expect(shed).toMatchObject({ status: 503, code: 'overloaded', retryAfter: '1' });
    expect((await send(site.url, { path: '/readyz' })).status).toBe(200);
    for (const { outgoing } of calls) outgoing.destroy();
    const create = () => post(site.url, '/v1/withdrawals', chain.order());
    await eventually(create, ({ status }) => status === 201);
  });

  test('bodies that need no key cannot crowd out those that have one', async () => {
    const calls = Array.from({ length: 65 }, () => promise(site.url, WEBHOOK, MiB));
    expect((await Promise.race(calls.map(({ reply }) => reply))).status).toBe(503);
    expect((await post(site.url, '/v1/withdrawals', chain.order())).status).toBe(201);
  });

  test('a flood against a stalled database is shed, in bounded memory', async () => {
    const held = async () => Number((await site.api.balance('alice', 'USDC')).held);
    const before = await held();
    const unlock = await lock(site.database, 'withdrawals');
    const batch = (length = 1000) =>
      JSON.stringify({ items: Array.from({ length }, () => chain.order()) });
    const statusesIn = ({ text }: Reply) => JSON.parse(text).results.map(({ status }) => status);

    // 10,000 may wait. The first commit takes up to 1,000 of them, and the second wave fills that gap.
    const calls: Promise<Reply>[] = [];
    for (const length of [12, 2]) {
      const wave = Array.from({ length }, () => post(site.url, BATCH, batch()));
      expect(statusesIn(await Promise.race(wave))).toContain(429);
      calls.push(...wave);
    }
    const large = batch(1).padEnd(4 * MiB);
    for (let round = 0; round < 8; round++) {
      const flood = await Promise.all(
        Array.from({ length: 20 }, () => post(site.url, BATCH, large)),
      );
      const statuses = flood.flatMap((reply) =>
        reply.status === 200 ? statusesIn(reply) : reply.status,
      );
      expect(statuses.filter((status) => status !== 429 && status !== 503)).toEqual([]);
    }
    await unlock();

    const accepted = (await Promise.all(calls))
      .flatMap(statusesIn)
      .filter((status) => status === 201);
    expect(accepted.length).toBeLessThanOrEqual(11_000);
    expect(await held()).toBe(before + accepted.length);
    const { text } = await send(site.url, { path: '/metrics', as: 'viewer' });
    const resident = Number(/^process_resident_memory_bytes (\d+)/m.exec(text)[1]);
    expect(resident, 'less than the 640 MiB that were sent').toBeLessThan(640 * MiB);
  });

  test('a full backlog refuses new withdrawals, answers repeats, and stores nothing', async () => {
    const { url, api, close } = await openFrozen(runGateway, { backlog: 2 });
    onTestFinished(close);
    const [first, second, third] = [chain.order(), chain.order(), chain.order()];
    const create = (order) => post(url, '/v1/withdrawals', order);
    const [{ id }] = [await api.withdraw(first), await api.withdraw(second)];
    const refusal = { status: 429, code: 'backlog_full', retryAfter: '1' };
    expect(problemIn(await create(third))).toMatchObject(refusal);
    expect((await create(first)).status).toBe(200);

    await post(url, `/v1/withdrawals/${id}/cancel`, {});
    const reply = await eventually(
      () => create(third),
      ({ status }) => status !== 429,
    );
    expect(reply.status).toBe(201);
  });

  test("a key's rate is its own, and comes back", async () => {
    const { url, close } = await openFrozen(runGateway, { requestsPerSecond: 2 });
    onTestFinished(close);
    const ask = (as: string) => send(url, { path: '/v1/me', as });
    const replies = await Promise.all(Array.from({ length: 50 }, () => ask('viewer')));
    const refusal = { status: 429, code: 'rate_limited', retryAfter: '1' };
    expect(replies.map(problemIn)).toContainEqual(expect.objectContaining(refusal));
    expect((await ask('approver')).status).toBe(200);
    await eventually(
      () => ask('viewer'),
      ({ status }) => status === 200,
    );
  });
});
