import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { formatUnits } from '../../src/core/amount.ts';
import { startEvm } from '../../src/sandbox/evm/index.ts';
import { success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { needPostgres } from '../support/postgres.ts';
import { CUSTODIANS, fireblocksOnLedger } from './custodians.ts';
import { CHAIN, openSite, settingsFor } from './site.ts';

const evm = await startEvm({ blockMs: 60 });
afterAll(() => evm.close());

describe.skipIf(!needPostgres("a provider's lane")).each(CUSTODIANS)(
  'a lane at $name',
  ({ onEvm }) => {
    async function open(chain = {}, provider = {}) {
      const custodian = await onEvm(evm);
      onTestFinished(() => custodian.standIn.close());
      const settings = settingsFor(evm, [custodian], chain);
      settings.providers[custodian.name] = { ...custodian.standIn.config, ...provider };
      const site = await openSite(evm, settings, [custodian.wallet.address]);
      onTestFinished(site.close);
      return { ...site, custodian, laneId: `${CHAIN}:${custodian.name}` };
    }

    test('shows a timeout as such, and pays once when the send arrives late', async () => {
      const { customer, custodian } = await open({}, { timeout: '1s' });
      const { faults } = custodian.standIn;
      faults.choose = (call) => {
        if (call !== 'send') return undefined;
        faults.choose = () => ({ kind: 'lose-request' });
        return { kind: 'delay', ms: 2000 };
      };
      const order = await customer.order();
      await eventually(() => custodian.requestsTo(order.to).length);
      await eventually(
        () => customer.history(order),
        (history) => history.includes('PROVIDER_TIMEOUT provider_timeout'),
      );
      faults.heal();
      await customer.expectPaid(order);
      expect(custodian.requestsTo(order.to)).toHaveLength(1);
    });

    test('shows a rate limit as such, and sends the same request once it lifts', async () => {
      const { customer, custodian } = await open();
      const { faults } = custodian.standIn;
      faults.choose = (call) => (call === 'send' ? { kind: 'refuse', status: 429 } : undefined);
      const order = await customer.order();
      const limited = await customer.api.until(
        order.id,
        ({ reason }) => reason?.code === 'provider_rate_limited',
      );
      expect(limited.status).toBe('SUBMITTED');
      faults.heal();
      await customer.expectPaid(order);
      expect((await customer.api.withdrawal(order.id)).attempts).toHaveLength(1);
    });

    test('boosts what is stuck by itself', async () => {
      const { customer } = await open({ stuckAfter: '500ms' });
      evm.hold(true);
      onTestFinished(() => evm.hold(false));
      const order = await customer.order('coin');
      await customer.api.until(order.id, ({ attempts }) => Boolean(attempts[1]?.txHash));
      evm.hold(false);
      await customer.expectPaid(order);
      await customer.expectBooksToMatchChain();
    });

    test("starts while one of its chain's endpoints is down", async () => {
      const down = await evm.addEndpoint();
      down.faults.choose = () => ({ kind: 'refuse', status: 503 });
      const { customer } = await open({ rpc: [down.url, evm.endpoint.url] });
      await customer.expectPaid(await customer.order());
    });

    test("pauses for a payment made in the provider's console, until an operator syncs it", async () => {
      const { customer, custodian, laneId } = await open();
      await customer.expectPaid(await customer.order());
      const outside = { to: evm.newAddress(), symbol: evm.token, units: 5n };
      await custodian.payInConsole(outside);
      await eventually(() => customer.received(outside));

      const { findings } = await customer.api.reconcile();
      expect(findings).toContainEqual(expect.objectContaining({ code: 'unexplained_transaction' }));
      expect((await customer.api.lane(laneId)).pausedBy).toEqual(['reconciliation']);
      const waiting = await customer.order();
      const request = { params: { path: { id: laneId } }, body: {} };
      await success(customer.api.as('operator').POST('/v1/lanes/{id}/sync', request));
      await customer.expectPaid(waiting);
      expect(await customer.api.reconcile()).toEqual({ ok: true, findings: [] });
    });
  },
);

test.skipIf(!needPostgres('a lagging balance'))(
  "a provider's balance that lags at a restart is not booked as money arriving",
  async () => {
    const { local, custodian } = await fireblocksOnLedger('bitcoin');
    const { standIn, wallet } = custodian;
    onTestFinished(() => standIn.close());
    const site = await openSite(local, settingsFor(local, [custodian]), [wallet.address]);
    onTestFinished(site.close);
    const { customer } = site;
    const total = formatUnits(await local.balanceOf(wallet.address, local.coin), 8);
    const body = JSON.stringify({
      assets: [{ id: wallet.signer.assetId, total, available: total }],
    });
    await customer.expectPaid(await customer.order());

    standIn.faults.choose = (_, { path }) =>
      path === `/v1/vault/accounts/${wallet.ref}`
        ? { kind: 'refuse', status: 200, body }
        : undefined;
    await site.restart();
    await eventually(
      () => customer.api.reconcile(),
      ({ ok }) => ok,
    );
    standIn.faults.heal();
    await customer.expectBooksToMatchChain();
  },
);
