import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startEvm } from '../../src/sandbox/evm/index.ts';
import type { Fault, LocalRequest } from '../../src/sandbox/faults.ts';
import { keyOf, success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { createDatabase, spawnGateway } from '../support/gateway.ts';
import { needPostgres, queryOnce } from '../support/postgres.ts';
import { bitgoOn, fireblocksOn } from './custodians.ts';
import { Customer, check, settingsFor } from './site.ts';

const READS = ['withdrawals', 'lanes', 'chains', 'events?limit=1000', 'ledger/entries'];

const evm = await startEvm({ blockMs: 60 });
const custodians = await Promise.all([fireblocksOn(evm), bitgoOn(evm)]);
const secrets = custodians.flatMap((custodian) => custodian.secrets);
const customer = new Customer(evm);
beforeAll(async () => {
  for (const { wallet } of custodians) await customer.fund(wallet.address);
});
afterAll(async () => {
  await Promise.all(custodians.map(({ standIn }) => standIn.close()));
  await evm.close();
});

function expectNoSecretIn(text: string, more: string[] = []) {
  expect([...secrets, ...more].filter((secret) => text.includes(secret))).toEqual([]);
}

/** Every way that a call can fail. Each body repeats the request's credentials, and more. */
function failures({ headers }: LocalRequest): Fault[] {
  const echo = JSON.stringify([headers, secrets]);
  const body = JSON.stringify({ error: echo, message: echo, name: echo, status: echo });
  return [
    ...[200, 302, 400, 401, 403, 404, 429, 500].map((status) => ({ kind: 'refuse', status, body })),
    { kind: 'refuse', status: 200, body: `<html>${echo}</html>` },
    { kind: 'refuse', status: 400, body: 'null' },
    { kind: 'lose-request' },
    { kind: 'lose-reply' },
    { kind: 'delay', ms: 1500 },
  ];
}

test.skipIf(!needPostgres('keeping secrets'))(
  'no failure of a provider puts a secret in a log, a reply or the database',
  async () => {
    const database = await createDatabase('postgres');
    onTestFinished(database.remove);
    const settings = settingsFor(evm, custodians, { backend: ['fireblocks', 'bitgo'], window: 2 });
    for (const { name, standIn } of custodians) {
      settings.providers[name] = { ...standIn.config, timeout: '1s' };
    }
    const gateway = await spawnGateway({
      ...settings,
      logLevel: 'debug',
      database: database.setting,
    });
    onTestFinished(async () => void (await gateway.kill()));
    await customer.join(gateway.api);
    // A lane that meets the faults during its first check gets no payment to send.
    await eventually(
      () => success(gateway.api.as('viewer').GET('/v1/lanes')),
      ({ data }) => data.every(({ problem }) => problem === null),
    );

    // Every other call of each kind fails, until each kind has failed in each way.
    const total = failures({ headers: {} }).length;
    const failed = custodians.map(({ standIn }) => {
      const calls = { send: 0, read: 0 };
      standIn.faults.choose = (call, request) =>
        failures(request)[call === 'send' ? calls.send++ : calls.read++ / 2];
      return calls;
    });
    const replies: string[] = [];
    const headers = { authorization: `Bearer ${keyOf('approver')}` };
    await eventually(
      async () => {
        const waiting = (await customer.withdrawals()).filter(({ status }) => status === 'HELD');
        if (waiting.length === 0) await customer.order();
        for (const path of READS)
          replies.push(await (await fetch(`${gateway.url}/v1/${path}`, { headers })).text());
        return failed;
      },
      (all) => all.every(({ send, read }) => send > total && read > 2 * total),
    );

    for (const { standIn } of custodians)
      standIn.faults.choose = (_, request) => failures(request)[2];
    const reconciled = await gateway.api.reconcile();
    expect(reconciled.findings.map(({ code }) => code)).toEqual([
      'lane_unreachable',
      'lane_unreachable',
    ]);
    for (const { standIn } of custodians) standIn.faults.heal();
    await gateway.stop();

    expect(replies.join()).toContain('provider_unauthorized');
    expect(gateway.log.join()).toContain('provider call failed');
    expectNoSecretIn([...replies, JSON.stringify(reconciled), ...gateway.log].join('\n'));
    const dump = await queryOnce(
      database.setting,
      `select database_to_xml(true, false, '') as text`,
    );
    expect(JSON.stringify(dump)).toContain(customer.orders[0].id);
    expectNoSecretIn(JSON.stringify(dump));
  },
);

describe('sluice check names a wrong credential without showing it', () => {
  const [fireblocks, bitgo] = custodians;
  const wrongToken = `v2x${'0a'.repeat(32)}`;

  test.each([
    { custodian: fireblocks, provider: { apiKey: 'wrong-api-key' }, says: 'refused the API key' },
    { custodian: fireblocks, provider: { secretKey: 'not-a-pem-key' }, says: 'RSA private key' },
    { custodian: bitgo, provider: { accessToken: wrongToken }, says: '401' },
    { custodian: bitgo, provider: { accessToken: 'malformed-token' }, says: 'accessToken' },
    { custodian: bitgo, wallet: { passphrase: 'wrong-passphrase' }, says: 'passphrase' },
  ])('$custodian.name: $says', async ({ custodian, provider, wallet, says }) => {
    const { name, standIn } = custodian;
    const wallets = { [name]: { ...custodian.wallet.config, ...wallet } };
    const providers = { [name]: { ...standIn.config, ...provider } };
    const failed = await check({ ...settingsFor(evm, [custodian], { wallets }), providers });
    expect(failed).toEqual([expect.stringContaining(says)]);
    expectNoSecretIn(failed.join(), Object.values({ ...provider, ...wallet }));
  });
});
