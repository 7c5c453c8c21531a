import { afterAll, afterEach, describe, expect, onTestFinished, test } from 'vitest';
import { startChainalysis } from '../../src/sandbox/chainalysis.ts';
import { fireblocksOnLedger } from '../app/custodians.ts';
import { CHAIN, check, openSite, settingsFor } from '../app/site.ts';
import { eventually } from '../support/eventually.ts';
import { needPostgres, queryOnce } from '../support/postgres.ts';

const [{ local, custodian }, kyt] = await Promise.all([
  fireblocksOnLedger('xrp'),
  startChainalysis(),
]);
kyt.networks.XRP = ['XRP', 'RLUSD'];
await local.fund(custodian.wallet.address, 'XRP', 10n ** 9n);
afterEach(() => kyt.faults.heal());
afterAll(() => Promise.all([custodian.standIn.close(), kyt.close()]));

function settingsWith(keys = {}) {
  const names = { networks: { [CHAIN]: 'XRP' }, assets: { USD: 'RLUSD' } };
  const screening = { kyt: { ...kyt.config, ...names, ...keys } };
  return { ...settingsFor(local, [custodian]), policy: { screening, screeningInterval: '50ms' } };
}

test('sluice check passes the right names, and leaves one record for each asset', async () => {
  expect([await check(settingsWith()), await check(settingsWith())]).toEqual([[], []]);
  const users = [...kyt.registrations.values()].map(({ userId }) => userId);
  expect(users).toEqual(['sluice-check', 'sluice-check']);
});

test.each([
  [{ apiKey: 'wrong' }, 'answered with status 403'],
  [{ networks: { [CHAIN]: 'Ripple' } }, 'refuses to screen "XRP" on "Ripple"'],
  [{ assets: {} }, 'refuses to screen "USD" on "XRP"'],
])('sluice check finds %j', async (keys, message) => {
  expect(await check(settingsWith(keys))).toEqual([expect.stringContaining(message)]);
});

describe.skipIf(!needPostgres('reports to Chainalysis'))('in a gateway', () => {
  test('a paid withdrawal is registered as sent, through an outage and a restart', async () => {
    const site = await openSite(local, settingsWith(), [custodian.wallet.address]);
    onTestFinished(site.close);
    const { customer } = site;
    let refused = 0;
    kyt.faults.choose = (_, { path }) => {
      if (!path.endsWith('/transfers')) return undefined;
      refused += 1;
      return { kind: 'refuse', status: 503 };
    };
    const paid = await customer.order();
    await customer.expectPaid(paid);
    custodian.rule('deny');
    await customer.api.ended((await customer.order()).id);
    await eventually(() => refused > 1);

    await site.restart();
    kyt.faults.heal();
    await eventually(
      () => queryOnce(site.database, 'select from screenings where report_due_at is not null'),
      ({ rowCount }) => rowCount === 0,
    );
    const { txHash } = await customer.api.withdrawal(paid.id);
    const transfers = [...kyt.registrations.values()]
      .filter(({ collection }) => collection === 'transfers')
      .map(({ userId, body }) => ({ userId, ...JSON.parse(body) }));
    expect(transfers).toEqual([
      {
        userId: 'alice',
        network: 'XRP',
        asset: 'RLUSD',
        transferReference: `${txHash}:${paid.to}`,
        direction: 'sent',
      },
    ]);
  });
});
