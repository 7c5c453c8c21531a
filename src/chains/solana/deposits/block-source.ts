import { LRUCache } from 'lru-cache';
import { BackendError } from '../../../core/errors.ts';
import { nullIfUnanswered } from '../../kit/unanswered.ts';
import { blocksAfter, OVERDUE_SLOTS } from '../blocks.ts';
import type { Network } from '../network.ts';
import type { BlockId, Commitment } from '../replies.ts';
import { MOST_PER_CALL } from '../rpc.ts';
import { readScannedBlock, type ScannedBlock } from './block.ts';

/** A cursor further behind finality than this is catching up, and reads only final blocks. */
const NEAR_SLOTS = 64;
/** Should finality stall, so does reading ahead of it. */
const MOST_AHEAD = 128;
const MOST_KEPT = 512;

/** An unbroken run of blocks from a cursor: the final ones, and then those only confirmed. */
interface Run {
  final: ScannedBlock[];
  confirmed: ScannedBlock[];
}

/**
 * Downloads each block once. Near the head it is read when confirmed and kept, and is final once
 * its hash is seen to lead to the finalized block's.
 */
export class BlockSource {
  readonly #network: Network;
  readonly #mints: ReadonlySet<string>;
  /** By the parent's slot. */
  readonly #kept = new LRUCache<number, ScannedBlock>({ max: MOST_KEPT });

  constructor(network: Network, mints: ReadonlySet<string>) {
    this.#network = network;
    this.#mints = mints;
  }

  async after(cursor: number, finalized: BlockId): Promise<Run> {
    const behind = finalized.slot - cursor;
    const kept = this.#keptAfter(cursor);
    if (behind <= NEAR_SLOTS && kept.length < MOST_AHEAD) {
      // Whatever goes wrong here, the same blocks are read again when they are final.
      await this.#read(kept.at(-1)?.slot ?? cursor, 'confirmed', false).catch(nullIfUnanswered);
    }

    const run = this.#keptAfter(cursor);
    const isFinal = ({ commitment, slot, hash }: ScannedBlock) =>
      commitment === 'finalized' || (slot === finalized.slot && hash === finalized.hash);
    const finals = run.findLastIndex(isFinal) + 1;
    const isOnItsWay = run.length > kept.length && run.every(({ slot }) => slot < finalized.slot);
    if (finals > 0 || behind <= 0 || isOnItsWay) {
      return { final: run.slice(0, finals), confirmed: run.slice(finals) };
    }
    return { final: await this.#readFinal(cursor, behind > OVERDUE_SLOTS), confirmed: [] };
  }

  /** The cursor has passed it. */
  release({ parentSlot }: ScannedBlock): void {
    this.#kept.delete(parentSlot);
  }

  #keptAfter(cursor: number): ScannedBlock[] {
    const run: ScannedBlock[] = [];
    for (let next = this.#kept.get(cursor); next; next = this.#kept.get(next.slot)) {
      if (run.length > 0 && next.parentHash !== run.at(-1)?.hash) break;
      run.push(next);
    }
    return run;
  }

  async #readFinal(after: number, isOverdue: boolean): Promise<ScannedBlock[]> {
    const blocks = await this.#read(after, 'finalized', isOverdue);
    if (Array.isArray(blocks)) return blocks;
    // A node whose long-term storage fails lists nothing, as does one that lags.
    if (blocks === 'later' && !isOverdue) return [];
    const message = `No endpoint has the block after slot ${after}. Add one that keeps more`;
    throw new BackendError('history_unavailable', message);
  }

  async #read(
    after: number,
    commitment: Commitment,
    isOverdue: boolean,
  ): Promise<ScannedBlock[] | 'later' | 'gone'> {
    const { nodes, lookUps } = this.#network;
    const blocks = await blocksAfter(nodes, {
      after,
      limit: Math.min(lookUps.size, MOST_PER_CALL.blocks),
      commitment,
      isOverdue,
      read: (rpc, slot) => readScannedBlock(rpc, slot, commitment, this.#mints),
    });
    if (Array.isArray(blocks)) for (const block of blocks) this.#kept.set(block.parentSlot, block);
    return blocks;
  }
}
