import { setTimeout as sleep } from 'node:timers/promises';
import { type Reason, reasonOf } from '../../core/errors.ts';
import type { Clock } from '../../core/runtime.ts';
import type { Observation } from '../../core/sender.ts';
import type { BlockListener } from './blocks.ts';
import type { Nodes } from './nodes.ts';
import { type Outcome, outcomeOf } from './receipt.ts';
import { type BlockId, idOf, toQuantity, type WireBlock, type WireReceipt } from './replies.ts';
import { type Rpc, RpcError, unlessAnswered } from './rpc.ts';

/** A block's receipts are fetched whole when at least this many, and this share, are ours. */
const WHOLE_BLOCK = { least: 3, oneIn: 20 };
/** A lane waits this long for receipts. Slower ones arrive while it sends, for its next poll. */
const RECEIPT_WAIT_MS = 25;
/** A transaction that has not landed by then is stuck, and is watched less closely. */
const EXPECTED_POLLS = 30;
const ABANDONED_MS = 600_000;

/** A block that holds some of our transactions. */
export interface Landing extends BlockId {
  size: number;
  ours: Tracked[];
  loading?: Promise<unknown>;
  /** Its receipts have been asked for once, with whatever result. */
  tried?: true;
  /** Why its receipts could not be read the last time. */
  trouble?: Reason;
}

/** What is known of one signed transaction. All of it can be learnt again from the chain. */
export interface Tracked {
  readonly txHash: string;
  wantedAt: number;
  landing?: Landing;
  outcome?: Outcome;
  /** A block by which its nonce was used, where no node can show what used it. */
  nonceUsedBy?: BlockId;
  /** What was last concluded of its slot while it was in no block, and when. */
  lastObserved?: { observation: Observation; height: number; at: number };
}

/** Spots every lane's transactions in new blocks, and fetches each block's receipts once. */
export class Tracker implements BlockListener {
  readonly #tracks = new Map<string, Tracked>();
  /** Those in no block yet, with when they were first tracked, oldest first. */
  readonly #expected = new Map<string, number>();
  readonly #nodes: Nodes;
  readonly #pollMs: number;
  readonly #clock: Clock;
  #lastTurn = Promise.resolve();
  #sweptAt = 0;

  constructor(nodes: Nodes, pollMs: number, clock: Clock) {
    this.#nodes = nodes;
    this.#pollMs = pollMs;
    this.#clock = clock;
  }

  track(txHash: string, now: number): Tracked {
    let track = this.#tracks.get(txHash);
    if (!track) {
      track = { txHash, wantedAt: now };
      this.#tracks.set(txHash, track);
      this.#expected.set(txHash, now);
    }
    track.wantedAt = now;
    return track;
  }

  forget(txHash: string): void {
    this.#tracks.delete(txHash);
    this.#expected.delete(txHash);
  }

  following(): { all: number; expected: number } {
    const cutoff = this.#clock.now() - EXPECTED_POLLS * this.#pollMs;
    for (const [txHash, since] of this.#expected) {
      if (since > cutoff) break;
      this.#expected.delete(txHash);
    }
    return { all: this.#tracks.size, expected: this.#expected.size };
  }

  onBlock(block: WireBlock): void {
    const landing: Landing = { ...idOf(block), size: block.transactions.length, ours: [] };
    for (const txHash of block.transactions) {
      const track = this.#tracks.get(txHash);
      if (track) this.land(track, landing);
    }
    this.#sweep();
  }

  land(track: Tracked, landing: Landing, outcome?: Outcome): void {
    this.#expected.delete(track.txHash);
    landing.ours.push(track);
    track.landing = landing;
    track.outcome = outcome;
    track.lastObserved = undefined;
  }

  /** Starts to fill in the outcomes of a block's transactions, and waits a moment for them. */
  loadOutcomes(landing: Landing): Promise<unknown> {
    landing.loading ??= Promise.race([
      this.#load(landing)
        .then(() => undefined, reasonOf)
        .then((trouble) => Object.assign(landing, { trouble, tried: true, loading: undefined })),
      sleep(RECEIPT_WAIT_MS),
    ]);
    return landing.loading;
  }

  async #load(landing: Landing): Promise<void> {
    const wanting = (): Tracked[] =>
      landing.ours.filter((track) => track.landing === landing && !track.outcome);
    const take = (receipts: Iterable<WireReceipt>): void => {
      for (const receipt of receipts) {
        const track = this.#tracks.get(receipt.transactionHash);
        const matches = track?.landing === landing && receipt.blockHash === landing.hash;
        if (matches) track.outcome = outcomeOf(receipt);
      }
    };

    const { length } = wanting();
    if (length >= WHOLE_BLOCK.least && length * WHOLE_BLOCK.oneIn >= landing.size) {
      take(await this.#wholeBlock(landing.height));
    }
    const hashes = wanting().map(({ txHash }) => txHash);
    const { found } = await this.#nodes.search<WireReceipt>('eth_getTransactionReceipt', hashes);
    take(found.values());
    // A node that has not indexed the block yet can often still list its receipts.
    if (wanting().length > 0) take(await this.#wholeBlock(landing.height));
  }

  /** One at a time: finality can release dozens of blocks together, and sends need the node too. */
  #wholeBlock(height: number): Promise<WireReceipt[]> {
    const method = 'eth_getBlockReceipts';
    const read = async (rpc: Rpc): Promise<WireReceipt[]> => {
      const receipts = rpc.lacks(method) ? null : await rpc.call(method, toQuantity(height));
      if (Array.isArray(receipts)) return receipts;
      throw new RpcError("The node does not list this block's receipts");
    };
    const turn = this.#lastTurn.then(() => this.#nodes.ask(read).catch(unlessAnswered));
    this.#lastTurn = turn.then(noop, noop);
    return turn.then((receipts) => receipts ?? []);
  }

  /** A lane that moved to another process never says that it is done with its transactions. */
  #sweep(): void {
    const cutoff = this.#clock.now() - ABANDONED_MS;
    if (this.#sweptAt > cutoff) return;
    this.#sweptAt = cutoff + ABANDONED_MS;
    for (const track of this.#tracks.values())
      if (track.wantedAt < cutoff) this.forget(track.txHash);
  }
}

function noop(): void {}
