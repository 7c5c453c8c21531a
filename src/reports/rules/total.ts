/**
 * One line of a sum over the ledger.
 *
 * Of accounts, `name` is the account and `amount` its debits less its credits. `holder` is a lane's id,
 * an address or a network, or else says whose `available` or `held` it is: `users`, `refunds` or `house`.
 *
 * Of fees, `name` is `charged` or what a network was paid for, and `holder` is the chain.
 */
export interface Total {
  name: string;
  holder: string;
  asset: string;
  amount: bigint;
}

/** By code point, so that no locale or collation reorders a report. */
export function sortedBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Item[] {
  return [...items].sort((a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)));
}
