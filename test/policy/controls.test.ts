import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { API_KEYS, keyOf, success, type TestApi } from '../support/api.ts';
import { runCli } from '../support/cli.ts';
import { eventually } from '../support/eventually.ts';
import { runGateway } from '../support/gateway.ts';
import { needPostgres } from '../support/postgres.ts';
import { answer, cancel, create, freeze, order, type Scene, startScene } from './scene.ts';

const KEYS = {
  desk: { roles: ['ledger', 'approver'] },
  trading: { roles: ['ledger'] },
  racing: { roles: ['ledger'] },
  finance: { roles: ['service'], payoutsOnly: true, chains: ['eth'], assets: ['USDC'] },
  splitter: { roles: ['service'] },
  tokens: { roles: ['service', 'ledger', 'operator'], assets: ['USDC'] },
  lapsed: { roles: ['viewer'], expires: '2020-01-01' },
  current: { roles: ['viewer'], expires: '2999-01-01T00:00:00Z' },
  leaked: { roles: ['service'] },
};

describe.skipIf(!needPostgres('the controls'))('two processes with the controls on', () => {
  let scene: Scene;
  let gateways: Awaited<ReturnType<typeof runGateway>>[];
  let api: TestApi;
  let other: TestApi;

  function settings(policy = {}, chain = {}) {
    const eth = scene.settings.chains.eth;
    const assets = { ...eth.assets, USDC: { ...eth.assets.USDC, fee: '1', minimum: '2' } };
    const added = Object.entries(KEYS).map(([name, key]) => ({ name, key: keyOf(name), ...key }));
    return {
      ...scene.settings,
      chains: { eth: { ...eth, assets, ...chain } },
      apiKeys: [...API_KEYS, ...added],
      feeExempt: ['house'],
      policy: {
        screeningInterval: '50ms',
        movements: { above: { USDC: '1000' }, perDay: { USDC: '2500' } },
        approval: { payoutAbove: { USDC: '100' }, quorum: 2 },
        ...policy,
      },
    };
  }

  async function apiWith(policy: object, chain = {}) {
    const gateway = await runGateway(settings(policy, chain), { only: 'api' });
    onTestFinished(gateway.stop);
    return gateway.api;
  }

  beforeAll(async () => {
    scene = await startScene('postgres');
    gateways = [await runGateway(settings()), await runGateway(settings(), { only: 'api' })];
    [api, other] = gateways.map((gateway) => gateway.api);
  });

  afterAll(async () => {
    await Promise.all(gateways.map(({ stop }) => stop()));
    await scene.close();
  });

  const byId = (id: string, note = 'checked') => ({ params: { path: { id } }, body: { note } });
  const available = async (userId: string) => (await api.balance(userId, 'USDC')).available;
  const movement = (userId: string, amount: string) => ({
    requestId: randomUUID(),
    userId,
    asset: 'USDC',
    amount,
  });
  const decide = (as: string, verb: 'approve' | 'reject', id: string) =>
    other.as(as).POST(`/v1/movements/{id}/${verb}`, byId(id));

  async function userWith(amount: string, userId: string = randomUUID()) {
    const made = await success(
      api.as('ledger').POST('/v1/credits', { body: movement(userId, amount) }),
    );
    if (made.status !== 'APPLIED') await success(decide('approver', 'approve', made.id));
    return userId;
  }

  describe('credits and debits', () => {
    test('a large one moves nothing until an approver other than its maker agrees', async () => {
      const body = {
        ...movement('stranger', '1000000000'),
        note: 'why',
        metadata: { ticket: '7' },
      };
      const credit = () => api.as('desk').POST('/v1/credits', { body });
      expect([await answer(credit()), await answer(credit())]).toEqual(['202', '202']);
      const { id } = await success(credit());
      const params = { query: { status: 'AWAITING_APPROVAL' } } as const;
      const waiting = await success(api.as('viewer').GET('/v1/movements', { params }));
      expect(waiting.data).toMatchObject([{ id, note: 'why', createdBy: 'desk' }]);
      const listed = await runCli(`movements --waiting --url ${api.url} --key ${keyOf('viewer')}`);
      expect(listed.out).toContain(id);
      expect(await answer(decide('desk', 'approve', id))).toBe('403 own_request');
      expect(await available('stranger')).toBe('0');

      const votes = ['approver', 'approver', 'approver-2'].map((as) =>
        answer(decide(as, 'approve', id)),
      );
      expect(await Promise.all(votes)).toEqual(['200', '200', '200']);
      expect(await available('stranger')).toBe('1000000000');
      expect(await answer(credit())).toBe('200');
      expect(await answer(decide('approver', 'reject', id))).toBe('409 already_decided');
      const applied = await eventually(
        () => api.events({ type: 'credit.applied' }),
        ({ length }) => length > 0,
      );
      expect(applied).toMatchObject([
        { actor: 'desk', note: 'why', data: { id, metadata: { ticket: '7' } } },
      ]);
    });

    test('a rejected one is refused for good', async () => {
      const body = movement('rejected', '5000');
      const credit = () => api.as('trading').POST('/v1/credits', { body });
      const { id } = await success(credit());
      await success(decide('approver', 'reject', id));
      expect(await answer(decide('approver-2', 'approve', id))).toBe('409 already_decided');
      expect(await answer(credit())).toBe('422 rejected_by_approver');
      expect(await available('rejected')).toBe('0');
    });

    test("small ones that race through two processes stop at the day's sum", async () => {
      const credits = Array.from({ length: 40 }, (_, index) =>
        (index % 2 ? api : other)
          .as('racing')
          .POST('/v1/credits', { body: movement(`u${index}`, '100') }),
      );
      const answers = await Promise.all(credits.map(answer));
      expect(answers.sort()).toEqual([...Array(25).fill('201'), ...Array(15).fill('202')]);
    });

    test('a debit that waits holds its amount, until it is approved or rejected', async () => {
      const userId = await userWith('4000');
      const debit = (amount: string) =>
        api.as('trading').POST('/v1/debits', { body: movement(userId, amount) });
      expect(await answer(debit('4001'))).toBe('422 insufficient_funds');
      const [first, second] = [await success(debit('2500')), await success(debit('1500'))];
      expect(await api.balance(userId, 'USDC')).toEqual({ available: '0', held: '4000' });
      expect(await answer(debit('1'))).toBe('422 insufficient_funds');
      expect((await api.reconcile()).findings).toEqual([]);

      for (const as of ['approver', 'approver-2']) {
        await success(decide(as, 'approve', first.id));
        await success(decide(as, 'reject', second.id));
      }
      expect(await api.balance(userId, 'USDC')).toEqual({ available: '1500', held: '0' });
    });

    test('the policy can require a note', async () => {
      const strict = (await apiWith({ movements: { noteRequired: true } })).as('trading');
      const body = movement('noted', '1');
      expect(await answer(strict.POST('/v1/credits', { body }))).toBe('400 note_required');
      expect(await answer(strict.POST('/v1/credits', { body: { ...body, note: 'a bonus' } }))).toBe(
        '201',
      );
    });
  });

  describe('payouts', () => {
    async function sendPayout(as: string, userId: string, amounts: string[]) {
      const client = api.as(as);
      const { id } = await success(
        client.POST('/v1/payouts', { body: { requestId: randomUUID() } }),
      );
      const add = (amount: string) =>
        client.POST('/v1/withdrawals', {
          body: {
            requestId: randomUUID(),
            payoutId: id,
            ...order(userId, amount, scene.evm.newAddress()),
          },
        });
      const rows = await Promise.all(amounts.map((amount) => success(add(amount))));
      return {
        id,
        rows,
        add,
        submit: () => success(client.POST('/v1/payouts/{id}/submit', byId(id))),
      };
    }

    const vote = (as: string, verb: 'approve' | 'reject', id: string) =>
      other.as(as).POST(`/v1/payouts/{id}/${verb}`, byId(id));

    test('a file of small rows is paid only when the quorum approves its total', async () => {
      const userId = await userWith('2000');
      const folder = await mkdtemp(join(tmpdir(), 'sluice-payout-'));
      onTestFinished(() => rm(folder, { recursive: true }));
      const payees = Array.from({ length: 6 }, () => scene.evm.newAddress());
      const file = join(folder, 'payroll.csv');
      await writeFile(file, ['address,amount', ...payees.map((payee) => `${payee},20`)].join('\n'));
      const cli = (as: string, ...args: string[]) =>
        runCli([...args, '--url', api.url, '--key', keyOf(as)]);
      const pay = (wait: string) =>
        cli(
          'finance',
          'pay',
          file,
          '-y',
          '--batch',
          'dec',
          '--user',
          userId,
          '--chain',
          'eth',
          '--asset',
          'USDC',
          '--wait',
          wait,
        );

      const first = await pay('0');
      expect(first.code).toBe(5);
      const [, id] = /sluice payouts approve (\S+)/.exec(first.err);
      const once = await success(vote('approver', 'approve', id));
      expect(once).toMatchObject({
        status: 'AWAITING_APPROVAL',
        note: 'payroll.csv',
        totals: [{ asset: 'USDC', rows: 6, amount: '120' }],
      });
      expect((await success(vote('approver', 'approve', id))).status).toBe('AWAITING_APPROVAL');
      const params = { path: { id } };
      const rows = await success(api.as('viewer').GET('/v1/payouts/{id}/withdrawals', { params }));
      expect(rows.data.map(({ reason }) => reason.code)).toEqual(Array(6).fill('payout_pending'));

      expect(
        (await cli('approver-2', 'payouts', 'approve', id, '--note', 'ok', '-y')).out,
      ).toContain('APPROVED');
      expect((await pay('60')).code).toBe(0);
      expect(await Promise.all(payees.map(scene.paidTo))).toEqual(Array(6).fill(20_000_000n));
    });

    test('splitting gains nothing, no row joins after submitting, and a rejection releases the holds', async () => {
      const userId = await userWith('2000');
      const small = await sendPayout('splitter', userId, ['30', '30']);
      expect(await answer(vote('approver', 'approve', small.id))).toBe('409 payout_open');
      expect(await small.submit()).toMatchObject({ status: 'APPROVED', review: null });
      expect(await answer(small.add('500'))).toBe('400 payout_closed');
      for (const { id } of small.rows) await api.until(id, 'FINALIZED');

      const second = await sendPayout('splitter', userId, ['30', '30']);
      expect((await second.submit()).status).toBe('AWAITING_APPROVAL');
      expect(await answer(vote('service', 'reject', second.id))).toBe('403 forbidden');
      await success(vote('approver', 'reject', second.id));
      for (const { id, destination } of second.rows) {
        expect((await api.ended(id)).reason.code).toBe('payout_rejected');
        expect(await scene.paidTo(destination.address)).toBe(0n);
      }
      expect(await api.balance(userId, 'USDC')).toEqual({ available: '1938', held: '0' });
    });

    test("a key that is for payouts cannot go round them, or add to another key's", async () => {
      const { id } = await sendPayout('splitter', 'nobody', []);
      const body = { requestId: randomUUID(), ...order('nobody', '5', scene.evm.newAddress()) };
      const withdraw = (more = {}) =>
        answer(api.as('finance').POST('/v1/withdrawals', { body: { ...body, ...more } }));
      expect([await withdraw(), await withdraw({ payoutId: id })]).toEqual([
        '400 payout_required',
        '400 unknown_payout',
      ]);
    });
  });

  test('a cancel window keeps a withdrawal unsigned, and then lets it go', async () => {
    const userId = await userWith('2000');
    const long = await apiWith({ cancelWindow: { duration: '1h', above: { USDC: '10' } } });
    const waiting = await long.withdraw(order(userId, '11', scene.evm.newAddress()));
    await long.until(
      (await long.withdraw(order(userId, '10', scene.evm.newAddress()))).id,
      'FINALIZED',
    );
    expect(await long.withdrawal(waiting.id)).toMatchObject({
      reason: { code: 'cancel_window' },
      attempts: [],
    });
    expect((await success(cancel(long, waiting.id))).status).toBe('CANCELLED');

    const short = await runGateway(settings({ cancelWindow: { duration: '1s' } }));
    onTestFinished(short.stop);
    const { id, createdAt } = await short.api.withdraw(order(userId, '10', scene.evm.newAddress()));
    await short.api.until(id, 'FINALIZED');
    const history = await eventually(
      () => short.api.events({ withdrawalId: id }),
      (events) => events.some(({ data }) => data.status === 'HELD'),
    );
    const cleared = history.find(({ data }) => data.status === 'HELD');
    expect(Date.parse(cleared.timestamp) - Date.parse(createdAt)).toBeGreaterThanOrEqual(1000);
  });

  describe('keys', () => {
    test('expire', async () => {
      const read = (as: string) => answer(api.as(as).GET('/v1/chains'));
      expect([await read('lapsed'), await read('current')]).toEqual(['401 key_expired', '200']);
    });

    test('act only within their limits', async () => {
      const limited = api.as('tokens');
      const item = (asset: string) => ({
        requestId: randomUUID(),
        ...order('nobody', '5', scene.evm.newAddress(), { asset }),
      });
      const refused = await create(
        api,
        order('nobody', '5', scene.evm.newAddress(), { asset: 'ETH' }),
      );
      const answers = [
        limited.POST('/v1/withdrawals', { body: item('ETH') }),
        limited.POST('/v1/withdrawals/batch', { body: { items: [item('USDC'), item('ETH')] } }),
        limited.POST('/v1/withdrawals/{id}/drop', byId(refused.error.withdrawalId)),
        limited.POST('/v1/credits', { body: { ...movement('nobody', '1'), asset: 'ETH' } }),
        limited.POST('/v1/freezes', { body: { note: 'everything' } }),
      ];
      expect(await Promise.all(answers.map(answer))).toEqual(Array(5).fill('403 out_of_scope'));
      expect(await answer(limited.POST('/v1/withdrawals', { body: item('USDC') }))).toBe(
        '422 insufficient_funds',
      );
    });

    test('read only within their limits', async () => {
      const limited = api.as('tokens');
      const userId = await userWith('5');
      await api.credit(userId, 'ETH', '1');
      const ids: string[] = [];
      for (const asset of ['USDC', 'ETH']) {
        const { error } = await create(api, order(userId, '9', scene.evm.newAddress(), { asset }));
        ids.push(error.withdrawalId);
      }
      const answers = [
        ...ids.map((id) => limited.GET('/v1/withdrawals/{id}', { params: { path: { id } } })),
        ...['USDC', 'ETH', undefined].map((asset) =>
          limited.GET('/v1/reports/statement', { params: { query: { userId, asset } } }),
        ),
        limited.GET('/v1/events'),
        limited.GET('/v1/exports/withdrawals'),
        limited.GET('/v1/me'),
        limited.GET('/v1/chains'),
      ];
      const no = '403 out_of_scope';
      expect(await Promise.all(answers.map(answer))).toEqual([
        '200',
        no,
        '200',
        no,
        no,
        no,
        no,
        '200',
        '200',
      ]);

      const params = { query: { userId } };
      expect((await success(limited.GET('/v1/withdrawals', { params }))).data).toMatchObject([
        { id: ids[0] },
      ]);
      const balances = limited.GET('/v1/users/{userId}/balances', { params: { path: { userId } } });
      expect((await success(balances)).data).toMatchObject([{ asset: 'USDC' }]);
      await success(api.as('splitter').POST('/v1/payouts', { body: { requestId: userId } }));
      expect((await success(limited.GET('/v1/payouts'))).data).toEqual([]);
    });

    test('are refused by every process once revoking returns', async () => {
      const revoke = (as: string) =>
        answer(
          api.as(as).POST('/v1/keys/{name}/revoke', {
            params: { path: { name: 'leaked' } },
            body: { note: 'leaked' },
          }),
        );
      const use = (on: TestApi) =>
        answer(on.as('leaked').POST('/v1/payouts', { body: { requestId: 'stolen' } }));
      expect(await revoke('viewer')).toBe('403 forbidden');
      expect(await use(other)).toBe('201');
      const headers = {
        authorization: `Bearer ${keyOf('leaked')}`,
        'content-type': 'application/json',
      };
      const heldBack = request(`${other.url}/v1/payouts`, { method: 'POST', headers });
      heldBack.write('{"requestId":');
      const command = `keys revoke leaked --note leaked --url ${api.url} --key ${keyOf('operator')}`;
      expect(await runCli(command)).toMatchObject({ code: 0 });
      expect([await use(other), await use(api)]).toEqual(Array(2).fill('401 key_revoked'));
      const [reply] = await once(heldBack.end('"late"}'), 'response');
      expect(reply.resume().statusCode).toBe(401);
      const { data } = await success(other.as('operator').GET('/v1/keys'));
      expect(data.filter(({ revokedAt }) => revokedAt)).toMatchObject([
        { name: 'leaked', revokedBy: 'operator' },
      ]);
    });
  });

  test('withdrawals that are off are refused, and the API shows that and a freeze', async () => {
    const userId = await userWith('2000');
    const body = order(userId, '5', scene.evm.newAddress());
    const preview = (on: TestApi) => on.as('service').POST('/v1/withdrawals/preview', { body });
    const chainAt = async (on: TestApi) =>
      (await success(on.as('viewer').GET('/v1/chains'))).data[0];
    const off = await apiWith({}, { withdrawals: false });
    expect([await answer(create(off, body)), await answer(preview(off))]).toEqual(
      Array(2).fill('422 withdrawals_off'),
    );
    expect(await chainAt(off)).toMatchObject({ withdrawals: false, frozen: false });
    const { assets } = settings().chains.eth;
    const one = await apiWith(
      {},
      { assets: { ...assets, USDC: { ...assets.USDC, withdrawals: false } } },
    );
    expect(await answer(preview(one))).toBe('422 withdrawals_off');
    expect((await chainAt(one)).assets.map(({ withdrawals }) => withdrawals)).toEqual([
      true,
      false,
    ]);

    const lift = await freeze(api, { asset: 'USDC' });
    expect(await chainAt(api)).toMatchObject({
      withdrawals: true,
      frozen: false,
      assets: [
        { asset: 'ETH', frozen: false },
        { asset: 'USDC', frozen: true },
      ],
    });
    expect((await success(preview(api))).frozen).toBe(true);
    await lift();
    expect((await success(preview(api))).frozen).toBe(false);
  });

  test('a whole balance can be withdrawn, and the house pays no fee', async () => {
    for (const [userId, amount, fee] of [
      ['everything', '49', '1'],
      ['house', '50', '0'],
    ]) {
      await userWith('50', userId);
      const request = {
        requestId: userId,
        ...order(userId, '50', scene.evm.newAddress()),
        feeIncluded: true,
      };
      const { id } = await api.withdraw(request);
      expect(await api.until(id, 'FINALIZED')).toMatchObject({ amount, fee, debited: '50' });
      expect(await scene.paidTo(request.destination.address)).toBe(BigInt(amount) * 1_000_000n);
      expect(await answer(create(api, request))).toBe('200');
      expect(await available(userId)).toBe('0');
    }
    const tiny = (amount: string) =>
      answer(create(api, order('nobody', amount, scene.evm.newAddress(), { feeIncluded: true })));
    expect([await tiny('1'), await tiny('2.5')]).toEqual([
      '400 invalid_amount',
      '422 below_minimum',
    ]);
    expect(
      (await api.reconcile()).findings.filter(({ code }) => code.endsWith('_mismatch')),
    ).toEqual([]);
  });
});
