import { get } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { route } from '../../src/http/route.ts';
import { type LocalEvm, startEvm } from '../../src/sandbox/evm/index.ts';
import { keyOf, success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { fundedChain } from '../support/funded-chain.ts';
import { createDatabase, runGateway } from '../support/gateway.ts';
import { needPostgres } from '../support/postgres.ts';

const COUNT = 1200;
const FORMULA = '=SUM(1,2)';

/** Streams as an export does. After so many pages its source fails. */
const failing = route({
  method: 'get',
  path: '/failing/{pages}',
  operationId: 'failing',
  tag: 'Test',
  summary: 'A download that fails',
  access: 'public',
  params: z.object({ pages: z.coerce.number() }),
  replies: {},
  async handle({ params, services }) {
    async function* chunks() {
      for (let page = 0; page < params.pages; page++) yield `{"page":${page}}\n`.repeat(100);
      await services.context.database.query('select 1 / 0');
    }
    return { filename: 'pages.jsonl', mediaType: 'application/x-ndjson', chunks: chunks() };
  },
});

describe.skipIf(!needPostgres('exports'))('an export', () => {
  let evm: LocalEvm;
  let gateway: Awaited<ReturnType<typeof runGateway>>;
  const headers = { authorization: `Bearer ${keyOf('viewer')}` };
  const download = (path: string) => fetch(`${gateway.url}/v1/exports/${path}`, { headers });
  const lines = async (path: string) =>
    (await (await download(path)).text()).trimEnd().split(/\r?\n/);
  const records = async (path: string) => (await lines(path)).map((line) => JSON.parse(line));

  beforeAll(async () => {
    evm = await startEvm({ blockMs: null });
    const { config } = await fundedChain(evm, { wallets: 1, coin: 0n, token: 0n });
    const { setting } = await createDatabase('postgres');
    const settings = { database: setting, chains: { eth: config } };
    gateway = await runGateway(settings, { only: 'api', extraRoutes: [failing] });
    await gateway.api.credit(FORMULA, 'USDC', '5000');
    const order = { userId: FORMULA, chain: 'eth', asset: 'USDC', amount: '1.50' };
    for (const half of [0, 1]) {
      const items = Array.from({ length: COUNT / 2 }, (_, index) => ({
        ...order,
        requestId: `-${half}-${index}`,
        destination: { address: evm.newAddress() },
      }));
      await success(gateway.api.as('service').POST('/v1/withdrawals/batch', { body: { items } }));
    }
  });
  afterAll(() => Promise.all([gateway.stop(), evm.close()]));

  test('in JSON Lines has each record once, exactly as the API gives it', async () => {
    const withdrawals = await records('withdrawals?format=jsonl');
    expect(new Set(withdrawals.map(({ id }) => id)).size).toBe(COUNT);
    expect(withdrawals).toHaveLength(COUNT);
    expect(withdrawals[0]).toEqual(await gateway.api.withdrawal(withdrawals[0].id));
    expect(await records('entries?format=jsonl')).toHaveLength(COUNT + 1);
    const events = await eventually(
      () => gateway.api.events(),
      ({ length }) => length > 2 * COUNT,
    );
    expect(await records('events?format=jsonl')).toEqual(events);
  });

  test("in CSV has a header, obeys filters, and keeps users' text from running", async () => {
    const [header, ...rows] = await lines('withdrawals?requestId=-1-7');
    expect(header).toMatch(/^id,kind,requestId,userId,chain,asset,amount,/);
    expect(rows).toEqual([expect.stringContaining(`,user,'-1-7,"'=SUM(1,2)",eth,USDC,1.5,`)]);
    expect(await lines('entries')).toHaveLength(COUNT + 2);
    expect(await lines('events?type=lane.swept')).toHaveLength(1);
    expect(await (await download('events?type=lane.swept&format=jsonl')).text()).toBe('');
  });

  test('is refused before it starts for a bad filter or no key', async () => {
    for (const path of ['entries?account=nobody', 'events?format=xlsx', 'withdrawals?limit=5']) {
      expect(await (await download(path)).json()).toMatchObject({ code: 'invalid_request' });
    }
    expect((await fetch(`${gateway.url}/v1/exports/events`)).status).toBe(401);
  });

  test('that fails never looks complete', async () => {
    const atOnce = await fetch(`${gateway.url}/failing/0`);
    expect(await atOnce.json()).toMatchObject({ status: 503, code: 'database_unavailable' });
    for (const pages of [1, 20]) {
      await expect(
        fetch(`${gateway.url}/failing/${pages}`).then((reply) => reply.text()),
      ).rejects.toThrow();
    }

    // HTTP/1.0 has no framing to break, so the file itself must show it.
    const socket = connect(Number(new URL(gateway.url).port), '127.0.0.1');
    socket.write('GET /failing/2 HTTP/1.0\r\nhost: localhost\r\n\r\n');
    expect((await text(socket)).split('\n').at(-1)).toMatch(/^"[^"]+ incomplete$/);
  });

  test('that its client abandons frees its place', async () => {
    for (let abandoned = 0; abandoned < 10; abandoned++) {
      await new Promise((resolve) => {
        get(`${gateway.url}/v1/exports/withdrawals`, { headers }, (reply) =>
          resolve(reply.destroy()),
        );
      });
    }
    await eventually(async () => (await lines('withdrawals')).length === COUNT + 1);
  });
});
