import { BackendError } from '../../../core/errors.ts';
import { hasElapsed } from '../../../core/time.ts';
import { checksummed } from '../address.ts';
import type { FullBlock } from '../blocks.ts';
import type { Network } from '../network.ts';
import { blockCall, requireBlock } from '../nodes.ts';
import type { IndexedTransfer } from '../receipt.ts';
import { quantity, type WireTransaction } from '../replies.ts';
import { type Rpc, RpcError } from '../rpc.ts';
import { readEach } from './read-each.ts';
import { type InternalCall, mayRunCode, TRACERS } from './trace-formats.ts';

/** Past any log's place. From here on, `index` counts a transaction's calls to one recipient. */
const FIRST_INTERNAL_INDEX = 500_000;
/** How long the watcher waits for traces that have stopped, and then does without before it asks again. */
const RETRY_FOR_MS = 120_000;
const BLOCKS_TO_TIME = 256;
const FAST_BLOCK_SECONDS = 1;

/** By transaction. One that is missing was not traced. */
export type InternalTransfers = Map<string, IndexedTransfer[]>;

/**
 * Finds the coin that contracts sent, which shows in no receipt. Many endpoints have no traces, and
 * a pruned one has none of final blocks, so Sluice can do without: balances show the rest.
 */
export class Traces {
  readonly #network: Network;
  #everyBlock: boolean | undefined;
  #working = false;
  #failedAt: number | undefined;

  constructor(network: Network) {
    this.#network = network;
    this.#everyBlock = network.options.traceEveryBlock;
  }

  /** For blocks as the watcher passes them. On a fast chain that would double its calls. */
  async ofScanned(blocks: readonly FullBlock[]): Promise<InternalTransfers> {
    const { runtime, settings } = this.#network;
    const wanted = blocks.filter(({ transactions }) => transactions.some(mayRunCode));
    const last = wanted.at(-1);
    const now = runtime.clock.now();
    const failedLately =
      this.#failedAt !== undefined && !hasElapsed(RETRY_FOR_MS, this.#failedAt, now);
    if (!last || (failedLately && !this.#working)) return new Map();
    this.#everyBlock ??= !(await this.#isFastChain(last));
    if (!this.#everyBlock) return new Map();

    const traced = await this.#read(wanted);
    if (this.#working && !traced) {
      this.#failedAt ??= now;
      if (!hasElapsed(RETRY_FOR_MS, this.#failedAt, now))
        throw new RpcError('No endpoint gives traces');
      runtime.log.warn({ chain: settings.id }, 'going on without traces');
    }
    this.#working = traced !== undefined;
    this.#failedAt = traced ? undefined : now;
    return traced ?? new Map();
  }

  /** Undefined if no endpoint can trace it. With a `hash`, another block at that height will not do. */
  async ofBlock(height: number, hash?: string): Promise<InternalTransfers | undefined> {
    const block = await this.#network.nodes.ask(async (rpc) =>
      requireBlock<WireTransaction>(await rpc.call(...blockCall(height, true))),
    );
    if (hash && block.hash !== hash) throw new RpcError(`The node has another block ${height}`);
    return this.#read([block]);
  }

  /** With no I/O: false once every endpoint has said that it has neither method. */
  get mayBeAvailable(): boolean {
    const { all } = this.#network.nodes;
    return all.some(({ client }) => TRACERS.some(({ method }) => !client.lacks(method)));
  }

  async #read(blocks: readonly FullBlock[]): Promise<InternalTransfers | undefined> {
    const { nodes, runtime, settings } = this.#network;
    if (!this.mayBeAvailable) return undefined;
    try {
      return await nodes.ask((rpc) => traceOn(rpc, blocks));
    } catch (error) {
      if (!(error instanceof BackendError)) throw error;
      runtime.log.debug({ chain: settings.id, reason: error.message }, 'no traces');
      return undefined;
    }
  }

  async #isFastChain(block: FullBlock): Promise<boolean> {
    const height = Number(quantity(block.number));
    const count = Math.min(height, BLOCKS_TO_TIME);
    const earlier = await this.#network.nodes.ask(async (rpc) =>
      requireBlock(await rpc.call(...blockCall(height - count))),
    );
    const seconds = Number(quantity(block.timestamp) - quantity(earlier.timestamp));
    return seconds < count * FAST_BLOCK_SECONDS;
  }
}

async function traceOn(rpc: Rpc, blocks: readonly FullBlock[]): Promise<InternalTransfers> {
  let refusal: unknown;
  for (const tracer of TRACERS) {
    try {
      // The oldest goes alone: a node that lacks its state would refuse a whole batch, at full price.
      const oldest = await readEach(rpc, blocks.slice(0, 1), tracer);
      const traces = [...oldest, ...(await readEach(rpc, blocks.slice(1), tracer))];
      const all = traces.flatMap((trace) => [...trace]);
      return new Map(all.map(([txHash, calls]) => [txHash, numbered(calls)]));
    } catch (error) {
      if (!(error instanceof RpcError)) throw error;
      refusal = error;
    }
  }
  throw refusal;
}

/** Clients differ in which other calls they list, so only the recipient's own are counted. */
function numbered(calls: readonly InternalCall[]): IndexedTransfer[] {
  const counts = new Map<string, number>();
  return calls.map((call) => {
    const [from, to] = [checksummed(call.from), checksummed(call.to)];
    const earlier = counts.get(to) ?? 0;
    counts.set(to, earlier + 1);
    const index = FIRST_INTERNAL_INDEX + earlier;
    return { index, from, to, contract: null, units: call.units, memo: null };
  });
}
