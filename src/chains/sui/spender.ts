import type { Coin } from './coins.ts';
import type { Nodes } from './nodes.ts';
import { type Checkpointed, isIndexed } from './replies.ts';
import type { Rpc } from './rpc.ts';

const MAX_PAGES = 10;

/** The transaction, with its bytes, that spent this version of a coin, if any endpoint knows it. */
export async function findSpender(nodes: Nodes, coin: Coin): Promise<Checkpointed | undefined> {
  const { answers, failure } = await nodes.askUntil((rpc) => search(rpc, coin), Boolean);
  if (failure && answers.length === 0) throw failure;
  return answers.at(-1);
}

/** One of these transactions, from any endpoint. An archive may have it, and no index of coins. */
export async function findAnywhere(
  nodes: Nodes,
  digests: string[],
): Promise<Checkpointed | undefined> {
  const lookUp = async (rpc: Rpc) =>
    [...(await rpc.transactions(digests)).found.values()].find(isIndexed);
  return (await nodes.askUntil(lookUp, Boolean)).answers.at(-1);
}

async function search(rpc: Rpc, coin: Coin): Promise<Checkpointed | undefined> {
  const filter = { of: { objectId: coin.id }, newestFirst: true };
  let cursor: Uint8Array | undefined;
  for (let pages = 0; pages < MAX_PAGES; pages += 1) {
    const page = await rpc.listTransactions({ ...filter, cursor });
    for (const { digest, objects } of page.transactions) {
      const consumed = objects.find(({ id }) => id === coin.id)?.consumed ?? 0;
      if (consumed > coin.version) continue;
      if (consumed < coin.version) return undefined;
      const whole = (await rpc.transactions([digest], { bytes: true })).found.get(digest);
      return isIndexed(whole) ? whole : undefined;
    }
    cursor = page.cursor;
    if (!cursor) break;
  }
  return undefined;
}
