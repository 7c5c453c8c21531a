import { randomBytes } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { cursorOf } from '../../src/http/paging.ts';
import { ROLES } from '../../src/http/roles.ts';
import { serveWithFaults } from '../../src/sandbox/faults.ts';
import { startFireblocks } from '../../src/sandbox/fireblocks/index.ts';
import { newSecret } from '../events/receiver.ts';
import { Dice } from '../simulation/machine/dice.ts';
import { API_KEYS, keyOf, success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { createDatabase, runGateway } from '../support/gateway.ts';
import { needPostgres } from '../support/postgres.ts';
import { departureOf, type Operation, operations } from './document.ts';
import { type RawRequest, send } from './http.ts';
import { type Known, Requests } from './requests.ts';
import { type Chain, startChain } from './site.ts';

const ROUNDS = process.env.SLUICE_FULL ? 100 : 6;
const ODD_FOR_EACH_SOUND = 5;
/** The scene has no live slot and no removed wallet, so these handlers can only answer 404. */
const FIND_NOTHING = /\/(network-fees|accept-removal)$/;

let gateway: Awaited<ReturnType<typeof runGateway>>;
let known: Known;
const closers: (() => unknown)[] = [];

/** A gateway with every feature on. */
async function open({ evm, config }: Chain) {
  const fireblocks = await startFireblocks();
  const receiver = await serveWithFaults({
    kindOf: () => 'read',
    answer: async () => ({ status: 204, body: '' }),
  });
  const database = await createDatabase('postgres');
  closers.push(() => fireblocks.close(), receiver.close, database.remove);
  gateway = await runGateway({
    database: database.setting,
    apiKeys: [...API_KEYS, { name: 'everyone', key: keyOf('everyone'), roles: ROLES }],
    providers: { [fireblocks.name]: fireblocks.config },
    chains: {
      ethereum: {
        ...config,
        wallets: { 'hot-1': { ...config.wallets['hot-1'], cold: evm.newAddress() } },
      },
    },
    deposits: {},
    webhooks: [{ name: 'app', url: receiver.url, secret: newSecret() }],
    policy: {
      limits: { USDC: { perDay: '1000000', tiers: { gold: { perDay: '2000000' } } } },
      approval: { above: { USDC: '100' } },
      movements: { above: { ETH: '1' } },
      travelRule: { key: randomBytes(32).toString('hex'), above: { USDC: '1000' } },
    },
  });
  closers.push(gateway.stop);
}

/** Records in many states, so that requests find something to act on. */
async function populate({ evm, order }: Chain): Promise<Known> {
  const { api } = gateway;
  const everyone = api.as('everyone');
  await api.credit('alice', 'USDC', '1000000');
  const withdrawals = await Promise.all(
    ['1', '200', '200', '200', '2000', '2000'].map((amount) => api.withdraw(order({ amount }))),
  );
  const paid = await api.ended(withdrawals[0].id);

  const [depositor, to] = [await evm.newWallet(), evm.newAddress()];
  await evm.fund(depositor.address, 'ETH', 10n ** 19n);
  const txHash = await evm.pay(depositor, { to, symbol: 'ETH', units: 10n ** 18n });
  const report = { body: { chain: 'ethereum', txHash, asset: 'ETH', amount: '1', to } };
  const deposit = await eventually(async () => (await everyone.POST('/v1/deposits', report)).data);
  await eventually(
    () => success(everyone.GET('/v1/deposits')),
    ({ data }) => data[0].status === 'QUARANTINED',
  );
  const freeze = await success(
    everyone.POST('/v1/freezes', { body: { userId: 'bob', note: 'a test' } }),
  );
  const entry = await success(
    everyone.POST('/v1/users/{userId}/addresses', {
      params: { path: { userId: 'alice' } },
      body: { chain: 'ethereum', address: to },
    }),
  );

  const payout = await success(everyone.POST('/v1/payouts', { body: { requestId: 'payout' } }));
  const credit = await api.credit('bob', 'ETH', '2');

  const ids = withdrawals.map(({ id }) => id);
  const byResource = {
    withdrawals: ids,
    deposits: [deposit.id],
    lanes: ['ethereum:hot-1'],
    freezes: [freeze.id],
    users: [entry.id],
    payouts: [payout.id],
    movements: [credit.id],
    keys: ['approver-2'],
    webhooks: ['app'],
    providers: ['fireblocks'],
  };
  const byField = {
    userId: ['alice', 'alice', 'bob'],
    chain: ['ethereum'],
    lane: byResource.lanes,
    asset: ['USDC', 'ETH'],
    assets: ['USDC'],
    amount: ['1', '0.5', '200', `${'9'.repeat(59)}`],
    maxFee: ['0', '1'],
    maxNetworkFee: ['0.005'],
    address: [evm.newAddress(), evm.newAddress()],
    memo: [null],
    txHash: [txHash, paid.txHash],
    withdrawalId: ids,
    subject: ids,
    reviewId: withdrawals.flatMap(({ review }) => review?.id ?? []),
    tier: ['gold'],
  };
  const byLine = {
    'POST /v1/deposits': { to: [to], from: [depositor.address] },
    'POST /v1/transfers': { to: ['cold'], from: byResource.lanes },
  };
  return (field, { path, line }) => {
    if (field === 'id' || field === 'name') return byResource[path.split('/')[2]];
    return byLine[line]?.[field] ?? byField[field];
  };
}

/** No outage is under way, so nothing but its input could make a request fail. */
async function expectSoundReply(operation: Operation, request: RawRequest) {
  const reply = await send(gateway.url, { ...request, as: 'everyone' });
  const story = `${request.path} ${request.body ?? ''}`.slice(0, 600);
  expect(reply.status, `${story} -> ${reply.text}`).toBeLessThan(500);
  expect(departureOf(operation, reply), story).toBeUndefined();
  if (operation.path.endsWith('/batch') && reply.status === 200) {
    for (const { status } of JSON.parse(reply.text).results)
      expect(status, story).toBeLessThan(500);
  }
  return reply;
}

describe.skipIf(!needPostgres('generated requests'))('generated requests', () => {
  beforeAll(async () => {
    const chain = await startChain();
    closers.push(() => chain.evm.close());
    await open(chain);
    known = await populate(chain);
  });

  afterAll(async () => {
    for (const close of closers.reverse()) await close();
  });

  test.for(operations)('$line stays within the document', async (operation) => {
    const requests = new Requests(operation, known, new Dice(operations.indexOf(operation)));
    const statuses: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      const odd = Array.from({ length: ODD_FOR_EACH_SOUND }, () => requests.odd());
      const replies = await Promise.all(
        [...odd, requests.sound()].map((request) => expectSoundReply(operation, request)),
      );
      statuses.push(...replies.map(({ status }) => status));
    }
    for (const request of requests.unstorable()) await expectSoundReply(operation, request);
    const refusals = FIND_NOTHING.test(operation.path) ? [400] : [400, 404];
    const handled = statuses.filter((status) => !refusals.includes(status));
    expect(handled, 'some requests got past validation').not.toEqual([]);
  });

  const lists = operations.filter(({ parameters }) => parameters.some((p) => p.name === 'cursor'));
  const NAMES = `withdrawals entries deposits deposit-addresses events receivers deliveries chains
    lanes findings freezes addresses deposit-watchers holdings movements payouts rows keys processes
    decisions`.split(/\s+/);

  // A cursor's checksum is no secret, so a client can make one for any position.
  test.for(lists)('$line survives a well-formed cursor to anywhere', async (operation) => {
    const path = operation.path.replace(/{(\w+)}/, (_, field) => `${known(field, operation)[0]}`);
    const at = (cursor: string) => ({ path: `${path}?cursor=${cursor}` });
    const replies = await Promise.all(
      NAMES.map((name) => expectSoundReply(operation, at(cursorOf(name, [1, 1])))),
    );
    const name = NAMES[replies.findIndex(({ status }) => status === 200)];
    expect(name).toBeDefined();
    for (const part of [0, -1, 2 ** 31, 2 ** 47, 2 ** 48, 2 ** 53 - 1, 1 - 2 ** 53]) {
      for (const position of [[part], [part, part, part, part]]) {
        await expectSoundReply(operation, at(cursorOf(name, position)));
      }
    }
  });

  test.for([
    { path: '//' },
    { path: '/%' },
    { path: '/v1/../../etc' },
    { path: '/v1/withdrawals/' },
    { path: '/v1/withdrawals\\batch' },
    { path: `/v1/withdrawals?userId=${'a'.repeat(20_000)}` },
    { path: '*', method: 'OPTIONS' },
    { path: '/v1/withdrawals', method: 'TRACE' },
    { path: '/v1/withdrawals', method: 'BREW' },
    { path: '/v1/withdrawals', headers: { host: 'a b' } },
    { path: '/v1/credits', method: 'POST', headers: { 'content-length': '-1' } },
  ])('odd request %# gets a problem', async (request) => {
    const reply = await expectSoundReply({ ...operations[0], path: '' }, request);
    expect(reply.status).toBeGreaterThanOrEqual(400);
  });

  test('nothing that was stored breaks a background job or the books', async () => {
    expect(await gateway.api.reconcile()).toEqual({ ok: true, findings: [] });
    expect(gateway.log.filter((line) => /"message":"[^"]*failed/.test(line))).toEqual([]);
  });
});
