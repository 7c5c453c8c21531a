import type { Chain } from '../core/chain.ts';
import type { Collector } from '../core/collector.ts';
import type { Reason } from '../core/errors.ts';
import type { Asset, Destination, Payment } from '../core/payment.ts';

// A provider collects from the deposit address's own account, which therefore pays the fee.

/** What differs between providers' collectors. */
export interface AddressMaker {
  /** Finds the address that has this name at the provider, and makes it if there is none. */
  addressNamed(name: string): Promise<string>;
  /** As `Collector.obstacle`. */
  obstacle(): Promise<Reason | null>;
  /** About the most that one transaction costs. Must be cached. */
  fee(asset: Asset): Promise<bigint>;
}

/** The provider keeps it with the address, which is how that is found after a restore. */
export function nameOf(salt: string): string {
  return `sluice-${salt.slice(0, 32)}`;
}

/** Its fee comes out of its amount, so a little less arrives. */
export function isGross({ source, asset }: Payment): boolean {
  return source !== undefined && asset.contract === null;
}

export function cannotCollect(message: string): Reason {
  return { code: 'cannot_collect', message };
}

export function providerCollector(chain: Chain, maker: AddressMaker): Collector {
  const inWallet = chain.spendsFromAnyAddress;
  const minimumBalance = async (): Promise<bigint> =>
    (await chain.reader?.minimumBalance?.()) ?? 0n;
  return {
    ...(inWallet ? { inWallet } : { addressPaysFee: true }),
    async makeAddresses(salts) {
      const made: Destination[] = [];
      // In turn, so that a long list leaves the provider's rate limit to the lanes.
      for (const salt of salts) {
        made.push({ address: await maker.addressNamed(nameOf(salt)), memo: null });
      }
      return made;
    },
    async obstacle() {
      if (inWallet || (chain.reader?.balances && chain.settings.scan)) return maker.obstacle();
      return cannotCollect('Sluice does not scan the chain, so it could not follow a collection');
    },
    // What must stay counts too, or it would be found worth collecting again and again.
    quote: async (asset) => (await maker.fee(asset)) + (await minimumBalance()),
    minimumBalance,
  };
}
