import type { Chain } from '../../core/chain.ts';
import type { Context } from '../../db/context.ts';
import type { Session } from '../../db/database.ts';
import type { Signoff } from '../../events/rules/event.ts';
import { insertWithdrawals } from '../../payments/queries/changes.ts';
import type { Change } from '../../payments/rules/withdrawal.ts';
import { type MadeAddress, madeAmong } from '../queries/addresses.ts';
import { depositsNotCredited, endedCollections } from '../queries/collections.ts';
import { lockHoldings, saveHoldings } from '../queries/holdings.ts';
import {
  admitCollection,
  afterCollection,
  type Collection,
  type CollectionRules,
  cleanPartOf,
  type NotCredited,
  OTHER_BACKEND,
  planAddress,
  putOff,
} from '../rules/collection.ts';
import { type Holding, keyOf } from '../rules/holding.ts';
import { assetOf } from '../rules/sighting.ts';

/** One address under its lock, with its holdings up to date. */
export interface Reviewed {
  /** Undefined for one that was registered, which Sluice cannot collect. */
  made: MadeAddress | undefined;
  holdings: Holding[];
  notCredited(holding: Holding): readonly NotCredited[];
}

/** Takes in the collections that have ended, and works out what is clean. It stores nothing. */
export async function reviewAddresses(
  { clock }: Context,
  tx: Session,
  { network, settings }: Chain,
  addresses: readonly string[],
): Promise<Reviewed[]> {
  const locked = await lockHoldings(tx, network, addresses);
  const ended = await endedCollections(
    tx,
    locked.flatMap(({ collectionId }) => collectionId ?? []),
  );
  const made = await madeAmong(tx, network, addresses);
  const others = await depositsNotCredited(tx, network, [...made.keys()]);
  const notCredited = (holding: Holding): NotCredited[] => others.get(keyOf(holding)) ?? [];
  const timing = { pollMs: settings.pollIntervalMs, now: clock.now() };

  return [...new Set(addresses)].map((address) => {
    const own = locked.filter((holding) => holding.address === address);
    // What stood in the way may have gone with any change at the address.
    const changed = own.some(
      ({ clean, collectionId }) =>
        clean === null || ended.get(collectionId ?? '')?.outcome === 'paid',
    );
    const holdings = own.map((stored): Holding => {
      const fresh = changed ? { ...stored, obstacle: null, retryAt: null } : stored;
      const collection = ended.get(stored.collectionId ?? '');
      const holding = collection ? afterCollection(fresh, collection, timing) : fresh;
      const clean = made.has(address) ? cleanPartOf(holding, notCredited(holding)) : 0n;
      return { ...holding, clean };
    });
    return { made: made.get(address), holdings, notCredited };
  });
}

export interface CollectionTerms extends Pick<Collection, 'chain' | 'lane'> {
  backend: string;
  rules: CollectionRules;
  isDue(holding: Holding): boolean;
  signoff: Signoff;
}

/** Holds a collection of whatever is due at reviewed addresses, and stores their holdings. Returns the ids. */
export async function startCollections(
  { namespace, clock }: Context,
  tx: Session,
  reviewed: readonly Reviewed[],
  { chain, lane, backend, rules, isDue, signoff }: CollectionTerms,
): Promise<string[]> {
  const now = clock.now();
  const saved = new Map(reviewed.flatMap((one) => one.holdings).map((one) => [keyOf(one), one]));
  const collections: Change[] = [];
  for (const { made, holdings } of reviewed) {
    if (!made) continue;
    const due = holdings.filter((one) => one.collectionId === null && one.clean && isDue(one));
    const plans =
      made.issuer === backend
        ? planAddress(holdings, due, rules)
        : due.map((holding) => ({ holding, obstacle: OTHER_BACKEND }));
    for (const plan of plans) {
      const { holding } = plan;
      const asset = assetOf(chain, holding.contract || null);
      if ('obstacle' in plan) saved.set(keyOf(holding), putOff(holding, plan.obstacle, now));
      else if (asset) {
        const source = { address: made.address, salt: made.salt };
        const collection = { chain, lane, source, asset, amount: plan.amount };
        const change = admitCollection(collection, namespace, signoff, now);
        const collectionId = change.withdrawal.id;
        saved.set(keyOf(holding), { ...holding, collectionId, obstacle: null, retryAt: null });
        collections.push(change);
      }
    }
  }
  await saveHoldings(tx, [...saved.values()]);
  await insertWithdrawals(tx, collections, now);
  return collections.map(({ withdrawal }) => withdrawal.id);
}
