import { randomBytes } from 'node:crypto';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startEvm } from '../../src/sandbox/evm/index.ts';
import { LocalLedger, startFireblocks } from '../../src/sandbox/fireblocks/index.ts';
import { API_KEYS, keyOf, success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { fundedChain } from '../support/funded-chain.ts';
import { createDatabase, spawnGateway } from '../support/gateway.ts';
import { needPostgres } from '../support/postgres.ts';
import { depositsAt, newDepositor, payIn } from './scene.ts';

/** The key `both` reports, and is an approver too. */
async function startGateway(asset: string, settings: object, registration = true) {
  const database = await createDatabase('postgres');
  onTestFinished(() => database.remove());
  const { api, kill } = await spawnGateway({
    database: database.setting,
    apiKeys: [...API_KEYS, { name: 'both', roles: ['ledger', 'approver'], key: keyOf('both') }],
    policy: { movements: { above: { [asset]: '10' }, perDay: { [asset]: '25' }, quorum: 2 } },
    deposits: { pollInterval: '100ms', listInterval: '200ms', registration },
    ...settings,
  });
  onTestFinished(kill);
  const deposits = depositsAt(api);
  const post = (body) => api.as('both').POST('/v1/deposits', { body });
  const settled = (id) => deposits.until(id, ({ status }) => !/CONFIRMING|SCREENING/.test(status));
  return { api, deposits, post, settled };
}

async function onXrp() {
  const fireblocks = await startFireblocks();
  onTestFinished(() => fireblocks.close());
  const ledger = new LocalLedger('xrp');
  const vault = await fireblocks.createVault(ledger);
  const xrp = {
    ...fireblocks.chainConfig(ledger),
    pollInterval: '100ms',
    wallets: { vault: vault.config },
  };
  let listed = false;
  fireblocks.faults.choose = (_, { path }) => {
    listed ||= path.includes('destType');
  };
  const providers = { [fireblocks.name]: fireblocks.config };
  const gateway = await startGateway('XRP', { providers, chains: { xrp } });
  await eventually(() => listed);
  async function report(amount: string, user: object = { userId: 'mallory' }) {
    const transfer = { txHash: randomBytes(32).toString('hex'), to: vault.address, memo: '7' };
    const body = { chain: 'xrp', asset: 'XRP', amount, ...user, ...transfer };
    return gateway.settled((await success(gateway.post(body))).id);
  }
  return { ...gateway, fireblocks, ledger, vault, report };
}

describe.skipIf(!needPostgres('reports that are taken on trust'))('policy.movements', () => {
  test('holds a report that no chain confirms for a quorum, in which its key has no say', async () => {
    const { api, deposits, report } = await onXrp();
    const large = await report('10.000001');
    expect(large).toMatchObject({ status: 'QUARANTINED', reason: { code: 'transfer_unverified' } });
    const racing = await Promise.all(Array.from({ length: 6 }, () => report('10')));
    expect(racing.filter(({ status }) => status === 'CREDITED')).toHaveLength(2);
    expect((await api.balance('mallory', 'XRP')).available).toBe('20');

    const [params, note] = [{ path: { id: large.id } }, 'Checked'];
    const release = (key: string) =>
      api.as(key).POST('/v1/deposits/{id}/release', { params, body: { note } });
    const destination = { address: 'rPT1Sjq2YGrBMTttX4GZHjKu9dyfzbpAYe' };
    const ownRefund = api
      .as('both')
      .POST('/v1/deposits/{id}/refund', { params, body: { note, requestId: 'r', destination } });
    for (const { response, error } of [await ownRefund, await release('both')]) {
      expect([response.status, error?.code]).toEqual([403, 'own_request']);
    }
    expect(await deposits.read(large.id, 'both')).toMatchObject({
      reportedBy: 'both',
      actions: [],
    });
    for (const _ of [1, 2]) expect((await success(release('approver'))).status).toBe('QUARANTINED');
    expect((await success(release('approver-2'))).status).toBe('CREDITED');

    expect((await report('5')).status, 'what was approved does not count').toBe('CREDITED');
    expect((await api.balance('mallory', 'XRP')).available).toBe('35.000001');
  });

  test('counts a report that names no user, whether or not it is released', async () => {
    const { deposits, report } = await onXrp();
    const first = await report('10', {});
    await success(deposits.release(first.id, 'mallory'));
    expect((await report('10', {})).reason?.code).toBe('unknown_user');
    expect(await report('10', {})).toMatchObject({ aboveThreshold: true });
  });

  test('holds a large deposit whose user only a later report names', async () => {
    const { fireblocks, ledger, vault, deposits, post } = await onXrp();
    const sender = await ledger.newWallet();
    await ledger.fund(sender.address, 'XRP', 10n ** 9n);
    const made = fireblocks.deposit(sender, vault, { symbol: 'XRP', units: 10n ** 8n, memo: '9' });
    const txHash = await eventually(() => made.broadcast?.hash);
    const { id, to } = await deposits.found(txHash, 'QUARANTINED');
    const claim = { chain: 'xrp', asset: 'XRP', amount: '100', txHash, to, memo: '9' };
    await success(post({ ...claim, userId: 'mallory' }));
    expect(await success(deposits.release(id))).toMatchObject({
      status: 'QUARANTINED',
      reportedBy: 'both',
      aboveThreshold: true,
    });
  });

  test('stops counting a report once the provider shows it at a registered address', async () => {
    const { fireblocks, ledger, vault, deposits, post, report } = await onXrp();
    const sender = await ledger.newWallet();
    await ledger.fund(sender.address, 'XRP', 10n ** 9n);
    const place = { chain: 'xrp', memo: '8' };
    await success(deposits.register({ ...place, address: vault.address, userId: 'ann' }));
    fireblocks.faults.choose = () => ({ kind: 'refuse', status: 400 });
    const made = fireblocks.deposit(sender, vault, { symbol: 'XRP', units: 10n ** 7n, memo: '8' });
    const txHash = await eventually(() => made.broadcast?.hash);
    const honest = await success(
      post({ ...place, asset: 'XRP', amount: '10', txHash, to: vault.address }),
    );
    expect(honest.reportedBy).toBe('both');
    fireblocks.faults.heal();
    await deposits.until(honest.id, ({ reportedBy }) => reportedBy === null);
    for (const _ of [1, 2]) expect((await report('10')).status).toBe('CREDITED');
  });

  test("holds a real transfer to an address that nobody registered, and refuses the house's own", async () => {
    const evm = await startEvm({ blockMs: 50 });
    onTestFinished(() => evm.close());
    const pool = { wallets: 2, coin: 10n ** 20n, token: 10n ** 9n };
    const { config, wallets } = await fundedChain(evm, pool);
    const chains = { eth: { ...config, pollInterval: '50ms' } };
    const { api, deposits, post, settled } = await startGateway('USDC', { chains }, false);
    const stranger = await newDepositor(evm);
    const report = async (from, transfer) =>
      post({ ...(await payIn(evm, from, transfer)), userId: 'mallory' });

    evm.node.stallFinality(true);
    const large = await success(report(stranger, { amount: '500' }));
    expect(large.status).toBe('CONFIRMING');
    evm.node.stallFinality(false);
    expect((await settled(large.id)).reason?.code).toBe('transfer_unverified');
    const small = await success(report(stranger, { amount: '10' }));
    expect((await settled(small.id)).status).toBe('CREDITED');

    const own = await report(wallets[0], { to: wallets[1].address });
    expect([own.response.status, own.error?.code]).toEqual([422, 'house_transfer']);
    const toItself = await report(stranger, { to: stranger.address });
    expect(toItself.error?.code).toBe('house_transfer');
    const address = { chain: 'eth', address: stranger.address, userId: 'mallory' };
    expect((await deposits.register(address)).error?.code).toBe('registration_disabled');
    expect((await api.balance('mallory', 'USDC')).available).toBe('10');
  });
});
