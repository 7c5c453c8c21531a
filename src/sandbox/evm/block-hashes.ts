import { type Anvil, NodeError } from './anvil.ts';

type Named = { blockHash?: string } | string | null | undefined;

/** The methods that take a block's hash: its place among their parameters, and geth's refusal. */
const BY_HASH: Record<string, [place: number, refusal: string]> = {
  eth_getLogs: [0, 'unknown block'],
  eth_getBlockReceipts: [0, 'header for hash not found'],
  eth_getBalance: [1, 'header for hash not found'],
  eth_getTransactionCount: [1, 'header for hash not found'],
  eth_call: [1, 'header for hash not found'],
  debug_traceBlockByHash: [0, 'block not found'],
};

/** Puts a block's number in place of its hash, which a node that is behind has not heard of. */
export async function withBlockNumber(
  anvil: Anvil,
  head: number,
  method: string,
  params: unknown[],
): Promise<unknown[]> {
  const [place = -1, refusal = ''] = BY_HASH[method] ?? [];
  const named = params[place] as Named;
  const hash = typeof named === 'string' ? named : named?.blockHash;
  if (hash?.length !== 66) return params;
  const block = await anvil.call<{ number: string } | null>('eth_getBlockByHash', hash, false);
  if (!block || Number(block.number) > head) throw new NodeError(refusal);
  const { number } = block;
  const range = { ...(named as object), fromBlock: number, toBlock: number };
  return params.with(place, method === 'eth_getLogs' ? range : number);
}
