import { toHex } from 'viem';
import { type Anvil, NodeError } from './anvil.ts';

/** How one endpoint limits `eth_getLogs`. */
export interface LogLimits {
  maxBlocks: number;
  /** It holds within one block too. */
  maxLogs: number;
  /**
   * Whether it answers with what it has, and no error, when a range runs past its head or has too
   * many logs. geth did the first for years, and some hosts do the second.
   */
  cutsShort: boolean;
}

export function noLogLimits(): LogLimits {
  return { maxBlocks: Infinity, maxLogs: Infinity, cutsShort: false };
}

/** As a node whose newest block is `head`. The words are those of geth and Infura. */
export async function readLogs(
  anvil: Anvil,
  { from, to, head }: Record<'from' | 'to' | 'head', number>,
  { address, topics }: Record<string, unknown>,
  { maxBlocks, maxLogs, cutsShort }: LogLimits,
): Promise<unknown[]> {
  if (to - from + 1 > maxBlocks) {
    throw new NodeError(`range ${to - from + 1} exceeds limit of ${maxBlocks}`, -32602);
  }
  if (to > head && !cutsShort) {
    throw new NodeError('block range extends beyond current head block', -32602);
  }
  if (from > head) return [];
  const range = { fromBlock: toHex(from), toBlock: toHex(Math.min(to, head)) };
  const logs = await anvil.call<unknown[]>('eth_getLogs', { address, topics, ...range });
  if (logs.length > maxLogs && !cutsShort) {
    throw new NodeError(`query returned more than ${maxLogs} results`, -32005);
  }
  return logs.slice(0, maxLogs);
}
