import { Webhook } from 'standardwebhooks';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { type LocalEvm, startEvm } from '../../src/sandbox/evm/index.ts';
import { success, type TestApi } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { fundedChain } from '../support/funded-chain.ts';
import { createDatabase, type DatabaseKind, runGateway, spawnGateway } from '../support/gateway.ts';
import { needPostgres, queryOnce } from '../support/postgres.ts';
import { newSecret, startReceiver } from './receiver.ts';

type Receiver = Awaited<ReturnType<typeof startReceiver>>;

let evm: LocalEvm;
beforeAll(async () => {
  evm = await startEvm({ blockMs: 100 });
});
afterAll(() => evm.close());

const entry = ({ url, secret }: Receiver, keys: object = {}) => ({ url, secret, ...keys });

async function settingsFor(webhooks: object[], kind: DatabaseKind = 'postgres') {
  const database = await createDatabase(kind);
  onTestFinished(database.remove);
  const { config } = await fundedChain(evm, { wallets: 1, coin: 10n ** 18n, token: 10n ** 9n });
  return { database: database.setting, lease: '1s', chains: { eth: config }, webhooks };
}

async function run(settings: object) {
  const gateway = await runGateway(settings);
  onTestFinished(gateway.stop);
  return gateway;
}

async function pay(api: TestApi) {
  await api.credit('zoë', 'USDC', '1');
  const destination = { address: evm.newAddress() };
  const order = { userId: 'zoë', chain: 'eth', asset: 'USDC', amount: '1', destination };
  return api.ended((await api.withdraw(order)).id);
}

const credit = (api: TestApi, count: number) =>
  Promise.all(Array.from({ length: count }, () => api.credit('alice', 'USDC', '1')));

/** Waits for the newest outcome or credit to be readable, and then for all to be taken. */
async function getsEverything(receiver: Receiver, api: TestApi) {
  const { id } = await api.credit('last', 'USDC', '1');
  const events = await eventually(
    () => api.events(),
    (read) => read.some(({ data }) => data.id === id),
  );
  await eventually(receiver.takenIds, (taken) => events.every((event) => taken.has(event.id)));
  return events;
}

async function deliveries(api: TestApi, query: { status?: 'failed'; receiver?: string } = {}) {
  const params = { query };
  return (await success(api.as('viewer').GET('/v1/webhooks/deliveries', { params }))).data;
}

test('deliveries are the events of the API, and verify with the old secret and the new', async () => {
  const [all, outcomes, credits] = [
    await startReceiver(),
    await startReceiver(),
    await startReceiver(),
  ];
  const next = newSecret();
  const webhooks = [
    entry(all, { secret: [next, all.secret] }),
    entry(outcomes, { types: 'withdrawal.updated', outcomes: ['paid', 'not_paid'] }),
    entry(credits, { types: ['credit.*'] }),
  ];
  const { api } = await run(await settingsFor(webhooks, 'embedded'));
  const { id, txHash, version } = await pay(api);

  const events = await getsEverything(all, api);
  expect(all.taken).toEqual(expect.arrayContaining(events));
  expect(all.calls).toHaveLength(all.takenIds().size);
  for (const { body, headers } of all.calls) {
    const event = new Webhook(next).verify(body, headers as Record<string, string>);
    expect(event).toMatchObject({ id: headers['webhook-id'] });
  }
  await eventually(() => outcomes.taken.length > 0 && credits.taken.length > 1);
  expect(outcomes.taken).toMatchObject([{ data: { id, outcome: 'paid', txHash, version } }]);
  expect(credits.taken.map(({ type }) => type)).toEqual(['credit.applied', 'credit.applied']);
});

describe.skipIf(!needPostgres('webhooks'))('on PostgreSQL', () => {
  test('a receiver that is down through a kill -9 still gets every event', async () => {
    const receiver = await startReceiver((_, response) => {
      response.destroy();
      return null;
    });
    const settings = await settingsFor([entry(receiver)]);
    const first = await spawnGateway(settings);
    onTestFinished(async () => void (await first.kill()));
    await Promise.all([pay(first.api), credit(first.api, 100)]);
    await eventually(async () => (await deliveries(first.api)).length > 0);
    await first.kill();

    const { api } = await run(settings);
    receiver.habit = () => 200;
    expect((await getsEverything(receiver, api)).length).toBeGreaterThan(105);
    await eventually(async () => (await deliveries(api)).length === 0);
  });

  test('two processes send each event once', async () => {
    const receiver = await startReceiver();
    const settings = { ...(await settingsFor([entry(receiver)])), lease: '60s' };
    const [one, two] = [await run(settings), await run(settings)];
    await Promise.all([credit(one.api, 50), credit(two.api, 50)]);
    await getsEverything(receiver, one.api);
    await one.stop();
    await credit(two.api, 50);
    await getsEverything(receiver, two.api);
    expect(receiver.taken).toHaveLength(receiver.takenIds().size);
  });

  test('one that hangs or redirects holds up neither payments nor the others', async () => {
    const [good, target] = [await startReceiver(), await startReceiver()];
    const hanging = await startReceiver(() => null);
    const slow = await startReceiver(() => null);
    const moved = await startReceiver((_, response) => {
      response.setHeader('location', target.url);
      return 307;
    });
    const { api, log, stop } = await run(
      await settingsFor([
        entry(hanging, { timeout: '60s' }),
        entry(slow, { name: 'slow', timeout: '100ms' }),
        entry(moved, { name: 'moved', url: `${moved.url}/path-token?query-token` }),
        entry(good),
      ]),
    );
    expect((await pay(api)).outcome).toBe('paid');
    await getsEverything(good, api);

    const errorOf = async (receiver: string) => (await deliveries(api, { receiver }))[0]?.lastError;
    expect(await eventually(() => errorOf('slow'))).toBe('No answer within 100 ms');
    await eventually(async () => (await errorOf('moved')) === 'HTTP 307');
    expect(target.calls).toEqual([]);
    expect(hanging.calls.length).toBeLessThanOrEqual(16);
    const { data } = await success(api.as('viewer').GET('/v1/webhooks'));
    expect(data.find(({ name }) => name === 'moved')?.failingSince).toEqual(expect.any(String));
    await stop();
    expect(JSON.stringify([log, data])).not.toMatch(/path-token|query-token|whsec_/);
  });

  test('an event that is refused for three days is listed, and can be sent again', async () => {
    const receiver = await startReceiver(({ data }) => (data.userId === 'odd' ? 500 : 200));
    const settings = await settingsFor([entry(receiver, { name: 'app', types: 'credit.applied' })]);
    const { api } = await run(settings);
    await api.credit('odd', 'USDC', '1');
    await eventually(async () => (await deliveries(api)).length > 0);
    await credit(api, 40);
    await eventually(() => receiver.takenIds().size === 40);
    expect(await deliveries(api)).toMatchObject([{ status: 'retrying', lastError: 'HTTP 500' }]);

    const aged = `update deliveries set first_tried_at = now() - interval '3 days'`;
    await queryOnce(settings.database, aged);
    const [failed] = await eventually(
      () => deliveries(api, { status: 'failed' }),
      ({ length }) => length > 0,
    );
    expect(failed).toMatchObject({ receiver: 'app', type: 'credit.applied', nextTryAt: null });

    receiver.habit = () => 200;
    const resend = (name: string) =>
      api.as('operator').POST('/v1/webhooks/{name}/resend', {
        params: { path: { name } },
        body: { eventId: failed?.eventId, note: 'fixed' },
      });
    expect((await resend('nobody')).response.status).toBe(404);
    expect(await success(resend('app'))).toEqual({ deliveries: 1 });
    await eventually(async () => (await deliveries(api)).length === 0);
    expect(receiver.takenIds()).toContain(failed?.eventId);
    const [event] = await eventually(
      () => api.events({ type: 'webhook.resent' }),
      ({ length }) => length > 0,
    );
    expect(event).toMatchObject({ actor: 'operator', note: 'fixed' });
  });
});
