import { z } from 'zod';
import { BackendError } from '../../core/errors.ts';
import type { History, HistoryQuery } from '../../core/sender.ts';
import { EndpointFailure } from '../kit/failure.ts';
import { required } from './grpc-web.ts';
import type { Lane } from './lane.ts';
import { type Checkpointed, isIndexed } from './replies.ts';
import type { Rpc } from './rpc.ts';
import { outgoingOf } from './transfers.ts';

const PAGES_PER_CALL = 5;
const MAX_PAGES = 200;

/** A checkpoint, since a node's own cursors may mean nothing to another node. */
const cursorSchema = z.object({ nextCheckpoint: z.number() });

export interface Activity {
  transactions: Checkpointed[];
  /** They are all that touched the address, up to and including this checkpoint. */
  through: number;
  more: boolean;
}

/** Reads whole checkpoints, from `from` on. */
export async function activity(rpc: Rpc, address: string, from: number): Promise<Activity> {
  const found: Checkpointed[] = [];
  let through = from - 1;
  let cursor: Uint8Array | undefined;
  for (let pages = 1; pages <= MAX_PAGES; pages += 1) {
    const page = await rpc.listTransactions({ of: { address }, from, cursor });
    if (!page.transactions.every(isIndexed)) throw new EndpointFailure('its index is incomplete');
    found.push(...page.transactions);
    through = Math.max(through, page.covered ?? through);
    cursor = page.cursor;
    if (!cursor || (pages >= PAGES_PER_CALL && through >= from)) break;
  }
  const transactions = found.filter(({ checkpoint }) => checkpoint <= through);
  return { transactions, through, more: cursor !== undefined && through >= from };
}

export async function history(lane: Lane, query: HistoryQuery): Promise<History> {
  const { nodes } = lane;
  const wallet = lane.wallet.address;
  const from = cursorSchema.safeParse(query.cursor).data?.nextCheckpoint;
  if (from === undefined) {
    const { height } = await nodes.read((rpc) => rpc.info());
    return { unknown: [], cursor: { nextCheckpoint: height + 1 }, more: false };
  }

  // A node that has pruned the start is not at fault, but only another can answer.
  const { answers, failure } = await nodes.askUntil(
    async (rpc) => ((await rpc.info()).oldest > from ? null : activity(rpc, wallet, from)),
    (answer) => answer !== null,
  );
  const read = answers.at(-1);
  if (!read) {
    const message = `No endpoint still has checkpoint ${from}. Add one with a longer history`;
    throw failure ?? new BackendError('history_unavailable', message);
  }

  const spending = read.transactions.filter(
    ({ sender, gasOwner, balances }) =>
      [sender, gasOwner].includes(wallet) ||
      balances.some(({ address, units }) => address === wallet && units < 0n),
  );
  const digests = spending.map(({ digest }) => digest);
  const known = digests.length > 0 ? await query.known(digests) : new Set();
  const foreign = digests.filter((digest) => !known.has(digest));
  const unknown = await (foreign.length === 0
    ? []
    : nodes.read(async (rpc) => {
        const { found } = await rpc.transactions(foreign, { bytes: true });
        return foreign.map((one) => outgoingOf(required(found.get(one), 'transaction'), wallet));
      }));
  return { unknown, cursor: { nextCheckpoint: read.through + 1 }, more: read.more };
}
