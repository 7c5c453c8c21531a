import { BackendError } from '../../core/errors.ts';
import type { Payment } from '../../core/payment.ts';
import type { Clock } from '../../core/runtime.ts';
import { Declined } from '../client.ts';
import { differenceOf, type GasPrice, priceOf } from './prebuild.ts';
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
  readonly #clock: Clock;
  /** The latest build's price, by symbol. */
  readonly #prices = new Map<string, { price: GasPrice; at: number }>();

  constructor(reader: WalletReader, clock: Clock) {
    this.#reader = reader;
    this.#clock = clock;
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
    this.#prices.set(payment.asset.symbol, { price, at: this.#clock.now() });
    return { price, contractSequenceId: prebuild.nextContractSequenceId };
  }

  /** From a recent build where there is one, which saves a call for most payments. */
  async recentPrice(payment: Payment): Promise<GasPrice> {
    const lastsMs = PRICE_LASTS_POLLS * this.#reader.coins.chain.settings.pollIntervalMs;
    const latest = this.#prices.get(payment.asset.symbol);
    if (latest && this.#clock.now() - latest.at < lastsMs) return latest.price;
    return (await this.build(payment)).price;
  }
}
