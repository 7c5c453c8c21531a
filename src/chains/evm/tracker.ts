import { setTimeout as sleep } from 'node:timers/promises';
import { type Reason, reasonOf } from '../../core/errors.ts';
import type { Clock } from '../../core/runtime.ts';
import type { Observation } from '../../core/sender.ts';
import type { BlockListener } from './blocks.ts';
import type { Nodes } from './nodes.ts';
import { type Outcome, outcomeOf } from './receipt.ts';
import { type Rpc, RpcError, unlessAnswered } from './rpc.ts';
import { type BlockId, idOf, toQuantity, type WireBlock, type WireReceipt } from './wire.ts';

/** A block's receipts are fetched whole when at least this many, and this share, are ours. */
const WHOLE_BLOCK = { least: 3, oneIn: 20 };
/** A lane waits this long for receipts. Slower ones arrive while it sends, for its next look. */
const RECEIPT_WAIT_MS = 25;
const ABANDONED_MS = 600_000;

/** A block that holds some of our transactions. */
export interface Landing extends BlockId {
  size: number;
  ours: Track[];
  loading?: Promise<unknown>;
  /** Why its receipts could not be read the last time. */
  trouble?: Reason;
}

/** What is known of one signed transaction. All of it can be learnt again from the chain. */
export interface Track {
  readonly txHash: string;
  wantedAt: number;
  landing?: Landing;
  outcome?: Outcome;
  /** What was last concluded of its slot while it was in no block, and when. */
  belief?: { observation: Observation; height: number; at: number };
}

/** Spots every lane's transactions in new blocks, and fetches each block's receipts once. */
export class Tracker implements BlockListener {
  readonly #tracks = new Map<string, Track>();
  readonly #nodes: Nodes;
  readonly #clock: Clock;
  #lastTurn = Promise.resolve();
  #sweptAt = 0;

  constructor(nodes: Nodes, clock: Clock) {
    this.#nodes = nodes;
    this.#clock = clock;
  }

  track(txHash: string, now: number): Track {
    let track = this.#tracks.get(txHash);
    if (!track) {
      track = { txHash, wantedAt: now };
      this.#tracks.set(txHash, track);
    }
    track.wantedAt = now;
    return track;
  }

  forget(txHash: string): void {
    this.#tracks.delete(txHash);
  }

  interested(): boolean {
    return this.#tracks.size > 0;
  }

  onBlock(block: WireBlock): void {
    const landing: Landing = { ...idOf(block), size: block.transactions.length, ours: [] };
    for (const txHash of block.transactions) {
      const track = this.#tracks.get(txHash);
      if (track) this.land(track, landing);
    }
    this.#sweep();
  }

  land(track: Track, landing: Landing, outcome?: Outcome): void {
    landing.ours.push(track);
    track.landing = landing;
    track.outcome = outcome;
    track.belief = undefined;
  }

  /** Starts to fill in the outcomes of a block's transactions, and waits a moment for them. */
  loadOutcomes(landing: Landing): Promise<unknown> {
    landing.loading ??= Promise.race([
      this.#load(landing)
        .then(() => undefined, reasonOf)
        .then((trouble) => Object.assign(landing, { trouble, loading: undefined })),
      sleep(RECEIPT_WAIT_MS),
    ]);
    return landing.loading;
  }

  async #load(landing: Landing): Promise<void> {
    const wanting = (): Track[] =>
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
