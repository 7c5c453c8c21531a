import type { ScannedTransfer } from '../../../core/chain.ts';
import type { ScannedBlock } from './block-reader.ts';

/** Blocks and their parties together. If finality stalls, the oldest are read again later. */
const MAX_ENTRIES = 500_000;

/** The blocks that have been read and are not final yet: one run, each the next one's parent. */
export class RecentBlocks {
  #blocks: ScannedBlock[] = [];
  /** How many to drop when the next block proves to be of another fork. It doubles until they meet. */
  #stepBack = 1;

  get firstHeight(): number | undefined {
    return this.#blocks[0]?.height;
  }

  get last(): ScannedBlock | undefined {
    return this.#blocks.at(-1);
  }

  /** The oldest that holds a transfer. */
  get awaitedHeight(): number | undefined {
    return this.#blocks.find(({ transfers }) => transfers.length > 0)?.height;
  }

  transfers(confirmedThrough: number): ScannedTransfer[] {
    return this.#blocks.flatMap(({ height, transfers }) =>
      transfers.map((transfer) => ({ confirmed: height <= confirmedThrough, ...transfer })),
    );
  }

  /** False if they do not follow the newest, which a reorg has then replaced. */
  extend(blocks: readonly ScannedBlock[]): boolean {
    const [last, next] = [this.#blocks.at(-1), blocks[0]];
    if (last && next?.height === last.height + 1 && next.parentHash !== last.hash) {
      this.#blocks.splice(-this.#stepBack);
      this.#stepBack *= 2;
      return false;
    }
    this.#stepBack = 1;
    this.#blocks = next?.parentHash === last?.hash ? [...this.#blocks, ...blocks] : [...blocks];
    let entries = 0;
    const excess = this.#blocks.findLastIndex(({ unwatched }) => {
      entries += 1 + unwatched.length;
      return entries > MAX_ENTRIES;
    });
    this.#blocks.splice(0, excess + 1);
    return true;
  }

  /** Drops the newest for as long as they are known to have been replaced. */
  dropWhile(isReplaced: (block: ScannedBlock) => boolean): void {
    this.#blocks.length = this.#blocks.findLastIndex((block) => !isReplaced(block)) + 1;
  }

  /** Removes those up to a height, and gives them. */
  takeThrough(height: number): ScannedBlock[] {
    return this.#blocks.splice(0, Math.max(0, height + 1 - (this.firstHeight ?? 0)));
  }
}
