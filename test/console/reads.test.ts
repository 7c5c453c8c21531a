import { beforeAll, describe, expect, test } from 'vitest';
import { startEvm } from '../../src/sandbox/evm/index.ts';
import { success, type TestApi } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { fundedChain } from '../support/funded-chain.ts';
import { createDatabase, runGateway } from '../support/gateway.ts';
import { needPostgres, queryOnce } from '../support/postgres.ts';

const FULL = process.env.SLUICE_FULL === '1';
const COUNT = FULL ? 1_000_000 : 30_000;

/**
 * Half an hour of ended withdrawals, each in a slot of its own. Every seventh was not paid, and the
 * others took from one to ten seconds. They are written directly, since paying them would be slow.
 */
const HISTORY = `
  with made as (
    select n, md5(n::text)::uuid as id, n % 7 > 0 as paid, (select id from lanes) as lane_id,
      now() - interval '40 minutes' + interval '30 minutes' * n / ${COUNT} as at
    from generate_series(0, ${COUNT - 1}) as n
  ),
  slotted as (
    insert into slots (id, lane_id, nonce, backend, withdrawal_ids, stored_at, waiting_since, ended_at, proof)
    select id, lane_id, n, 'self', array[id], at, at, at, '{}' from made
  )
  insert into withdrawals (
    id, kind, request_id, user_id, chain, network, asset, decimals, amount, fee, address, recipient,
    created_by, created_at, status, outcome, lane_id, slot_id, due_at, version, updated_at
  )
  select id, 'user', n, 'user-' || n % 1000, 'eth', 'eth', 'USDC', 6, 1e18, 0, 'there', 'there',
    'service', at, case when paid then 'FINALIZED' else 'DROPPED' end,
    case when paid then 'paid' else 'not_paid' end, lane_id, id, at, 1,
    at + interval '1 second' * (1 + n % 10)
  from made;
  analyze`;

describe.skipIf(!needPostgres("the console's reads"))(`with ${COUNT} withdrawals`, () => {
  let api: TestApi;
  let address: string;
  const viewer = () => api.as('viewer');
  const slots = { params: { path: { id: 'eth:hot-1' } } };

  beforeAll(async () => {
    const [evm, database] = await Promise.all([startEvm(), createDatabase('postgres')]);
    const { config } = await fundedChain(evm, { wallets: 1, coin: 0n, token: 0n });
    const gateway = await runGateway({ database: database.setting, chains: { eth: config } });
    api = gateway.api;
    address = evm.newAddress();
    await eventually(async () => (await api.lane('eth:hot-1')).lastReconciledAt);
    await queryOnce(database.setting, HISTORY);
    return async () => {
      await gateway.stop();
      await Promise.all([evm.close(), database.remove()]);
    };
  }, 900_000);

  test('activity is estimated closely from samples', async () => {
    const { data, bucketSeconds } = await success(viewer().GET('/v1/statistics/activity'));
    const total = (key: 'paid' | 'notPaid') => data.reduce((sum, bucket) => sum + bucket[key], 0);
    expect([data.length, bucketSeconds]).toEqual([60, 60]);
    expect(total('paid') / COUNT).toBeCloseTo(6 / 7, 1);
    expect(total('notPaid') / COUNT).toBeCloseTo(1 / 7, 1);
    expect((total('paid') + total('notPaid')) / COUNT).toBeCloseTo(1, 2);
    expect(data[35]).toMatchObject({ sampled: true, pending: 0, p95Ms: 10_000 });
    expect([5000, 6000]).toContain(data[35]?.medianMs);
    expect(data[0]).toMatchObject({ sampled: false, paid: 0, medianMs: null });
  });

  test('a quiet bucket and the backlog are exact', async () => {
    await api.credit('alice', 'USDC', '3');
    const order = { userId: 'alice', chain: 'eth', asset: 'USDC', destination: { address } };
    for (const amount of ['1', '2']) {
      await api.until((await api.withdraw({ ...order, amount })).id, 'WAITING_FOR_LIQUIDITY');
    }
    const params = { query: { last: '5m' } } as const;
    const activity = await success(viewer().GET('/v1/statistics/activity', { params }));
    expect(activity.data.reduce((sum, { pending }) => sum + pending, 0)).toBe(2);
    expect((await success(viewer().GET('/v1/statistics/backlog'))).data).toMatchObject([
      { chain: 'eth', status: 'WAITING_FOR_LIQUIDITY', count: 2, undecided: 0 },
    ]);
  });

  test("a lane's newest slots say which paid", async () => {
    const { data } = await success(viewer().GET('/v1/lanes/{id}/slots', slots));
    const newest = Array.from({ length: 32 }, (_, n) => COUNT - 1 - n);
    expect(data.map(({ nonce, state }) => [nonce, state])).toEqual(
      newest.map((nonce) => [nonce, nonce % 7 > 0 ? 'final' : 'unpaid']),
    );
  });

  test('serve has no sandbox', async () => {
    expect((await fetch(`${api.url}/dev/sandbox`)).status).toBe(404);
  });

  test.runIf(FULL)('prints how long each read takes', async () => {
    const list = (query: object) =>
      viewer().GET('/v1/withdrawals', { params: { query: { limit: 50, ...query } } });
    const old = await success(list({ to: new Date(Date.now() - 39 * 60_000).toISOString() }));
    const reads: Record<string, () => Promise<{ data?: unknown; response: Response }>> = {
      'newest page': () => list({}),
      'a page near the end': () => list({ cursor: old.nextCursor }),
      "a user's page": () => list({ userId: 'user-7' }),
      'open reviews': () => list({ review: 'open' }),
      'a kind that has none': () => list({ kind: 'refund' }),
      'a chain that has none': () => list({ chain: 'other' }),
      slots: () => viewer().GET('/v1/lanes/{id}/slots', slots),
      backlog: () => viewer().GET('/v1/statistics/backlog'),
      activity: () => viewer().GET('/v1/statistics/activity'),
    };
    for (const [name, read] of Object.entries(reads)) {
      const times: number[] = [];
      while (times.length < 9) {
        const startedAt = performance.now();
        expect((await read()).response.status).toBe(200);
        times.push(Math.round(performance.now() - startedAt));
      }
      process.stdout.write(`${name}: median ${times.sort((a, b) => a - b)[4]} ms\n`);
    }
  });
});
