import { withinLimit } from '../kit/split.ts';
import type { Nodes } from './nodes.ts';
import { type Commitment, slotList } from './replies.ts';
import { type Rpc, RpcError } from './rpc.ts';

// A node leaves a block out of its list, and calls its slot skipped, both when the leader missed
// it and when the node lacks it. Only the next block's `parentSlot` tells the two apart.

/** Pruned, skipped, absent from long-term storage, or no history kept at all. */
const BLOCK_GONE = [-32001, -32007, -32009, -32011];
/** About ten minutes. An endpoint that will not give a block so old lacks it, whatever it says. */
export const OVERDUE_SLOTS = 1500;

interface Linked {
  slot: number;
  parentSlot: number;
}

interface RunQuery<Block> {
  after: number;
  limit: number;
  commitment: Commitment;
  isOverdue: boolean;
  read(rpc: Rpc, slot: number): Promise<Block>;
}

/**
 * The unbroken run of blocks that follows a slot, as far as one endpoint has it. `gone` only if
 * every configured endpoint lacks the next one.
 */
export async function blocksAfter<Block extends Linked>(
  nodes: Nodes,
  query: RunQuery<Block>,
): Promise<Block[] | 'later' | 'gone'> {
  let gone = 0;
  const blocks = await nodes.first(async (rpc) => {
    const run = await readRun(rpc, query).catch((error: unknown) => {
      if (!(error instanceof RpcError)) throw error;
      return query.isOverdue || BLOCK_GONE.includes(error.rpcCode) ? 'gone' : 'later';
    });
    if (run === 'gone') gone += 1;
    return typeof run === 'string' ? undefined : run;
  });
  return blocks ?? (gone === nodes.endpoints.all.length ? 'gone' : 'later');
}

export function listBlocks(
  rpc: Rpc,
  after: number,
  limit: number,
  commitment: Commitment = 'finalized',
): Promise<number[]> {
  return rpc.call('getBlocksWithLimit', [after + 1, limit, { commitment }], slotList);
}

export function blockConfig(commitment: Commitment, details: 'signatures' | 'accounts'): object {
  return {
    commitment,
    transactionDetails: details,
    rewards: false,
    maxSupportedTransactionVersion: 1,
  };
}

async function readRun<Block extends Linked>(
  rpc: Rpc,
  { after, limit, commitment, read }: RunQuery<Block>,
): Promise<Block[] | 'later' | 'gone'> {
  const list = (size: number) => listBlocks(rpc, after, size, commitment);
  const { answer: slots } = await withinLimit(limit, rpc.limits.blocks, list);
  const [firstSlot, ...rest] = slots.filter((slot) => slot > after).slice(0, limit);
  if (firstSlot === undefined) return 'later';

  // The first is read alone, so that a gap costs one block and not a whole run.
  let last = await read(rpc, firstSlot);
  if (last.parentSlot > after) return 'gone';

  const run = [last];
  for (const next of await Promise.allSettled(rest.map((slot) => read(rpc, slot)))) {
    if (next.status === 'rejected' || next.value.parentSlot !== last.slot) break;
    last = next.value;
    run.push(last);
  }
  return run;
}
