import { expect, onTestFinished } from 'vitest';
import { sum } from '../../src/core/amount.ts';
import type { Faults } from '../../src/sandbox/faults.ts';
import type { LocalChain, LocalWallet } from '../../src/sandbox/local-chain.ts';
import { balanceOf } from '../deposits/closed-loop.ts';
import { depositsAt, startScreener, TIMEOUT_MS } from '../deposits/scene.ts';
import { success } from '../support/api.ts';
import { backUp } from '../support/backup.ts';
import { eventually } from '../support/eventually.ts';
import { createDatabase, runGateway } from '../support/gateway.ts';
import { needPostgres } from '../support/postgres.ts';

/** A provider's wallet that collects on one chain. */
export interface Custody {
  standIn: { name: string; config: object; faults: Faults };
  wallet: { address: string; config: object };
  /** The chain's section of a config, with the provider's ids. */
  chain: object;
}

export async function startCollecting({ standIn, wallet, chain }: Custody) {
  const screener = await startScreener();
  const database = await createDatabase(needPostgres('collecting') ? 'postgres' : 'embedded');
  onTestFinished(screener.close);
  onTestFinished(database.remove);
  const local = {
    ...chain,
    backend: standIn.name,
    pollInterval: '100ms',
    collect: { wallet: 'hot' },
    wallets: { hot: wallet.config },
  };
  const settings = {
    providers: { [standIn.name]: standIn.config },
    chains: { local },
    deposits: { pollInterval: '100ms', listInterval: '300ms' },
    policy: screener.policy,
  };
  let setting = database.setting;
  let gateway = await runGateway({ ...settings, database: setting });
  const ask = (userId: string) =>
    gateway.api.as('ledger').POST('/v1/deposit-addresses', { body: { chain: 'local', userId } });
  await eventually(async () => (await gateway.api.lane('local:hot')).lastReconciledAt);
  onTestFinished(() => gateway.stop());
  return {
    api: () => gateway.api,
    screener,
    ask,
    addressOf: async (userId: string) => (await success(ask(userId))).address,
    async holdings(address: string) {
      const params = { query: { chain: 'local', address } };
      return (await success(gateway.api.as('viewer').GET('/v1/holdings', { params }))).data;
    },
    /** Gives a function that goes back to the database as it is now. */
    async backUp() {
      await gateway.stop();
      const copy = await backUp(setting);
      gateway = await runGateway({ ...settings, database: setting });
      return async (meanwhile?: () => Promise<unknown>) => {
        await gateway.stop();
        await meanwhile?.();
        setting = copy;
        gateway = await runGateway({ ...settings, database: setting });
      };
    },
  };
}

/** The provider takes the next call that `path` matches, and its answer never arrives. */
export function loseReplyTo(faults: Faults, path: RegExp) {
  faults.choose = (_, request) => {
    if (request.method !== 'POST' || !path.test(request.path)) return undefined;
    faults.heal();
    return { kind: 'lose-reply' };
  };
}

export function until<Value>(read: () => Promise<Value>, holds?: (value: Value) => unknown) {
  return eventually(read, holds, TIMEOUT_MS / 4);
}

/** The same, on a chain that Sluice reads, with an honest depositor and a tainted one. */
export async function startDepositing(local: LocalChain, custody: Custody) {
  const assets = local.config.assets as Record<string, { decimals: string }>;
  const unitOf = (symbol: string) => 10n ** BigInt(assets[symbol].decimals);
  const symbols = [local.coin, local.token];
  const [honest, tainted] = [await local.newWallet(), await local.newWallet()];
  const funding = [honest, tainted].flatMap(({ address }) => symbols.map((one) => [address, one]));
  funding.push([custody.wallet.address, local.coin]);
  await Promise.all(funding.map(([to, symbol]) => local.fund(to, symbol, 100n * unitOf(symbol))));
  const site = await startCollecting(custody);
  site.screener.verdicts.set(tainted.address, 'hit');
  const pay = (from: LocalWallet, to: string, count: bigint, symbol: string) =>
    local.pay(from, { to, symbol, units: count * unitOf(symbol) });
  return {
    ...site,
    honest,
    tainted,
    unitOf,
    pay,
    async deposit(from: LocalWallet, to: string, count: bigint, symbol: string) {
      const txHash = await pay(from, to, count, symbol);
      await depositsAt(site.api()).found(txHash, from === honest ? 'CREDITED' : 'QUARANTINED');
    },
    /** Waits until an address has this many whole units, and perhaps the change from a fee. */
    holds: (address: string, count: bigint, symbol: string) =>
      until(
        () => local.balanceOf(address, symbol),
        (held) => held / unitOf(symbol) === count,
      ),
    /** Waits until the books of the wallet and its addresses are the chain's, less any `gas`. */
    async expectBooksAgree(addresses: string[], checked = symbols) {
      await site.api().drained(TIMEOUT_MS / 4);
      const differenceAt = async (account: string, owners: string[], symbol: string) => {
        const held = sum(await Promise.all(owners.map((one) => local.balanceOf(one, symbol))));
        return (
          (await balanceOf(site.api(), account, symbol)) - (held * 10n ** 18n) / unitOf(symbol)
        );
      };
      await until(
        async () => ({
          findings: (await site.api().reconcile()).findings,
          differences: await Promise.all([
            ...checked.map((one) => differenceAt('uncollected', addresses, one)),
            ...symbols.map((one) =>
              differenceAt('wallet:local:hot', [custody.wallet.address], one),
            ),
          ]),
        }),
        ({ findings, differences }) => findings.length === 0 && differences.every((one) => !one),
      );
    },
  };
}

/** Clean coin and tokens are collected once each, through a lost reply, and nothing tainted moves. */
export async function collectsCleanMoney(local: LocalChain, custody: Custody, sends: RegExp) {
  const { coin, token } = local;
  const site = await startDepositing(local, custody);
  const { honest, tainted, deposit, holds } = site;
  const [bob, carol] = [await site.addressOf('bob'), await site.addressOf('carol')];
  expect(new Set([bob, carol, custody.wallet.address]).size).toBe(3);

  await deposit(tainted, carol, 1n, coin);
  await deposit(honest, carol, 4n, token);
  await deposit(tainted, bob, 2n, token);
  loseReplyTo(custody.standIn.faults, sends);
  await deposit(honest, bob, 3n, coin);
  await holds(custody.wallet.address, 102n, coin);
  await until(
    () => site.holdings(carol),
    (all) => all.some(({ obstacle }) => obstacle?.code === 'coin_in_the_way'),
  );
  await site.expectBooksAgree([bob, carol]);
  expect(await local.balanceOf(carol, coin)).toBe(site.unitOf(coin));

  // The approver's order frees the address, and its coin pays for the token.
  const body = { chain: 'local', address: carol, note: 'Dust' };
  await success(site.api().as('approver').POST('/v1/collections', { body }));
  await holds(carol, 0n, token);
  await holds(custody.wallet.address, 103n, coin);
  await site.expectBooksAgree([bob, carol]);
  expect(await local.balanceOf(bob, token)).toBe(2n * site.unitOf(token));
  expect(await site.api().balance('bob', coin)).toMatchObject({ available: '3' });
  expect(await balanceOf(site.api(), 'house:treasury', token)).toBe(0n);
  expect(await balanceOf(site.api(), 'house:treasury', coin)).toBe(-100n * 10n ** 18n);
  expect(await site.api().events({ type: 'reconciliation.finding' })).toEqual([]);
}

/** The books still show money that was collected, and the address holds tainted money instead. */
export async function survivesRestore(local: LocalChain, custody: Custody, makes: RegExp) {
  const { coin } = local;
  const site = await startDepositing(local, custody);
  const api = site.api;
  const bob = await site.addressOf('bob');
  const lane = { params: { path: { id: 'local:hot' } }, body: { note: 'Checked' } };
  const command = (verb: 'pause' | 'resume' | 'sync') =>
    api().as('operator').POST(`/v1/lanes/{id}/${verb}`, lane);
  await success(command('pause'));
  await site.deposit(site.honest, bob, 3n, coin);
  const restore = await site.backUp();
  await until(async () => (await command('resume')).data);
  await site.holds(custody.wallet.address, 102n, coin);
  await api().drained(TIMEOUT_MS / 4);

  loseReplyTo(custody.standIn.faults, makes);
  expect((await site.ask('carol')).response.status).toBe(503);
  const carol = await site.addressOf('carol');

  await restore(() => site.pay(site.tainted, bob, 3n, coin));
  await until(async () => (await api().lane('local:hot')).pausedBy.includes('reconciliation'));
  expect([await site.addressOf('bob'), await site.addressOf('carol')]).toEqual([bob, carol]);
  await until(async () => (await command('sync')).data);
  await success(command('resume'));
  await site.deposit(site.honest, carol, 2n, coin);
  await site.holds(custody.wallet.address, 104n, coin);
  await api().drained(TIMEOUT_MS / 4);
  await site.holds(bob, 3n, coin);
}
