import { randomBytes } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { type LocalChainalysis, startChainalysis } from '../../src/sandbox/chainalysis.ts';
import { API_KEYS, keyOf, success, type TestApi } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { runGateway } from '../support/gateway.ts';
import { needPostgres, queryOnce } from '../support/postgres.ts';
import {
  answer,
  cancel,
  create,
  freeze,
  inReview,
  listOf,
  newUser,
  order,
  type Scene,
  setUser,
  startScene,
  vote,
} from './scene.ts';

const person = (name: string) => ({
  naturalPerson: {
    name: { nameIdentifier: [{ primaryIdentifier: name, nameIdentifierType: 'LEGL' }] },
    customerIdentification: 'c-1',
  },
});
const IVMS = {
  originator: { originatorPersons: [person('Zoë Quillfeather')] },
  beneficiary: { beneficiaryPersons: [person('Okonkwo')] },
};

describe.skipIf(!needPostgres('the policy'))('a gateway with a policy', () => {
  const key = randomBytes(32).toString('hex');
  let scene: Scene;
  let kyt: LocalChainalysis;
  let gateway: Awaited<ReturnType<typeof runGateway>>;
  let api: TestApi;
  let policy: object;

  const start = async (changes: object | null = {}) => {
    const both = { name: 'both', key: keyOf('both'), roles: ['service', 'approver'] };
    const rules = changes && { policy: { ...policy, ...changes } };
    gateway = await runGateway({ ...scene.settings, apiKeys: [...API_KEYS, both], ...rules });
    api = gateway.api;
  };
  /** For the rest of one test. Null is no policy. */
  const restartWith = async (changes: object | null) => {
    await gateway.stop();
    await start(changes);
    onTestFinished(async () => {
      await gateway.stop();
      await start();
    });
  };
  const decisionsOn = async (withdrawalId: string, count: number) => {
    const read = () => api.events({ withdrawalId, type: 'policy.decided' });
    const events = await eventually(read, (found) => found.length >= count);
    return events.map(({ actor, data }) => `${actor} ${data.ruling} ${data.rules}`.trim());
  };
  const preview = (body: ReturnType<typeof order>) =>
    api.as('service').POST('/v1/withdrawals/preview', { body });

  beforeAll(async () => {
    [scene, kyt] = await Promise.all([startScene('postgres'), startChainalysis()]);
    policy = {
      unverified: 'refuse',
      contracts: 'review',
      blockedList: scene.blockedList,
      limits: { USDC: { perWithdrawal: 6000, perDay: 10000, tiers: { gold: { perDay: 20000 } } } },
      screening: { kyt: { ...kyt.config, networks: { eth: 'Ethereum' } } },
      screeningInterval: '50ms',
      travelRule: { key, above: { USDC: 5000 } },
      approval: { above: { USDC: 1000 }, quorum: 2 },
    };
    await start();
  });
  afterAll(async () => {
    await gateway.stop();
    await Promise.all([scene.close(), kyt.close()]);
  });

  test('pays what is screened clear, and records each decision under a version that can be read', async () => {
    const to = scene.evm.newAddress();
    const created = await api.withdraw(order(await newUser(api), '1000', to));
    expect(created).toMatchObject({ status: 'POLICY_REVIEW', reason: { code: 'screening' } });
    await api.ended(created.id);
    expect(await scene.paidTo(to)).toBe(1_000_000_000n);
    expect(await decisionsOn(created.id, 2)).toEqual([
      'sluice:policy wait screening',
      'sluice:policy allow screening,contracts',
    ]);
    const [decision] = await api.events({ withdrawalId: created.id, type: 'policy.decided' });
    const [changed] = await api.events({ type: 'policy.changed' });
    const query = { version: `${decision?.data.policyVersion}` };
    expect(changed?.data).toEqual(query);
    const { rules } = await success(api.as('operator').GET('/v1/policy', { params: { query } }));
    expect(rules).toMatchObject({ approvalAbove: { USDC: '1000' } });
    expect(JSON.stringify(rules)).not.toMatch(new RegExp(`${key}|${kyt.config.apiKey}`));
  });

  test('refuses by standing, for good, and lets only an approver lift a block', async () => {
    await api.credit('newcomer', 'USDC', '10');
    const request = order('newcomer', '1', scene.evm.newAddress());
    expect(await answer(preview(request))).toBe('422 user_unverified');
    const first = await create(api, { ...request, requestId: 'early' });
    expect(await decisionsOn(first.error?.withdrawalId ?? '', 1)).toEqual([
      'sluice:policy refuse unverified',
    ]);
    await success(setUser(api, 'newcomer', { standing: 'verified' }, 'service'));
    expect(await answer(create(api, { ...request, requestId: 'early' }))).toBe(
      '422 user_unverified',
    );

    await success(setUser(api, 'newcomer', { standing: 'blocked' }, 'service'));
    expect(await answer(create(api, request))).toBe('422 user_blocked');
    expect(await answer(setUser(api, 'newcomer', { standing: 'verified' }, 'service'))).toBe(
      '403 forbidden',
    );
    expect(await success(setUser(api, 'newcomer', { tier: 'gold' }, 'service'))).toMatchObject({
      standing: 'blocked',
    });
    expect(await answer(setUser(api, 'newcomer', { tier: 'glod' }))).toBe('400 unknown_tier');
    expect(await api.balance('newcomer', 'USDC')).toEqual({ available: '10', held: '0' });
  });

  test('limits by tier over a rolling day, and gives back what ends unpaid', async () => {
    const user = await newUser(api);
    const asks = (amount: string) => order(user, amount, scene.evm.newAddress());
    expect(await answer(create(api, asks('6000.000001')))).toBe('422 above_limit');
    const [first, second] = [await api.withdraw(asks('6000')), await api.withdraw(asks('4000'))];
    expect(await answer(preview(asks('0.000001')))).toBe('422 daily_limit_reached');
    expect(await answer(create(api, asks('0.000001')))).toBe('422 daily_limit_reached');
    expect(
      await answer(
        create(api, order(user, '6000', first.destination.address, { requestId: first.requestId })),
      ),
    ).toBe('200');

    await success(cancel(api, second.id));
    expect(await answer(create(api, asks('4000.000001')))).toBe('422 daily_limit_reached');
    await api.withdraw(asks('4000'));

    const age = (by: string) =>
      queryOnce(
        scene.settings.database,
        `update withdrawals set created_at = created_at - interval '${by}' where id = '${first.id}'`,
      );
    await age('23 hours 50 minutes');
    expect(await answer(create(api, asks('6000')))).toBe('422 daily_limit_reached');
    await age('10 minutes');
    await api.withdraw(asks('6000'));

    await success(setUser(api, user, { tier: 'gold' }));
    expect(await answer(create(api, asks('6001')))).toBe('422 above_limit');
    await api.withdraw(asks('6000'));
    expect(await answer(create(api, asks('4001')))).toBe('422 daily_limit_reached');
  });

  test('takes a quorum of distinct approvers, and never the creator', async () => {
    const to = scene.evm.newAddress();
    const body = { requestId: 'large', ...order(await newUser(api), '1000.01', to) };
    const { id } = await success(api.as('both').POST('/v1/withdrawals', { body }));
    const waiting = await inReview(api, id);
    expect(waiting).toMatchObject({
      reason: { code: 'approval_required' },
      review: { required: 2 },
    });

    expect(await answer(vote(api, 'both', 'approve', waiting))).toBe('403 own_request');
    expect(await answer(vote(api, 'operator', 'approve', waiting))).toMatch(/^403/);
    expect(await answer(vote(api, 'approver', 'approve', { ...waiting, review: null }))).toBe(
      '409 review_changed',
    );
    await success(vote(api, 'approver', 'approve', waiting));
    const again = await success(vote(api, 'approver', 'approve', waiting));
    expect(again).toMatchObject({
      status: 'POLICY_REVIEW',
      review: { approvals: [{ actor: 'approver' }] },
    });
    expect(await scene.paidTo(to)).toBe(0n);

    await success(vote(api, 'approver-2', 'approve', waiting));
    await api.ended(id);
    expect(await scene.paidTo(to)).toBe(1_000_010_000n);
    expect((await decisionsOn(id, 4)).slice(1)).toEqual([
      'sluice:policy review approval',
      'approver approve approval',
      'approver-2 approve approval',
    ]);
    const opened = await api.events({ withdrawalId: id, type: 'review.opened' });
    expect(opened.map(({ data }) => data.reviewId)).toEqual([waiting.review?.id]);
  });

  test('a hit keeps the hold, and only approvers see why', async () => {
    const [user, to] = [await newUser(api), scene.evm.newAddress()];
    kyt.flag(to, { service: 'Darkwater Mixer' });
    const { id } = await api.withdraw(order(user, '5', to));
    const hit = await inReview(api, id);
    expect(hit.reason?.code).toBe('compliance_review');
    expect(JSON.stringify(hit.review?.evidence)).toContain('Darkwater');
    expect(await answer(cancel(api, id))).toBe('409 not_cancellable');
    expect(await api.balance(user, 'USDC')).toMatchObject({ held: '5' });
    const params = { path: { id } };
    const shown = await success(api.as('service').GET('/v1/withdrawals/{id}', { params }));

    const rejected = await success(vote(api, 'approver', 'reject', hit));
    expect(rejected).toMatchObject({
      status: 'REJECTED',
      reason: { code: 'rejected_by_approver' },
    });
    expect(await api.balance(user, 'USDC')).toEqual({ available: '100000', held: '0' });
    expect((await decisionsOn(id, 3))[2]).toBe('approver reject screening');
    expect(JSON.stringify([shown, await api.events(), gateway.log])).not.toContain('Darkwater');
    const screening = (as: string) => api.as(as).GET('/v1/withdrawals/{id}/screening', { params });
    expect(JSON.stringify(await success(screening('approver')))).toContain('Darkwater');
    expect(await answer(screening('operator'))).toMatch(/^403/);
  });

  test('an outage is never a pass, and is retried until it ends', async () => {
    onTestFinished(() => kyt.faults.heal());
    let calls = 0;
    kyt.faults.choose = () =>
      ++calls % 2 ? { kind: 'refuse', status: 503 } : { kind: 'lose-reply' };
    const to = scene.evm.newAddress();
    const { id } = await api.withdraw(order(await newUser(api), '5', to));
    await eventually(() => calls >= 6);
    const waiting = await api.withdrawal(id);
    expect(waiting).toMatchObject({
      status: 'POLICY_REVIEW',
      reason: { code: 'screening_unavailable' },
      review: null,
      version: 3,
    });
    expect(await answer(vote(api, 'approver', 'approve', waiting))).toBe('409 review_changed');
    kyt.faults.heal();
    await api.ended(id);
    expect(await scene.paidTo(to)).toBe(5_000_000n);
  });

  test('reviews or refuses a contract, and waits while the chain cannot say', async () => {
    const [user, contract] = [await newUser(api), await scene.evm.newContractWallet()];
    const reviewed = await inReview(api, (await api.withdraw(order(user, '5', contract))).id);
    expect(reviewed.review).toMatchObject({ required: 1, evidence: { rules: ['contracts'] } });
    await success(vote(api, 'approver', 'approve', reviewed));
    await api.ended(reviewed.id);

    await restartWith({ contracts: 'refuse' });
    scene.evm.faults.choose = (_, { body }) =>
      body.includes('eth_getCode') ? { kind: 'refuse', status: 500 } : undefined;
    const { id } = await api.withdraw(order(user, '7', contract));
    await api.until(id, ({ reason }) => reason?.code === 'screening_unavailable');
    scene.evm.faults.heal();
    expect(await api.ended(id)).toMatchObject({
      status: 'REJECTED',
      reason: { code: 'contract_destination' },
    });
    expect(await scene.paidTo(contract)).toBe(5_000_000n);
    expect(await api.balance(user, 'USDC')).toEqual({ available: '99995', held: '0' });
  });

  test('waits for Travel Rule data, keeps it encrypted, and gives it back to approvers alone', async () => {
    const request = order(await newUser(api), '5001', scene.evm.newAddress());
    expect(await success(preview(request))).toMatchObject({ waitsFor: 'travelRule' });
    const partial = { originator: IVMS.originator };
    expect(await answer(create(api, { ...request, travelRule: partial }))).toBe(
      '400 invalid_request',
    );
    const { id, reason } = await api.withdraw(request);
    expect(reason?.code).toBe('travel_rule_required');

    const params = { path: { id } };
    const supply = (body: Record<string, unknown>) =>
      api.as('service').PUT('/v1/withdrawals/{id}/travel-rule', { params, body });
    const read = (as: string) => api.as(as).GET('/v1/withdrawals/{id}/travel-rule', { params });
    expect(await answer(supply(partial))).toBe('400 invalid_request');
    const supplied = await success(supply(IVMS));
    expect(await answer(supply(IVMS))).toBe('200');
    expect(await answer(supply({ selfHosted: true }))).toBe('409 travel_rule_final');
    expect((await inReview(api, id)).reason?.code).toBe('approval_required');
    expect(await answer(read('service'))).toMatch(/^403/);
    expect(await success(read('approver'))).toEqual(IVMS);

    const reads = await eventually(
      () => api.events({ type: 'travel_rule.read' }),
      ({ length }) => length,
    );
    expect(reads.map(({ actor }) => actor)).toEqual(['approver']);
    const stored = JSON.stringify(
      await queryOnce(scene.settings.database, 'select * from travel_rules'),
    );
    expect(stored).toContain(id);
    expect(JSON.stringify([stored, supplied, await api.events(), gateway.log])).not.toContain(
      'Quillfeather',
    );

    const declared = {
      ...order(await newUser(api), '5001', scene.evm.newAddress()),
      travelRule: { selfHosted: true },
    };
    expect((await api.withdraw(declared)).reason?.code).toBe('screening');

    await restartWith({ travelRule: { key: [randomBytes(32).toString('hex'), key] } });
    expect(await success(read('approver'))).toEqual(IVMS);
  });

  test('a block that comes after acceptance stops the payment, and no approval overrides it', async () => {
    const [listed, barred] = [await newUser(api), await newUser(api)];
    const [to, other] = [scene.evm.newAddress(), scene.evm.newAddress()];
    const lift = await freeze(api, { chain: 'eth' });
    const created = [
      await api.withdraw(order(listed, '5', to)),
      await api.withdraw(order(barred, '5', other)),
    ];
    for (const { id } of created) await api.until(id, ({ reason }) => reason?.code === 'frozen');
    await scene.block(api, [to.toUpperCase()]);
    await success(setUser(api, barred, { standing: 'blocked' }, 'operator'));
    await lift();

    const [byList, byUser] = [
      await inReview(api, created[0]?.id ?? ''),
      await inReview(api, created[1]?.id ?? ''),
    ];
    expect(await answer(create(api, order(listed, '5', to.toLowerCase())))).toBe(
      '422 address_blocked',
    );
    expect(await answer(vote(api, 'approver', 'approve', byList))).toBe('409 address_blocked');
    expect(await answer(vote(api, 'approver', 'approve', byUser))).toBe('409 user_blocked');
    expect(await answer(cancel(api, byList.id))).toBe('409 not_cancellable');

    await scene.saveList('address\n0x1234567\n');
    expect(
      (
        await eventually(
          () => listOf(api),
          (list) => list?.problem,
        )
      )?.problem,
    ).toContain('line 2');
    expect(await answer(preview(order(listed, '5', to)))).toBe('422 address_blocked');

    await scene.block(api, []);
    await success(vote(api, 'approver', 'approve', byList));
    await success(vote(api, 'approver', 'reject', byUser));
    await api.ended(byList.id);
    expect([await scene.paidTo(to), await scene.paidTo(other)]).toEqual([5_000_000n, 0n]);
  });

  test('a payment whose address is blocked once it is signed is not boosted', async () => {
    const to = scene.evm.newAddress();
    scene.evm.hold(true);
    onTestFinished(() => scene.evm.hold(false));
    const { id } = await api.withdraw(order(await newUser(api), '5', to));
    await api.until(id, 'BROADCASTED');
    await scene.block(api, [to]);
    const call = { params: { path: { id } }, body: {} };
    expect(await answer(api.as('operator').POST('/v1/withdrawals/{id}/boost', call))).toBe(
      '409 address_blocked',
    );
    await success(api.as('operator').POST('/v1/withdrawals/{id}/drop', call));
    scene.evm.hold(false);
    expect((await api.ended(id)).status).toBe('DROPPED');
    expect(await scene.paidTo(to)).toBe(0n);
  });

  test('pays only confirmed addresses from the book, in any spelling, after their wait', async () => {
    await restartWith({ addressBook: { required: true, waitingPeriod: '24h' } });
    const [userId, to] = [await newUser(api), scene.evm.newAddress()];
    const service = api.as('service');
    const register = (address: string) =>
      service.POST('/v1/users/{userId}/addresses', {
        params: { path: { userId } },
        body: { chain: 'eth', address },
      });
    const pay = (user = userId) => answer(create(api, order(user, '1', to)));
    expect(await pay()).toBe('422 address_not_registered');
    expect(await answer(register('0x12'))).toBe('400 invalid_address');
    const { id } = await success(register(to.toLowerCase()));
    expect(await answer(register(to))).toBe('200');
    expect(await pay()).toBe('422 address_not_confirmed');

    const change = (verb: 'confirm' | 'remove', user = userId) =>
      service.POST(`/v1/users/{userId}/addresses/{id}/${verb}`, {
        params: { path: { userId: user, id } },
        body: {},
      });
    expect(await answer(change('confirm', 'someone-else'))).toBe('404 not_found');
    const confirmed = await success(change('confirm'));
    expect(await success(change('confirm'))).toEqual(confirmed);
    expect(await pay()).toBe('422 address_too_new');
    await queryOnce(
      scene.settings.database,
      `update address_book set confirmed_at = confirmed_at - interval '24 hours'`,
    );
    expect(await pay()).toBe('201');
    expect(await pay(await newUser(api))).toBe('422 address_not_registered');
    const book = await success(
      service.GET('/v1/users/{userId}/addresses', { params: { path: { userId } } }),
    );
    expect(book.data).toMatchObject([{ id, address: to }]);

    await success(change('remove'));
    expect(await pay()).toBe('422 address_not_registered');
    await success(register(to));
    expect(await pay()).toBe('422 address_not_confirmed');
    await eventually(
      () => scene.paidTo(to),
      (units) => units === 1_000_000n,
    );
  });

  test('a review survives being mistaken for an unexplained payment', async () => {
    const to = scene.evm.newAddress();
    const { id } = await api.withdraw(order(await newUser(api), '2000', to));
    await inReview(api, id);
    await queryOnce(
      scene.settings.database,
      `insert into unexplained (lane_id, tx_id, position, chain, recipient, asset, amount, found_at)
       select lanes.id, '0x${'ab'.repeat(32)}', 0, 'eth', recipient, asset, amount, now()
       from lanes, withdrawals where withdrawals.id = '${id}'`,
    );
    onTestFinished(
      async () => void (await queryOnce(scene.settings.database, 'delete from unexplained')),
    );
    const { review } = await api.until(id, 'NEEDS_REVIEW');
    const body = {
      reviewId: review?.id ?? '',
      outcome: 'pending' as const,
      note: 'Another payment',
    };
    for (const as of ['approver', 'approver-2']) {
      await success(
        api.as(as).POST('/v1/withdrawals/{id}/resolve', { params: { path: { id } }, body }),
      );
    }
    expect(await inReview(api, id)).toMatchObject({
      reason: { code: 'approval_required' },
      review: { required: 2, approvals: [] },
    });
    expect(await scene.paidTo(to)).toBe(0n);
  });

  test('with no policy it says so and applies no rule, and a later limit counts what it paid', async () => {
    const [user, to] = [await newUser(api), scene.evm.newAddress()];
    await api.ended((await api.withdraw(order(user, '1', to))).id);
    await restartWith(null);
    expect(JSON.stringify(gateway.log)).toContain('no policy is set');
    const { id, status } = await api.withdraw(
      order(user, '9999', to, { travelRule: { any: 'shape' } }),
    );
    expect(status).toBe('HELD');
    await api.ended(id);
    expect(await scene.paidTo(to)).toBe(10_000_000_000n);
    expect(await api.events({ withdrawalId: id, type: 'policy.decided' })).toEqual([]);

    await gateway.stop();
    await start();
    expect(await answer(create(api, order(user, '1', to)))).toBe('422 daily_limit_reached');
    expect(await api.reconcile()).toEqual({ ok: true, findings: [] });
  });
});

test('on the embedded database, one batch meets every stage of the policy', async () => {
  const [scene, kyt] = await Promise.all([startScene('embedded'), startChainalysis()]);
  const policy = {
    unverified: 'review',
    limits: { USDC: { perDay: 10, dailyOutflow: 100 } },
    screening: { kyt: { ...kyt.config, networks: { eth: 'Ethereum' } } },
    screeningInterval: '50ms',
    travelRule: { key: '11'.repeat(32), above: { USDC: 0 } },
  };
  const { api, stop } = await runGateway({ ...scene.settings, balances: 'external', policy });
  onTestFinished(async () => {
    await stop();
    await Promise.all([scene.close(), kyt.close()]);
  });
  const to = scene.evm.newAddress();
  const items = ['6', '5', '4'].map((amount) => ({
    ...order('alice', amount, to, { travelRule: IVMS }),
    requestId: amount,
  }));
  const { results } = await success(
    api.as('service').POST('/v1/withdrawals/batch', { body: { items } }),
  );
  expect(results.map(({ status }) => status)).toEqual([201, 422, 201]);
  for (const { body } of results.filter(({ status }) => status === 201)) {
    await success(vote(api, 'approver', 'approve', await inReview(api, body.id ?? '')));
  }
  await api.drained();
  expect(await scene.paidTo(to)).toBe(10_000_000n);
});
