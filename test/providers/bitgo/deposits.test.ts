import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { startEvm } from '../../../src/sandbox/evm/index.ts';
import { bitgoOn } from '../../app/custodians.ts';
import { CHAIN, openSite, settingsFor } from '../../app/site.ts';
import { depositsAt, newDepositor, TIMEOUT_MS } from '../../deposits/scene.ts';
import { success } from '../../support/api.ts';
import { eventually } from '../../support/eventually.ts';
import { needPostgres, queryOnce } from '../../support/postgres.ts';
import { simulated } from './setup.ts';

vi.setConfig({ testTimeout: TIMEOUT_MS });

const evm = await startEvm({ blockMs: 60 });
const custodian = await bitgoOn(evm, 'custodial');
const { standIn } = custodian;
const { webhooks, enterprise } = standIn;
const eos = simulated(standIn, 'eos');
const eosWallet = await eos.newWallet();
const sender = await newDepositor(evm);
afterAll(async () => {
  await standIn.close();
  await evm.close();
});

/** Each way in: on EVM a receive address, which Sluice also watches, and on EOS a memo. */
const CHAINS = [
  {
    chain: CHAIN,
    ref: custodian.wallet.ref,
    amounts: { ETH: [10n ** 18n, '1'], USDC: [2_500_000n, '2.5'] },
    newPlace: async () => ({ address: await standIn.createReceiveAddress(custodian.wallet.ref) }),
    pay: ({ address: to }, symbol, units) => evm.pay(sender, { to, symbol, units }),
  },
  {
    chain: 'eos',
    ref: eosWallet.ref,
    amounts: { EOS: [10_000n, '1'], CHEX: [250_000_000n, '2.5'] },
    newPlace: async () => ({ address: eosWallet.address, memo: eos.newAddress() }),
    pay: async ({ address: to, memo = null }, symbol, units, more = {}) => {
      const coin = eos.network.refs[symbol];
      return eos.network.deposit({ from: eos.newAddress(), to, coin, units, memo, ...more });
    },
  },
];

describe.skipIf(!needPostgres("BitGo's deposits"))('through a gateway', () => {
  let site: Awaited<ReturnType<typeof openSite>>;
  let deposits: ReturnType<typeof depositsAt>;
  let listing = true;
  let listed = 0;

  beforeAll(async () => {
    standIn.faults.choose = (_, { path }) => {
      if (!path.includes('type=receive')) return undefined;
      listed += Number(listing && path.includes(eosWallet.ref));
      return listing ? undefined : { kind: 'refuse', status: 400 };
    };
    const settings = settingsFor(evm, [custodian]);
    settings.chains.eos = {
      ...standIn.withRefs(eos.config, eos.network),
      pollInterval: '100ms',
      stuckAfter: '1ms',
      wallets: { bitgo: eosWallet.config },
    };
    const timing = { pollInterval: '100ms', listInterval: '200ms' };
    site = await openSite(evm, { ...settings, deposits: timing }, []);
    deposits = depositsAt(site.customer.api);
    await eventually(() => listed);
  }, TIMEOUT_MS);
  beforeEach(() => {
    listing = true;
  });
  afterAll(() => site.close());

  async function newUser({ chain, newPlace }, place?) {
    const userId = `user-${eos.newAddress()}`;
    const at = place ?? (await newPlace());
    await success(deposits.register({ chain, ...at, userId }));
    return { userId, place: at };
  }

  const confirmed = (txid: string) =>
    eventually(() => enterprise.transfers.find((one) => one.txid === txid && one.inclusion));

  async function deliver(webhook) {
    webhooks.url = `${site.customer.api.url}/v1/providers/bitgo/webhook`;
    const status = webhooks.deliver(webhook);
    webhooks.url = null;
    expect(await status).toBeLessThan(300);
  }

  /** Once it returns, the listing has shown everything again and all of it has been dealt with. */
  async function quiet() {
    listing = true;
    const before = listed;
    await eventually(() => listed >= before + 3);
    const open = `select from incoming where due_at is not null
      union all select from notifications where not taken
      union all select from sagas where ended_at is null`;
    await eventually(
      () => queryOnce(site.database, open),
      ({ rowCount }) => rowCount === 0,
    );
  }

  const WEBHOOKS = {
    lost: null,
    repeated: ([, last]) => [last, last, last],
    'out of order': ([first, last]) => [last, first],
  };

  describe.each(CHAINS)('on $chain', (way) => {
    test.each(Object.keys(WEBHOOKS))(
      'a coin and a token are credited once, with webhooks %s',
      async (fate) => {
        const { userId, place } = await newUser(way);
        listing = fate === 'lost';
        for (const [symbol, [units]] of Object.entries(way.amounts)) {
          const txHash = await way.pay(place, symbol, units);
          await confirmed(txHash);
          const made = webhooks.made.filter(({ body }) => body.includes(txHash));
          expect(made.map(({ body }) => JSON.parse(body).state)).toEqual([
            'unconfirmed',
            'confirmed',
          ]);
          for (const webhook of WEBHOOKS[fate]?.(made) ?? []) await deliver(webhook);
          const { id } = await deposits.found(txHash, 'CREDITED');
          await deposits.until(id, ({ seenBy }) => seenBy.includes('bitgo'));
        }
        await quiet();
        expect(await deposits.list({ userId })).toHaveLength(2);
        for (const [symbol, [, available]] of Object.entries(way.amounts)) {
          expect(await site.customer.api.balance(userId, symbol)).toEqual({ available, held: '0' });
        }
      },
    );

    test('a sweep of a receive address is no deposit, and pauses no lane', async () => {
      const { api } = site.customer;
      const address = await standIn.createReceiveAddress(way.ref);
      const { userId, place } = await newUser(way, { address });
      // A forwarder passes coin on by itself, and an EOS sweep pays its fee in the coin.
      const [symbol, [units, available]] = Object.entries(way.amounts)[way.chain === CHAIN ? 1 : 0];
      await deposits.found(await way.pay(place, symbol, units), 'CREDITED');
      // Until the lane has booked what arrived, that would hide a shortfall.
      await api.reconcile();

      const { txid } = await standIn.consolidate(way.ref, address, symbol);
      await confirmed(txid);
      await quiet();
      expect(await api.reconcile()).toEqual({ ok: true, findings: [] });
      expect(await api.lane(`${way.chain}:bitgo`)).toMatchObject({ status: 'ACTIVE' });
      expect(await deposits.list({ txHash: txid })).toEqual([]);
      expect((await api.balance(userId, symbol)).available).toBe(available);
    });
  });

  test('a transfer that BitGo flags is put before a person, and not credited', async () => {
    const way = CHAINS[1];
    const { userId, place } = await newUser(way);
    const txHash = await way.pay(place, 'EOS', 10_000n, { riskIndicators: ['SELFDESTRUCT'] });
    await confirmed(txHash);
    await quiet();
    expect(await deposits.list({ userId })).toEqual([]);
    const disputes = () => site.customer.api.events({ type: 'deposit.disputed' });
    expect(await eventually(disputes, ({ length }) => length)).toMatchObject([
      { data: { txHash, code: 'flagged_by_provider', amount: '1' } },
    ]);
  });
});
