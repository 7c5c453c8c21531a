import { createHash } from 'node:crypto';
import { type Address, type Cell, Dictionary } from '@ton/core';
import { LRUCache } from 'lru-cache';
import type { AssetSettings } from '../../core/chain.ts';
import { BackendError, type Reason } from '../../core/errors.ts';
import type { Asset } from '../../core/payment.ts';
import type { Logger, Runtime } from '../../core/runtime.ts';
import { TOKEN_LOCKED } from '../../core/sender.ts';
import { TokenProofs } from '../kit/token-proofs.ts';
import { account } from './address.ts';
import type { Queries } from './queries.ts';

const CACHED_WALLETS = 10_000;
const ON_CHAIN = 0;
const NO_SUCH_METHOD = 11;
/** The statuses of Tether's contract that stop transfers out: alone, and with transfers in. */
const CANNOT_SEND = [1n, 3n];
/** What TEP-64 says a jetton has when its metadata does not. */
const DEFAULT_DECIMALS = 9;

type Jetton = Asset & { contract: string };

/** The configured jettons. Each owner keeps each jetton in a contract of its own. */
export class Jettons {
  readonly proofs: TokenProofs;
  readonly #log: Logger;
  readonly #wallets = new LRUCache<string, Address>({ max: CACHED_WALLETS });
  readonly #neverLocked = new Set<string>();

  constructor(
    private readonly queries: Queries,
    assets: ReadonlyMap<string, AssetSettings>,
    { clock, log }: Runtime,
  ) {
    this.proofs = new TokenProofs(assets, (asset) => this.#prove(asset), clock);
    this.#log = log;
  }

  /** Those that the chain has as they are configured. */
  async proved(): Promise<Jetton[]> {
    return jettonsAmong((await this.proofs.sorted()).proved);
  }

  async walletOf(master: string, owner: Address): Promise<Address> {
    const key = `${master} ${owner.toRawString()}`;
    const call = { address: account(master), method: 'get_wallet_address', argument: owner };
    const wallet =
      this.#wallets.get(key) ??
      (await this.queries.get(call, (stack) => stack.readAddress())) ??
      notAJetton(master);
    this.#wallets.set(key, wallet);
    return wallet;
  }

  /** Each of an owner's jetton wallets, by its master. */
  async walletsOf(owner: Address): Promise<ReadonlyMap<string, Address>> {
    const entries = (await this.proved()).map(
      async ({ contract }) => [contract, await this.walletOf(contract, owner)] as const,
    );
    return new Map(await Promise.all(entries));
  }

  async balanceOf(master: string, owner: Address, height: number): Promise<bigint> {
    const address = await this.walletOf(master, owner);
    const call = { address, method: 'get_wallet_data', height };
    const units = await this.queries.get(call, (stack) => stack.readBigNumber());
    if (units !== undefined) return units;
    if ((await this.queries.account(address, height)).state !== 'active') return 0n;
    throw new BackendError('unreadable_balance', `A wallet of ${master} does not give its balance`);
  }

  /** The symbols of those that the issuer has stopped this owner from sending, as Tether can. */
  async lockedAmong(assets: readonly Asset[], owner: Address, height: number): Promise<string[]> {
    const asked = (await this.proved()).filter(({ symbol }) =>
      assets.some((asset) => asset.symbol === symbol),
    );
    const locks = await Promise.all(
      asked.map(({ contract }) => this.#isLocked(contract, owner, height)),
    );
    return asked.filter((_, index) => locks[index]).map(({ symbol }) => symbol);
  }

  async #prove({ symbol, contract, decimals }: Asset): Promise<void> {
    if (contract === null) return;
    const call = { address: account(contract), method: 'get_jetton_data' };
    const content = await this.queries.get(call, (stack) => stack.skip(3).readCell());
    const found = decimalsOf(content ?? notAJetton(contract));
    if (found === undefined) {
      this.#log.warn({ asset: symbol }, 'decimals are kept off chain and cannot be checked');
    } else if (found !== decimals) {
      throw new BackendError('wrong_decimals', `${symbol} has ${found} decimals, not ${decimals}`);
    }
  }

  /** A jetton that cannot be locked has no `get_status`, and is asked only once. */
  async #isLocked(master: string, owner: Address, height: number): Promise<boolean> {
    if (this.#neverLocked.has(master)) return false;
    const address = await this.walletOf(master, owner);
    const { exitCode, stack } = await this.queries.run({ address, method: 'get_status', height });
    if (exitCode === NO_SUCH_METHOD) this.#neverLocked.add(master);
    const [status] = exitCode === 0 ? stack : [];
    return status?.type === 'int' && CANNOT_SEND.includes(status.value);
  }
}

export function jettonsAmong(assets: readonly Asset[]): Jetton[] {
  return assets.filter((asset): asset is Jetton => asset.contract !== null);
}

export function lockedReason(symbol: string): Reason {
  return { code: TOKEN_LOCKED, message: `The issuer has locked this wallet's ${symbol}` };
}

/** Undefined where the chain does not say. */
function decimalsOf(content: Cell): number | undefined {
  try {
    const slice = content.beginParse();
    if (slice.loadUint(8) !== ON_CHAIN) return undefined;
    const fields = slice.loadDict(Dictionary.Keys.Buffer(32), Dictionary.Values.Cell());
    const field = (name: string) => fields.get(createHash('sha256').update(name).digest());
    const text = field('decimals')?.beginParse().skip(8).loadStringTail();
    if (text === undefined) return field('uri') ? undefined : DEFAULT_DECIMALS;
    return /^\d{1,3}$/.test(text) ? Number(text) : undefined;
  } catch {
    return undefined;
  }
}

function notAJetton(master: string): never {
  throw new BackendError('unknown_token', `${master} is not a jetton master on this network`);
}
