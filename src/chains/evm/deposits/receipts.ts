import type { FullBlock } from '../blocks.ts';
import type { WireReceipt } from '../replies.ts';
import { type Rpc, unlessAnswered } from '../rpc.ts';
import { readEach } from './read-each.ts';

/** From this many on, one call for the block's receipts is the cheaper way. */
const MANY = 3;

export interface WantedReceipts {
  block: FullBlock;
  txHashes: readonly string[];
}

/** The receipts that transactions have in their blocks, and in no other. In the order asked. */
export async function receiptsIn(
  rpc: Rpc,
  wanted: readonly WantedReceipts[],
): Promise<WireReceipt[]> {
  const crowded = wanted.filter(({ txHashes }) => txHashes.length >= MANY);
  const whole = await Promise.all(crowded.map(({ block }) => blockReceipts(rpc, block)));
  const found = new Map(whole.flatMap((all) => all ?? []).map((one) => [one.transactionHash, one]));
  const places = wanted.flatMap(({ block, txHashes }) =>
    txHashes.map((txHash) => ({ txHash, block })),
  );
  const missing = places.filter(({ txHash }) => !found.has(txHash));
  const rest = await readEach(rpc, missing, {
    method: 'eth_getTransactionReceipt',
    params: ({ txHash }) => [txHash],
    accept: (result, { block }) =>
      [result as WireReceipt].find(({ blockHash }) => blockHash === block.hash),
  });
  for (const [place, { txHash }] of missing.entries())
    found.set(txHash, rest[place] as WireReceipt);
  return places.map(({ txHash }) => found.get(txHash) as WireReceipt);
}

/** Undefined unless the endpoint gives one for each of the block's transactions. */
export async function blockReceipts(
  rpc: Rpc,
  block: FullBlock,
): Promise<WireReceipt[] | undefined> {
  const read = await readEach(rpc, [block], {
    method: 'eth_getBlockReceipts',
    params: ({ hash }) => [hash],
    accept(result) {
      if (!Array.isArray(result)) return undefined;
      const receipts = (result as WireReceipt[]).filter((one) => one.blockHash === block.hash);
      const hashes = new Set(receipts.map(({ transactionHash }) => transactionHash));
      return block.transactions.every(({ hash }) => hashes.has(hash)) ? receipts : undefined;
    },
  }).catch(unlessAnswered);
  return read?.[0];
}
