// The two ways in which nodes trace a block, both read into one shape.
import { sameAddress } from '../address.ts';
import type { FullBlock } from '../blocks.ts';
import { quantity, type WireTransaction } from '../replies.ts';
import type { Question } from './read-each.ts';

/** Coin that a contract sent. */
export interface InternalCall {
  from: string;
  to: string;
  units: bigint;
}

/** By transaction, in the order of execution. One that is missing has no trace to go by. */
export type BlockTrace = Map<string, InternalCall[]>;

/** DELEGATECALL and CALLCODE show a value too, and move none. */
const MOVES_COIN = /^(call|create2?|selfdestruct|suicide)$/i;
const PLAIN_TRANSFER_GAS = 21_000n;

export function mayRunCode({ input, gas }: WireTransaction): boolean {
  return input !== '0x' || quantity(gas) > PLAIN_TRANSFER_GAS;
}

interface Frame {
  type: string;
  from: string;
  to?: string;
  value?: string;
  error?: string;
  calls?: Frame[];
}

/** geth's, which most clients have: a tree for each transaction. Older ones give no `txHash`. */
const callTracer: Question<FullBlock, BlockTrace> = {
  method: 'debug_traceBlockByHash',
  params: ({ hash }) => [hash, { tracer: 'callTracer' }],
  accept(result, block) {
    if (!Array.isArray(result)) return undefined;
    const traced = result as { txHash?: string; result?: Frame }[];
    const inOrder = traced.length === block.transactions.length ? block.transactions : [];
    const roots = traced.map(
      (one, place) => [one.txHash ?? inOrder[place]?.hash, one.result] as const,
    );
    return blockTraceOf(block, new Map(roots));
  },
};

interface FlatFrame {
  type: string;
  blockHash: string;
  /** Absent on a block reward. */
  transactionHash?: string | null;
  traceAddress: number[];
  action: Partial<Record<'callType' | 'from' | 'to' | 'value', string>> &
    Partial<Record<'address' | 'refundAddress' | 'balance', string>>;
  result?: { address?: string } | null;
  error?: string;
}

/** Parity's, which Erigon, Reth and Nethermind have: one list, with each call's path in the tree. */
const flatTracer: Question<FullBlock, BlockTrace> = {
  method: 'trace_block',
  params: ({ number }) => [number],
  accept(result, block) {
    if (!Array.isArray(result)) return undefined;
    const frames = new Map<string, Frame>();
    for (const flat of result as FlatFrame[]) {
      const { blockHash, transactionHash, traceAddress, action, error } = flat;
      if (blockHash !== block.hash) return undefined;
      if (!transactionHash) continue;
      const frame = {
        type: action.callType ?? flat.type,
        from: action.from ?? action.address ?? '',
        to: action.to ?? action.refundAddress ?? flat.result?.address,
        value: action.value ?? action.balance,
        error,
        calls: [],
      };
      const path = [transactionHash, ...traceAddress];
      frames.set(path.join(), frame);
      frames.get(path.slice(0, -1).join())?.calls?.push(frame);
    }
    return blockTraceOf(block, frames);
  },
};

export const TRACERS = [callTracer, flatTracer];

/** Undefined unless every transaction that may have run code has its trace. */
function blockTraceOf(
  { transactions }: FullBlock,
  roots: ReadonlyMap<string | undefined, Frame | undefined>,
): BlockTrace | undefined {
  const trace: BlockTrace = new Map();
  for (const { hash, from } of transactions.filter(mayRunCode)) {
    const root = roots.get(hash);
    if (!root) return undefined;
    // Where a system contract wraps the transaction, its own value shows again as an inner call.
    if (sameAddress(root.from, from)) trace.set(hash, callsUnder(root));
  }
  return trace;
}

/** A call that succeeded is undone when any call above it fails. */
function callsUnder({ error, calls }: Frame): InternalCall[] {
  if (error) return [];
  return (calls ?? []).flatMap((frame) => {
    const { type, from, to, value } = frame;
    const units = value && !frame.error && MOVES_COIN.test(type) ? quantity(value) : 0n;
    return [...(to && units > 0n ? [{ from, to, units }] : []), ...callsUnder(frame)];
  });
}
