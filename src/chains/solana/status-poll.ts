import type { ChainSettings } from '../../core/chain.ts';
import type { Clock } from '../../core/runtime.ts';
import type { LookUpLimit } from '../kit/look-up-limit.ts';
import { nullIfUnanswered } from '../kit/unanswered.ts';
import { isExpired, type Search, searchBlocks } from './expiry.ts';
import type { Nodes } from './nodes.ts';
import type { Queries } from './queries.ts';
import type { Position, Status } from './replies.ts';

/** A lane that has not asked for this long has nothing in flight, or has gone. */
const WATCHED_FOR_POLLS = 3;
/** How long blocks that no endpoint had are not asked for again. */
const BLOCKS_GONE_FOR_POLLS = 30;

type Watched = Pick<Search, 'signature' | 'data'>;

/** What is known of one transaction. Its `data` has how far the blocks have been searched. */
export interface Sighting extends Search {
  status?: Status;
}

interface Reading {
  finalized: Position;
  sightings: ReadonlyMap<string, Sighting>;
}

interface Parts {
  settings: ChainSettings;
  clock: Clock;
  nodes: Nodes;
  queries: Queries;
  lookUps: LookUpLimit;
}

/** Looks up all a chain's transactions together, so that a poll costs the same for one lane or many. */
export class StatusPoll {
  readonly #parts: Parts;
  readonly #lanes = new Map<string, { watched: readonly Watched[]; at: number }>();
  #latest:
    | { reading: Promise<Reading>; signatures: Set<string>; givenTo: Set<string>; at: number }
    | undefined;
  #earlier: Reading['sightings'] = new Map();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** A reading that covers `watched`, is at most a poll old, and is new to this lane. */
  poll(lane: string, watched: readonly Watched[]): Promise<Reading> {
    const at = this.#parts.clock.now();
    this.#lanes.set(lane, { watched, at });

    const latest = this.#latest;
    const isFresh = latest && this.#pollsSince(latest.at) < 1 && !latest.givenTo.has(lane);
    if (isFresh && watched.every(({ signature }) => latest.signatures.has(signature))) {
      latest.givenTo.add(lane);
      return latest.reading;
    }

    for (const [other, asked] of this.#lanes) {
      if (other !== lane && this.#pollsSince(asked.at) > WATCHED_FOR_POLLS)
        this.#lanes.delete(other);
    }
    const all = [...this.#lanes.values()].flatMap((asked) => asked.watched);
    const signatures = new Set(all.map(({ signature }) => signature));
    this.#latest = { reading: this.#read(all), signatures, givenTo: new Set([lane]), at };
    return this.#latest.reading;
  }

  async #read(watched: readonly Watched[]): Promise<Reading> {
    const { settings, clock, nodes, queries, lookUps } = this.#parts;
    const finalized = await queries.finalized();
    const sightings = watched.map((one) => this.#resume(one));

    // Nothing is learnt by asking after a confirmed transaction before finality reaches its block.
    const active = sightings.filter(
      ({ data }) => settings.finality !== 'finalized' || (data.landedIn ?? 0) <= finalized.slot,
    );
    // Searching history costs a node much more, so only those that may need it ask for it.
    const readStatuses = async (expired: boolean): Promise<void> => {
      const group = active.filter(({ data }) => isExpired(data, finalized.height) === expired);
      const signatures = group.map(({ signature }) => signature);
      const statuses = await queries.statuses(signatures, finalized.slot, expired);
      for (const one of group) one.status = statuses.get(one.signature);
    };
    await Promise.all([readStatuses(false), readStatuses(true)]);

    const missing = active.filter(({ status }) => !status);
    const scope = { finalized, maxBlocks: lookUps.size, now: clock.now() };
    await searchBlocks(nodes, missing, scope).catch(nullIfUnanswered);
    this.#earlier = new Map(sightings.map((one) => [one.signature, one]));
    return { finalized, sightings: this.#earlier };
  }

  /** Carries on from the last reading, which the lane may not have been given or stored yet. */
  #resume({ signature, data }: Watched): Sighting {
    const earlier = this.#earlier.get(signature);
    const absentThrough = earlier?.data.absentThrough;
    const isFurther = (absentThrough?.slot ?? 0) > (data.absentThrough?.slot ?? 0);
    const goneAt = earlier?.blocksGoneAt;
    const isGone = goneAt !== undefined && this.#pollsSince(goneAt) < BLOCKS_GONE_FOR_POLLS;
    return {
      signature,
      data: isFurther ? { ...data, absentThrough } : data,
      blocksGoneAt: isGone ? goneAt : undefined,
    };
  }

  #pollsSince(time: number): number {
    const { clock, settings } = this.#parts;
    return Math.abs(clock.now() - time) / settings.pollIntervalMs;
  }
}
