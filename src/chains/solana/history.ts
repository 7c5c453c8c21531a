import { z } from 'zod';
import { BackendError } from '../../core/errors.ts';
import type { History, HistoryQuery, Outgoing } from '../../core/sender.ts';
import type { Cluster } from './cluster.ts';
import { referenceOf, signersOf, transfersIn } from './effects.ts';
import * as replies from './replies.ts';
import type { Rpc } from './rpc.ts';

/** About ten minutes: how far an endpoint's index of signatures may trail its finalized slot. */
const INDEX_LAG_SLOTS = 1500;

/** A node lists newest first, so one pass pages back to the floor, and only then raises it. */
const cursorShape = z.object({
  /** Everything up to this finalized slot has been read. */
  floor: z.number(),
  /** Signatures above the floor that have been read, so that none is reported twice. */
  read: z.array(z.object({ slot: z.number(), signature: z.string() })).default([]),
  /** Within a pass: where the next page starts, and the floor to end with. */
  before: z.string().optional(),
  nextFloor: z.number().optional(),
});

type Cursor = z.output<typeof cursorShape>;

interface Page {
  /** Only those above the floor. */
  listed: replies.Listed[];
  more: boolean;
  /** The floor to end the pass with. */
  nextFloor: number;
}

/** The transactions that the wallet signed and Sluice has no record of. */
export async function history(
  cluster: Cluster,
  wallet: string,
  query: HistoryQuery,
): Promise<History> {
  if (query.cursor === null) {
    const { slot } = await cluster.finalized();
    return { unknown: [], cursor: { floor: slot }, more: false };
  }
  const cursor = cursorShape.parse(query.cursor);
  const page = await cluster.first((rpc) => readPage(rpc, wallet, cursor, cluster.burst));
  if (!page) {
    const message = `No endpoint has the history since slot ${cursor.floor}. Add one that keeps more`;
    throw new BackendError('history_unavailable', message);
  }
  const { listed, more, nextFloor } = page;

  const known = await query.known(listed.map(({ signature }) => signature));
  const read = new Set(cursor.read.map(({ signature }) => signature));
  const strange = listed.filter(({ signature }) => !known.has(signature) && !read.has(signature));
  const outgoing = await Promise.all(strange.map((one) => readOutgoing(cluster, wallet, one)));

  const floor = more ? cursor.floor : nextFloor;
  const above = [
    ...cursor.read.filter(({ slot }) => slot > floor),
    ...strange.filter(({ slot }) => slot > nextFloor).map(markOf),
  ];
  const paging = more ? { before: listed.at(-1)?.signature, nextFloor } : {};
  return { unknown: outgoing.flat(), cursor: { floor, read: above, ...paging }, more };
}

/**
 * Undefined if this node cannot vouch for the page. It asks with no `until`, which newer nodes
 * refuse once they have pruned that transaction.
 */
async function readPage(
  rpc: Rpc,
  wallet: string,
  { floor, before, nextFloor: reached }: Cursor,
  limit: number,
): Promise<Page | undefined> {
  // An older node that does not know `before` gives an empty page, which would read as the end.
  if (before && !(await hasTransaction(rpc, before))) return undefined;
  const finalized = await rpc.call(
    'getEpochInfo',
    [{ commitment: 'finalized' }],
    replies.epochInfo,
  );
  const config = { commitment: 'confirmed', minContextSlot: finalized.slot, before, limit };
  const all = await rpc.call('getSignaturesForAddress', [wallet, config], replies.signatureList);
  const listed = all.filter(({ slot }) => slot > floor);
  const more = listed.length === limit;

  // A list also just ends where the node's ledger does, so one that stops short proves nothing.
  if (!more && listed.length === all.length) {
    const oldest = await rpc.call('getFirstAvailableBlock', [], replies.slot);
    if (oldest > floor + 1) return undefined;
  }
  const newestFinal = listed.find(({ confirmationStatus }) => confirmationStatus === 'finalized');
  // An idle wallet's floor must rise too, or nodes would in time prune past it.
  const indexed = reached ?? finalized.slot - INDEX_LAG_SLOTS;
  return { listed, more, nextFloor: Math.max(floor, indexed, newestFinal?.slot ?? 0) };
}

async function hasTransaction(rpc: Rpc, signature: string): Promise<boolean> {
  const config = { commitment: 'confirmed', maxSupportedTransactionVersion: 1 };
  return (await rpc.call('getTransaction', [signature, config], z.object({}).nullable())) !== null;
}

async function readOutgoing(
  cluster: Cluster,
  wallet: string,
  { signature }: replies.Listed,
): Promise<Outgoing[]> {
  const landed = await cluster.transaction(signature, 'confirmed');
  if (!landed) {
    throw new BackendError('history_unavailable', `No endpoint has the transaction ${signature}`);
  }
  if (!signersOf(landed).includes(wallet)) return [];
  const reference = referenceOf(landed);
  const transfers = transfersIn(landed, wallet).map(({ index: _, ...transfer }) => {
    return { ...transfer, reference };
  });
  return [{ id: signature, nonce: null, transfers }];
}

function markOf({ slot, signature }: replies.Listed): { slot: number; signature: string } {
  return { slot, signature };
}
