import { getAddress, type Hex, toHex } from 'viem';
import { NodeError } from './anvil.ts';
import { withBlockNumber } from './block-hashes.ts';
import { type LogLimits, readLogs } from './logs.ts';
import { type EvmNode, OP_FEES } from './node.ts';

type Fields = Record<string, unknown>;

/** The node as one endpoint shows it: `lag` blocks behind, and then blind to the pool too. */
export class NodeView {
  readonly #node: EvmNode;
  readonly #head: number;
  readonly #stateBlocks: number;
  readonly #seesPool: boolean;

  constructor(node: EvmNode, lag: number, stateBlocks: number) {
    this.#stateBlocks = stateBlocks;
    this.#node = node;
    this.#head = Math.max(0, node.head - lag);
    this.#seesPool = lag === 0 && node.options.mempool === 'public';
  }

  async read(method: string, params: unknown[], logLimits: LogLimits): Promise<unknown> {
    const { anvil, fees, suggestedTip, options } = this.#node;
    const [first, second, ...rest] = await withBlockNumber(anvil, this.#head, method, params);
    switch (method) {
      case 'eth_chainId':
      case 'net_version':
      case 'web3_clientVersion':
        return anvil.call(method);
      case 'eth_blockNumber':
        return toHex(this.#head);
      case 'eth_gasPrice':
        return toHex(fees.baseFee + (suggestedTip ?? fees.tip));
      case 'eth_maxPriorityFeePerGas':
        if (options.legacy) break;
        return toHex(suggestedTip ?? fees.tip);
      case 'eth_feeHistory':
        if (options.legacy) break;
        return anvil.call(method, first, this.#existing(second), ...rest);
      case 'eth_getTransactionCount':
        return this.#count(String(first), second);
      case 'eth_getBalance':
      case 'eth_getCode':
      case 'eth_call':
      case 'eth_estimateGas':
        return anvil.call(method, first, this.#withState(second), ...rest);
      case 'eth_getBlockByNumber':
        return this.#block(first, second);
      case 'eth_getBlockReceipts':
        return this.#blockReceipts(first);
      case 'eth_getTransactionReceipt':
        return this.#receipt(await this.#mined(method, first));
      case 'eth_getTransactionByHash':
        return this.#pending(first) ?? this.#mined(method, first);
      case 'eth_getLogs':
        return this.#logs(first as Fields, logLimits);
      case 'debug_traceBlockByHash':
        return anvil.call('debug_traceBlockByNumber', this.#withState(first), second);
      case 'trace_block':
        return anvil.call(method, this.#withState(first));
    }
    throw unknownMethod(method);
  }

  #height(tag: unknown = 'latest'): number {
    if (tag === 'latest' || tag === 'pending') return this.#head;
    if (tag === 'finalized' || tag === 'safe') return this.#node.finalized(this.#head);
    return tag === 'earliest' ? 0 : Number(tag);
  }

  #existing(tag: unknown): Hex {
    const height = this.#height(tag);
    if (!(height <= this.#head)) throw new NodeError('header not found');
    return toHex(height);
  }

  #withState(tag: unknown): Hex {
    const height = this.#existing(tag);
    if (this.#head - Number(height) < this.#stateBlocks) return height;
    throw new NodeError('historical state is not available');
  }

  async #count(address: string, tag: unknown): Promise<Hex> {
    const { anvil, pool } = this.#node;
    const mined = Number(
      await anvil.call('eth_getTransactionCount', address, this.#withState(tag)),
    );
    const seen = tag === 'pending' && this.#seesPool;
    return toHex(mined + (seen ? pool.executable(getAddress(address), mined).length : 0));
  }

  async #block(tag: unknown, full: unknown): Promise<Fields | null> {
    const height = this.#height(tag);
    if (height > this.#head) return null;
    const { anvil, options } = this.#node;
    const block = await anvil.call<Fields>('eth_getBlockByNumber', toHex(height), full);
    return options.legacy ? { ...block, baseFeePerGas: undefined } : block;
  }

  async #blockReceipts(tag: unknown): Promise<unknown> {
    const height = this.#height(tag);
    if (height > this.#head) return null;
    const receipts = await this.#node.anvil.call<Fields[]>('eth_getBlockReceipts', toHex(height));
    return receipts.map((receipt) => this.#receipt(receipt));
  }

  #receipt(receipt: Fields | null): Fields | null {
    if (!receipt || !this.#node.options.opStack) return receipt;
    return {
      ...receipt,
      l1Fee: toHex(OP_FEES.l1Fee),
      operatorFeeScalar: toHex(OP_FEES.operatorScalar),
      operatorFeeConstant: toHex(OP_FEES.operatorConstant),
    };
  }

  async #mined(method: string, hash: unknown): Promise<Fields | null> {
    const { anvil } = this.#node;
    const found = await anvil.call<Fields | null>(method, hash);
    if (!found?.blockHash || Number(found.blockNumber) > this.#head) return null;
    // Anvil still answers for a transaction whose block was replaced.
    const block = await anvil.call<Fields | null>('eth_getBlockByNumber', found.blockNumber, false);
    return block?.hash === found.blockHash ? found : null;
  }

  #pending(hash: unknown): Fields | undefined {
    const found = this.#seesPool && this.#node.pool.all.find((one) => one.hash === hash);
    if (!found) return undefined;
    return {
      hash,
      blockHash: null,
      blockNumber: null,
      from: found.from.toLowerCase(),
      to: found.to?.toLowerCase() ?? null,
      nonce: toHex(found.nonce),
      value: toHex(found.value),
      input: found.data,
      gas: toHex(found.gas),
      gasPrice: toHex(found.feeCap),
    };
  }

  #logs(filter: Fields, limits: LogLimits): Promise<unknown> {
    const range = { from: this.#height(filter.fromBlock), to: this.#height(filter.toBlock) };
    return readLogs(this.#node.anvil, { ...range, head: this.#head }, filter, limits);
  }
}

export function unknownMethod(method: string): NodeError {
  return new NodeError(`the method ${method} does not exist/is not available`, -32601);
}
