import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { startEvm } from '../../../src/sandbox/evm/index.ts';
import { LocalLedger } from '../../../src/sandbox/fireblocks/index.ts';
import { fireblocksOn } from '../../app/custodians.ts';
import { CHAIN, openSite, settingsFor } from '../../app/site.ts';
import { depositsAt, newDepositor, TIMEOUT_MS } from '../../deposits/scene.ts';
import { success } from '../../support/api.ts';
import { eventually } from '../../support/eventually.ts';
import { needPostgres, queryOnce } from '../../support/postgres.ts';

vi.setConfig({ testTimeout: TIMEOUT_MS });

const [evm, xrp] = [await startEvm({ blockMs: 60 }), new LocalLedger('xrp')];
const custodian = await fireblocksOn(evm);
const { standIn } = custodian;
const { workspace } = standIn;
const [xrpVault, xrpSender] = [await standIn.createVault(xrp), await xrp.newWallet()];
for (const symbol of ['XRP', 'USD']) await xrp.fund(xrpSender.address, symbol, 10n ** 12n);
afterAll(async () => {
  await standIn.close();
  await evm.close();
});

/** Every webhook that Fireblocks would have sent, by transaction. Tests deliver them by hand. */
const webhooks = new Map();
workspace.onChange = (one) => {
  webhooks.set(one, [...(webhooks.get(one) ?? []), standIn.notification(one)]);
};

/** Each way in: on EVM a user's own vault, which Sluice also watches, and on XRP a tag. */
let tags = 0;
const WAYS = [
  {
    chain: CHAIN,
    sender: await newDepositor(evm),
    amounts: { ETH: [10n ** 18n, '1'], USDC: [2_500_000n, '2.5'] },
    newPlace: async () => ({ vault: await standIn.createVault(evm) }),
  },
  {
    chain: 'xrp',
    sender: xrpSender,
    amounts: { XRP: [1_000_000n, '1'], USD: [2_500_000n, '2.5'] },
    newPlace: async () => ({ vault: xrpVault, memo: `${++tags}` }),
  },
];

const DELIVERIES = {
  lost: () => [],
  repeated: (made) => made.flatMap((one) => [one, one, one]),
  'out of order': (made) => made.toReversed(),
};

describe.skipIf(!needPostgres("Fireblocks' deposits"))('through a gateway', () => {
  let site: Awaited<ReturnType<typeof openSite>>;
  let deposits: ReturnType<typeof depositsAt>;
  let listing = true;
  const listings = new Map<string, number>();
  const listed = () => (listings.size < WAYS.length ? 0 : Math.min(...listings.values()));

  beforeAll(async () => {
    standIn.faults.choose = (_, { path }) => {
      const query = new URLSearchParams(path.split('?')[1]);
      if (!query.has('destType')) return undefined;
      if (!listing) return { kind: 'refuse', status: 400 };
      listings.set(query.get('assets'), (listings.get(query.get('assets')) ?? 0) + 1);
    };
    const settings = settingsFor(evm, [custodian]);
    const wallets = { fireblocks: xrpVault.config };
    const collect = { wallet: 'fireblocks' };
    settings.chains.xrp = { ...standIn.chainConfig(xrp), pollInterval: '100ms', wallets, collect };
    const timing = { pollInterval: '100ms', listInterval: '200ms' };
    site = await openSite(evm, { ...settings, deposits: timing }, []);
    deposits = depositsAt(site.customer.api);
    await eventually(listed);
  }, TIMEOUT_MS);
  beforeEach(() => {
    listing = true;
  });
  afterAll(() => site.close());

  async function newUser({ chain, sender, newPlace }) {
    const [userId, { vault, memo }] = [randomUUID(), await newPlace()];
    await success(deposits.register({ chain, address: vault.address, memo, userId }));
    const deposit = (symbol, units) => standIn.deposit(sender, vault, { symbol, units, memo });
    return { userId, deposit };
  }

  async function deliver({ body, headers }) {
    const url = `${site.customer.api.url}/v1/providers/fireblocks/webhook`;
    expect((await fetch(url, { method: 'POST', body, headers })).status).toBe(200);
  }

  /** Once it returns, the listing has shown everything again and all of it has been dealt with. */
  async function quiet() {
    listing = true;
    const before = Math.max(...listings.values());
    await eventually(() => listed() >= before + 2);
    const open = `select from incoming where due_at is not null
      union all select from notifications where not taken
      union all select from sagas where ended_at is null`;
    await eventually(
      () => queryOnce(site.database, open),
      ({ rowCount }) => rowCount === 0,
    );
  }

  describe.each(WAYS)('on $chain', (way) => {
    test.each(Object.keys(DELIVERIES))(
      'a coin and a token are credited once, with webhooks %s',
      async (how) => {
        const { userId, deposit } = await newUser(way);
        listing = how === 'lost';
        for (const [symbol, [units]] of Object.entries(way.amounts)) {
          const made = deposit(symbol, units);
          await eventually(() => made.status === 'COMPLETED');
          expect(webhooks.get(made).map(({ body }) => JSON.parse(body).data.status)).toEqual([
            'CONFIRMING',
            'COMPLETED',
          ]);
          for (const webhook of DELIVERIES[how](webhooks.get(made))) await deliver(webhook);
          const { id } = await deposits.found(made.broadcast.hash, 'CREDITED');
          await deposits.until(id, ({ seenBy }) => seenBy.includes('fireblocks'));
        }
        await quiet();
        expect(await deposits.list({ userId })).toHaveLength(2);
        for (const [symbol, [, available]] of Object.entries(way.amounts)) {
          expect(await site.customer.api.balance(userId, symbol)).toEqual({ available, held: '0' });
        }
      },
    );
  });

  test("on XRP, the address that Sluice makes is a tag at the wallet, and the money stays its user's", async () => {
    const { api } = site.customer;
    const body = { chain: 'xrp', userId: 'tagged' };
    const make = () => success(api.as('ledger').POST('/v1/deposit-addresses', { body }));
    const { address, memo } = await make();
    expect([address, memo]).toEqual([xrpVault.address, expect.stringMatching(/^[1-9]\d{0,9}$/)]);
    expect((await make()).memo).toBe(memo);

    const made = standIn.deposit(xrpSender, xrpVault, { symbol: 'XRP', units: 4_000_000n, memo });
    const { id } = await deposits.found(await eventually(() => made.broadcast?.hash), 'CREDITED');
    expect(await deposits.postings(id)).toEqual([
      '4 house:treasury > external',
      '4 external > user:tagged:available',
    ]);
  });

  test('on XRP, a payment of dust does not bear out a larger report of it', async () => {
    listing = false;
    const [memo, userId] = [`${++tags}`, randomUUID()];
    const made = standIn.deposit(xrpSender, xrpVault, { symbol: 'XRP', units: 1n, memo });
    const txHash = await eventually(() => made.broadcast?.hash);
    const report = { chain: 'xrp', asset: 'XRP', amount: '9', txHash, to: xrpVault.address };
    const { id } = await success(deposits.report({ ...report, memo, userId }));
    await eventually(() => made.status === 'COMPLETED');
    await quiet();
    expect((await deposits.read(id)).seenBy).toEqual(['api']);
    const disputes = await site.customer.api.events({ type: 'deposit.disputed' });
    expect(disputes.filter(({ data }) => data.txHash === txHash)).toMatchObject([
      { data: { code: 'amount_conflict', amount: '0.000001' } },
    ]);
  });

  test('a frozen deposit is credited only when it is unfrozen, with no webhook for that', async () => {
    const { userId, deposit } = await newUser(WAYS[1]);
    workspace.stallAt = 'CONFIRMING';
    const made = deposit('XRP', 3_000_000n);
    await eventually(() => made.fee !== undefined);
    workspace.freeze(made);
    workspace.stallAt = null;
    for (const webhook of webhooks.get(made)) await deliver(webhook);
    await quiet();
    expect(await deposits.list({ userId })).toEqual([]);

    // By now the listing has moved on.
    made.createdAt -= 3_600_000;
    workspace.unfreeze(made);
    await deposits.found(made.broadcast.hash, 'CREDITED');
    await quiet();
    expect(await site.customer.api.balance(userId, 'XRP')).toEqual({ available: '3', held: '0' });
  });
});
