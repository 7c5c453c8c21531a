import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { LocalChain } from '../../src/sandbox/local-chain.ts';
import { eventually } from '../support/eventually.ts';
import { needPostgres } from '../support/postgres.ts';
import { CUSTODIANS, type Custodian } from './custodians.ts';
import { type Order, openSite, settingsFor } from './site.ts';

describe.skipIf(!needPostgres("providers' webhooks")).each(CUSTODIANS)(
  'from $name',
  ({ name, onLedger }) => {
    let local: LocalChain;
    let custodian: Custodian;
    let site: Awaited<ReturnType<typeof openSite>>;

    beforeAll(async () => {
      // On a chain that Sluice cannot read, nothing else would catch a false claim.
      ({ local, custodian } = await onLedger('xrp'));
      // It would not poll within the test, so whatever it learns, a webhook made it look for.
      const chain = { pollInterval: '10m', stuckAfter: '1h', reconcileInterval: '1h' };
      site = await openSite(local, settingsFor(local, [custodian], chain), [
        custodian.wallet.address,
      ]);
    });
    afterAll(async () => {
      await site.close();
      await custodian.standIn.close();
    });

    async function post({ body, headers }, provider = custodian.name) {
      const url = `${site.customer.api.url}/v1/providers/${provider}/webhook`;
      const reply = await fetch(url, { method: 'POST', body, headers });
      return { status: reply.status, ...(await reply.json()) };
    }

    async function broadcast(): Promise<Order> {
      local.hold(true);
      const order = await site.customer.order();
      await eventually(() => custodian.requestsTo(order.to).length);
      return order;
    }

    async function land(order: Order) {
      local.hold(false);
      await eventually(() => site.customer.received(order));
    }

    /** Sends webhooks that claim something until the gateway has looked and seen `status`. */
    const insist = (order: Order, claim: 'paid' | 'refused', status: string) =>
      eventually(
        async () => {
          expect(await post(custodian.webhookClaiming(order.to, claim))).toEqual({
            status: 200,
            repeated: false,
          });
          return site.customer.api.withdrawal(order.id);
        },
        (withdrawal) => withdrawal.status === status,
      );

    test('a genuine one makes it look, and what it claims counts for nothing', async () => {
      const order = await broadcast();
      await insist(order, 'paid', 'BROADCASTED');
      await land(order);
      await insist(order, 'refused', 'FINALIZED');
      await site.customer.expectBooksToMatchChain();
    });

    test('a forged one is refused, and does not take the place of the genuine one', async () => {
      const [order] = site.customer.orders;
      const genuine = custodian.webhookClaiming(order.to, 'paid');
      const forgeries = [
        { ...genuine, body: `${genuine.body} ` },
        { ...genuine, headers: { 'content-type': 'application/json' } },
        { ...genuine, headers: custodian.webhookClaiming(order.to, 'refused').headers },
        { ...genuine, body: '' },
      ];
      for (const forged of forgeries) {
        expect(await post(forged)).toMatchObject({ status: 401, code: 'invalid_signature' });
      }
      expect(await post(genuine, 'nobody')).toMatchObject({ status: 404 });
      expect(await post(genuine)).toEqual({ status: 200, repeated: false });
    });

    test('repeated and reordered ones are stored once, and change nothing', async () => {
      const order = await broadcast();
      const stale = custodian.webhookClaiming(order.to, 'pending');
      await land(order);
      const { version } = await insist(order, 'paid', 'FINALIZED');

      const replies = await Promise.all([1, 2, 3, 4].map(() => post(stale)));
      expect(replies.map(({ repeated }) => repeated).sort()).toEqual([false, true, true, true]);
      await site.customer.expectBooksToMatchChain();
      expect((await site.customer.api.withdrawal(order.id)).version).toBe(version);
    });

    test('one that arrives before the reply to the send is not lost, and pays nothing twice', async () => {
      const { standIn } = custodian;
      standIn.faults.choose = (call) =>
        call === 'send' ? { kind: 'delay-reply', ms: 1000 } : undefined;
      standIn.webhooks.url = `${site.customer.api.url}/v1/providers/${custodian.name}/webhook`;
      const order = await site.customer.order();
      await site.customer.api.until(order.id, ({ txHash }) => txHash !== null);
      await insist(order, 'paid', 'FINALIZED');
      standIn.faults.heal();
      standIn.webhooks.url = null;
      expect(custodian.requestsTo(order.to)).toHaveLength(1);
      await site.customer.expectBooksToMatchChain();
    });

    test.runIf(name === 'Fireblocks')(
      "a new key is fetched, and another workspace's is refused",
      async () => {
        const { standIn } = custodian;
        const [request] = standIn.workspace.transactions;
        await standIn.webhooks.rotateKey();
        // Until it may fetch the keys again it answers 503, which Fireblocks retries.
        const rotated = standIn.notification(request);
        const reply = await eventually(
          () => post(rotated),
          ({ status }) => status !== 503,
        );
        expect(reply).toEqual({ status: 200, repeated: false });
        expect(await post(standIn.notification(request, { workspaceId: 'other' }))).toMatchObject({
          status: 401,
        });
      },
    );
  },
);
