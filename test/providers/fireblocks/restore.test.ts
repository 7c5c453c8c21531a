import { describe, expect, onTestFinished, test } from 'vitest';
import { startEvm } from '../../../src/sandbox/evm/index.ts';
import { fireblocksOn } from '../../app/custodians.ts';
import { CHAIN, Customer, settingsFor } from '../../app/site.ts';
import { success } from '../../support/api.ts';
import { backUp } from '../../support/backup.ts';
import { eventually } from '../../support/eventually.ts';
import { createDatabase, runGateway } from '../../support/gateway.ts';
import { needPostgres } from '../../support/postgres.ts';

describe.skipIf(!needPostgres('a restore'))('after a restore', () => {
  test('a forgotten request that awaits approval is not paid again on another backend', async () => {
    const evm = await startEvm({ blockMs: 60 });
    onTestFinished(() => evm.close());
    const custodian = await fireblocksOn(evm);
    const { standIn } = custodian;
    onTestFinished(() => standIn.close());
    const hot = await evm.newWallet();
    const customer = new Customer(evm);
    for (const { address } of [hot, custodian.wallet]) await customer.fund(address);
    const database = await createDatabase('postgres');
    onTestFinished(database.remove);

    const wallets = { hot: { signer: { type: 'key', key: hot.key } } };
    let gateway: Awaited<ReturnType<typeof runGateway>> | undefined;
    onTestFinished(() => gateway?.stop());
    async function start(backend: string, setting: string) {
      await gateway?.stop();
      const settings = settingsFor(evm, [custodian], { backend, wallets, reconcileInterval: '1h' });
      gateway = await runGateway({ ...settings, database: setting });
      customer.api = gateway.api;
    }
    const post = (role, path, id, body = {}) =>
      customer.api.as(role).POST(path, { params: { path: { id } }, body });
    const sync = () =>
      eventually(
        () => post('operator', '/v1/lanes/{id}/sync', `${CHAIN}:${custodian.name}`),
        ({ data }) => data,
      );
    const resolve = (role, { id, review }, decision) =>
      post(role, '/v1/withdrawals/{id}/resolve', id, {
        reviewId: review.id,
        note: 'checked',
        ...decision,
      });

    await start(custodian.name, database.setting);
    await customer.join(customer.api);
    await eventually(customer.api.reconcile.bind(customer.api), ({ ok }) => ok);
    standIn.faults.choose = () => ({ kind: 'refuse', status: 503 });
    await customer.api.reconcile();
    const orders = await customer.orderMany(3);
    const [approved, cancelled, expired] = orders;
    await gateway.stop();
    gateway = undefined;
    const backup = await backUp(database.setting);

    standIn.faults.heal();
    custodian.rule('ask');
    await start(custodian.name, database.setting);
    for (const { id } of orders) {
      await customer.api.until(id, ({ reason }) => reason?.code === 'provider_approval');
    }

    await start('self', backup);
    await eventually(async () => (await customer.api.events({ type: 'recovery.started' })).length);
    await sync();
    const reviews = await Promise.all(
      orders.map(({ id }) =>
        customer.api.until(id, ({ status }) => ['NEEDS_REVIEW', 'FINALIZED'].includes(status)),
      ),
    );
    expect(reviews.map(({ reason }) => reason?.code)).toEqual(Array(3).fill('possibly_paid'));
    const [first, second, third] = reviews;
    const early = await resolve('approver', second, { outcome: 'pending' });
    expect(early.error?.code).toBe('proof_required');

    const [request] = custodian.requestsTo(approved.to);
    standIn.workspace.approve(request);
    standIn.workspace.cancel(custodian.requestsTo(cancelled.to)[0]);
    standIn.workspace.end(custodian.requestsTo(expired.to)[0], 'FAILED', 'TIMEOUT');
    await eventually(() => request.status === 'COMPLETED');
    await sync();
    const denial = await eventually(
      () => resolve('approver', first, { outcome: 'not_paid' }),
      ({ error }) => error?.code !== 'proof_required',
    );
    expect(denial.error?.code).toBe('contradicts_chain');
    await success(resolve('approver', first, { outcome: 'paid', txHash: request.broadcast.hash }));
    for (const role of ['approver', 'approver-2']) {
      await success(resolve(role, second, { outcome: 'pending' }));
      await success(resolve(role, third, { outcome: 'not_paid' }));
    }
    expect((await customer.api.withdrawal(expired.id)).outcome).toBe('not_paid');
    await customer.expectPaid(approved, cancelled);
    expect(await customer.api.withdrawal(cancelled.id)).toMatchObject({ backend: 'self' });
  });
});
