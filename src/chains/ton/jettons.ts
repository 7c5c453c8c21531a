import { createHash } from 'node:crypto';
import { type Address, type Cell, Dictionary } from '@ton/core';
import { BackendError } from '../../core/errors.ts';
import type { Asset } from '../../core/payment.ts';
import type { Logger } from '../../core/runtime.ts';
import { account } from './address.ts';
import { Cache } from './cache.ts';
import type { Node } from './node.ts';

const CACHED_WALLETS = 10_000;
const ON_CHAIN = 0;
/** What TEP-64 says a jetton has when its metadata does not. */
const DEFAULT_DECIMALS = 9;

type Jetton = Asset & { contract: string };

/** The configured jettons. Each owner keeps each jetton in a contract of its own. */
export class Jettons {
  readonly all: Jetton[];
  readonly #wallets = new Cache<Address>(CACHED_WALLETS);

  constructor(
    private readonly node: Node,
    assets: ReadonlyMap<string, Asset>,
    private readonly log: Logger,
  ) {
    this.all = [...assets.values()].filter((asset): asset is Jetton => asset.contract !== null);
  }

  walletOf(master: string, owner: Address): Promise<Address> {
    return this.#wallets.load(`${master} ${owner.toRawString()}`, async () => {
      const call = { address: account(master), method: 'get_wallet_address', argument: owner };
      return (await this.node.get(call, (stack) => stack.readAddress())) ?? notAJetton(master);
    });
  }

  /** Each of an owner's jetton wallets, by its master. */
  async walletsOf(owner: Address): Promise<ReadonlyMap<string, Address>> {
    const entries = this.all.map(
      async ({ contract }) => [contract, await this.walletOf(contract, owner)] as const,
    );
    return new Map(await Promise.all(entries));
  }

  async balanceOf(master: string, owner: Address, height: number): Promise<bigint> {
    const address = await this.walletOf(master, owner);
    const call = { address, method: 'get_wallet_data', height };
    const units = await this.node.get(call, (stack) => stack.readBigNumber());
    if (units !== undefined) return units;
    if ((await this.node.account(address, height)).state !== 'active') return 0n;
    throw new BackendError('unreadable_balance', `A wallet of ${master} does not give its balance`);
  }

  /** Proves that each is a jetton with the configured decimals. */
  async check(): Promise<void> {
    for (const { symbol, contract, decimals } of this.all) {
      const call = { address: account(contract), method: 'get_jetton_data' };
      const content = await this.node.get(call, (stack) => stack.skip(3).readCell());
      const found = decimalsOf(content ?? notAJetton(contract));
      if (found === undefined) {
        this.log.warn({ asset: symbol }, 'decimals are kept off chain and cannot be checked');
      } else if (found !== decimals) {
        throw new BackendError(
          'wrong_decimals',
          `${symbol} has ${found} decimals, not ${decimals}`,
        );
      }
    }
  }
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
