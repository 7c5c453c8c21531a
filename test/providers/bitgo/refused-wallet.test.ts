import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { Quirks } from '../../../src/sandbox/bitgo/quirks.ts';
import { startEvm } from '../../../src/sandbox/evm/index.ts';
import { bitgoOn } from '../../app/custodians.ts';
import { CHAIN, check, openSite, settingsFor } from '../../app/site.ts';
import { eventually } from '../../support/eventually.ts';
import { needPostgres } from '../../support/postgres.ts';

const evm = await startEvm({ blockMs: 60 });
const custodian = await bitgoOn(evm);
const { standIn } = custodian;
const { token, enterprise } = standIn;
const custodial = await standIn.createWallet({ type: 'custodial' });
const hot = enterprise.wallets.get(custodian.wallet.ref);
const SCOPES = token.scopes;
const TOKEN = standIn.evm.refs.USDC;

async function mend() {
  Object.assign(token, { scopes: SCOPES, allowedIps: [] });
  for (const coin of Object.values(standIn.evm.refs)) token.setLimit(coin, 10n ** 30n);
  for (const wallet of enterprise.wallets.values()) {
    Object.assign(wallet, { frozenUntil: null, permissions: ['spend', 'view'] });
  }
  Object.assign(enterprise.quirks, new Quirks());
  await standIn.evm.setGasTank(10n ** 21n);
}
afterEach(mend);
afterAll(async () => {
  await standIn.close();
  await evm.close();
});

const freeze = () => {
  for (const wallet of enterprise.wallets.values()) wallet.frozenUntil = Date.now() + 3_600_000;
};
const withoutScope = (name) => () => {
  token.scopes = SCOPES.filter((scope) => scope !== name);
};
const spendLimit = (spentLimit) => () => {
  enterprise.quirks.spentLimit = spentLimit;
  token.limits.set(TOKEN, { limit: 7n, spent: 7n, count: 1 });
};

/** What is wrong, what `sluice check` says of it, and what the lane does. */
const FAULTS = [
  { name: 'a frozen wallet', cause: freeze, found: 'frozen until', problem: 'frozen' },
  {
    name: 'a frozen custodial wallet',
    lane: 'custodial',
    cause: freeze,
    found: 'frozen until',
    problem: 'frozen',
  },
  {
    name: 'a missing scope',
    cause: withoutScope('wallet_spend_all'),
    found: 'scope wallet_spend',
    problem: 'lacks a scope',
  },
  {
    name: 'a user who may only view',
    cause: () => Object.assign(hot, { permissions: ['view'] }),
    found: 'no spender',
    problem: '403',
  },
  {
    name: 'a locked session',
    cause: () => token.limits.clear(),
    found: 'is locked',
    problem: 'is locked',
  },
  {
    name: 'a spent limit',
    cause: spendLimit('needs-unlock'),
    found: 'used up',
    problem: 'spending limit',
  },
  {
    name: 'a spent limit, worded otherwise',
    cause: spendLimit('limit-exceeded'),
    found: 'used up',
    problem: 'spending limit',
  },
  {
    name: 'an empty gas tank',
    cause: () => standIn.evm.setGasTank(1n),
    found: 'gas tank 0x',
    problem: 'gas tank',
  },
];

describe('sluice check', () => {
  const settings = settingsFor(evm, [custodian]);

  test('passes with scopes for the one wallet, and after a freeze has ended', async () => {
    const own = ['wallet_view', 'wallet_spend'].map((scope) => `${scope}:${hot.id}`);
    token.scopes = [...own, 'enterprise_view_all', 'pending_approval_update'];
    hot.frozenUntil = Date.now() - 1000;
    expect(await check(settings)).toEqual([]);
  });

  test.each([
    ...FAULTS,
    {
      name: 'no scope to drop',
      cause: withoutScope('pending_approval_update'),
      found: 'a drop needs',
    },
    { name: 'no scope to view', cause: withoutScope('wallet_view_all'), found: 'lacks a scope' },
    {
      name: 'no sight of the gas tank',
      cause: withoutScope('enterprise_view_all'),
      found: 'enterprise_view_all',
    },
    {
      name: 'no limit for a token',
      cause: () => token.limits.delete(TOKEN),
      found: `no spending limit for ${TOKEN}`,
    },
    {
      name: 'another IP address',
      cause: () => token.allowedIps.push('192.0.2.1'),
      found: 'this IP address',
    },
  ])('finds $name', async ({ cause, found }) => {
    await cause();
    expect(await check(settings)).toEqual([expect.stringContaining(found)]);
  });

  test.each([
    ['USDC', 'hteth:usdx', 'no token hteth:usdx'],
    ['ETH', 'htethx', 'is not a htethx wallet'],
  ])('finds a wrong id for %s', async (symbol, bitgo, found) => {
    const wrong = structuredClone(settings);
    wrong.chains[CHAIN].assets[symbol].refs = { bitgo };
    expect(await check(wrong)).toEqual([expect.stringContaining(found)]);
  });

  test('lets a wallet that only takes deposits have a token that cannot pay', async () => {
    token.scopes = ['wallet_view_all'];
    const wallets = { bitgo: { ...custodian.wallet.config, weight: 0 } };
    expect(await check(settingsFor(evm, [custodian], { wallets }))).toEqual([]);
  });
});

describe.skipIf(!needPostgres('a refused BitGo wallet'))('in a gateway', () => {
  let site: Awaited<ReturnType<typeof openSite>>;
  beforeAll(async () => {
    const self = await evm.newWallet();
    const wallets = {
      self: { signer: { type: 'key', key: self.key } },
      custodial: custodial.config,
    };
    const chain = { backend: ['bitgo', 'self'], wallets, pollInterval: '40ms' };
    const addresses = [self, custodial, hot].map(({ address }) => address);
    site = await openSite(evm, settingsFor(evm, [custodian], chain), addresses);
  });
  afterAll(() => site.close());

  async function payOnlyFrom(...open: string[]) {
    for (const name of ['bitgo', 'custodial', 'self']) {
      const request = { params: { path: { id: `${CHAIN}:${name}` } }, body: {} };
      const action = open.includes(name) ? 'resume' : 'pause';
      await site.customer.api.as('operator').POST(`/v1/lanes/{id}/${action}`, request);
    }
  }

  test.each(FAULTS)(
    '$name rests the lane, moves its work, and ends when it is mended',
    async ({ lane: name = 'bitgo', cause, problem }) => {
      const { customer } = site;
      const lane = () => customer.api.lane(`${CHAIN}:${name}`);
      const payer = async ({ id }) => (await customer.api.withdrawal(id)).lane;
      await payOnlyFrom(name);
      await eventually(lane, (one) => one.problem === null);
      await cause();
      const moved = await customer.order();
      expect((await eventually(lane, (one) => one.problem)).problem.message).toContain(problem);
      await payOnlyFrom(name, 'self');
      await customer.expectPaid(moved);
      expect(await payer(moved)).toBe(`${CHAIN}:self`);
      expect((await customer.history(moved)).join()).not.toContain('NEEDS_REVIEW');

      await payOnlyFrom(name);
      await mend();
      const next = await customer.order();
      await customer.expectPaid(next);
      expect(await payer(next)).toBe(`${CHAIN}:${name}`);
      await eventually(lane, (one) => one.problem === null);
      await customer.expectBooksToMatchChain();
    },
  );

  test('a wallet that is frozen at start-up still settles what it has sent', async () => {
    const { customer, restart } = site;
    await payOnlyFrom('bitgo');
    evm.hold(true);
    const order = await customer.order();
    await customer.api.until(order.id, 'BROADCASTED');
    freeze();
    await restart();
    evm.hold(false);
    await customer.expectPaid(order);
  });
});
