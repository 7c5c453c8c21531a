import { hasElapsed } from '../core/time.ts';
import { type LaneName, listLaneNames } from '../store/lanes.ts';
import type { Context } from './context.ts';

const REFRESH_MS = 5000;

/** The lanes' names and addresses, for a process that may have loaded no wallet. */
export class Directory {
  readonly #context: Context;
  #lanes = new Map<number, LaneName>();
  #addresses = new Map<string, Set<string>>();
  #readAt = Number.NEGATIVE_INFINITY;
  #reading: Promise<void> | undefined;

  constructor(context: Context) {
    this.#context = context;
  }

  async addressesOn(chain: string): Promise<ReadonlySet<string> | undefined> {
    if (hasElapsed(REFRESH_MS, this.#readAt, this.#context.clock.now())) await this.#refresh();
    return this.#addresses.get(chain);
  }

  async lanes(ids: Iterable<number>): Promise<ReadonlyMap<number, LaneName>> {
    if ([...ids].some((id) => !this.#lanes.has(id))) await this.#refresh();
    return this.#lanes;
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
    this.#readAt = this.#context.clock.now();
  }
}
