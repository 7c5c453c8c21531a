/** Lanes that a worker's config has alike. Workers store these, since their configs may differ. */
export type LaneGroup = {
  chain: string;
  backend: string;
  /** Whether they take withdrawals that name no lane. */
  pooled: boolean;
  /** One for each asset that they can pay. */
  terms: string[];
  laneIds: number[];
};

/** By worker. Null for one of a release that does not say, which is taken to have every lane. */
export type Configured = Record<string, LaneGroup[] | null>;

interface Named {
  id: number;
  chain: string;
  backend: string;
}

/** The group in which a config has the lane as it is stored. */
export function groupOf(groups: readonly LaneGroup[], lane: Named): LaneGroup | undefined {
  return groups.find(
    ({ chain, backend, laneIds }) =>
      chain === lane.chain && backend === lane.backend && laneIds.includes(lane.id),
  );
}

/** The workers that should share a lane: those that have it, less any that can pay less than another. */
export function contendersFor(lane: Named, configured: Configured): string[] {
  const able = Object.entries(configured).flatMap(([worker, groups]) => {
    const terms = groups && groupOf(groups, lane)?.terms;
    return terms === undefined ? [] : [{ worker, terms }];
  });
  const isOutdone = (own: readonly string[]): boolean =>
    able.some(({ terms }) => terms && exceeds(terms, own));
  return able.filter(({ terms }) => !terms || !isOutdone(terms)).map(({ worker }) => worker);
}

/** Whether some worker has all these terms of a chain, and more. */
export function anyHasMore(configured: Configured, chain: string, own: readonly string[]): boolean {
  return Object.values(configured).some((groups) =>
    groups?.some((group) => group.chain === chain && exceeds(group.terms, own)),
  );
}

function exceeds(terms: readonly string[], own: readonly string[]): boolean {
  return terms.length > own.length && own.every((one) => terms.includes(one));
}

/** A lane that this worker could drive. */
export interface SharedLane {
  id: number;
  owner: string | null;
  contenders: readonly string[];
  /** `stranded`: this worker took it because no contender did. */
  state: 'vacant' | 'held' | 'stranded' | 'leaving' | 'elsewhere';
}

/** What a worker should take and give up to have its fair share of each set of contenders' lanes. */
export function rebalance(
  worker: string,
  lanes: readonly SharedLane[],
): { take: SharedLane[]; giveUp: SharedLane[] } {
  const sets = new Map<string, SharedLane[]>();
  for (const lane of lanes) {
    const key = lane.contenders.join('\n');
    const set = sets.get(key) ?? [];
    set.push(lane);
    sets.set(key, set);
  }
  const take: SharedLane[] = [];
  const giveUp: SharedLane[] = [];
  for (const set of sets.values()) {
    const contenders = set[0]?.contenders ?? [];
    const those = (...states: SharedLane['state'][]): SharedLane[] =>
      set.filter(({ state }) => states.includes(state));
    const [vacant, held] = [those('vacant'), those('held', 'stranded')];
    const share = Math.ceil(set.length / contenders.length);
    if (!contenders.includes(worker)) giveUp.push(...those('held'));
    else if (vacant.length > 0) take.push(...vacant.slice(0, Math.max(0, share - held.length)));
    else if (those('leaving').length === 0) {
      const counts = contenders.map((one) => set.filter(({ owner }) => owner === one).length);
      if (held.length > Math.min(...counts) + 1) {
        giveUp.push(...held.slice(Math.min(share, held.length - 1)));
      }
    }
  }
  return { take, giveUp };
}
