import { randomUUID } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { runChecks } from '../../src/cli/run-checks.ts';
import { formatUnits, sum } from '../../src/core/amount.ts';
import type { LocalChain } from '../../src/sandbox/local-chain.ts';
import { API_KEYS, success, type TestApi, type Withdrawal } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { createDatabase, runGateway } from '../support/gateway.ts';
import type { Custodian } from './custodians.ts';

export const CHAIN = 'main';
const CREDIT = 1_000_000n;

/** A small payment of each asset that a new address can receive, by family. */
const UNITS = {
  evm: { coin: 10n ** 15n, token: 1_000_000n },
  solana: { coin: 10n ** 7n, token: 1_000_000n },
  ton: { coin: 10n ** 8n, token: 1_000_000n },
  sui: { coin: 10n ** 8n, token: 1_000_000n },
  other: { coin: 2_000_000n, token: 1_000_000n },
};

type Kind = 'coin' | 'token';
type Judge = Pick<LocalChain, 'config' | Kind | 'newAddress' | 'balanceOf' | 'fund'>;

export interface Order {
  id: string;
  to: string;
  symbol: string;
  units: bigint;
}

/** The config of one chain, whose wallets are the custodians' and any in `chain`. */
export function settingsFor(local: Judge, custodians: Custodian[], chain: object = {}) {
  const wallets = custodians.map(({ name, wallet }) => [name, wallet.config]);
  const section = custodians.reduce((refs, { withRefs }) => withRefs(refs), local.config);
  const providers = custodians.map(({ name, standIn }) => [name, standIn.config]);
  return {
    providers: Object.fromEntries(providers),
    chains: {
      [CHAIN]: {
        ...section,
        pollInterval: '100ms',
        ...chain,
        wallets: { ...Object.fromEntries(wallets), ...chain.wallets },
      },
    },
  };
}

/** A process that is starved for longer than its lease answers 503, and a killed one nothing. */
function insisting<Data>(call: () => Promise<{ data?: Data; response: Response }>) {
  const answered = (reply) => reply.response && reply.response.status !== 503;
  return success(eventually(() => call().catch((error) => ({ error })), answered, 120_000));
}

/** One user, who pays a new address each time, so that the chain can count every payment. */
export class Customer {
  readonly orders: Order[] = [];
  /** Replaced when the gateway restarts. */
  api!: TestApi;

  readonly units: Record<Kind, bigint>;

  constructor(
    readonly local: Judge,
    readonly chain = CHAIN,
    readonly user = 'alice',
  ) {
    this.units = UNITS[local.config.family] ?? UNITS.other;
  }

  /** Enough for thousands of payments of each asset, and their fees. */
  async fund(address: string) {
    for (const kind of ['coin', 'token'] as const) {
      await this.local.fund(address, this.local[kind], this.units[kind] * 10_000n);
    }
  }

  async join(api: TestApi) {
    this.api = api;
    for (const asset of this.#symbols) {
      const body = { requestId: randomUUID(), userId: this.user, asset, amount: `${CREDIT}` };
      await insisting(() => api.as('ledger').POST('/v1/credits', { body }));
    }
  }

  async order(kind: Kind = 'token', memo?: string): Promise<Order> {
    const [to, symbol] = [this.local.newAddress(), this.local[kind]];
    const units = this.units[kind] + BigInt(this.orders.length);
    const request = {
      userId: this.user,
      chain: this.chain,
      asset: symbol,
      destination: { address: to, memo },
    };
    const body = { ...request, requestId: randomUUID(), amount: this.#amount(symbol, units) };
    const { id } = await insisting(() => this.api.as('service').POST('/v1/withdrawals', { body }));
    const order = { id, to, symbol, units };
    this.orders.push(order);
    return order;
  }

  /** Coins and tokens in turn. */
  orderMany(count: number): Promise<Order[]> {
    return Promise.all(
      Array.from({ length: count }, (_, n) => this.order(n % 2 ? 'coin' : 'token')),
    );
  }

  received({ to, symbol }: Order): Promise<bigint> {
    return this.local.balanceOf(to, symbol);
  }

  async withdrawals(): Promise<Withdrawal[]> {
    const params = { query: { chain: this.chain, limit: 1000 } };
    return (await success(this.api.as('viewer').GET('/v1/withdrawals', { params }))).data;
  }

  /** Each status that it passed, with its reason's code where it had one. */
  async history({ id }: Order): Promise<string[]> {
    const events = await this.api.events({ withdrawalId: id, type: 'withdrawal.updated' });
    return events.map(({ data }) => [data.status, data.reason?.code].filter(Boolean).join(' '));
  }

  steer({ id }: Order, action: 'boost' | 'drop' | 'cancel') {
    const request = { params: { path: { id } }, body: {} };
    return this.api.as('operator').POST(`/v1/withdrawals/{id}/${action}`, request);
  }

  async expectPaid(...orders: Order[]) {
    for (const order of orders) {
      expect(await this.api.ended(order.id)).toMatchObject({ status: 'FINALIZED' });
      expect(await this.received(order)).toBe(order.units);
    }
  }

  /** The chain, the user's balance and the books all agree with each withdrawal's outcome. */
  async expectBooksToMatchChain() {
    const outcomes = new Map((await this.withdrawals()).map(({ id, outcome }) => [id, outcome]));
    const paid = this.orders.filter(({ id }) => outcomes.get(id) === 'paid');
    for (const order of this.orders) {
      expect(await this.received(order)).toBe(paid.includes(order) ? order.units : 0n);
    }
    for (const symbol of this.#symbols) {
      const spent = sum(paid.flatMap((order) => (order.symbol === symbol ? order.units : [])));
      const available = this.#amount(
        symbol,
        CREDIT * 10n ** BigInt(this.#decimals(symbol)) - spent,
      );
      expect(await this.api.balance(this.user, symbol)).toEqual({ available, held: '0' });
    }
    expect(await this.api.reconcile()).toEqual({ ok: true, findings: [] });
    expect(await this.api.events({ type: 'reconciliation.finding' })).toEqual([]);
  }

  get #symbols() {
    return new Set([this.local.coin, this.local.token]);
  }

  #decimals(symbol: string) {
    return Number(this.local.config.assets[symbol].decimals);
  }

  #amount(symbol: string, units: bigint) {
    return formatUnits(units, this.#decimals(symbol));
  }
}

/** A gateway in this process, with funded wallets and a customer. */
export async function openSite(local: Judge, settings: object, wallets: string[]) {
  const customer = new Customer(local);
  for (const address of wallets) await customer.fund(address);
  const database = await createDatabase('postgres');
  const start = (changed = settings) => runGateway({ ...changed, database: database.setting });
  let gateway = await start();
  await customer.join(gateway.api);
  return {
    customer,
    database: database.setting,
    async restart(changed?: object) {
      await gateway.stop();
      gateway = await start(changed);
      customer.api = gateway.api;
    },
    async close() {
      await gateway.stop();
      await database.remove();
    },
  };
}

/** What `sluice check` finds wrong with these settings. */
export async function check(settings: object): Promise<string[]> {
  const folder = await mkdtemp(join(tmpdir(), 'sluice-check-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const config = join(folder, 'sluice.yaml');
  await writeFile(config, JSON.stringify({ namespace: 'test', apiKeys: API_KEYS, ...settings }));
  const failures: string[] = [];
  for await (const { ok, detail } of runChecks({ config, keys: true }, {})) {
    if (!ok) failures.push(detail);
  }
  return failures;
}
