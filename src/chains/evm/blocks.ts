import { LRUCache } from 'lru-cache';
import type { ChainSettings } from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import type { Clock } from '../../core/runtime.ts';
import { hasElapsed } from '../../core/time.ts';
import { Cached } from '../kit/cached.ts';
import { EndpointFailure } from '../kit/failure.ts';
import { blockCall, type Nodes, requireBlock } from './nodes.ts';
import { type BlockId, idOf, quantity, type WireBlock, type WireTransaction } from './replies.ts';
import { type Rpc, RpcError, unlessAnswered } from './rpc.ts';

/** After a longer gap it is cheaper to look transactions up by hash than to read every block. */
const LONGEST_CATCH_UP = 64;
/** What one transaction costs to look up, in blocks that could be read instead. */
const BLOCKS_PER_LOOK_UP = 2;
const REMEMBERED_BLOCKS = 16_384;
const POLLS_PER_SURVEY = 5;
/** A quiet rollup makes no blocks while L1 finalizes those that it has made. */
const POLLS_AT_ONE_HEAD = 30;
/** A lower head is taken for a lagging node, until it has lasted this long. */
const LOWER_HEAD_MS = 30_000;
/** Where finality is more blocks away than this, a chain that only waits is read less often. */
const DISTANT = { blocks: 16, polls: 4 };

/** How many polls after a scan last asked, blocks are still read with their transactions. */
const POLLS_IN_FULL = 10;

export type FullBlock = WireBlock<WireTransaction>;

export interface Head extends BlockId {
  /** Null on a chain with legacy fees. */
  baseFee: bigint | null;
}

export interface BlockListener {
  /** How many transactions it follows, and how many of them are expected in a block soon. */
  following(): { all: number; expected: number };
  onBlock(block: WireBlock): void;
}

/** Follows the head and the finalized block for all lanes at once, and only while somebody asks. */
export class Blocks {
  readonly #nodes: Nodes;
  readonly #listener: BlockListener;
  readonly #settings: ChainSettings;
  readonly #clock: Clock;
  readonly #latest: Cached<Head>;
  /** By height. From `#linkedFrom` to the head, each is known to be the next one's parent. */
  readonly #hashes = new Map<number, string>();
  #linkedFrom = 0;
  #head: Head | undefined;
  #headSeenAt = 0;
  /** The last poll found no new block, so the next first asks only for the height. */
  #slowerThanPolls = false;
  #finalized: { block: Promise<BlockId>; head: Head | undefined; at: number } | undefined;
  #blocksToFinality = 0;
  #leastBlocksToFinality = Number.POSITIVE_INFINITY;
  /** By height, the newest blocks with their transactions, until the scan takes them. */
  readonly #full = new LRUCache<number, FullBlock>({ max: LONGEST_CATCH_UP });
  #scannedAt: number | undefined;

  constructor(nodes: Nodes, listener: BlockListener, settings: ChainSettings, clock: Clock) {
    this.#nodes = nodes;
    this.#listener = listener;
    this.#settings = settings;
    this.#clock = clock;
    this.#latest = new Cached(() => this.#advance(), clock);
  }

  /** The newest height seen so far, with no I/O. */
  get height(): number {
    return this.#head?.height ?? 0;
  }

  /** By default a little younger than a poll, so that a lane on that timer always gets news. */
  head(maxAgeMs = this.#polls(1)): Promise<Head> {
    return this.#latest.get(maxAgeMs);
  }

  /** For a caller who polls. It is a few polls old when nothing is about to happen. */
  recentHead(): Promise<Head> {
    const waiting = this.#isFinalityDistant() && this.#listener.following().expected === 0;
    return this.head(this.#polls(waiting ? DISTANT.polls : 1));
  }

  /** For a scan, which needs every block in full. The lanes then pay for none a second time. */
  headForScan(): Promise<Head> {
    this.#scannedAt = this.#clock.now();
    return this.head();
  }

  /** The block at a height, if it was read in full on the way to the head. It is given once. */
  takeFull(height: number): FullBlock | undefined {
    const block = this.#full.get(height);
    this.#full.delete(height);
    return block?.hash === (this.linkedHash(height) ?? block?.hash) ? block : undefined;
  }

  /**
   * It mostly moves when the head does, and where it is distant a few polls' delay matters little,
   * unless the `awaited` height is about to become final.
   */
  finalized(awaited = Number.POSITIVE_INFINITY): Promise<BlockId> {
    const now = this.#clock.now();
    const due = awaited + this.#leastBlocksToFinality <= this.height;
    const distant = this.#isFinalityDistant() && !due;
    const maxAgeMs = this.#polls(distant ? DISTANT.polls : 1);
    const head = this.#latest.peek(maxAgeMs);
    const last = this.#finalized;
    const keptMs = head && head === last?.head ? this.#polls(POLLS_AT_ONE_HEAD) : maxAgeMs;
    const overtaken = head && head !== last?.head && !distant;
    if (last && !overtaken && !hasElapsed(keptMs, last.at, now)) return last.block;

    const block = this.#nodes
      .ask(async (rpc) => idOf(requireBlock(await rpc.call(...blockCall('finalized')))))
      .then((finalized) => {
        if (head) this.#noteDistance(head.height - finalized.height);
        return finalized;
      })
      .catch((error: unknown) => {
        this.#finalized = undefined;
        unlessAnswered(error);
        const message = 'No endpoint names a finalized block, so nothing can be proved final';
        throw new BackendError('finality_unavailable', message);
      });
    this.#finalized = { block, head, at: now };
    return block;
  }

  /** The hash at a height, if every block from there to the head has been seen. No I/O. */
  linkedHash(height: number): string | undefined {
    return height >= this.#linkedFrom ? this.#hashes.get(height) : undefined;
  }

  byNumber(height: number): Promise<WireBlock> {
    return this.#nodes.ask(async (rpc) => requireBlock(await rpc.call(...blockCall(height))));
  }

  #polls(count: number): number {
    return this.#settings.pollIntervalMs * (count - 0.1);
  }

  #noteDistance(blocks: number): void {
    this.#blocksToFinality = blocks;
    this.#leastBlocksToFinality = Math.min(this.#leastBlocksToFinality, blocks);
  }

  #isScanned(): boolean {
    const at = this.#scannedAt;
    return at !== undefined && !hasElapsed(this.#polls(POLLS_IN_FULL), at, this.#clock.now());
  }

  /** Keeps a block that came with its transactions for the scan, and gives it with their hashes. */
  #keep(block: WireBlock<string | WireTransaction>, full: boolean): WireBlock {
    if (!full) return block as WireBlock;
    const kept = block as FullBlock;
    this.#full.set(idOf(kept).height, kept);
    return { ...kept, transactions: kept.transactions.map(({ hash }) => hash) };
  }

  #isFinalityDistant(): boolean {
    const { finality } = this.#settings;
    return (finality === 'finalized' ? this.#blocksToFinality : finality) > DISTANT.blocks;
  }

  async #advance(): Promise<Head> {
    const known = this.#head;
    this.#nodes.survey(this.#settings.pollIntervalMs * POLLS_PER_SURVEY * DISTANT.polls, heightOn);
    if (known && this.#slowerThanPolls && this.#keeps(known, await this.#nodes.ask(heightOn))) {
      return known;
    }
    const full = this.#isScanned();
    const newest = this.#keep(await this.#nodes.ask((rpc) => latestOn(rpc, full)), full);
    const { height } = idOf(newest);
    this.#slowerThanPolls = known !== undefined && this.#keeps(known, height);
    if (known && this.#slowerThanPolls) return known;

    const skipped = known && height > known.height ? await this.#between(known, height) : undefined;
    if (!skipped) this.#unlink(height);
    for (const block of [...(skipped ?? []), newest]) await this.#link(block);
    this.#headSeenAt = this.#clock.now();
    return this.#head as Head;
  }

  /** Whether a height that a node named leaves the known head in place. */
  #keeps(known: Head, height: number): boolean {
    const now = this.#clock.now();
    if (height === known.height) this.#headSeenAt = now;
    return height <= known.height && !hasElapsed(LOWER_HEAD_MS, this.#headSeenAt, now);
  }

  /** The blocks that came between two polls. Undefined if they are not worth their calls. */
  async #between(known: Head, height: number): Promise<WireBlock[] | undefined> {
    const length = height - known.height - 1;
    if (length === 0) return [];
    const { all, expected } = this.#listener.following();
    // Where finality is near, the same blocks also prove it.
    const worth = this.#isFinalityDistant() ? length <= expected * BLOCKS_PER_LOOK_UP : all > 0;
    const full = this.#isScanned();
    if (!(worth || full) || length >= LONGEST_CATCH_UP) return undefined;
    const calls = Array.from({ length }, (_, index) => blockCall(known.height + 1 + index, full));
    // Behind a load balancer, the node that named the head may not be the one that answers now.
    return this.#nodes
      .ask(async (rpc) => (await rpc.batch(calls)).map((answer) => requireBlock(answer)))
      .then((blocks) => blocks.map((block) => this.#keep(block, full)))
      .catch(unlessAnswered);
  }

  /** Makes a block the head. If that is a reorg, it walks back to the fork first. */
  async #link(newest: WireBlock): Promise<void> {
    const branch = [newest];
    for (let oldest = newest; ; ) {
      const parent = idOf(oldest).height - 1;
      if (this.linkedHash(parent) === oldest.parentHash) break;
      const walks = parent >= this.#linkedFrom && branch.length < LONGEST_CATCH_UP;
      const block = walks ? await this.byNumber(parent) : undefined;
      if (block?.hash !== oldest.parentHash) {
        this.#unlink(parent + 1);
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
      this.#listener.onBlock(block);
    }
  }

  #unlink(linkedFrom: number): void {
    this.#hashes.clear();
    this.#linkedFrom = linkedFrom;
  }
}

async function heightOn(rpc: Rpc): Promise<number> {
  return Number(quantity(await rpc.call('eth_blockNumber').catch(asEndpointFailure)));
}

function latestOn(rpc: Rpc, full: boolean): Promise<WireBlock> {
  return rpc
    .call(...blockCall('latest', full))
    .then((answer) => requireBlock(answer))
    .catch(asEndpointFailure);
}

/** Every working node knows its head, so here an error in any words counts against the endpoint. */
function asEndpointFailure(error: unknown): never {
  throw error instanceof RpcError ? new EndpointFailure(error.message) : error;
}
