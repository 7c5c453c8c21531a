import { outcomeOf, type Status } from '../../core/status.ts';

/** The upper bounds of the duration histograms. */
export const BUCKET_SECONDS = [0.25, 1, 5, 15, 60, 300, 1800, 14_400, 86_400];

/** Commits that did the same to a withdrawal, added up. A bucket is an index of the bounds. */
export interface StatusChanges {
  chain: string;
  lane: string | null;
  /** The status that it had before. Null for a new withdrawal. */
  left: Status | null;
  passed: Status[];
  count: bigint;
  stageBucket: number;
  stageMs: bigint;
  /** The rest is about its whole life, and counts only if it ended. */
  lifeBucket: number;
  lifeMs: bigint;
  networkFee: bigint;
}

/** Counters, each under a key of words. Every word comes from a closed set or from the config. */
export class Tally {
  constructor(readonly totals: Record<string, string>) {}

  get(...key: (string | number)[]): bigint {
    return BigInt(this.totals[key.join(' ')] ?? 0);
  }

  count(steps: StatusChanges): void {
    const { chain, lane, left, passed, count } = steps;
    for (const status of passed) this.#add(count, 'entered', chain, status);
    if (left) {
      this.#add(count, 'stage', chain, left, steps.stageBucket);
      this.#add(steps.stageMs, 'stage', chain, left, 'ms');
    }
    if (lane && passed.includes('REPLACED')) this.#add(count, 'replaced', lane);

    const outcome = outcomeOf(passed.at(-1) ?? 'REQUESTED');
    if (outcome === 'pending') return;
    this.#add(count, 'life', chain, outcome, steps.lifeBucket);
    this.#add(steps.lifeMs, 'life', chain, outcome, 'ms');
    this.#add(steps.networkFee, 'fees', chain);
  }

  #add(amount: bigint, ...key: (string | number)[]): void {
    this.totals[key.join(' ')] = String(this.get(...key) + amount);
  }
}
