import { expect, onTestFinished, test } from 'vitest';
import { startFireblocks } from '../../src/sandbox/fireblocks/index.ts';
import { API_KEYS, keyOf, success } from '../support/api.ts';
import { createDatabase, spawnGateway } from '../support/gateway.ts';
import { needPostgres } from '../support/postgres.ts';
import { depositsAt } from './scene.ts';

const VAULT = 'rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTh';

test.skipIf(!needPostgres('reports that no chain confirms'))(
  'a report that no chain confirms meets the thresholds and the quorum for credits, and its reporter has no say',
  async () => {
    const [fireblocks, database] = [await startFireblocks(), await createDatabase('postgres')];
    onTestFinished(() => Promise.all([fireblocks.close(), database.remove()]));
    const xrp = {
      family: 'xrp',
      backend: fireblocks.name,
      assets: { XRP: { decimals: 6, refs: { [fireblocks.name]: 'XRP' } } },
      wallets: { vault: { backend: fireblocks.name, ref: '99', address: VAULT } },
    };
    const { api, kill } = await spawnGateway({
      database: database.setting,
      apiKeys: [...API_KEYS, { name: 'both', roles: ['ledger', 'approver'], key: keyOf('both') }],
      policy: { movements: { above: { XRP: '10' }, perDay: { XRP: '25' }, quorum: 2 } },
      providers: { [fireblocks.name]: fireblocks.config },
      chains: { xrp },
      deposits: { pollInterval: '100ms' },
    });
    onTestFinished(kill);
    const deposits = depositsAt(api);
    let serial = 0;
    const report = async (amount: string) => {
      const transfer = { txHash: `${++serial}`.padStart(64, '0'), to: VAULT, memo: `${serial}` };
      const body = { chain: 'xrp', asset: 'XRP', amount, userId: 'mallory', ...transfer };
      const { id } = await success(api.as('both').POST('/v1/deposits', { body }));
      return deposits.until(id, ({ status }) => status !== 'SCREENING');
    };

    const large = await report('10.000001');
    expect(large).toMatchObject({ status: 'QUARANTINED', reason: { code: 'transfer_unverified' } });
    const racing = await Promise.all(Array(6).fill('10').map(report));
    expect(racing.filter(({ status }) => status === 'CREDITED')).toHaveLength(2);
    expect((await api.balance('mallory', 'XRP')).available).toBe('20');

    const [params, note] = [{ path: { id: large.id } }, 'Checked'];
    const release = (key: string) =>
      api.as(key).POST('/v1/deposits/{id}/release', { params, body: { note } });
    const destination = { address: 'rPT1Sjq2YGrBMTttX4GZHjKu9dyfzbpAYe' };
    const ownRefund = api
      .as('both')
      .POST('/v1/deposits/{id}/refund', { params, body: { note, requestId: 'r', destination } });
    for (const { response, error } of [await release('both'), await ownRefund]) {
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
  },
);
