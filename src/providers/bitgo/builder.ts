import { LRUCache } from 'lru-cache';
import { BackendError } from '../../core/errors.ts';
import type { Payment } from '../../core/payment.ts';
import type { Clock } from '../../core/runtime.ts';
import { Declined } from '../client.ts';
import { type GasPrice, priceOf } from './fees.ts';
import * as replies from './replies.ts';
import type { WalletReader } from './wallet-reader.ts';

const PRICE_LASTS_POLLS = 10;

export interface Build {
  price: GasPrice;
  contractSequenceId: number;
}

/** Has BitGo build an EVM wallet's payments, and checks each. A build alone cannot pay. */
export class Builder {
  readonly #reader: WalletReader;
  /** The latest build's price, by symbol. */
  readonly #prices: LRUCache<string, GasPrice>;

  constructor(reader: WalletReader, clock: Clock) {
    this.#reader = reader;
    const { assets, pollIntervalMs } = reader.coins.chain.settings;
    const ttl = PRICE_LASTS_POLLS * pollIntervalMs;
    this.#prices = new LRUCache({ max: assets.size, ttl, ttlResolution: 0, perf: clock });
  }

  async build(payment: Payment, sequenceId?: string): Promise<Build> {
    const { api, coins } = this.#reader;
    const coin = coins.idOf(payment.asset);
    const path = this.#reader.path(coin, 'tx', 'build');
    const body = { ...coins.recipientOf(payment), sequenceId };
    const prebuild = await api.post(path, replies.prebuild, body);

    const difference = differenceOf(prebuild, payment, { native: coins.native, asset: coin });
    if (difference) {
      // Without a price, the next payment is built before it is stored, and goes elsewhere.
      this.#prices.clear();
      const message = `BitGo built a transaction with a different ${difference}, so it is not signed`;
      throw new Declined('provider_declined', message);
    }
    const price = priceOf(prebuild);
    if (!price)
      throw new BackendError('provider_bad_reply', 'BitGo built a transaction with no fee');
    this.#prices.set(payment.asset.symbol, price);
    return { price, contractSequenceId: prebuild.nextContractSequenceId };
  }

  /** From a recent build where there is one, which saves a call for most payments. */
  async recentPrice(payment: Payment): Promise<GasPrice> {
    return this.#prices.get(payment.asset.symbol) ?? (await this.build(payment)).price;
  }
}

/** How what BitGo built differs from the payment. Undefined if it is the same. */
function differenceOf(
  prebuild: replies.Prebuild,
  { destination, units }: Payment,
  coins: { native: string; asset: string },
): string | undefined {
  const [recipient, ...others] = prebuild.recipients;
  if (!recipient || others.length > 0 || prebuild.isBatch) return 'number of recipients';
  if (prebuild.hopTransaction) return 'route';
  if (recipient.address.toLowerCase() !== destination.address.toLowerCase()) return 'recipient';
  if (recipient.amount !== units) return 'amount';
  // The SDK's own check passes over `data`, and the wallet would run it.
  if (recipient.data && recipient.data !== '0x') return 'call data';
  if (prebuild.coin !== coins.native && prebuild.coin !== coins.asset) return 'network';
  return (prebuild.token ?? prebuild.coin) === coins.asset ? undefined : 'asset';
}
