import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { success, type TestApi, type Withdrawal } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { spawnGateway } from '../support/gateway.ts';
import { needPostgres, queryOnce } from '../support/postgres.ts';
import {
  answer,
  cancel,
  create,
  freeze,
  newUser,
  order,
  type Scene,
  setUser,
  startScene,
  vote,
} from './scene.ts';

const RACES = process.env.SLUICE_FULL ? 400 : 40;

const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));

describe.skipIf(!needPostgres('the policy across processes'))('two processes', () => {
  let scene: Scene;
  let gateways: Awaited<ReturnType<typeof spawnGateway>>[] = [];
  const on = (index: number) => gateways[index % 2]?.api as TestApi;

  beforeAll(async () => {
    scene = await startScene('postgres', 2);
    const policy = {
      limits: {
        USDC: { perDay: 37, tiers: { free: { perDay: 100000 } } },
        ETH: { dailyOutflow: '0.29' },
      },
      approval: { above: { USDC: 5 }, quorum: 2 },
    };
    gateways = await Promise.all(times(2, () => spawnGateway({ ...scene.settings, policy })));
  });
  afterAll(async () => {
    await Promise.all(gateways.map(({ stop }) => stop()));
    await scene.close();
  });

  const freeUser = async () => {
    const userId = await newUser(on(0));
    await success(setUser(on(0), userId, { tier: 'free' }));
    return userId;
  };

  /** Each went to its own address, so the chain alone says which were paid. */
  async function expectLedgerToMatchChain(userId: string, created: Withdrawal[], each: number) {
    await on(0).drained(240_000);
    let paid = 0;
    for (const { id, destination } of created) {
      const units = await scene.paidTo(destination.address);
      const { outcome } = await on(1).withdrawal(id);
      expect(units).toBe(outcome === 'paid' ? BigInt(each) * 1_000_000n : 0n);
      if (units > 0n) paid++;
    }
    expect(await on(0).balance(userId, 'USDC')).toEqual({
      available: `${100_000 - paid * each}`,
      held: '0',
    });
    expect(await on(0).reconcile()).toEqual({ ok: true, findings: [] });
  }

  test("100 concurrent requests fill a user's daily limit exactly", async () => {
    const [userId, to] = [await newUser(on(0)), scene.evm.newAddress()];
    const answers = await Promise.all(
      times(100, (n) => answer(create(on(n), order(userId, '1', to)))),
    );
    expect(answers.sort()).toEqual([
      ...times(37, () => '201'),
      ...times(63, () => '422 daily_limit_reached'),
    ]);
    await on(0).drained();
    expect(await scene.paidTo(to)).toBe(37_000_000n);
  });

  test('100 users at once fill the outflow cap exactly, and again after some cancel', async () => {
    const to = scene.evm.newAddress();
    await Promise.all(times(100, (n) => on(n).credit(`holder-${n}`, 'ETH', '1')));
    const lift = await freeze(on(0), { asset: 'ETH' });
    const rush = async () => {
      const replies = await Promise.all(
        times(100, (n) => create(on(n), order(`holder-${n}`, '0.01', to, { asset: 'ETH' }))),
      );
      const codes = new Set(replies.flatMap(({ error }) => error?.code ?? []));
      expect([...codes]).toEqual(['outflow_cap_reached']);
      return replies.flatMap(({ data }) => data ?? []);
    };
    const accepted = await rush();
    expect(accepted).toHaveLength(29);
    await Promise.all(accepted.slice(0, 7).map(({ id }, n) => success(cancel(on(n), id))));
    expect(await rush()).toHaveLength(7);
    await lift();
    await on(0).drained();
    expect(await scene.evm.balanceOf(to, 'ETH')).toBe(29n * 10n ** 16n);
  });

  test('approve, reject, cancel, freeze and signing race, and one of them wins', {
    timeout: 300_000,
  }, async () => {
    const userId = await freeUser();
    const created = await Promise.all(
      times(RACES, (n) => on(n).withdraw(order(userId, '6', scene.evm.newAddress()))),
    );
    const race = async (withdrawal: Withdrawal, n: number) => {
      // Some rivals start with the approvals and some after them, when a lane is signing.
      const approvals = Promise.all(
        ['approver', 'approver-2'].map((as, k) =>
          answer(vote(on(n + k), as, 'approve', withdrawal)),
        ),
      );
      const rival = async (wanted: boolean, act: () => Promise<string>) => {
        if (n % 5 > 1) await approvals.then(() => sleep((n * 7) % 40));
        return wanted ? act() : undefined;
      };
      const [approved, rejected, cancelled] = await Promise.all([
        approvals,
        rival(n % 4 === 1 || n % 4 === 3, () =>
          answer(vote(on(n + 1), 'approver-3', 'reject', withdrawal)),
        ),
        rival(n % 4 >= 2, () => answer(cancel(on(n), withdrawal.id))),
        n % 8 === 0 && freeze(on(n / 8), { userId }).then((lift) => lift()),
      ]);
      return { id: withdrawal.id, approved, rejected, cancelled };
    };
    const results = [];
    for (let start = 0; start < RACES; start += 8) {
      results.push(
        ...(await Promise.all(
          created.slice(start, start + 8).map((one, n) => race(one, start + n)),
        )),
      );
    }

    await expectLedgerToMatchChain(userId, created, 6);
    for (const { id, approved, rejected, cancelled } of results) {
      const { status } = await on(0).withdrawal(id);
      for (const reply of [...approved, rejected, cancelled])
        expect(reply ?? '200').toMatch(/^(200|409)/);
      expect(status === 'REJECTED').toBe(rejected === '200');
      expect(status === 'CANCELLED').toBe(cancelled === '200');
      if (status === 'FINALIZED') expect(approved).toEqual(['200', '200']);
    }
  });

  test.each(['user', 'asset', 'chain', 'everything', 'standing'] as const)(
    'once a stop by %s returns, no process stores an attempt',
    async (scope) => {
      const userId = await freeUser();
      const stored = async () => {
        const sql = `select id from withdrawals where user_id = '${userId}' and slot_id is not null order by id`;
        return queryOnce(scene.settings.database, sql);
      };
      const block = async () => {
        await success(setUser(on(1), userId, { standing: 'blocked' }));
        return async () => {
          await success(setUser(on(0), userId, { standing: 'verified' }));
          for (const { id } of created) {
            const withdrawal = await on(0).withdrawal(id);
            if (withdrawal.review) await success(vote(on(0), 'approver', 'approve', withdrawal));
          }
        };
      };
      const scopes = {
        user: { userId },
        asset: { asset: 'USDC' },
        chain: { chain: 'eth' },
        everything: {},
      };

      // More than both windows hold while no block is made, so some are certain to be stopped.
      scene.evm.hold(true);
      const items = times(40, (n) => ({
        ...order(userId, '1', scene.evm.newAddress()),
        requestId: `${scope}-${n}`,
      }));
      const { results } = await success(
        on(0).as('service').POST('/v1/withdrawals/batch', { body: { items } }),
      );
      const created = results.map(({ body }) => body as Withdrawal);
      const lift = await (scope === 'standing' ? block() : freeze(on(1), scopes[scope]));
      const before = await stored();
      scene.evm.hold(false);

      // Watching goes on, so those that were signed end, and the rest say why they wait.
      const params = { query: { userId, outcome: 'pending' } } as const;
      const { data } = await eventually(
        () => success(on(0).as('viewer').GET('/v1/withdrawals', { params })),
        (page) =>
          page.data.every(({ reason }) => /^(frozen|compliance_review)$/.test(reason?.code ?? '')),
      );
      expect(data.length).toBeGreaterThanOrEqual(8);
      expect(await stored()).toEqual(before);
      await lift();
      await expectLedgerToMatchChain(userId, created, 1);
    },
  );
});
