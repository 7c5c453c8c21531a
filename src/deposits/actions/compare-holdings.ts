import type { Chain } from '../../core/chain.ts';
import type { Session } from '../../db/database.ts';
import { depositedSince, type Reading } from '../queries/balances.ts';
import { lockHoldings, openHoldings, saveHoldingChanges } from '../queries/holdings.ts';
import { type BalanceChange, surplusOf } from '../rules/balance.ts';
import { COIN, type HoldingChange, withBalance, withSurplus } from '../rules/holding.ts';

/** Holds what the ledger calls `uncollected` against one asset's readings, in the commit that accepts them. */
export async function compareHoldings(
  tx: Session,
  { network, settings }: Chain,
  { reading, asset }: { reading: Reading; asset: string },
  changes: readonly BalanceChange[],
  now: number,
): Promise<void> {
  const { contract, block } = reading;
  // What a registered address held before Sluice looked may have been credited elsewhere.
  const unexplained = (change: BalanceChange): bigint =>
    change.made || (change.since && contract !== COIN) ? surplusOf(change) : 0n;
  const opening = ({ made, since, deposited }: BalanceChange): bigint =>
    made || since ? 0n : deposited;
  // The house's gas is explained and on no books, but an approver must be able to collect it.
  const needed = changes.filter(
    (one) => unexplained(one) || (one.balance && (one.made || opening(one))),
  );
  const addressesOf = (some: readonly { address: string }[]): string[] =>
    some.map(({ address }) => address);
  await openHoldings(tx, { network, contract, asset }, addressesOf(needed), now);

  const locked = await lockHoldings(tx, network, addressesOf(changes));
  const holdings = locked.filter((holding) => holding.contract === contract);
  if (holdings.length === 0) return;
  const later = await depositedSince(tx, reading, addressesOf(holdings));
  const byAddress = new Map(changes.map((change) => [change.address, change]));

  const results: HoldingChange[] = [];
  for (let holding of holdings) {
    const change = byAddress.get(holding.address) as BalanceChange;
    const since = later.get(holding.address);
    const isStill = !holding.collectionId && (holding.collectedHeight ?? 0) <= block.height;
    if (isStill && since !== undefined) {
      const position = { ...change, depositedSince: since, depositedBefore: opening(change) };
      const custody = { chain: settings.id, strict: change.made || settings.collect !== null };
      const result = withBalance(holding, position, custody);
      if (result.holding !== holding) results.push(result);
      holding = result.holding;
    }
    const surplus = unexplained(change);
    if (surplus > 0n) results.push(withSurplus(holding, surplus, settings.id));
  }
  await saveHoldingChanges(tx, results, now);
}
