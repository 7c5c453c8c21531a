import { parseUnits } from '../../core/amount.ts';
import type { AssetSettings, Chain } from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import type { Asset, Transfer } from '../../core/payment.ts';
import { canonicalAddress } from '../address.ts';
import type { Transaction } from './replies.ts';

/** One chain's assets, under the ids that one Fireblocks workspace has for them. */
export class Assets {
  readonly #byId = new Map<string, AssetSettings>();

  constructor(
    readonly provider: string,
    readonly chain: Chain,
  ) {
    for (const asset of chain.settings.assets.values()) {
      const id = asset.refs[provider];
      if (id !== undefined) this.#byId.set(id, asset);
    }
  }

  get ids(): string[] {
    return [...this.#byId.keys()];
  }

  get evm(): boolean {
    return this.chain.settings.family === 'evm';
  }

  find(id: string | null): AssetSettings | undefined {
    return this.#byId.get(id ?? '');
  }

  idOf({ symbol }: Asset): string {
    const id = this.chain.settings.assets.get(symbol)?.refs[this.provider];
    if (id !== undefined) return id;
    const message = `${symbol} on ${this.chain.settings.id} has no refs.${this.provider}`;
    throw new BackendError('asset_not_mapped', message);
  }

  /** As the chain's reader spells it. */
  hash(text: string | null): string | null {
    return this.evm && text ? text.toLowerCase() : text;
  }

  /** Null while the transaction does not say, or says it in a way that cannot be exact. */
  transferOf(transaction: Transaction, from: string | null): Transfer | null {
    const { assetId, amountInfo, destinationAddress, destinationTag: memo, status } = transaction;
    const asset = this.find(assetId);
    // The net amount is less than what was asked when Fireblocks takes the fee out of it.
    const amount = (status === 'COMPLETED' && amountInfo?.netAmount) || amountInfo?.amount;
    const units = amount ? parseUnits(amount, asset?.decimals ?? 18) : undefined;
    if (units === undefined || (destinationAddress === null && units > 0n)) return null;
    const to = canonicalAddress(this.chain, destinationAddress ?? '');
    return { from, to, contract: asset ? asset.contract : `fireblocks:${assetId}`, units, memo };
  }
}
