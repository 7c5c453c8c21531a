import type { Reason } from '../../core/errors.ts';
import { hasElapsed } from '../../core/time.ts';
import type { Context } from '../../db/context.ts';
import { ASSET_STOPPED } from '../rules/lane.ts';
import { type LaneName, listLaneNames } from './lanes.ts';

const REFRESH_MS = 5000;

/** The lanes' names, addresses and problems, for a process that may have loaded no wallet. */
export class LaneDirectory {
  readonly #context: Context;
  #lanes = new Map<number, LaneName>();
  #addresses = new Map<string, Set<string>>();
  #outages = new Map<string, Reason>();
  #readAt = Number.NEGATIVE_INFINITY;
  #reading: Promise<void> | undefined;

  constructor(context: Context) {
    this.#context = context;
  }

  async addressesOn(chain: string): Promise<ReadonlySet<string> | undefined> {
    await this.#keepFresh();
    return this.#addresses.get(chain);
  }

  /** By chain, for those on which every lane has a problem: why nothing leaves the queue. */
  async outages(): Promise<ReadonlyMap<string, Reason>> {
    await this.#keepFresh();
    return this.#outages;
  }

  async lanes(ids: Iterable<number>): Promise<ReadonlyMap<number, LaneName>> {
    if ([...ids].some((id) => !this.#lanes.get(id)?.abilities && !this.#lanes.get(id)?.retired))
      await this.#refresh();
    return this.#lanes;
  }

  async #keepFresh(): Promise<void> {
    if (hasElapsed(REFRESH_MS, this.#readAt, this.#context.clock.now())) await this.#refresh();
  }

  #refresh(): Promise<void> {
    this.#reading ??= this.#read().finally(() => {
      this.#reading = undefined;
    });
    return this.#reading;
  }

  async #read(): Promise<void> {
    const lanes = await listLaneNames(this.#context.database);
    this.#lanes = new Map(lanes.map((lane) => [lane.id, lane]));
    this.#addresses = new Map();
    for (const { chain, address } of lanes) {
      this.#addresses.set(chain, (this.#addresses.get(chain) ?? new Set<string>()).add(address));
    }
    this.#outages = outagesAmong(lanes.filter(({ retired }) => !retired));
    this.#readAt = this.#context.clock.now();
  }
}

function outagesAmong(lanes: readonly LaneName[]): Map<string, Reason> {
  const working = new Set(
    lanes
      .filter(({ problem }) => !problem || problem.code === ASSET_STOPPED)
      .map(({ chain }) => chain),
  );
  const outages = new Map<string, Reason>();
  for (const { chain, label, problem } of lanes) {
    if (!problem || working.has(chain)) continue;
    const message = `Every lane of its chain has a problem. ${label}: ${problem.message}`;
    outages.set(chain, { code: 'no_lane', message });
  }
  return outages;
}
