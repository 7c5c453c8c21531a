import { encodeFunctionData, parseAbi } from 'viem';
import { largest } from '../../core/amount.ts';
import type { Clock } from '../../core/runtime.ts';
import { Cached } from '../kit/cached.ts';
import type { Blocks, Head } from './blocks.ts';
import { type PaidTips, type Prices, paidTips, QUOTED_BYTES } from './fees.ts';
import { MAX_GAS } from './gas.ts';
import { blockCall, type Nodes, requireBlock } from './nodes.ts';
import { quantity, toQuantity, type WireFeeHistory, type WireTransaction } from './replies.ts';
import { type Rpc, unlessAnswered } from './rpc.ts';

const OP_ORACLE = '0x420000000000000000000000000000000000000F';
const OP_ABI = parseAbi([
  'function getL1FeeUpperBound(uint256 unsignedSize) view returns (uint256)',
  'function getL1Fee(bytes unsigned) view returns (uint256)',
  'function getOperatorFee(uint256 gas) view returns (uint256)',
]);
/** Older prices are not signed with. */
const STALE_MS = 5000;
const POLLS_PER = { history: 5, quote: 30 };
const HISTORY = { blocks: 10, percentiles: [10, 50] };

/** The chain's prices, read at most once a block for all lanes. */
export class FeeOracle {
  readonly #nodes: Nodes;
  readonly #blocks: Blocks;
  readonly #pollMs: number;
  readonly #prices: Cached<Prices>;
  readonly #paid: Cached<PaidTips | null>;
  readonly #opStack: Cached<boolean>;
  #last: { head: Head; prices: Prices } | undefined;

  constructor(nodes: Nodes, blocks: Blocks, clock: Clock, pollMs: number, opStack?: boolean) {
    this.#nodes = nodes;
    this.#blocks = blocks;
    this.#pollMs = pollMs;
    this.#prices = new Cached(() => this.#read(), clock);
    this.#paid = new Cached(
      async () => (await nodes.ask(paidTipsOn).catch(unlessAnswered)) ?? null,
      clock,
    );
    const hasOracle = async (rpc: Rpc): Promise<boolean> =>
      (await rpc.call('eth_getCode', OP_ORACLE, 'latest')) !== '0x';
    this.#opStack = new Cached(async () => opStack ?? nodes.ask(hasOracle), clock);
  }

  /** No older than a poll. */
  current(): Promise<Prices> {
    return this.#prices.get(this.#pollMs);
  }

  /** Nothing is signed at these, so a lane that waits for funds need not keep them fresh. */
  forQuote(): Promise<Prices> {
    return this.#prices.get(this.#pollMs * POLLS_PER.quote);
  }

  /** Answers at once with what it has, and brings that up to date for the next caller. */
  async forOriginal(): Promise<Prices> {
    const current = this.current();
    // A lasting failure reaches the caller once what it has is stale.
    current.catch(() => {});
    return this.#prices.peek(STALE_MS) ?? current;
  }

  /** What was offered before did not get in, so this offers what a typical transaction paid. */
  async forReplacement(): Promise<Prices> {
    const [prices, paid] = await Promise.all([this.current(), this.#paid.get(this.#pollMs)]);
    const typical = paid?.typical ?? (await this.#nodes.ask(typicalTipOn));
    return { ...prices, tip: largest([prices.tip, typical]) };
  }

  async #read(): Promise<Prices> {
    const head = await this.#blocks.head();
    if (this.#last?.head === head) return this.#last.prices;
    const opStack = await this.#opStack.get();
    const [paid, [suggested, extraFee]] = await Promise.all([
      this.#paid.get(this.#pollMs * POLLS_PER.history),
      this.#nodes.ask((rpc) =>
        Promise.all([suggestedTipOn(rpc, head.baseFee), opStack ? opFeeOn(rpc) : 0n]),
      ),
    ]);
    const tip = largest([suggested, paid?.floor ?? 0n]);
    const prices = { legacy: head.baseFee === null, baseFee: head.baseFee ?? 0n, tip, extraFee };
    this.#last = { head, prices };
    return prices;
  }
}

async function suggestedTipOn(rpc: Rpc, baseFee: bigint | null): Promise<bigint> {
  const method = 'eth_maxPriorityFeePerGas';
  const suggests = baseFee !== null && !rpc.lacks(method);
  const tip = suggests ? await rpc.call(method).catch(unlessAnswered) : undefined;
  if (tip) return quantity(tip);
  return largest([quantity(await rpc.call('eth_gasPrice')) - (baseFee ?? 0n), 0n]);
}

async function paidTipsOn(rpc: Rpc): Promise<PaidTips | undefined> {
  const method = 'eth_feeHistory';
  if (rpc.lacks(method)) return undefined;
  const { blocks, percentiles } = HISTORY;
  const history = await rpc.call<WireFeeHistory>(method, toQuantity(blocks), 'latest', percentiles);
  const rewards = history?.reward?.map(([low = '0x0', middle = '0x0'], index) => ({
    low: quantity(low),
    middle: quantity(middle),
    empty: !history.gasUsedRatio?.[index],
  }));
  return rewards && paidTips(rewards);
}

/** For a node with no fee history. A mined transaction's `gasPrice` is what it really paid. */
async function typicalTipOn(rpc: Rpc): Promise<bigint> {
  const answer = await rpc.call(...blockCall('latest', true));
  const { baseFeePerGas, transactions } = requireBlock<WireTransaction>(answer);
  const baseFee = quantity(baseFeePerGas ?? '0x0');
  const tips = transactions.map(({ gasPrice = '0x0' }) => quantity(gasPrice) - baseFee);
  return paidTips(tips.map((tip) => ({ low: tip, middle: tip, empty: false }))).typical;
}

/** No field of a transaction caps the data fee, so half as much again is allowed for L1 to move. */
async function opFeeOn(rpc: Rpc): Promise<bigint> {
  const read = async (functionName: (typeof OP_ABI)[number]['name'], argument: unknown) => {
    const data = encodeFunctionData({ abi: OP_ABI, functionName, args: [argument as never] });
    return quantity(await rpc.call('eth_call', { to: OP_ORACLE, data }, 'latest'));
  };
  // Before the Fjord upgrade the fee went by the count of bytes, of which zeros cost the least.
  const dataFee =
    (await read('getL1FeeUpperBound', BigInt(QUOTED_BYTES)).catch(unlessAnswered)) ??
    (await read('getL1Fee', `0x${'ff'.repeat(QUOTED_BYTES)}`));
  // Before the Isthmus upgrade there is no operator fee, and the call reverts.
  const operatorFee = await read('getOperatorFee', MAX_GAS).catch(unlessAnswered);
  return (dataFee * 3n) / 2n + (operatorFee ?? 0n);
}
