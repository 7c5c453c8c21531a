import type { WatchedAddresses } from '../../src/core/chain.ts';

/** For a scan without a database. The addresses are canonical. */
export function watching(addresses: readonly string[], since = 0): WatchedAddresses {
  return {
    among: async (candidates) => new Set(candidates.filter((one) => addresses.includes(one))),
    list: async ({ after, limit }) =>
      addresses
        .toSorted()
        .filter((one) => after === null || one > after)
        .slice(0, limit),
    since: async () => since,
  };
}
