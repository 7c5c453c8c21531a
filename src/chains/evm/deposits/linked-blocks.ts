import type { FullBlock } from '../blocks.ts';
import type { Network } from '../network.ts';
import { type BlockId, idOf, toQuantity } from '../replies.ts';
import { RpcError } from '../rpc.ts';
import { readEach } from './read-each.ts';

export interface Range {
  from: number;
  to: number;
}

/** Any block may come from a node that stopped on a fork, so each must be the next one's parent. */
export function readLinkedBlocks(network: Network, { from, to }: Range): Promise<FullBlock[]> {
  const heights = Array.from({ length: to - from + 1 }, (_, offset) => from + offset);
  let known = heights.map((height) => network.blocks.takeFull(height));
  return network.nodes.ask(async (rpc) => {
    const had = known;
    // If these prove to be of another fork, the next endpoint is asked for all.
    known = [];
    const missing = heights.filter((_, place) => !had[place]);
    const read = await readEach(rpc, missing, {
      method: 'eth_getBlockByNumber',
      params: (height) => [toQuantity(height), true],
      accept(result, height) {
        const block = result as FullBlock;
        const whole = Array.isArray(block.transactions) && idOf(block).height === height;
        return whole ? block : undefined;
      },
    });
    const blocks = heights.map((_, place) => (had[place] ?? read.shift()) as FullBlock);
    if (blocks.slice(1).some(({ parentHash }, place) => parentHash !== blocks[place]?.hash)) {
      throw forked(to);
    }
    return blocks;
  });
}

/** With it, all its ancestors are final too. */
export async function isFinal(
  network: Network,
  block: BlockId,
  finalized: BlockId,
): Promise<boolean> {
  if (block.height === finalized.height) return block.hash === finalized.hash;
  return (await network.confirmations.statusOf(block, 'final')) === 'final';
}

export function forked(height: number): RpcError {
  return new RpcError(`The blocks up to ${height} are not all on the finalized chain`);
}
