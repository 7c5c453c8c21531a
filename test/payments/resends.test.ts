import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { fireblocksOnLedger } from '../app/custodians.ts';
import { CHAIN, openSite as openProviderSite, settingsFor } from '../app/site.ts';
import { success, type TestApi, type Withdrawal } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { needPostgres } from '../support/postgres.ts';
import { openSite } from '../support/site.ts';

const byId = (id: string) => ({ params: { path: { id } }, body: {} });

const freeze = (api: TestApi, scope: object = {}) =>
  success(api.as('operator').POST('/v1/freezes', { body: { ...scope, note: 'x' } }));

const lift = (api: TestApi, { id }: { id: string }) =>
  success(api.as('operator').POST('/v1/freezes/{id}/lift', byId(id)));

const pause = (api: TestApi) =>
  success(api.as('operator').POST('/v1/lanes/{id}/pause', byId(`${CHAIN}:fireblocks`)));

const resume = (api: TestApi, { id }: { id: string }) =>
  success(api.as('operator').POST('/v1/lanes/{id}/resume', byId(id)));

const setStanding = (api: TestApi, standing: string) =>
  success(
    api
      .as('approver')
      .PUT('/v1/users/{userId}', { params: { path: { userId: 'alice' } }, body: { standing } }),
  );

const failedSend = ({ reason, attempts }: Withdrawal) => reason && attempts.length > 0;

/** Also ends the wait if it is paid, so that a failure says so. */
const heldOrPaid = (code: string) => (one: Withdrawal) =>
  one.reason?.code === code || one.outcome === 'paid';

describe.skipIf(!needPostgres('resends to a provider'))('a request that a provider lacks', () => {
  let provider: Awaited<ReturnType<typeof fireblocksOnLedger>>['custodian'];
  let site: Awaited<ReturnType<typeof openProviderSite>>;
  beforeAll(async () => {
    const { local, custodian } = await fireblocksOnLedger('xrp');
    provider = custodian;
    const settings = {
      ...settingsFor(local, [custodian], { window: 1, stuckAfter: '1s' }),
      policy: {},
    };
    site = await openProviderSite(local, settings, [custodian.wallet.address]);
  });
  afterAll(() => site.close().then(() => provider.standIn.close()));

  async function orderWhileSendsMeet(fault: object, kind: 'coin' | 'token' = 'coin') {
    provider.standIn.faults.choose = (call) => (call === 'send' ? fault : undefined);
    const order = await site.customer.order(kind);
    await site.customer.api.until(order.id, failedSend);
    return order;
  }

  test('after a 429 and a freeze is never sent, and goes back to the queue', async () => {
    const { api } = site.customer;
    const order = await orderWhileSendsMeet({ kind: 'refuse', status: 429 });
    const standing = await freeze(api);
    const queued = await api.until(order.id, ({ status }) => /HELD|STUCK/.test(status));
    provider.standIn.faults.heal();
    expect(queued).toMatchObject({ status: 'HELD', reason: { code: 'frozen' }, lane: null });
    expect(provider.requestsTo(order.to)).toEqual([]);
    await lift(api, standing);
    await site.customer.expectPaid(order);
  });

  test.each([
    ['frozen', freeze, lift],
    ['lane_paused', pause, resume],
  ])(
    'after a send with no answer keeps its slot while %s, across a restart',
    async (code, stop, undo) => {
      const order = await orderWhileSendsMeet({ kind: 'lose-request' });
      const stopped = await stop(site.customer.api);
      await site.restart();
      provider.standIn.faults.heal();
      const { api } = site.customer;
      const held = await api.until(order.id, heldOrPaid(code));
      expect(held).toMatchObject({ outcome: 'pending', lane: `${CHAIN}:fireblocks` });
      expect(provider.requestsTo(order.to)).toEqual([]);

      await undo(api, stopped);
      await site.customer.expectPaid(order);
      expect((await api.withdrawal(order.id)).attempts).toHaveLength(1);
    },
  );

  test('and that a freeze holds keeps no other from the lane', async () => {
    const { api, local } = site.customer;
    const order = await orderWhileSendsMeet({ kind: 'lose-request' }, 'token');
    const standing = await freeze(api, { asset: local.token });
    await api.until(order.id, heldOrPaid('frozen'));
    provider.standIn.faults.heal();
    await site.customer.expectPaid(await site.customer.order('coin'));
    expect(provider.requestsTo(order.to)).toEqual([]);
    await lift(api, standing);
    await site.customer.expectPaid(order);
  });

  test('goes to review once its user is blocked, since that may never end', async () => {
    const { api } = site.customer;
    const order = await orderWhileSendsMeet({ kind: 'lose-request' });
    await setStanding(api, 'blocked');
    const doubted = await api.until(order.id, 'NEEDS_REVIEW');
    expect(doubted.reason?.code).toBe('provider_unproven');
    provider.standIn.faults.heal();
    expect(provider.requestsTo(order.to)).toEqual([]);
    await setStanding(api, 'verified');
    await site.customer.expectPaid(order);
  });
});

describe('a transaction that no node has taken', () => {
  async function siteWithUnsent(...orders: object[]) {
    const site = await openSite({ chain: { stuckAfter: '1s' } });
    await site.ready();
    site.evm.faults.choose = (call) => (call === 'send' ? { kind: 'lose-request' } : undefined);
    const body = { items: orders.map((order) => site.order(order)) };
    const { results } = await success(
      site.api.as('service').POST('/v1/withdrawals/batch', { body }),
    );
    const unsent = await Promise.all(
      results.map(({ body }) => site.api.until(body.id, failedSend)),
    );
    return { site, unsent: unsent as [Withdrawal, ...Withdrawal[]] };
  }

  test('keeps its nonce and its bytes while the chain is frozen, or in recovery', async () => {
    const { site, unsent } = await siteWithUnsent({});
    const [{ id, txHash }] = unsent;
    const standing = await freeze(site.api, { chain: 'eth' });
    await site.api.until(id, (one) => one.status === 'STUCK' && one.reason?.code === 'frozen');
    site.evm.faults.heal();
    await site.blocksPass();
    await site.stop();
    await site.start({ restored: true });
    await site.api.until(id, heldOrPaid('in_recovery'));
    expect(site.evm.sent).toEqual([]);

    await site.sync();
    await lift(site.api, standing);
    const [paid] = await site.expectAllPaid(1);
    expect(paid?.attempts[0]?.txHash).toBe(txHash);
  });

  test('gives up its nonce when a freeze holds it alone, and is paid after the freeze', async () => {
    const { site, unsent } = await siteWithUnsent({ asset: 'ETH', amount: '1' }, {});
    const [frozen, behind] = unsent;
    expect(frozen.attempts[0]?.nonce).toBe(0);
    const standing = await freeze(site.api, { asset: 'ETH' });
    await eventually(
      () => site.api.withdrawal(frozen.id),
      ({ reason }) => /frozen|dropping/.test(reason?.code ?? ''),
    );
    site.evm.faults.heal();

    await site.api.until(behind?.id ?? '', 'FINALIZED');
    await site.api.until(
      frozen.id,
      (one) => one.status === 'HELD' && one.reason?.code === 'frozen',
    );
    expect(site.sentFor(frozen)).toEqual([]);
    await lift(site.api, standing);
    await site.expectAllPaid(2);
  });
});
