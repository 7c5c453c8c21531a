import { describe, expect, onTestFinished, test } from 'vitest';
import { FULL, startMpc } from '../providers/bitgo/mpc/setup.ts';
import { success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { createDatabase, spawnGateway } from '../support/gateway.ts';
import { needPostgres } from '../support/postgres.ts';
import { CHAIN, Customer, check, openSite, settingsFor } from './site.ts';

async function hotWalletOn(family, options = {}) {
  const { local, bitgo, close } = await startMpc(family);
  onTestFinished(close);
  const wallet = await bitgo.mpc.createWallet(local, options);
  const withRefs = (section) => bitgo.withRefs(section, wallet);
  const settings = settingsFor(local, [{ name: 'bitgo', standIn: bitgo, wallet, withRefs }]);
  return { local, bitgo, wallet, settings };
}

describe.skipIf(!needPostgres('BitGo MPC wallets in the gateway'))('a hot MPC wallet', () => {
  test('signs nothing under a freeze or a pause, though BitGo has approved it', async () => {
    const { local, bitgo, wallet, settings } = await hotWalletOn('sui');
    const { customer, close } = await openSite(local, settings, [wallet.address]);
    onTestFinished(close);
    expect(await check(settings)).toEqual([]);
    const { requests } = bitgo.mpc;
    requests.policy = () => 'approval';
    const operator = customer.api.as('operator');
    const lane = { params: { path: { id: `${CHAIN}:bitgo` } }, body: {} };
    const holds = {
      async frozen() {
        const { id } = await success(operator.POST('/v1/freezes', { body: { note: 'incident' } }));
        const lift = { params: { path: { id } }, body: { note: 'over' } };
        return () => success(operator.POST('/v1/freezes/{id}/lift', lift));
      },
      async lane_paused() {
        await success(operator.POST('/v1/lanes/{id}/pause', lane));
        return () => success(operator.POST('/v1/lanes/{id}/resume', lane));
      },
    };

    for (const [code, hold] of Object.entries(holds)) {
      const order = await customer.order();
      await customer.api.until(order.id, ({ reason }) => reason?.code === 'provider_approval');
      const release = await hold();
      const request = requests.all.at(-1);
      await bitgo.mpc.resolve(request, 'approved');
      const withheld = ({ reason, outcome }) => reason?.code === code || outcome !== 'pending';
      await customer.api.until(order.id, withheld);
      expect(request.transactionState).toBe('pendingSignature');
      await release();
      await customer.expectPaid(order);
    }
    await customer.expectBooksToMatchChain();
  });

  test('cancels an unsigned request that is withheld, once it is in the way or blocked', async () => {
    const { local, bitgo, wallet, settings } = await hotWalletOn('sui');
    const { customer, close } = await openSite(local, { ...settings, policy: {} }, [
      wallet.address,
    ]);
    onTestFinished(close);
    const { api } = customer;
    const { requests } = bitgo.mpc;
    async function approvedAfter<Result>(stop: () => Promise<Result>) {
      requests.policy = () => 'approval';
      const order = await customer.order('token');
      await api.until(order.id, ({ reason }) => reason?.code === 'provider_approval');
      const [request, stopped] = [requests.all.at(-1), await stop()];
      requests.policy = () => 'allow';
      await bitgo.mpc.resolve(request, 'approved');
      return { order, request, stopped };
    }

    const operator = api.as('operator');
    const body = { asset: local.token, note: 'incident' };
    const frozen = await approvedAfter(() => success(operator.POST('/v1/freezes', { body })));
    await api.until(frozen.order.id, ({ reason }) => reason?.code === 'frozen');
    await customer.expectPaid(await customer.order('coin'));
    expect(frozen.request).toMatchObject({ state: 'canceled', signature: null });
    await api.until(frozen.order.id, 'HELD');
    const lift = { params: { path: { id: frozen.stopped.id } }, body: { note: 'over' } };
    await success(operator.POST('/v1/freezes/{id}/lift', lift));
    await customer.expectPaid(frozen.order);

    const block = { params: { path: { userId: customer.user } }, body: { standing: 'blocked' } };
    const blocked = await approvedAfter(() =>
      success(api.as('approver').PUT('/v1/users/{userId}', block)),
    );
    await api.until(blocked.order.id, 'POLICY_REVIEW');
    expect(blocked.request).toMatchObject({ state: 'canceled', signature: null });
    expect(await customer.received(blocked.order)).toBe(0n);
  });

  test.runIf(FULL).for([
    ['solana', {}, 4],
    ['ton', { version: 'MPCv2' }, 5],
    ['evm', {}, 5],
  ])('on %s %j pays once through kill -9 at each call', { timeout: 900_000 }, async (run) => {
    const [family, options, calls] = run;
    const database = await createDatabase('postgres');
    onTestFinished(database.remove);
    const { local, bitgo, wallet, settings } = await hotWalletOn(family, options);
    const customer = new Customer(local);
    await customer.fund(wallet.address);
    const start = () => spawnGateway({ ...settings, lease: '5s', database: database.setting });
    let gateway = await start();
    onTestFinished(() => gateway.kill());
    await customer.join(gateway.api);

    for (let fatal = 1; fatal <= calls; fatal += 1) {
      let posts = 0;
      bitgo.faults.choose = (_, { method, body }) => {
        if (method !== 'POST' || body.includes('"preview"') || ++posts < fatal) return undefined;
        void gateway.kill();
        return { kind: 'lose-reply' };
      };
      const order = await customer.order();
      await eventually(() => gateway.child.signalCode === 'SIGKILL');
      bitgo.faults.heal();
      gateway = await start();
      customer.api = gateway.api;
      await customer.expectPaid(order);
    }
    expect(bitgo.mpc.requests.all).toHaveLength(calls);
    await customer.expectBooksToMatchChain();
  });
});
