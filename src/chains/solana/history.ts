import { z } from 'zod';
import { BackendError } from '../../core/errors.ts';
import type { History, HistoryQuery, Outgoing } from '../../core/sender.ts';
import { withinLimit } from '../kit/split.ts';
import type { Network } from './network.ts';
import type { Queries } from './queries.ts';
import { referencesIn } from './reference.ts';
import * as replies from './replies.ts';
import type { Rpc } from './rpc.ts';
import { signersOf, transfersIn } from './transfers.ts';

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
  { nodes, queries, lookUps }: Network,
  wallet: string,
  query: HistoryQuery,
): Promise<History> {
  if (query.cursor === null) {
    const { slot } = await queries.finalized();
    return { unknown: [], cursor: { floor: slot }, more: false };
  }
  const cursor = cursorShape.parse(query.cursor);
  const page = await nodes.first((rpc) => readPage(rpc, wallet, cursor, lookUps.size));
  if (!page) {
    const message = `No endpoint has the history since slot ${cursor.floor}. Add one that keeps more`;
    throw new BackendError('history_unavailable', message);
  }
  const { listed, more, nextFloor } = page;

  const known = await query.known(listed.map(({ signature }) => signature));
  const read = new Set(cursor.read.map(({ signature }) => signature));
  const unread = listed.filter(({ signature }) => !known.has(signature) && !read.has(signature));
  const outgoing = await Promise.all(unread.map((one) => readOutgoing(queries, wallet, one)));

  const floor = more ? cursor.floor : nextFloor;
  const above = [
    ...cursor.read.filter(({ slot }) => slot > floor),
    ...unread.filter(({ slot }) => slot > nextFloor).map(markOf),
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
  const config = { commitment: 'confirmed', minContextSlot: finalized.slot, before };
  const { answer: all } = await withinLimit(limit, rpc.limits.signatures, (size) =>
    rpc.call(
      'getSignaturesForAddress',
      [wallet, { ...config, limit: size }],
      replies.signatureList,
    ),
  );
  const listed = all.filter(({ slot }) => slot > floor);
  // A short page need not be the last, since a host may cut it without a word.
  const more = all.length > 0 && listed.length === all.length;

  // A list also just ends where the node's ledger does.
  if (all.length === 0) {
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
  queries: Queries,
  wallet: string,
  { signature }: replies.Listed,
): Promise<Outgoing[]> {
  const landed = await queries.transaction(signature, 'confirmed');
  if (!landed) {
    throw new BackendError('history_unavailable', `No endpoint has the transaction ${signature}`);
  }
  const signers = signersOf(landed);
  if (!signers.includes(wallet)) return [];
  const collected = transfersIn(landed).filter(
    ({ from, to }) => to === signers[0] && to === wallet && from !== null && signers.includes(from),
  );
  const references = [...referencesIn(landed.transaction.message)];
  const transfers = [...transfersIn(landed, wallet), ...collected].map(({ index, ...transfer }) => {
    const [reference = null] = references.find(([, accounts]) => accounts.includes(index)) ?? [];
    return { ...transfer, reference };
  });
  return [{ id: signature, nonce: null, transfers }];
}

function markOf({ slot, signature }: replies.Listed): { slot: number; signature: string } {
  return { slot, signature };
}
