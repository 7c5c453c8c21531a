import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { expect, onTestFinished } from 'vitest';
import { formatUnits, parseAmount, sum } from '../../src/core/amount.ts';
import type { LocalChain, LocalWallet } from '../../src/sandbox/local-chain.ts';
import { success, type TestApi } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { fundedChain } from '../support/funded-chain.ts';
import { createDatabase, spawnGateway } from '../support/gateway.ts';
import { needPostgres } from '../support/postgres.ts';
import { startScreener, TIMEOUT_MS } from './scene.ts';

// At full size: SLUICE_DEPOSITS=200 npx vitest run test/deposits/closed-loop
const COUNT = Number(process.env.SLUICE_DEPOSITS ?? 12);
const USERS = Math.max(3, Math.ceil(COUNT / 8));
const KILLS = Math.max(1, Math.floor(COUNT / 40));
export const LOOP_TIMEOUT_MS = 2 * TIMEOUT_MS + COUNT * 3000;

export const newSeed = () => randomBytes(32).toString('hex');

/** What differs between families. */
export interface Family {
  local: LocalChain;
  /** The keys of `collect`, beyond `wallet`. */
  collect?: object;
  /** An address that holds quarantined coin cannot be collected at all. */
  coinFirst?: boolean;
  /** Waits until a payment is in a block, where `pay` does not. */
  included?(txHash: string): Promise<unknown>;
  /** Has `pay` make a payment, and removes it from the chain again. */
  reorg?(pay: () => Promise<string>): Promise<void>;
}

interface Account {
  userId: string;
  address: string;
  memo: string | null;
}

interface Sent {
  account: Account;
  symbol: string;
  units: bigint;
  clean: boolean;
}

/**
 * Sends deposits to new addresses while the gateway is killed, its node lags and the chain reorgs.
 * Each must be booked once, all clean money collected, and no quarantined money moved.
 */
export async function runClosedLoop(family: Family) {
  const { local } = family;
  const symbols = [local.coin, local.token];
  const assets = local.config.assets as Record<string, { decimals: string }>;
  const decimalsOf = (symbol: string) => Number(assets[symbol]?.decimals);
  const whole = (symbol: string, count: number) =>
    BigInt(count) * 10n ** BigInt(decimalsOf(symbol));

  const screener = await startScreener();
  const database = await createDatabase(needPostgres('the closed loop') ? 'postgres' : 'embedded');
  onTestFinished(screener.close);
  onTestFinished(database.remove);
  const { wallets, config: chain } = await fundedChain(
    local,
    { wallets: 1, coin: whole(local.coin, 10), token: 0n },
    { collect: { wallet: 'hot-1', ...family.collect }, reconcileInterval: '2s' },
  );
  const hot = wallets[0] as LocalWallet;
  const [honest, tainted] = [await local.newWallet(), await local.newWallet()];
  for (const { address } of [honest, tainted]) {
    for (const symbol of symbols) await local.fund(address, symbol, whole(symbol, 10 * COUNT + 10));
  }
  screener.verdicts.set(tainted.address, 'hit');

  const config = {
    database: database.setting,
    lease: '2s',
    chains: { local: chain },
    deposits: { pollInterval: '200ms' },
    policy: screener.policy,
  };
  const log: string[] = [];
  let gateway = await spawnGateway(config, [], log);
  onTestFinished(async () => void (await gateway.kill()));

  const items = Array.from({ length: USERS }, (_, n) => ({ chain: 'local', userId: `user-${n}` }));
  const makeAll = async (status: number) => {
    const call = gateway.api.as('ledger').POST('/v1/deposit-addresses/batch', { body: { items } });
    const { results } = await success(call);
    expect(results).toMatchObject(items.map(() => ({ status })));
    return results.map(({ body }) => body as Account);
  };
  const accounts = await makeAll(201);
  expect(new Set(accounts.map(({ address, memo }) => `${address} ${memo}`)).size).toBe(USERS);

  const pay = async ({ account, symbol, units, clean }: Sent) => {
    const payment = { to: account.address, memo: account.memo ?? undefined, symbol, units };
    const txHash = await local.pay(clean ? honest : tainted, payment);
    await family.included?.(txHash);
    return txHash;
  };
  const sent: Sent[] = [];
  for (let n = 0; n < COUNT; n += 1) {
    const user = n % USERS;
    const round = Math.floor(n / USERS);
    const symbol = symbols[(round + user) % 2] as string;
    // Every third user also gets tainted money, in the assets in which they get clean money.
    const mayBeTainted = user % 3 === 1 && !(family.coinFirst && symbol === local.coin);
    const clean = !(mayBeTainted && round % 4 < 2);
    const deposit = {
      account: accounts[user] as Account,
      symbol,
      units: whole(symbol, 2 + (n % 3)),
      clean,
    };
    local.faults.lag = n % 5 === 3 ? 3 : 0;
    if (n % 10 === 2) await family.reorg?.(() => pay({ ...deposit, units: whole(symbol, 7) }));
    await pay(deposit);
    sent.push(deposit);
    if ((n + 1) % Math.floor((COUNT * 3) / 4 / KILLS) === 0) {
      await gateway.kill();
      gateway = await spawnGateway(config, [], log);
    }
  }
  local.faults.heal();
  expect(await makeAll(200)).toEqual(accounts);
  const { api } = gateway;
  const patiently = <Value>(read: () => Promise<Value>, wanted: Value) =>
    eventually(read, (value) => isDeepStrictEqual(value, wanted), TIMEOUT_MS);
  const total = (some: Sent[], symbol: string) =>
    sum(some.filter((one) => one.symbol === symbol).map(({ units }) => units));
  const dirty = sent.filter(({ clean }) => !clean);
  expect(dirty.length).toBeGreaterThan(0);

  const due = sent.map(({ account, symbol, units, clean }) =>
    [
      account.userId,
      formatUnits(units, decimalsOf(symbol)),
      symbol,
      clean ? 'CREDITED' : 'QUARANTINED',
    ].join(' '),
  );
  await patiently(() => bookedDeposits(api), due.toSorted());
  for (const account of accounts) {
    const own = sent.filter((one) => one.account === account && one.clean);
    for (const symbol of symbols) {
      const { available } = await api.balance(account.userId, symbol);
      expect(available).toBe(formatUnits(total(own, symbol), decimalsOf(symbol)));
    }
  }

  // With a memo, all of it is in the wallet from the start.
  const byMemo = accounts.some(({ memo }) => memo !== null);
  const staying = byMemo ? [] : dirty;
  const places = (byMemo ? [] : accounts).flatMap((account) =>
    symbols.map((symbol) => ({ account, symbol })),
  );
  await patiently(
    () =>
      Promise.all(places.map(({ account, symbol }) => local.balanceOf(account.address, symbol))),
    places.map(({ account, symbol }) =>
      total(
        staying.filter((one) => one.account === account),
        symbol,
      ),
    ),
  );
  await api.drained(TIMEOUT_MS);
  const collected = total(sent, local.token) - total(staying, local.token);
  expect(await local.balanceOf(hot.address, local.token)).toBe(collected);

  // None of it is the house's: the treasury has only what the wallet started with.
  const atLedgerScale = (symbol: string, units: bigint) =>
    units * 10n ** BigInt(18 - decimalsOf(symbol));
  const books = async () => ({
    findings: (await api.reconcile()).findings,
    uncollected: await Promise.all(symbols.map((symbol) => balanceOf(api, 'uncollected', symbol))),
    wallet: await balanceOf(api, 'wallet:local:hot-1', local.token),
    treasury: await balanceOf(api, 'house:treasury', local.token),
  });
  await patiently(books, {
    findings: [],
    uncollected: symbols.map((symbol) => atLedgerScale(symbol, total(staying, symbol))),
    wallet: atLedgerScale(local.token, collected),
    treasury: 0n,
  });
  expect(await api.events({ type: 'reconciliation.finding' })).toEqual([]);
  expect(await bookedDeposits(api)).toEqual(due.toSorted());
  expect(log.filter((line) => line.includes('Broken invariant'))).toEqual([]);
}

async function bookedDeposits(api: TestApi) {
  const params = { query: { limit: 1000 } };
  const { data } = await success(api.as('viewer').GET('/v1/deposits', { params }));
  return data
    .filter(({ status }) => status !== 'VOID')
    .map(({ userId, amount, asset, status }) => `${userId} ${amount} ${asset} ${status}`)
    .toSorted();
}

/** An account's debits less its credits. */
export async function balanceOf(api: TestApi, account: string, asset: string) {
  let balance = 0n;
  for (let cursor: string | undefined; ; ) {
    const params = { query: { account, asset, cursor, limit: 1000 } };
    const page = await success(api.as('viewer').GET('/v1/ledger/entries', { params }));
    for (const { debit, amount } of page.data) {
      balance += (parseAmount(amount) as bigint) * (debit === account ? 1n : -1n);
    }
    if (!page.nextCursor) return balance;
    cursor = page.nextCursor;
  }
}
