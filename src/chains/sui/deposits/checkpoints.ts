import { normalizeSuiAddress } from '@mysten/sui/utils';
import { EndpointFailure } from '../../kit/failure.ts';
import { required } from '../grpc-web.ts';
import type { Checkpoint, Checkpointed } from '../replies.ts';
import type { Rpc } from '../rpc.ts';

const SYSTEM = normalizeSuiAddress('0x0');

/** The last checkpoint that was read, and the network's count of transactions up to it. */
export type Cursor = Pick<Checkpoint, 'height' | 'total'>;

export interface Page {
  transactions: Checkpointed[];
  cursor: Cursor;
  /** The node's newest checkpoint. */
  head: number;
}

/** The checkpoints after `cursor`, as far as they are provably whole. Null if they are pruned. */
export async function readPage(rpc: Rpc, cursor: Cursor, limit: number): Promise<Page | null> {
  const reply = await rpc.checkpoints(cursor.height + 1, limit);
  if (!reply) return null;
  checkUnbroken(cursor, reply.found);
  const whole = indexedPart(reply.found);
  const { height, total } = whole.at(-1) ?? cursor;
  return {
    transactions: await withBalances(
      rpc,
      whole.flatMap(({ transactions }) => transactions),
    ),
    cursor: { height, total },
    head: Math.max(reply.at.height, height),
  };
}

/** Each checkpoint certifies a running count, so nothing can be left out unnoticed. */
export function checkUnbroken(cursor: Cursor, checkpoints: readonly Checkpoint[]): void {
  for (const [index, { height, total, transactions }] of checkpoints.entries()) {
    const before = checkpoints[index - 1] ?? cursor;
    if (height !== before.height + 1) throw new EndpointFailure('it skipped a checkpoint');
    if (new Set(transactions.map(({ digest }) => digest)).size !== total - before.total) {
      throw new EndpointFailure(`it did not list all of checkpoint ${height}`);
    }
  }
}

/**
 * A node indexes balance changes in order, and shows none for what it has not reached. But anyone
 * can make a transaction that really has none, so one counts as indexed once a later one is.
 */
export function indexedPart(checkpoints: readonly Checkpoint[]): Checkpoint[] {
  const indexed = checkpoints.findLastIndex(({ transactions }) =>
    transactions.some(({ balances }) => balances.length > 0),
  );
  const doubtful = checkpoints.findIndex(
    ({ transactions }, index) => index > indexed && transactions.some(isBlank),
  );
  return checkpoints.slice(0, doubtful < 0 ? undefined : doubtful);
}

/**
 * The index may have reached a transaction only after it was listed, so a blank one is read again.
 * Another node may answer that, so each call also asks for one that its index must have reached.
 */
async function withBalances(rpc: Rpc, transactions: Checkpointed[]): Promise<Checkpointed[]> {
  const blank = transactions.filter(isBlank).map(({ digest }) => digest);
  const lastIndexed = transactions.findLast(({ balances }) => balances.length > 0);
  const reread = new Map<string, Checkpointed['balances']>();
  while (lastIndexed && blank.length > 0) {
    const some = blank.splice(0, Math.max(1, rpc.batchLimit.size - 1));
    const { found } = await rpc.transactions([...some, lastIndexed.digest]);
    const balancesOf = (digest: string): Checkpointed['balances'] =>
      required(found.get(digest), 'transaction').balances;
    if (balancesOf(lastIndexed.digest).length === 0)
      throw new EndpointFailure('its index went back');
    for (const digest of some) reread.set(digest, balancesOf(digest));
  }
  return transactions.map((one) => {
    const balances = reread.get(one.digest);
    return balances ? { ...one, balances } : one;
  });
}

function isBlank({ sender, balances }: Checkpointed): boolean {
  return balances.length === 0 && sender !== SYSTEM;
}
