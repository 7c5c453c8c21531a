import { LRUCache } from 'lru-cache';
import type { ChainSettings } from '../../core/chain.ts';
import type { Blocks, Head } from './blocks.ts';
import { blockCall, type Nodes, requireBlock } from './nodes.ts';
import type { BlockId, WireBlock } from './replies.ts';

/** `confirmed` meets the chain's `finality`. `final` is at or below the `finalized` block. */
export type BlockStatus = 'orphaned' | 'included' | 'confirmed' | 'final';

/** What the caller waits for. `release` is finality on which a hold may be released. */
export type Goal = 'confirmed' | 'final' | 'release';

/**
 * A node that stopped on a fork still serves that fork's blocks. So a block is final only if its
 * descendants lead to the finalized block or, where that is far, go on for this many blocks.
 * A count of confirmations needs them too, since the head may be another fork's.
 */
const DESCENDANTS: Record<Goal, number> = { confirmed: 2, final: 2, release: 64 };
const REMEMBERED_BLOCKS = 16_384;

/** Says where a block stands, in a number of calls that does not grow with the blocks that wait. */
export class Confirmations {
  readonly #nodes: Nodes;
  readonly #blocks: Blocks;
  readonly #finality: ChainSettings['finality'];
  /** By hash, how many descendants were followed. */
  readonly #final = new LRUCache<string, number>({ max: REMEMBERED_BLOCKS });
  /** Hashes whose descendants were followed for a count of confirmations. */
  readonly #confirmed = new LRUCache<string, true>({ max: REMEMBERED_BLOCKS });
  /** Hashes on one chain, which stay canonical for as long as the highest does. */
  readonly #canonical = new LRUCache<string, true>({ max: REMEMBERED_BLOCKS });
  #highest: BlockId | undefined;
  #recheck: { head: Head; done: Promise<void> } | undefined;

  constructor(nodes: Nodes, blocks: Blocks, { finality }: ChainSettings) {
    this.#nodes = nodes;
    this.#blocks = blocks;
    this.#finality = finality;
  }

  /** Looks no further than `goal`, so a final block may be called `confirmed`. */
  async statusOf(block: BlockId, goal: Goal): Promise<BlockStatus> {
    const finality = this.#finality;
    if ((this.#final.get(block.hash) ?? -1) >= DESCENDANTS[goal]) return 'final';
    if (goal !== 'confirmed' || finality === 'finalized') {
      const finalized = await this.#blocks.finalized();
      if (finalized.height >= block.height) return this.#proveFinal(block, finalized, goal);
    }

    let head = await this.#blocks.recentHead();
    if (block.height > head.height) head = await this.#blocks.head();
    if (block.height > head.height) return 'included';
    if (!(await this.#isCanonical(block, head))) return 'orphaned';
    const confirmed = finality !== 'finalized' && head.height - block.height + 1 >= finality;
    return confirmed ? this.#proveConfirmed(block, finality) : 'included';
  }

  async #proveConfirmed(block: BlockId, confirmations: number): Promise<BlockStatus> {
    const linked = this.#blocks.linkedHash(block.height) === block.hash;
    const length = Math.min(confirmations - 1, DESCENDANTS.confirmed);
    if (linked || length <= 0 || this.#confirmed.has(block.hash)) return 'confirmed';
    const run = await this.#blocksAfter(block, length);
    if (run[0]?.parentHash !== block.hash) return 'orphaned';
    if (!isUnbroken(run)) return 'included';
    this.#confirmed.set(block.hash, true);
    return 'confirmed';
  }

  async #proveFinal(block: BlockId, finalized: BlockId, goal: Goal): Promise<BlockStatus> {
    const blocks = this.#blocks;
    const linked = blocks.linkedHash(finalized.height) === finalized.hash;
    const known = block.height === finalized.height ? finalized.hash : undefined;
    const hash = known ?? (linked ? blocks.linkedHash(block.height) : undefined);
    if (hash) return hash === block.hash ? this.#noteFinal(block, Infinity) : 'orphaned';

    const length = Math.min(finalized.height - block.height, DESCENDANTS[goal]);
    const run = await this.#blocksAfter(block, length);
    if (run[0]?.parentHash !== block.hash) return 'orphaned';
    const complete = block.height + length === finalized.height;
    const broken = !isUnbroken(run) || (complete && run.at(-1)?.hash !== finalized.hash);
    // The answers came from nodes on different forks, and the next poll asks again.
    return broken ? 'included' : this.#noteFinal(block, complete ? Infinity : length);
  }

  #blocksAfter({ height }: BlockId, length: number): Promise<WireBlock[]> {
    const calls = Array.from({ length }, (_, index) => blockCall(height + 1 + index));
    return this.#nodes.ask(async (rpc) =>
      (await rpc.batch(calls)).map((answer) => requireBlock(answer)),
    );
  }

  #noteFinal({ hash }: BlockId, descendants: number): 'final' {
    this.#final.set(hash, descendants);
    if (hash === this.#highest?.hash) this.#forgetCanonical();
    return 'final';
  }

  async #isCanonical(block: BlockId, head: Head): Promise<boolean> {
    if (this.#recheck?.head !== head) this.#recheck = { head, done: this.#recheckHighest() };
    await this.#recheck.done.catch((error: unknown) => {
      this.#recheck = undefined;
      throw error;
    });
    if (this.#canonical.has(block.hash)) return true;
    if ((await this.#hashAt(block.height)) !== block.hash) return false;
    this.#canonical.set(block.hash, true);
    if (block.height > (this.#highest?.height ?? -1)) this.#highest = block;
    return true;
  }

  /** A reorg that replaced any of the remembered blocks has replaced the highest too. */
  async #recheckHighest(): Promise<void> {
    const highest = this.#highest;
    if (highest && (await this.#hashAt(highest.height)) !== highest.hash) this.#forgetCanonical();
  }

  #forgetCanonical(): void {
    this.#canonical.clear();
    this.#highest = undefined;
  }

  async #hashAt(height: number): Promise<string> {
    return this.#blocks.linkedHash(height) ?? (await this.#blocks.byNumber(height)).hash;
  }
}

function isUnbroken(run: readonly WireBlock[]): boolean {
  return run.slice(1).every(({ parentHash }, place) => parentHash === run[place]?.hash);
}
