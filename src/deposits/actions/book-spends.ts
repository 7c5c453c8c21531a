import type { Chain } from '../../core/chain.ts';
import type { Context } from '../../db/context.ts';
import { listLaneNames } from '../../payments/queries/lanes.ts';
import { lockHoldings, saveHoldingChanges } from '../queries/holdings.ts';
import { hasSpendsToBook, takeSpendsToBook } from '../queries/spends.ts';
import { type HoldingChange, keyOf, withOutflow } from '../rules/holding.ts';

const SPENDS_PER_COMMIT = 1000;

/**
 * Books what left deposit addresses by no collection that Sluice knows: the operator's own sweep, a
 * collection that a restored database has forgotten, or a theft. Every deposit below that height
 * has been stored, so none is booked after the spend that took it.
 */
export async function bookSpends(
  { database, clock }: Context,
  { network, settings }: Chain,
  { belowHeight, cold }: { belowHeight: number; cold: readonly string[] },
): Promise<void> {
  const custody = { chain: settings.id, strict: settings.collect !== null };
  while (await hasSpendsToBook(database, network, belowHeight)) {
    const lanes = (await listLaneNames(database)).filter(({ chain }) => chain === settings.id);
    const house = new Set([...cold, ...lanes.map(({ address }) => address)]);
    await database.transaction(async (tx) => {
      const spends = await takeSpendsToBook(tx, network, { belowHeight, limit: SPENDS_PER_COMMIT });
      const addresses = spends.map(({ address }) => address);
      const locked = await lockHoldings(tx, network, addresses);
      const holdings = new Map(locked.map((holding) => [keyOf(holding), holding]));
      const now = clock.now();
      const changes: HoldingChange[] = [];
      for (const { recipient, ...spend } of spends) {
        const holding = holdings.get(keyOf(spend));
        if (!holding) continue;
        const to = recipient === '' ? 'fee' : house.has(recipient) ? 'house' : 'elsewhere';
        const change = withOutflow({ ...holding, activeAt: now }, { ...spend, to }, custody);
        holdings.set(keyOf(spend), change.holding);
        changes.push(change);
      }
      await saveHoldingChanges(tx, changes, now);
    });
  }
}
