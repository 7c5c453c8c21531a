import type { ChainSettings } from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import type { Clock } from '../../core/runtime.ts';
import { EndpointFailure } from '../endpoints.ts';
import { blockCall, type Nodes, requireBlock } from './nodes.ts';
import { type Rpc, RpcError, unlessAnswered } from './rpc.ts';
import { Shared } from './shared.ts';
import { type BlockId, idOf, quantity, type WireBlock } from './wire.ts';

/** After a longer gap it is cheaper to look transactions up by hash than to read every block. */
const LONGEST_CATCH_UP = 64;
const REMEMBERED_BLOCKS = 16_384;
const POLLS_PER_SURVEY = 5;
/** A lower head is taken for a lagging node, until it has lasted this long. */
const LOWER_HEAD_MS = 30_000;

export interface Head extends BlockId {
  /** Null on a chain with legacy fees. */
  baseFee: bigint | null;
}

/** `confirmed` meets the chain's `finality`. `final` is at or below the `finalized` block. */
export type Standing = 'orphaned' | 'included' | 'confirmed' | 'final';

export interface BlockListener {
  /** While it is not, blocks may be skipped. */
  interested(): boolean;
  onBlock(block: WireBlock): void;
}

/** Follows the canonical chain for all lanes at once, and only while somebody asks. */
export class Blocks {
  listener: BlockListener | undefined;

  readonly #nodes: Nodes;
  readonly #settings: ChainSettings;
  readonly #clock: Clock;
  readonly #poll: Shared<Head>;
  readonly #survey: Shared<unknown>;
  /** By height. From `#linkedFrom` to the head, each is known to be the next one's parent. */
  readonly #hashes = new Map<number, string>();
  #linkedFrom = 0;
  #head: Head | undefined;
  #headSeenAt = 0;
  #finalized: { head: Head; block: Promise<BlockId> } | undefined;

  constructor(nodes: Nodes, settings: ChainSettings, clock: Clock) {
    this.#nodes = nodes;
    this.#settings = settings;
    this.#clock = clock;
    this.#poll = new Shared(() => this.#advance(), clock);
    this.#survey = new Shared(
      () => nodes.each(async (one) => nodes.noteHeight(one, await heightOn(one.client))),
      clock,
    );
  }

  /** The newest height seen so far, with no I/O. */
  get height(): number {
    return this.#head?.height ?? 0;
  }

  /** By default a little younger than a poll, so that a lane on that timer always gets news. */
  head(maxAgeMs = this.#settings.pollIntervalMs * 0.9): Promise<Head> {
    return this.#poll.get(maxAgeMs);
  }

  /** Read once for each head. */
  finalized(head: Head): Promise<BlockId> {
    if (this.#finalized?.head === head) return this.#finalized.block;
    const block = this.#nodes
      .ask(async (rpc) => idOf(requireBlock(await rpc.call(...blockCall('finalized')))))
      .catch((error: unknown) => {
        this.#finalized = undefined;
        unlessAnswered(error);
        throw new BackendError('finality_unavailable', 'No endpoint names a finalized block');
      });
    this.#finalized = { head, block };
    return block;
  }

  /** Looks no further than `goal`, so a final block may be called `confirmed`. */
  async standing(block: BlockId, head: Head, goal: 'confirmed' | 'final'): Promise<Standing> {
    if (block.height > head.height) return 'included';
    if (!(await this.#isCanonical(block))) return 'orphaned';

    const { finality } = this.#settings;
    const confirmed = finality !== 'finalized' && head.height - block.height + 1 >= finality;
    const sofar = confirmed ? 'confirmed' : 'included';
    if (goal === 'confirmed' && finality !== 'finalized') return sofar;

    const finalized = await this.finalized(head);
    if (finalized.height < block.height) return sofar;
    if (this.#isLinked(block) && this.#isLinked(finalized)) return 'final';
    return this.#askIfFinal(block, sofar);
  }

  #isLinked({ height, hash }: BlockId): boolean {
    return height >= this.#linkedFrom && this.#hashes.get(height) === hash;
  }

  async #isCanonical({ height, hash }: BlockId): Promise<boolean> {
    const known = this.#hashes.get(height);
    if (known === hash || (known && height >= this.#linkedFrom)) return known === hash;
    const block = await this.#block(height);
    if (height < this.#linkedFrom) this.#hashes.set(height, block.hash);
    return block.hash === hash;
  }

  /** One node vouches for both facts, since two nodes may be on different forks. */
  #askIfFinal(block: BlockId, otherwise: Standing): Promise<Standing> {
    return this.#nodes.ask(async (rpc) => {
      const [finalized, own] = await rpc.batch([blockCall('finalized'), blockCall(block.height)]);
      if (idOf(requireBlock(finalized)).height < block.height) return otherwise;
      if (requireBlock(own).hash === block.hash) return 'final';
      this.#forget(this.height + 1);
      return 'orphaned';
    });
  }

  async #advance(): Promise<Head> {
    if (this.#nodes.all.length > 1) {
      // Not awaited: an endpoint that hangs must not hold up the others.
      void this.#survey.get(this.#settings.pollIntervalMs * POLLS_PER_SURVEY);
    }
    const height = await this.#nodes.ask(heightOn);
    const known = this.#head;
    const now = this.#clock.now();
    if (!known || height >= known.height) this.#headSeenAt = now;
    if (known && height <= known.height && now - this.#headSeenAt < LOWER_HEAD_MS) return known;

    const gap = known ? height - known.height : 0;
    const follows =
      gap === 1 || (gap > 0 && gap <= LONGEST_CATCH_UP && this.listener?.interested());
    const count = follows ? gap : 1;
    const calls = Array.from({ length: count }, (_, index) =>
      blockCall(height - count + 1 + index),
    );
    const answers = await this.#nodes.ask(async (rpc) => {
      const all = await rpc.batch(calls);
      // Behind a load balancer, the node that named the head may not be the one that answers now.
      if (!known) requireBlock(all[0]);
      return all;
    });

    for (const answer of answers) {
      if (!answer || answer instanceof RpcError) break;
      if (!follows) this.#forget(height);
      await this.#link(requireBlock(answer));
    }
    return this.#head as Head;
  }

  /** Makes a block the head. If that is a reorg, it walks back to the fork first. */
  async #link(newest: WireBlock): Promise<void> {
    const branch = [newest];
    for (let oldest = newest; ; ) {
      const parent = idOf(oldest).height - 1;
      if (parent >= this.#linkedFrom && this.#hashes.get(parent) === oldest.parentHash) break;
      const walks = parent >= this.#linkedFrom && branch.length < LONGEST_CATCH_UP;
      const block = walks ? await this.#block(parent) : undefined;
      if (block?.hash !== oldest.parentHash) {
        this.#forget(parent + 1);
        break;
      }
      branch.unshift(block);
      oldest = block;
    }

    for (const block of branch) {
      const { height, hash } = idOf(block);
      const baseFee = block.baseFeePerGas ? quantity(block.baseFeePerGas) : null;
      this.#head = { height, hash, baseFee };
      this.#hashes.set(height, hash).delete(height - REMEMBERED_BLOCKS);
      this.#linkedFrom = Math.max(this.#linkedFrom, height - REMEMBERED_BLOCKS + 1);
      this.listener?.onBlock(block);
    }
  }

  #forget(linkedFrom: number): void {
    this.#hashes.clear();
    this.#linkedFrom = linkedFrom;
  }

  #block(height: number): Promise<WireBlock> {
    return this.#nodes.ask(async (rpc) => requireBlock(await rpc.call(...blockCall(height))));
  }
}

/** Every working node knows its height, so here an error does count against the endpoint. */
async function heightOn(rpc: Rpc): Promise<number> {
  const height = await rpc.call('eth_blockNumber').catch((error: unknown) => {
    throw error instanceof RpcError ? new EndpointFailure(error.message) : error;
  });
  return Number(quantity(height));
}
