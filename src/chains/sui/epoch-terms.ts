import type { Clock } from '../../core/runtime.ts';
import { Cached } from '../kit/cached.ts';
import type { Terms } from './fees.ts';
import type { Nodes } from './nodes.ts';
import type { Rpc } from './rpc.ts';

/** An epoch lasts about a day, and signing always checks which it is. */
const RECENT_MS = 600_000;

/** The gas price and settings of the newest epoch that any endpoint has shown. */
export class EpochTerms {
  #known: Terms | undefined;
  readonly #recent: Cached<Terms>;

  constructor(nodes: Nodes, clock: Clock) {
    const read = () => nodes.read(async (rpc) => this.at(rpc, (await rpc.info()).epoch));
    this.#recent = new Cached(read, clock);
  }

  /** No I/O. */
  get known(): Terms | undefined {
    return this.#known;
  }

  /** Never an earlier epoch's than before: what was signed for that would have expired already. */
  async at(rpc: Rpc, epoch: number): Promise<Terms> {
    if (this.#known && this.#known.epoch >= epoch) return this.#known;
    const terms = await rpc.terms();
    if (!this.#known || terms.epoch > this.#known.epoch) this.#known = terms;
    return this.#known;
  }

  async recent(): Promise<Terms> {
    const terms = await this.#recent.get(RECENT_MS);
    return this.#known ?? terms;
  }
}
