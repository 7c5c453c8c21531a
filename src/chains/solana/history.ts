import { z } from 'zod';
import { BackendError } from '../../core/errors.ts';
import type { History, HistoryQuery, Outgoing } from '../../core/sender.ts';
import type { Cluster } from './cluster.ts';
import { referenceOf, signersOf, transfersIn } from './effects.ts';
import { type Listed, signatureList } from './replies.ts';

const mark = z.object({ slot: z.number(), signature: z.string().optional() });

/** A node lists newest first, so one pass pages back to the floor, and only then raises it. */
const cursorShape = z.object({
  /** Everything up to this finalized slot has been read. */
  floor: mark,
  /** Signatures above the floor that have been read, so that none is reported twice. */
  read: z.array(z.object({ slot: z.number(), signature: z.string() })).default([]),
  /** Within a pass: where the next page starts, and the floor to end with. */
  before: z.string().optional(),
  nextFloor: mark.optional(),
});

/** The transactions that the wallet signed and Sluice has no record of. */
export async function history(
  cluster: Cluster,
  wallet: string,
  query: HistoryQuery,
): Promise<History> {
  if (query.cursor === null) {
    const { slot } = await cluster.finalized();
    return { unknown: [], cursor: { floor: { slot } }, more: false };
  }
  const cursor = cursorShape.parse(query.cursor);
  const { floor, before } = cursor;
  const limit = cluster.burst;
  const page = await listPage(cluster, wallet, { until: floor.signature, before, limit });
  const listed = page.filter(({ slot }) => slot > floor.slot);

  const known = await query.known(listed.map(({ signature }) => signature));
  const read = new Set(cursor.read.map(({ signature }) => signature));
  const strange = listed.filter(({ signature }) => !known.has(signature) && !read.has(signature));
  const outgoing = await Promise.all(strange.map((one) => readOutgoing(cluster, wallet, one)));

  const newestFinal = listed.find(({ confirmationStatus }) => confirmationStatus === 'finalized');
  const nextFloor = cursor.nextFloor ?? (newestFinal && markOf(newestFinal));
  const more = listed.length === limit;
  const raised = more ? floor : (nextFloor ?? floor);
  const above = [
    ...cursor.read.filter(({ slot }) => slot > raised.slot),
    ...strange.filter(({ slot }) => slot > (nextFloor ?? floor).slot).map(markOf),
  ];
  const paging = more ? { before: listed.at(-1)?.signature, nextFloor } : {};
  return { unknown: outgoing.flat(), cursor: { floor: raised, read: above, ...paging }, more };
}

async function listPage(
  cluster: Cluster,
  wallet: string,
  range: { until?: string; before?: string; limit: number },
): Promise<Listed[]> {
  const params = [wallet, { commitment: 'confirmed', ...range }];
  const { before } = range;
  if (!before) return cluster.call('getSignaturesForAddress', params, signatureList);

  // A node that does not know `before` gives an empty page, which would read as the end.
  const page = await cluster.first(async (rpc) => {
    const config = { commitment: 'confirmed', maxSupportedTransactionVersion: 1 };
    const anchor = await rpc.call('getTransaction', [before, config], z.object({}).nullable());
    return anchor ? rpc.call('getSignaturesForAddress', params, signatureList) : undefined;
  });
  if (!page) throw unreadable(before);
  return page;
}

async function readOutgoing(
  cluster: Cluster,
  wallet: string,
  { signature }: Listed,
): Promise<Outgoing[]> {
  const landed = await cluster.transaction(signature, 'confirmed');
  if (!landed) throw unreadable(signature);
  if (!signersOf(landed).includes(wallet)) return [];
  const reference = referenceOf(landed);
  const transfers = transfersIn(landed, wallet).map(({ index: _, ...transfer }) => {
    return { ...transfer, reference };
  });
  return [{ id: signature, nonce: null, transfers }];
}

function markOf({ slot, signature }: Listed): { slot: number; signature: string } {
  return { slot, signature };
}

function unreadable(signature: string): BackendError {
  return new BackendError('history_unavailable', `No endpoint has the transaction ${signature}`);
}
