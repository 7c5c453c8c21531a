import type { Chain } from '../../core/chain.ts';
import type { Reason } from '../../core/errors.ts';

export const HOUSE_GAS: Reason = {
  code: 'house_gas',
  message: "It is coin from one of the house's wallets, which is gas and no deposit",
};

/** Canonical. Start-up has refused any that is no address. */
export function gasWalletsOf(chain: Chain): Set<string> {
  const parsed = chain.settings.gasWallets.map((address) => chain.parseAddress(address));
  return new Set(parsed.flatMap((one) => ('refused' in one ? [] : [one.canonical])));
}
