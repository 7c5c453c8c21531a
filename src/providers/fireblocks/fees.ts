import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { formatUnits, LEDGER_DECIMALS, parseAmount } from '../../core/amount.ts';
import { BackendError } from '../../core/errors.ts';
import type { JsonObject } from '../../core/json.ts';
import type { Asset } from '../../core/payment.ts';
import type { Clock } from '../../core/runtime.ts';
import { Declined, type Order } from '../client.ts';
import type { FireblocksApi } from './api.ts';
import type { Assets } from './assets.ts';
import type { VaultOptions } from './config.ts';
import { ApiRefusal, isForbidden } from './errors.ts';

const FRESH_MS = 10_000;
const GWEI_DECIMALS = 9;
/** A payment with a few inputs and change. */
const UTXO_BYTES = 400n;
/** Fireblocks' console asks for 15% more, and nodes for 10%. */
const BUMP_PERCENT = 120n;
/** Room for the price to move between our estimate and Fireblocks' signature. */
const HEADROOM_PERCENT = 150n;

/** At the ledger's scale. Digits beyond it do not matter in an estimate. */
const figure = z
  .union([z.string(), z.number()])
  .nullish()
  .transform((value) => parseAmount(`${value}`.replace(/(\.\d{18})\d+$/, '$1')));
const level = z.object({ gasPrice: figure, feePerByte: figure, networkFee: figure });
const estimate = z.object({ low: level, medium: level, high: level });
type Estimate = z.output<typeof estimate>;

/** The fee fields of a request, and the most that they let it cost. */
interface FeeTerms {
  fields: JsonObject;
  maxFee: bigint;
}

/** Turns Fireblocks' estimates and the chain's ceiling into what a request may pay. */
export class Fees {
  readonly #estimates: LRUCache<string, { estimate: Estimate | null }>;

  constructor(
    readonly api: FireblocksApi,
    readonly assets: Assets,
    readonly options: VaultOptions,
    clock: Clock,
  ) {
    this.#estimates = new LRUCache({ max: 1000, ttl: FRESH_MS, ttlResolution: 0, perf: clock });
  }

  async quote(asset: Asset): Promise<bigint> {
    return (await this.#original(asset, null)).maxFee;
  }

  async termsOf(order: Order): Promise<FeeTerms> {
    if (order.action === 'pay') return this.#original(order.payment.asset, order.ceiling);
    if (order.action === 'cancel') return { fields: {}, maxFee: order.previousFee };
    const gas = BigInt(this.options.gasAllowance);
    const least = ((order.previousFee / gas) * BUMP_PERCENT) / 100n + 1n;
    const price = larger(least, smaller(await this.#gasPrice('high'), order.ceiling / gas));
    return { fields: { gasPrice: formatUnits(price, GWEI_DECIMALS) }, maxFee: price * gas };
  }

  async #original(asset: Asset, ceiling: bigint | null): Promise<FeeTerms> {
    const { feeLevel, gasAllowance } = this.options;
    const fields = { feeLevel: feeLevel.toUpperCase() };
    if (this.assets.evm) {
      const gas = BigInt(gasAllowance);
      const price = await this.#gasPrice(feeLevel);
      // An original leaves room under the ceiling for one replacement.
      const most = ceiling === null ? null : ((ceiling / gas - 1n) * 100n) / BUMP_PERCENT;
      const cap = withHeadroom(price, most);
      return { fields: { ...fields, maxFee: formatUnits(cap, GWEI_DECIMALS) }, maxFee: cap * gas };
    }

    const { coin, maxNetworkFee } = this.assets.chain.settings;
    const { feePerByte, networkFee } = (await this.#estimate(asset))?.[feeLevel] ?? {};
    if (feePerByte !== undefined) {
      const maxTotalFee = ceiling === null ? undefined : formatUnits(ceiling, coin.decimals);
      const maxFee = withHeadroom(unitsUp(feePerByte * UTXO_BYTES, 0), ceiling);
      return { fields: { ...fields, maxTotalFee }, maxFee };
    }
    if (networkFee === undefined) return { fields: {}, maxFee: maxNetworkFee ?? 0n };
    return { fields: {}, maxFee: withHeadroom(unitsUp(networkFee, coin.decimals), ceiling) };
  }

  async #gasPrice(feeLevel: VaultOptions['feeLevel']): Promise<bigint> {
    const price = (await this.#estimate(this.assets.chain.settings.coin))?.[feeLevel].gasPrice;
    if (price !== undefined) return unitsUp(price, GWEI_DECIMALS);
    throw new BackendError('fee_unknown', 'Fireblocks gave no gas price for this chain');
  }

  /** Null for an asset whose fee Fireblocks does not estimate. */
  async #estimate(asset: Asset): Promise<Estimate | null> {
    const assetId = this.assets.idOf(asset);
    const cached = this.#estimates.get(assetId);
    if (cached) return cached.estimate;
    const fresh = await this.api
      .read('networkFee', estimate, (sdk) => sdk.transactions.estimateNetworkFee({ assetId }))
      .catch((error: unknown) => {
        if (isForbidden(error)) throw new Declined('wallet_refused', error.message);
        if (error instanceof ApiRefusal) return null;
        throw error;
      });
    this.#estimates.set(assetId, { estimate: fresh });
    return fresh;
  }
}

function withHeadroom(expected: bigint, most: bigint | null): bigint {
  const roomy = (expected * HEADROOM_PERCENT) / 100n;
  if (most === null) return roomy;
  if (expected <= most) return smaller(roomy, most);
  throw new BackendError('fee_above_ceiling', 'The network fee would be above the ceiling');
}

function unitsUp(amount: bigint, decimals: number): bigint {
  const unit = 10n ** BigInt(LEDGER_DECIMALS - decimals);
  return (amount + unit - 1n) / unit;
}

function smaller(a: bigint, b: bigint): bigint {
  return a < b ? a : b;
}

function larger(a: bigint, b: bigint): bigint {
  return a > b ? a : b;
}
