import { Address, toNano } from '@ton/core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { LocalWallet } from '../../src/sandbox/local-chain.ts';
import { type LocalTon, startTon } from '../../src/sandbox/ton/index.ts';
import { success, type TestApi } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { fundedChain } from '../support/funded-chain.ts';
import { createDatabase, runGateway } from '../support/gateway.ts';
import { balanceOf } from './closed-loop.ts';
import { depositsAt, TIMEOUT_MS } from './scene.ts';

// On TON a deposit address is a memo at the hot wallet, which reconciliation watches too.

const LEDGER_UNITS = { TON: 10n ** 9n, USDT: 10n ** 12n };
const USDT = 10n ** 6n;

let local: LocalTon;
let api: TestApi;
let deposits: ReturnType<typeof depositsAt>;
let hot: string;
let payer: LocalWallet;
const ends: (() => Promise<unknown>)[] = [];

beforeAll(async () => {
  local = await startTon({ blockMs: 20 });
  const database = await createDatabase('embedded');
  ends.push(local.close, database.remove);
  const pool = { wallets: 1, coin: toNano(10), token: 100n * USDT };
  const { wallets, config } = await fundedChain(local, pool, { collect: { wallet: 'hot-1' } });
  hot = wallets[0].address;
  [payer] = (await fundedChain(local, pool)).wallets;
  const settings = { database: database.setting, chains: { ton: config }, deposits: {} };
  const gateway = await runGateway(settings);
  ends.push(gateway.stop);
  api = gateway.api;
  deposits = depositsAt(api);
}, TIMEOUT_MS);

afterAll(async () => {
  for (const end of ends.toReversed()) await end();
});

async function memoOf(userId: string) {
  const body = { chain: 'ton', userId };
  const made = await success(api.as('ledger').POST('/v1/deposit-addresses', { body }));
  expect(made.address).toBe(hot);
  return made.memo as string;
}

/** The wallet's books are its balance on chain, and the house owns only what it put in. */
async function expectCountedOnce(houseUsdt = 100n) {
  await eventually(async () => {
    expect((await api.reconcile()).findings).toEqual([]);
    const differences = Object.entries(LEDGER_UNITS).map(
      async ([symbol, scale]) =>
        (await balanceOf(api, 'wallet:ton:hot-1', symbol)) -
        (await local.balanceOf(hot, symbol)) * scale,
    );
    return (await Promise.all(differences)).every((difference) => difference === 0n);
  });
  expect(await balanceOf(api, 'house:treasury', 'USDT')).toBe(-houseUsdt * 10n ** 18n);
  expect(await balanceOf(api, 'uncollected', 'USDT')).toBe(0n);
}

test(
  'a deposit counts once, whether the scan, a report or reconciliation sees it first',
  async () => {
    const memo = await memoOf('alice');
    const pay = () => local.pay(payer, { to: hot, symbol: 'USDT', units: 5n * USDT, memo });
    const report = (txHash: string) =>
      deposits.report({ chain: 'ton', txHash, asset: 'USDT', amount: '5', to: hot, memo });

    const scanned = await deposits.found(await pay(), 'CREDITED');
    const [arrival] = local.ledger.transactionsAt(await local.jetton.walletOf(Address.parse(hot)));
    const repeat = await report(arrival.hash().toString('base64'));
    expect([repeat.response.status, repeat.data?.id]).toEqual([200, scanned.id]);

    // Only the scan needs to look a sender up.
    local.faults.choose = (_, { body }) =>
      body.includes('tryLocate') ? { kind: 'delay', ms: 1000 } : undefined;
    const txHash = await pay();
    await api.reconcile();
    const reported = await success(report(txHash));
    local.faults.heal();
    await deposits.until(reported.id, ({ seenBy }) => seenBy.length === 2);
    await deposits.until(reported.id, 'CREDITED');

    expect(await deposits.list({ userId: 'alice' })).toHaveLength(2);
    expect(await api.balance('alice', 'USDT')).toMatchObject({ available: '10' });
    await expectCountedOnce();
  },
  TIMEOUT_MS,
);

test("a withdrawal to another user's memo is refused, since the wallet would pay itself", async () => {
  const destination = { address: hot, memo: await memoOf('bob') };
  const order = { userId: 'alice', chain: 'ton', asset: 'USDT', amount: '3', destination };
  await expect(api.withdraw(order)).rejects.toThrow('invalid_address');
  expect(await api.balance('alice', 'USDT')).toMatchObject({ available: '10' });
});

test(
  "with no memo it is the house's money until it is reported, and with a wrong one nobody's",
  async () => {
    const payment = { to: hot, symbol: 'USDT', units: 2n * USDT };
    const txHash = await local.pay(payer, payment);
    const mistyped = await local.pay(payer, { ...payment, memo: 'no such memo' });
    const quarantined = await deposits.found(mistyped, 'QUARANTINED');
    expect(quarantined.reason?.code).toBe('unknown_user');
    expect(await deposits.list({ txHash })).toEqual([]);
    await expectCountedOnce(102n);

    const report = { chain: 'ton', txHash, asset: 'USDT', amount: '2', to: hot, userId: 'carol' };
    await deposits.until((await success(deposits.report(report))).id, 'CREDITED');
    await expectCountedOnce();
  },
  TIMEOUT_MS,
);

test(
  'a deposit that cannot be read makes the watcher fail, while others are credited',
  async () => {
    const memo = await memoOf('dave');
    const hidden = await local.newWallet();
    await local.fund(hidden.address, 'TON', toNano(2));
    const spelling = Address.parse(hidden.address).toString();
    const refusal = {
      kind: 'refuse',
      status: 500,
      body: '{"ok":false,"error":"not in db"}',
    } as const;
    local.faults.choose = (_, { body }) => (body.includes(spelling) ? refusal : undefined);
    const payment = { to: hot, symbol: 'TON', units: toNano(1), memo };
    const late = await local.pay(hidden, payment);
    await deposits.found(await local.pay(payer, payment), 'CREDITED');
    const watcher = await deposits.watcher('ton:blocks', 'FAILING');
    expect(watcher?.problem?.code).toBe('history_unavailable');

    local.faults.heal();
    await deposits.found(late, 'CREDITED');
    await deposits.watcher('ton:blocks', 'OK');
    await expectCountedOnce();
  },
  TIMEOUT_MS,
);
