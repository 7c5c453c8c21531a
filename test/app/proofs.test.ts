import { randomUUID } from 'node:crypto';
import { Address, Cell } from '@ton/core';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { startTon } from '../../src/sandbox/ton/index.ts';
import { deploy } from '../chains/ton/scene.ts';
import { success, type TestApi, type Withdrawal } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { needPostgres } from '../support/postgres.ts';
import { refusal } from '../support/site.ts';
import { fireblocksOnLedger } from './custodians.ts';
import { CHAIN, openSite, settingsFor } from './site.ts';

const onPostgres = test.skipIf(!needPostgres('binding proofs to transfers'));

/** Two withdrawals that differ in nothing but their ids, accepted in one commit. */
async function orderTwins(api: TestApi, asset: string, address: string) {
  const order = { userId: 'alice', chain: CHAIN, asset, amount: '2', destination: { address } };
  const body = { items: [1, 2].map(() => ({ ...order, requestId: randomUUID() })) };
  const { results } = await success(api.as('service').POST('/v1/withdrawals/batch', { body }));
  return results.map((result) => (result.body as Withdrawal).id);
}

function resolve(api: TestApi, approver: string, { id, review }: Withdrawal, decision: object) {
  const body = { reviewId: review?.id, note: 'checked', ...decision };
  return api.as(approver).POST('/v1/withdrawals/{id}/resolve', { params: { path: { id } }, body });
}

async function connectTo(url: string) {
  const client = new pg.Client(url);
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

onPostgres('of two equal jetton payments in a slot, one transfer proves only one', async () => {
  const local = await startTon();
  onTestFinished(() => local.close());
  const { ledger, jetton, token } = local;
  const wallet = await local.newWallet();
  const wallets = { hot: { signer: { type: 'key', key: wallet.key } } };
  const site = await openSite(local, settingsFor(local, [], { wallets }), [wallet.address]);
  onTestFinished(site.close);
  const { api } = site.customer;

  // The jetton wallet carries out the first request, and swallows the second.
  const ours = await jetton.walletOf(Address.parse(wallet.address));
  const before = ledger.transactionsAt(ours).length;
  let asked = 0;
  ledger.delays = (to) =>
    to.equals(ours) && (ledger.transactionsAt(ours).length > before || asked++ % 2 === 1);
  const to = local.newAddress();
  const [first, second] = await orderTwins(api, token, to);
  await eventually(() => local.balanceOf(to, token));
  deploy(local, Cell.EMPTY, ours.toString());
  ledger.delays = () => false;
  const { txHash } = await api.until(first, 'FINALIZED');
  const unclear = await api.until(second, 'NEEDS_REVIEW');
  expect(unclear.txHash).toBe(txHash);

  const alone = await success(resolve(api, 'approver', unclear, { outcome: 'paid' }));
  expect(alone.status).toBe('NEEDS_REVIEW');
  const named = resolve(api, 'approver-2', unclear, { outcome: 'paid', txHash });
  expect(await refusal(named)).toBe('409 transfer_taken');

  const database = await connectTo(site.database);
  const settle = (proof: string) =>
    database.query(`update withdrawals set outcome = 'paid', proof = ${proof} where id = $1`, [
      second,
    ]);
  const sameProof = `(select proof from withdrawals where id = '${first}')`;
  await expect(settle(sameProof)).rejects.toThrow(/withdrawals_one_per_transfer/);
  const byFirstRelease = `jsonb_build_object('slotId', slot_id, 'by', 'review', 'verified', true)`;
  await expect(settle(byFirstRelease)).rejects.toThrow(/a transfer proves one withdrawal/);

  await success(resolve(api, 'approver', unclear, { outcome: 'not_paid' }));
  const ended = await success(resolve(api, 'approver-2', unclear, { outcome: 'not_paid' }));
  expect(ended.outcome).toBe('not_paid');
  expect(await local.balanceOf(to, token)).toBe(2_000_000n);
});

onPostgres.each(['this release', 'the first release'])(
  'a provider that cites a transfer which %s counted is not believed',
  async (release) => {
    const { local, custodian } = await fireblocksOnLedger('xrp');
    onTestFinished(() => custodian.standIn.close());
    const settings = settingsFor(local, [custodian], { window: 1 });
    const site = await openSite(local, settings, [custodian.wallet.address]);
    onTestFinished(site.close);
    const { api } = site.customer;
    const to = local.newAddress();

    custodian.rule('ask');
    const [first, second] = await orderTwins(api, local.coin, to);
    const [paid] = await eventually(
      () => custodian.requestsTo(to),
      ([request]) => request?.status === 'PENDING_AUTHORIZATION',
    );
    custodian.standIn.workspace.approve(paid);
    const { txHash } = await api.until(first, 'FINALIZED');
    if (release === 'the first release') {
      await (await connectTo(site.database)).query(`set session_replication_role = replica;
        update withdrawals set proof = proof - 'transfer' where id = '${first}'`);
    }
    const [, echo] = await eventually(
      () => custodian.requestsTo(to),
      ({ length }) => length === 2,
    );
    Object.assign(echo, { broadcast: paid.broadcast, reachedConfirming: true });
    custodian.standIn.workspace.end(echo, 'COMPLETED', 'CONFIRMED');

    const doubted = await api.until(second, ({ status }) => /FINALIZED|NEEDS_REVIEW/.test(status));
    expect(doubted).toMatchObject({ status: 'NEEDS_REVIEW', reason: { code: 'transfer_taken' } });
    const named = resolve(api, 'approver', doubted, { outcome: 'paid', txHash });
    expect(await refusal(named)).toBe('409 transfer_taken');
    await success(resolve(api, 'approver', doubted, { outcome: 'not_paid' }));
    await success(resolve(api, 'approver-2', doubted, { outcome: 'not_paid' }));
    expect(await local.balanceOf(to, local.coin)).toBe(2_000_000n);
    expect(await api.balance('alice', local.coin)).toEqual({ available: '999998', held: '0' });
  },
);
