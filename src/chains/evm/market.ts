import { largest } from '../../core/amount.ts';
import type { Clock } from '../../core/runtime.ts';
import type { Blocks, Head } from './blocks.ts';
import { callData } from './calls.ts';
import type { Prices } from './fees.ts';
import { MAX_GAS } from './gas.ts';
import type { Nodes } from './nodes.ts';
import { type Rpc, unlessAnswered } from './rpc.ts';
import { Shared } from './shared.ts';
import { quantity } from './wire.ts';

const OP_ORACLE = '0x420000000000000000000000000000000000000F';
/** More than an unsigned token transfer can take. */
const UNSIGNED_BYTES = 200n;
/** Older prices are not signed with. */
const STALE_MS = 5000;

/** The chain's prices, read at most once a block for all lanes. */
export class Market {
  readonly #nodes: Nodes;
  readonly #blocks: Blocks;
  readonly #pollMs: number;
  readonly #prices: Shared<Prices>;
  readonly #opStack: Shared<boolean>;
  #last: { head: Head; prices: Prices } | undefined;

  constructor(nodes: Nodes, blocks: Blocks, clock: Clock, pollMs: number, opStack?: boolean) {
    this.#nodes = nodes;
    this.#blocks = blocks;
    this.#pollMs = pollMs;
    this.#prices = new Shared(() => this.#read(), clock);
    const hasOracle = async (rpc: Rpc): Promise<boolean> =>
      (await rpc.call('eth_getCode', OP_ORACLE, 'latest')) !== '0x';
    this.#opStack = new Shared(async () => opStack ?? nodes.ask(hasOracle), clock);
  }

  /** No older than a poll. */
  current(): Promise<Prices> {
    return this.#prices.get(this.#pollMs);
  }

  /** Answers at once with what it has, and brings that up to date for the next caller. */
  async recent(): Promise<Prices> {
    const current = this.current();
    // A lasting failure reaches the caller once what it has is stale.
    current.catch(() => {});
    return this.#prices.peek(STALE_MS) ?? current;
  }

  async #read(): Promise<Prices> {
    const head = await this.#blocks.head();
    if (this.#last?.head === head) return this.#last.prices;
    const opStack = await this.#opStack.get();
    const prices = await this.#nodes.ask(async (rpc) => ({
      legacy: head.baseFee === null,
      baseFee: head.baseFee ?? 0n,
      tip: await tipOn(rpc, head.baseFee),
      extraFee: opStack ? await opFeeOn(rpc) : 0n,
    }));
    this.#last = { head, prices };
    return prices;
  }
}

async function tipOn(rpc: Rpc, baseFee: bigint | null): Promise<bigint> {
  const method = 'eth_maxPriorityFeePerGas';
  const suggests = baseFee !== null && !rpc.lacks(method);
  const tip = suggests ? await rpc.call(method).catch(unlessAnswered) : undefined;
  if (tip) return quantity(tip);
  return largest([quantity(await rpc.call('eth_gasPrice')) - (baseFee ?? 0n), 0n]);
}

/** No field of a transaction caps the data fee, so half as much again is allowed for L1 to move. */
async function opFeeOn(rpc: Rpc): Promise<bigint> {
  const read = (data: string): Promise<string> =>
    rpc.call('eth_call', { to: OP_ORACLE, data }, 'latest');
  const dataFee = quantity(await read(callData('getL1FeeUpperBound', UNSIGNED_BYTES)));
  // Before the Isthmus upgrade there is no operator fee, and the call reverts.
  const operatorFee = await read(callData('getOperatorFee', MAX_GAS)).catch(unlessAnswered);
  return (dataFee * 3n) / 2n + quantity(operatorFee ?? '0x0');
}
