import type { History, HistoryQuery, Outgoing } from '../../core/sender.ts';
import type { Network } from './network.ts';
import type { NonceFinder } from './nonce-finder.ts';
import { outgoingOf, receiptsOf } from './outgoing.ts';
import { unlessUnavailable } from './poll.ts';
import { quantity, type WireTransaction } from './replies.ts';
import { orThrow, type Rpc, unlessAnswered } from './rpc.ts';

const BLOCKS_PER_PAGE = 16;
const NONCES_PER_PAGE = 1000;

/** The highest counts that any endpoint gives, since a low one may only be late. */
export async function nonces(
  { nodes }: Network,
  wallet: string,
): Promise<{ latest: number; pending: number }> {
  const counts = async (rpc: Rpc): Promise<[number, number]> => {
    const [latest, pending] = await rpc.pooled([
      ['eth_getTransactionCount', wallet, 'latest'],
      ['eth_getTransactionCount', wallet, 'pending'],
    ]);
    const mined = Number(quantity(orThrow(latest)));
    return [mined, typeof pending === 'string' ? Number(quantity(pending)) : mined];
  };
  const answers = await nodes.each(({ client }) => counts(client));
  if (answers.length === 0) answers.push(await nodes.ask(counts));
  return {
    latest: Math.max(...answers.map(([latest]) => latest)),
    pending: Math.max(...answers.flat()),
  };
}

/**
 * Whatever holds the nonces from `nextNonce` on. The cursor only pages through one reading, so the
 * same transactions are reported again until the lane's counter has moved past them.
 */
export async function history(
  network: Network,
  wallet: string,
  nonceFinder: NonceFinder,
  { cursor, nextNonce, counted, known }: HistoryQuery,
): Promise<History> {
  const done = { cursor: 0, more: false };
  if (nextNonce === null) return { unknown: [], ...done };
  const { pending } = counted ?? (await nonces(network, wallet));
  let nonce = Math.max(nextNonce, typeof cursor === 'number' ? cursor : 0);
  if (nonce >= pending) return { unknown: [], ...done };

  const { nodes, blocks } = network;
  const head = await blocks.head(0);
  const used = { height: head.height, nextNonce: await nodes.nonceAt(wallet, head.height) };
  const end = Math.min(pending, nonce + NONCES_PER_PAGE);
  const transactions: WireTransaction[] = [];
  const unknown: Outgoing[] = [];
  for (let read = 0; nonce < end && read < BLOCKS_PER_PAGE; read += 1) {
    const mined = nonce < used.nextNonce;
    const found = mined ? await nonceFinder.find(nonce, used).catch(unlessAnswered) : undefined;
    if (found === 'searching') {
      // It pauses the lane now, and the next page goes on searching.
      unknown.push({ id: `nonce:${nonce}`, nonce, transfers: [] });
      break;
    }
    const use = found === 'not-found' ? undefined : found;
    // Where one nonce is too old to find, later ones may still be recent enough.
    const upTo = mined ? (use?.nextNonce ?? nonce + 1) : end;
    for (; nonce < Math.min(upTo, end); nonce += 1) {
      const transaction = use?.transactions.get(nonce);
      if (transaction) transactions.push(transaction);
      else unknown.push({ id: `nonce:${nonce}`, nonce, transfers: [] });
    }
  }

  const own = await known(transactions.map(({ hash }) => hash));
  const foreign = transactions.filter(({ hash }) => !own.has(hash));
  const finalized = await blocks.finalized().catch(unlessUnavailable);
  for (const [transaction, receipt] of await receiptsOf(nodes, foreign)) {
    const final = Number(receipt.blockNumber) <= (finalized?.height ?? -1);
    unknown.push(outgoingOf(transaction, receipt, final));
  }
  unknown.sort((a, b) => (a.nonce ?? 0) - (b.nonce ?? 0));
  return nonce < pending ? { unknown, cursor: nonce, more: true } : { unknown, ...done };
}
