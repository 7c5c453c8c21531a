import { sameAddress } from './address.ts';
import { blockCall, type Nodes, requireBlock } from './nodes.ts';
import { type BlockId, idOf, quantity, type WireBlock, type WireTransaction } from './replies.ts';
import { RpcError, unlessAnswered } from './rpc.ts';

/** An OP Stack deposit, whose `nonce` field is not the nonce that it used. */
const DEPOSIT_TYPE = '0x7e';
const SCAN = { blocksPerCall: 32, mostBlocks: 20_000 };
/** A node that lacks a block this far behind the head has pruned it, and is not merely late. */
const OLD_BLOCKS = 1024;

/** The block in which a wallet used a run of its nonces. */
export interface NonceUse {
  block: BlockId;
  /** By nonce. One that is missing went to an EIP-7702 authorization or a deposit. */
  transactions: Map<number, WireTransaction>;
}

/** A wallet's count of used nonces at the end of a block. */
export interface NonceCount {
  height: number;
  nextNonce: number;
}

/** `searching`: ask again, and the search goes on. `not-found`: no node can show it. */
export type Finding = (NonceUse & { nextNonce: number }) | 'searching' | 'not-found';

/** A backward reading of whole blocks, and the wallet's transactions that it has met. */
interface Scan {
  from: NonceCount;
  next: number;
  ended: boolean;
  /** By nonce. */
  heights: Map<number, number>;
  lowestNonce: number;
}

/** Finds what used one wallet's nonces, for which nodes have no index. */
export class NonceFinder {
  readonly #nodes: Nodes;
  readonly #wallet: string;
  #scan: Scan | undefined;

  constructor(nodes: Nodes, wallet: string) {
    this.#nodes = nodes;
    this.#wallet = wallet;
  }

  /**
   * Searches the wallet's count by height, back from a block where the nonce is already used.
   * Where the nodes have pruned that state, it reads the blocks themselves.
   */
  async find(nonce: number, used: NonceCount): Promise<Finding> {
    const scan = this.#scan;
    if (scan && nonce < scan.from.nextNonce) return this.#scanFor(nonce, scan);

    let high = used;
    let low = -1;
    for (let stride = 1; high.height - low > 1; stride *= 2) {
      const middle = Math.floor((low + high.height) / 2);
      const height = low < 0 ? Math.max(0, high.height - stride) : middle;
      const nextNonce = await this.#nodes.nonceAt(this.#wallet, height).catch(unlessAnswered);
      if (nextNonce === undefined) {
        const start = { from: high, next: high.height, lowestNonce: Number.POSITIVE_INFINITY };
        this.#scan = { ...start, ended: false, heights: new Map() };
        return this.#scanFor(nonce, this.#scan);
      }
      if (nextNonce > nonce) high = { height, nextNonce };
      else low = height;
    }
    return { ...(await this.useAt(high.height)), nextNonce: high.nextNonce };
  }

  async useAt(height: number): Promise<NonceUse> {
    const answer = await this.#nodes.ask(async (rpc) =>
      requireBlock<WireTransaction>(await rpc.call(...blockCall(height, true))),
    );
    return this.#useIn(answer);
  }

  async #scanFor(nonce: number, scan: Scan): Promise<Finding> {
    if (nonce < scan.lowestNonce && !scan.ended) await this.#readBack(scan);
    const height = scan.heights.get(nonce);
    if (height === undefined) {
      return nonce < scan.lowestNonce && !scan.ended ? 'searching' : 'not-found';
    }
    const use = await this.useAt(height);
    if (use.transactions.has(nonce)) {
      return { ...use, nextNonce: Math.max(...use.transactions.keys()) + 1 };
    }
    // A reorg has moved it.
    this.#scan = undefined;
    return 'searching';
  }

  async #readBack(scan: Scan): Promise<void> {
    const floor = Math.max(0, scan.from.height - SCAN.mostBlocks);
    const length = Math.min(SCAN.blocksPerCall, scan.next - floor + 1);
    const calls = Array.from({ length }, (_, index) => blockCall(scan.next - index, true));
    const blocks = await this.#nodes
      .ask(async (rpc) => (await rpc.batch(calls)).map(requireBlock<WireTransaction>))
      .catch((error: unknown) => {
        if (error instanceof RpcError && scan.from.height - scan.next > OLD_BLOCKS) return [];
        throw error;
      });
    for (const { block, transactions } of blocks.map((one) => this.#useIn(one))) {
      for (const nonce of transactions.keys()) scan.heights.set(nonce, block.height);
      scan.lowestNonce = Math.min(scan.lowestNonce, ...transactions.keys());
    }
    scan.next -= length;
    scan.ended = blocks.length === 0 || scan.next < floor;
  }

  #useIn(block: WireBlock<WireTransaction>): NonceUse {
    const own = block.transactions.filter(
      ({ from, type }) => sameAddress(from, this.#wallet) && type !== DEPOSIT_TYPE,
    );
    const transactions = new Map(own.map((one) => [Number(quantity(one.nonce)), one]));
    return { block: idOf(block), transactions };
  }
}
