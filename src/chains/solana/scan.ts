import type { Cluster } from './cluster.ts';
import type { Position } from './replies.ts';
import * as replies from './replies.ts';
import { type Rpc, RpcError } from './rpc.ts';
import type { SlotData } from './slot-data.ts';

// A null status is also what a node says when it lags, has pruned, or cannot reach its long-term
// storage. So absence is proved from the blocks themselves: an unbroken run of finalized blocks,
// each naming its parent, from the blockhash to past its expiry, and none holding the signature.

/** A blockhash is still accepted one block past its last valid height. The rest is margin. */
const MARGIN_BLOCKS = 8;
/** A mainnet block's signatures are about 150 kB. */
const MAX_BLOCKS_PER_STEP = 64;

/** Pruned, skipped, absent from long-term storage, or no history kept at all. */
const NOT_KEPT = [-32001, -32007, -32009, -32011];
/** Not there yet. */
const NOT_READY = [-32004, -32014];

export interface Search {
  readonly signature: string;
  data: SlotData;
  /** The Solana slot of the finalized block that holds it. */
  foundIn?: number;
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
 * so each block is read about once. Returns the searches whose next block no endpoint has kept.
 */
export async function scan(
  cluster: Cluster,
  searches: readonly Search[],
  finalized: Position,
): Promise<Set<Search>> {
  const blocked = new Set<Search>();
  let budget = Math.min(cluster.burst, MAX_BLOCKS_PER_STEP);
  while (budget > 0) {
    const [next] = searches
      .filter((one) => isOpen(one) && isExpired(one.data, finalized.height) && !blocked.has(one))
      .sort((a, b) => readThrough(a) - readThrough(b));
    if (!next) break;

    const after = readThrough(next);
    const blocks = await blocksAfter(cluster, after, budget);
    if (blocks === 'later') break;
    if (blocks === 'gone') {
      for (const one of searches) if (readThrough(one) === after) blocked.add(one);
    } else for (const block of blocks) advance(searches, block);
    budget -= blocks === 'gone' ? 1 : blocks.length;
  }
  return blocked;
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

/** `gone` only if every configured endpoint says so. */
async function blocksAfter(
  cluster: Cluster,
  after: number,
  limit: number,
): Promise<Block[] | 'later' | 'gone'> {
  let gone = 0;
  const blocks = await cluster.first(async (rpc) => {
    const run = await readRun(rpc, after, limit);
    if (run === 'gone') gone += 1;
    return typeof run === 'string' ? undefined : run;
  });
  return blocks ?? (gone === cluster.endpoints.all.length ? 'gone' : 'later');
}

/** The unbroken run of finalized blocks that follows a slot, as far as one node has it. */
async function readRun(
  rpc: Rpc,
  after: number,
  limit: number,
): Promise<Block[] | 'later' | 'gone'> {
  const params = [after + 1, limit, { commitment: 'finalized' }];
  const slots = await rpc.call('getBlocksWithLimit', params, replies.slotList).catch(absence);
  if (typeof slots === 'string') return slots;

  const [firstSlot, ...rest] = slots.filter((slot) => slot > after).slice(0, limit);
  if (firstSlot === undefined) return 'later';

  // The first is read alone, so that a gap costs one block at each poll and not a whole run.
  let last = await readBlock(rpc, firstSlot).catch(absence);
  if (typeof last === 'string') return last;
  if (last.parentSlot > after) return 'gone';

  const run = [last];
  for (const read of await Promise.allSettled(rest.map((slot) => readBlock(rpc, slot)))) {
    if (read.status === 'rejected' || read.value.parentSlot !== last.slot) break;
    last = read.value;
    run.push(last);
  }
  return run;
}

async function readBlock(rpc: Rpc, slot: number): Promise<Block> {
  const config = {
    commitment: 'finalized',
    transactionDetails: 'signatures',
    rewards: false,
    maxSupportedTransactionVersion: 1,
  };
  const block = await rpc.call('getBlock', [slot, config], replies.block);
  const { blockHeight: height, parentSlot } = block;
  return { slot, height, parentSlot, signatures: new Set(block.signatures) };
}

function absence(error: unknown): 'later' | 'gone' {
  if (error instanceof RpcError && NOT_KEPT.includes(error.rpcCode)) return 'gone';
  if (error instanceof RpcError && NOT_READY.includes(error.rpcCode)) return 'later';
  throw error;
}
