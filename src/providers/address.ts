import type { Chain } from '../core/chain.ts';

/** The text itself if the chain does not take it, which then equals no real account. */
export function canonicalAddress(chain: Chain, address: string): string {
  const parsed = chain.parseAddress(address);
  return 'refused' in parsed ? address : parsed.canonical;
}
