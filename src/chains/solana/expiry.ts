import { blockConfig, blocksAfter, OVERDUE_SLOTS } from './blocks.ts';
import type { Nodes } from './nodes.ts';
import type { Position } from './replies.ts';
import * as replies from './replies.ts';
import { MOST_PER_CALL, type Rpc } from './rpc.ts';
import type { SlotData } from './slot-data.ts';

// A null status is also what a node says when it lags, has pruned, or cannot reach its long-term
// storage. So absence is proved from the blocks themselves: an unbroken run of finalized blocks,
// each naming its parent, from the blockhash to past its expiry, and none holding the signature.

/** A blockhash is still accepted one block past its last valid height. The rest is margin. */
const MARGIN_BLOCKS = 8;

export interface Search {
  readonly signature: string;
  data: SlotData;
  /** The Solana slot of the finalized block that holds it. */
  foundIn?: number;
  /** When every endpoint said that it lacks the next block. */
  blocksGoneAt?: number;
}

interface Block extends Position {
  parentSlot: number;
  signatures: ReadonlySet<string>;
}

export function isExpired(data: SlotData, finalizedHeight: number): boolean {
  return finalizedHeight >= data.lastValidBlockHeight + MARGIN_BLOCKS;
}

export function isProvedAbsent(data: SlotData): boolean {
  return data.absentThrough !== undefined && isExpired(data, data.absentThrough.height);
}

/**
 * Reads the next blocks that the expired searches need, and moves every search that they bear on,
 * so each block is read about once.
 */
export async function searchBlocks(
  nodes: Nodes,
  searches: readonly Search[],
  { finalized, maxBlocks, now }: { finalized: Position; maxBlocks: number; now: number },
): Promise<void> {
  // A mainnet block's signatures are about 150 kB.
  let budget = Math.min(maxBlocks, MOST_PER_CALL.blocks);
  while (budget > 0) {
    const [next] = searches
      .filter((one) => isOpen(one) && isExpired(one.data, finalized.height))
      .filter(({ blocksGoneAt }) => blocksGoneAt === undefined)
      .sort((a, b) => readThrough(a) - readThrough(b));
    if (!next) return;

    const after = readThrough(next);
    const blocks = await blocksAfter(nodes, {
      after,
      limit: budget,
      commitment: 'finalized',
      isOverdue: finalized.slot - after > OVERDUE_SLOTS,
      read: readBlock,
    });
    if (blocks === 'later') return;
    if (blocks === 'gone') {
      for (const one of searches) if (readThrough(one) === after) one.blocksGoneAt = now;
    } else for (const block of blocks) advance(searches, block);
    budget -= blocks === 'gone' ? 1 : blocks.length;
  }
}

function advance(searches: readonly Search[], { slot, height, ...block }: Block): void {
  for (const search of searches) {
    const through = readThrough(search);
    if (!isOpen(search) || through < block.parentSlot || through >= slot) continue;
    if (block.signatures.has(search.signature)) search.foundIn = slot;
    else search.data = { ...search.data, absentThrough: { slot, height } };
  }
}

function isOpen(search: Search): boolean {
  return search.foundIn === undefined && !isProvedAbsent(search.data);
}

function readThrough({ data }: Search): number {
  return data.absentThrough?.slot ?? data.signedAt;
}

export async function readBlock(rpc: Rpc, slot: number): Promise<Block> {
  const config = blockConfig('finalized', 'signatures');
  const block = await rpc.call('getBlock', [slot, config], replies.block);
  const { blockHeight: height, parentSlot } = block;
  return { slot, height, parentSlot, signatures: new Set(block.signatures) };
}
