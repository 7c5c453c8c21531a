import { randomUUID } from 'node:crypto';
import { parseEther, parseUnits } from 'viem';
import { expect, onTestFinished } from 'vitest';
import type { GatewayOptions } from '../../src/app/gateway.ts';
import type { components } from '../../src/client/api.generated.ts';
import { sum } from '../../src/core/amount.ts';
import { type EvmOptions, type LocalEvm, startEvm } from '../../src/sandbox/evm/index.ts';
import type { LocalWallet } from '../../src/sandbox/local-chain.ts';
import { success, type TestApi, type Withdrawal } from './api.ts';
import { eventually } from './eventually.ts';
import { createDatabase, type DatabaseKind, runGateway, spawnGateway } from './gateway.ts';
import { needPostgres } from './postgres.ts';

type Lane = components['schemas']['Lane'];
type Order = { asset?: string; amount?: string; to?: string; requestId?: string; batch?: boolean };

interface SiteOptions {
  evm?: EvmOptions;
  /** What each wallet starts with, in whole units. */
  wallets?: { ETH?: string; USDC?: string }[];
  /** Keys of the chain's config, and of the top level. */
  chain?: object;
  config?: object;
  database?: DatabaseKind;
}

export const RICH = { ETH: '10', USDC: '1000' };
/** Alice's balance in each asset. A withdrawal of USDC costs her 1 more. */
export const CREDIT = '5000';

const DECIMALS: Record<string, number> = { ETH: 18, USDC: 6 };

/** A chain, a database and a config, all removed when the test ends. Nothing is serving yet. */
export async function prepareSite(options: SiteOptions = {}) {
  const kind = options.database ?? (needPostgres('lanes on PostgreSQL') ? 'postgres' : 'embedded');
  const [evm, database] = await Promise.all([
    startEvm({ blockMs: 50, ...options.evm }),
    createDatabase(kind),
  ]);
  onTestFinished(() => evm.close());
  onTestFinished(database.remove);
  const site = new Site(evm, database.setting, options);
  for (const funds of options.wallets ?? [RICH]) await site.addWallet(await evm.newWallet(), funds);
  return site;
}

export async function openSite(options: SiteOptions = {}) {
  const site = await prepareSite(options);
  await site.start();
  return site;
}

/** One EVM chain, `eth`, with a gateway in front of it and one user. */
export class Site {
  readonly wallets: LocalWallet[] = [];
  /** The config, which the next start reads. */
  readonly chain: Record<string, unknown> & { wallets: Record<string, object> };
  readonly config: Record<string, unknown>;
  api!: TestApi;
  log: string[] = [];
  stop: () => Promise<unknown> = async () => {};

  /** What was sent to the wallets, at the ledger's scale. */
  readonly #funded: Record<string, bigint> = { ETH: 0n, USDC: 0n };

  constructor(
    readonly evm: LocalEvm,
    database: string,
    options: SiteOptions,
  ) {
    const USDC = { decimals: '6', contract: evm.tokenAddress, fee: '1' };
    const assets = { ETH: { decimals: '18' }, USDC };
    const timing = { pollInterval: '50ms', stuckAfter: '10m' };
    this.chain = { ...evm.config, assets, ...timing, wallets: {}, ...options.chain };
    this.config = { database, chains: { eth: this.chain }, ...options.config };
  }

  /** The first wallet, which is lane `eth:hot-1`. */
  get wallet() {
    return this.wallets[0] as LocalWallet;
  }

  async addWallet(
    wallet: LocalWallet,
    funds: object,
    signer: object = { type: 'key', key: wallet.key },
  ) {
    this.chain.wallets[`hot-${this.wallets.push(wallet)}`] = { signer };
    for (const [asset, amount] of Object.entries(funds)) await this.fund(asset, amount, wallet);
  }

  async fund(asset: string, amount: string, wallet = this.wallet) {
    await this.evm.fund(wallet.address, asset, unitsOf(amount, asset));
    this.#funded[asset] = (this.#funded[asset] ?? 0n) + parseEther(amount);
  }

  /** Starts a gateway in this process. */
  async start(options?: GatewayOptions) {
    const gateway = await runGateway(this.config, options);
    await this.#adopt(gateway);
    return gateway;
  }

  /** Starts `sluice serve`. The site's own calls go to the newest that has an API. */
  async spawn(flags: string[] = [], log?: string[]) {
    const gateway = await spawnGateway(this.config, flags, log);
    onTestFinished(async () => void (await gateway.kill()));
    if (!flags.includes('worker')) await this.#adopt(gateway);
    return gateway;
  }

  async #adopt({ api, log, stop }: Pick<Site, 'api' | 'log' | 'stop'>) {
    Object.assign(this, { api, log, stop });
    onTestFinished(async () => void (await stop()));
    if (this.config.balances === 'external') return;
    for (const asset of Object.keys(DECIMALS)) {
      const body = { requestId: `opening-${asset}`, userId: 'alice', asset, amount: CREDIT };
      await success(api.as('ledger').POST('/v1/credits', { body }));
    }
  }

  /** By default 10 USDC to a new address. */
  order({ asset = 'USDC', amount = '10', to, requestId = randomUUID(), batch }: Order = {}) {
    const destination = { address: to ?? this.evm.newAddress() };
    return { requestId, userId: 'alice', chain: 'eth', asset, amount, destination, batch };
  }

  withdraw(order?: Order) {
    return this.api.withdraw(this.order(order));
  }

  /** Makes a withdrawal, and waits until it gets somewhere. */
  async reach(wanted: Parameters<TestApi['until']>[1], order?: Order) {
    return this.api.until((await this.withdraw(order)).id, wanted);
  }

  async withdrawMany(count: number, order?: Order) {
    const body = { items: Array.from({ length: count }, () => this.order(order)) };
    const { results } = await success(
      this.api.as('service').POST('/v1/withdrawals/batch', { body }),
    );
    expect(results.filter(({ status }) => status !== 201)).toEqual([]);
    return results.map((result) => result.body as Withdrawal);
  }

  steer(
    action: 'cancel' | 'boost' | 'drop',
    id: string,
    body: { maxNetworkFee?: string; note?: string } = {},
  ) {
    const path = `/v1/withdrawals/{id}/${action}` as '/v1/withdrawals/{id}/boost';
    return this.api.as('operator').POST(path, { params: { path: { id } }, body });
  }

  resolve(
    approver: string,
    { id, review }: Withdrawal,
    outcome: Withdrawal['outcome'],
    txHash?: string,
  ) {
    const body = { reviewId: review?.id ?? 'none', outcome, txHash, note: 'checked on chain' };
    return this.api
      .as(approver)
      .POST('/v1/withdrawals/{id}/resolve', { params: { path: { id } }, body });
  }

  /** Two approvers agree. Returns what the second is told. */
  async resolveByTwo(withdrawal: Withdrawal, outcome: Withdrawal['outcome'], txHash?: string) {
    const first = await success(this.resolve('approver', withdrawal, outcome, txHash));
    expect(first.status).toBe('NEEDS_REVIEW');
    return success(this.resolve('approver-2', withdrawal, outcome, txHash));
  }

  steerLane(
    action: 'pause' | 'resume' | 'sync',
    number = 1,
    body: { expectedNonce?: number } = {},
  ) {
    const path = `/v1/lanes/{id}/${action}` as '/v1/lanes/{id}/sync';
    return this.api
      .as('operator')
      .POST(path, { params: { path: { id: `eth:hot-${number}` } }, body });
  }

  /** Syncs with the chain's own count, as soon as the lane allows it. */
  async sync(number = 1) {
    const expectedNonce = await this.evm.nonceOf(this.wallets[number - 1]?.address ?? '');
    const attempt = () => this.steerLane('sync', number, { expectedNonce });
    const settled = await eventually(
      attempt,
      ({ error }) => !/not_settled|lane_unavailable/.test(error?.code ?? ''),
    );
    return success(Promise.resolve(settled));
  }

  /** Waits until the lane has these fields. */
  lane(fields: Partial<Lane> = {}, number = 1) {
    const matcher = expect.objectContaining(fields);
    return eventually(
      () => this.api.lane(`eth:hot-${number}`),
      (lane) => matcher.asymmetricMatch(lane),
    );
  }

  /** Waits until every lane has been checked and has read its wallet. */
  async ready() {
    for (const name of Object.keys(this.chain.wallets)) {
      await eventually(
        () => this.api.lane(`eth:${name}`),
        ({ balances }) => balances.length > 0,
      );
    }
  }

  /** Waits while the gateway sees more blocks, so that it has had the chance to do wrong. */
  async blocksPass(count = 6) {
    const target = this.evm.node.head + count;
    await eventually(() => this.evm.node.head >= target);
    await this.api.reconcile();
  }

  async statusesOf(id: string) {
    const events = await this.api.events({ withdrawalId: id });
    return events.map(({ data }) => data.status);
  }

  /** Every transaction that reached the node for this withdrawal's recipient. */
  sentFor({ destination }: Pick<Withdrawal, 'destination'>) {
    return this.evm.sent.filter(({ payee }) => payee === destination.address);
  }

  received({ destination, asset }: Pick<Withdrawal, 'destination' | 'asset'>) {
    return this.evm.balanceOf(destination.address, asset);
  }

  async entries(account: string) {
    const params = { query: { account, limit: 1000 } };
    return (await success(this.api.as('viewer').GET('/v1/ledger/entries', { params }))).data;
  }

  /** Debits less credits, at the ledger's scale. */
  async total(account: string, asset: string) {
    const entries = (await this.entries(account)).filter((entry) => entry.asset === asset);
    return sum(
      entries.map(({ debit, amount }) => parseEther(amount) * (debit === account ? 1n : -1n)),
    );
  }

  /** Waits for every withdrawal to end, then holds the ledger against the chain. */
  async audit() {
    await this.api.drained();
    const params = { query: { limit: 1000 } };
    const { data: all } = await success(this.api.as('viewer').GET('/v1/withdrawals', { params }));
    for (const one of all) {
      const same = all.filter(({ destination }) => destination.address === one.destination.address);
      const due = sum(same.map(({ delivered }) => unitsOf(delivered ?? '0', one.asset)));
      expect(await this.received(one), `what ${one.id} delivered`).toBe(due);
    }

    await this.evm.node.mine(this.evm.node.options.finalityDepth);
    const compare = async () => ({
      ...(await this.api.reconcile()),
      books: await this.#books(),
      holdings: await this.#holdings(),
    });
    await eventually(compare, ({ ok, books, holdings }) => ok && `${books}` === `${holdings}`);
    for (const asset of Object.keys(DECIMALS)) {
      // A fee that was booked too high would come back as money that nobody sent.
      expect(-(await this.total('house:treasury', asset))).toBe(this.#funded[asset]);
      const charged = all
        .filter((one) => one.asset === asset)
        .map(({ debited }) => parseEther(debited ?? '0'));
      const left = this.config.balances === 'external' ? 0n : parseEther(CREDIT) - sum(charged);
      const { available, held } = await this.api.balance('alice', asset);
      expect([parseEther(available), held]).toEqual([left, '0']);
    }
    expect(this.log.filter((line) => line.includes('Broken invariant'))).toEqual([]);
    return all;
  }

  /** As `audit`, where there must be so many withdrawals and all paid. */
  async expectAllPaid(count: number) {
    const all = await this.audit();
    expect(all.map(({ status }) => status)).toEqual(Array(count).fill('FINALIZED'));
    return all;
  }

  #books() {
    return this.#eachHolding((_wallet, asset, lane) => this.total(`wallet:${lane}`, asset));
  }

  #holdings() {
    return this.#eachHolding(async ({ address }, asset) => {
      return ((await this.evm.balanceOf(address, asset)) * parseEther('1')) / unitsOf('1', asset);
    });
  }

  #eachHolding(read: (wallet: LocalWallet, asset: string, lane: string) => Promise<bigint>) {
    const reads = this.wallets.flatMap((wallet, index) =>
      Object.keys(DECIMALS).map((asset) => read(wallet, asset, `eth:hot-${index + 1}`)),
    );
    return Promise.all(reads);
  }
}

export function unitsOf(amount: string, asset: string) {
  return parseUnits(amount, DECIMALS[asset] ?? 0);
}

/** The status and code of a reply that must have been refused. */
export async function refusal(call: Promise<{ error?: { code: string }; response: Response }>) {
  const { response, error } = await call;
  return `${response.status} ${error?.code}`;
}

export function because(code: string) {
  return ({ reason }: Withdrawal) => reason?.code === code;
}
