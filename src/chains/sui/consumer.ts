import type { Coin } from './coins.ts';
import { type Checkpointed, isIndexed } from './executed.ts';
import type { Network } from './network.ts';
import type { Node } from './node.ts';

const MAX_PAGES = 10;

/** The transaction, with its bytes, that spent this version of a coin, if any endpoint knows it. */
export async function findConsumer(
  network: Network,
  coin: Coin,
): Promise<Checkpointed | undefined> {
  const { answers, failure } = await network.askUntil((node) => search(node, coin), Boolean);
  if (failure && answers.length === 0) throw failure;
  return answers.at(-1);
}

async function search(node: Node, coin: Coin): Promise<Checkpointed | undefined> {
  const scan = { of: { objectId: coin.id }, newestFirst: true };
  let cursor: Uint8Array | undefined;
  for (let pages = 0; pages < MAX_PAGES; pages += 1) {
    const page = await node.scan({ ...scan, cursor });
    for (const { digest, objects } of page.transactions) {
      const consumed = objects.find(({ id }) => id === coin.id)?.consumed ?? 0;
      if (consumed > coin.version) continue;
      if (consumed < coin.version) return undefined;
      const whole = (await node.transactions([digest], { bytes: true })).found.get(digest);
      return isIndexed(whole) ? whole : undefined;
    }
    cursor = page.cursor;
    if (!cursor) break;
  }
  return undefined;
}
