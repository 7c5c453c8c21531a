import type { Scan, ScanQuery, WatchedAddresses } from '../../../core/chain.ts';
import { BackendError } from '../../../core/errors.ts';
import type { Network } from '../network.ts';
import type { BlockId } from '../replies.ts';
import { BlockReader, type ScannedBlock } from './block-reader.ts';
import { forked, isFinal, type Range } from './linked-blocks.ts';
import { TransferLogs } from './logs.ts';
import { RecentBlocks } from './recent-blocks.ts';

/** Every node keeps the state of this many blocks, and so can trace them. */
const NEAR_HEAD_BLOCKS = 64;

/**
 * Reads each block once, when it is new, and remembers what it did to watched addresses until it
 * is final. The cursor is the next height to pass. Older blocks are read as the cursor reaches them.
 */
export class Scanner {
  readonly #network: Network;
  readonly #recent = new RecentBlocks();
  /** Each learns its own page size, and whether it can have traces. */
  readonly #readers: Record<'near' | 'far', BlockReader>;
  #readingAhead = false;

  constructor(network: Network) {
    const tokens = [...network.settings.assets.values()].flatMap(({ contract }) => contract ?? []);
    const logs = new TransferLogs(tokens);
    this.#network = network;
    this.#readers = { near: new BlockReader(network, logs), far: new BlockReader(network, logs) };
  }

  async scan({ cursor, watched }: ScanQuery): Promise<Scan> {
    const { blocks, settings } = this.#network;
    if (cursor === null) {
      const { height } = await blocks.finalized();
      const place = { cursor: height, height: height - 1, finalHeight: height };
      return { ...place, transfers: [], spends: [], more: false };
    }
    const from = Number(cursor);
    const head = await blocks.headForScan();
    const awaited = settings.finality === 'finalized' ? this.#recent.awaitedHeight : undefined;
    const finalized = await blocks.finalized(awaited);
    const passed = from > finalized.height ? [] : await this.#pass(from, finalized, watched);
    const next = from + passed.length;
    const final = passed.flatMap(({ transfers }) => transfers);
    const scan = {
      transfers: final.map((transfer) => ({ confirmed: true, ...transfer })),
      spends: passed.flatMap(({ spends }) => spends),
      cursor: next,
      height: next - 1,
      finalHeight: finalized.height,
    };
    if (next <= finalized.height) return { ...scan, more: true };

    const more = await this.#readAhead({ from: next, to: head.height }, watched);
    const ahead = this.#recent.transfers(this.#confirmedThrough());
    return { ...scan, transfers: [...scan.transfers, ...ahead], more };
  }

  /** The next final blocks, at least one. */
  async #pass(
    from: number,
    finalized: BlockId,
    watched: WatchedAddresses,
  ): Promise<ScannedBlock[]> {
    const network = this.#network;
    const remembered = await this.#recall(from, finalized, watched);
    if (remembered.length > 0) return remembered;
    const first = this.#recent.firstHeight ?? 0;
    const to = first > from ? Math.min(first - 1, finalized.height) : finalized.height;
    return this.#readerAt(from).read({ from, to }, watched, async (last) => {
      if (!(await isFinal(network, last, finalized))) throw forked(last.height);
    });
  }

  /** Empty where they were not read ahead, or must be read again. */
  async #recall(
    from: number,
    finalized: BlockId,
    watched: WatchedAddresses,
  ): Promise<ScannedBlock[]> {
    this.#recent.takeThrough(from - 1);
    if (this.#recent.firstHeight !== from) return [];
    const blocks = this.#recent.takeThrough(finalized.height);
    if (!(await isFinal(this.#network, blocks.at(-1) as ScannedBlock, finalized))) return [];
    const others = [...new Set(blocks.flatMap(({ unwatched }) => unwatched))];
    const registeredSince = others.length > 0 && (await watched.among(others)).size > 0;
    return registeredSince ? [] : blocks;
  }

  /** Answers whether there is more. A failure costs only time: the cursor reads what this did not. */
  async #readAhead({ from, to }: Range, watched: WatchedAddresses): Promise<boolean> {
    const { blocks, runtime, settings } = this.#network;
    const recent = this.#recent;
    recent.takeThrough(from - 1);
    recent.dropWhile(
      ({ height, hash }) => height > blocks.height || hash !== (blocks.linkedHash(height) ?? hash),
    );
    const next = (recent.last?.height ?? from - 1) + 1;
    if (this.#readingAhead || next > to) return false;
    this.#readingAhead = true;
    try {
      const page = await this.#readerAt(next).read({ from: next, to }, watched);
      return !recent.extend(page) || next + page.length <= to;
    } catch (error) {
      if (!(error instanceof BackendError)) throw error;
      runtime.log.debug({ chain: settings.id, reason: error.message }, 'new blocks not read');
      return false;
    } finally {
      this.#readingAhead = false;
    }
  }

  /** Confirmations are counted in the blocks that were read, once those are known to lead to the head. */
  #confirmedThrough(): number {
    const { blocks, settings } = this.#network;
    const { last } = this.#recent;
    if (settings.finality === 'finalized' || !last) return -1;
    return blocks.linkedHash(last.height) === last.hash ? last.height - settings.finality + 1 : -1;
  }

  #readerAt(height: number): BlockReader {
    return this.#readers[this.#network.blocks.height - height < NEAR_HEAD_BLOCKS ? 'near' : 'far'];
  }
}
