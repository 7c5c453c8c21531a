import type { Scan, ScanQuery } from '../../core/chain.ts';
import { checksummed } from './address.ts';
import type { Network } from './network.ts';
import { blockCall, requireBlock } from './nodes.ts';
import { addressIn, TRANSFER_TOPIC, transfersOf } from './receipt.ts';
import { orThrow, type Rpc, type RpcCall, RpcError } from './rpc.ts';
import { receiptsOf } from './spend.ts';
import { idOf, quantity, toQuantity, type WireLog, type WireTransaction } from './wire.ts';

/** The widest range of logs that the strictest hosted plans allow. */
const BLOCKS_PER_PAGE = 10;

/** What reached watched addresses in finalized blocks. Coin sent by an internal call is not seen. */
export async function scan(network: Network, { fromHeight, watched }: ScanQuery): Promise<Scan> {
  const { blocks, nodes, settings } = network;
  const finalized = (await blocks.finalized(await blocks.head())).height;
  const from = fromHeight ?? finalized;
  if (from > finalized) return { transfers: [], nextHeight: from, more: false };
  const to = Math.min(finalized, from + BLOCKS_PER_PAGE - 1);

  const tokens = [...settings.assets.values()].flatMap(({ contract }) => contract ?? []);
  const { transactions, logs } = await nodes.ask((rpc) => readRange(rpc, from, to, tokens));
  const credits: [txHash: string, payee: string][] = [];
  for (const { hash, to: payee, value } of transactions) {
    if (payee && quantity(value) > 0n) credits.push([hash, checksummed(payee)]);
  }
  for (const { transactionHash, topics } of logs) {
    if (topics[2]) credits.push([transactionHash, checksummed(addressIn(topics[2]))]);
  }

  const payees = [...new Set(credits.map(([, payee]) => payee))];
  const ours = payees.length > 0 ? await watched(payees) : new Set<string>();
  const hashes = new Set(credits.filter(([, payee]) => ours.has(payee)).map(([hash]) => hash));
  const relevant = transactions.filter(({ hash }) => hashes.has(hash));
  // The receipt says whether it succeeded, and numbers its transfers as `receipt` does.
  const transfers = (await receiptsOf(nodes, relevant)).flatMap(([transaction, receipt]) =>
    transfersOf(transaction, receipt)
      .filter((one) => ours.has(one.to) && (!one.contract || tokens.includes(one.contract)))
      .map((transfer) => ({ ...transfer, txHash: transaction.hash })),
  );
  return { transfers, nextHeight: to + 1, more: to < finalized };
}

/** A node that is behind may answer with too few logs and no error, so it must show its finality. */
async function readRange(
  rpc: Rpc,
  from: number,
  to: number,
  tokens: string[],
): Promise<{ transactions: WireTransaction[]; logs: WireLog[] }> {
  const range = { fromBlock: toQuantity(from), toBlock: toQuantity(to) };
  const filter = { ...range, address: tokens, topics: [TRANSFER_TOPIC] };
  const count = to - from + 1;
  const [finalized, ...answers] = await rpc.batch<unknown>([
    blockCall('finalized'),
    ...Array.from({ length: count }, (_, index) => blockCall(from + index, true)),
    ...(tokens.length > 0 ? [['eth_getLogs', filter] as RpcCall] : []),
  ]);
  if (idOf(requireBlock(finalized)).height < to) throw new RpcError('The node is behind');
  const logs = tokens.length > 0 ? orThrow(answers.pop()) : [];
  if (!Array.isArray(logs)) throw new RpcError('The node did not list the logs');
  const transactions = answers.flatMap((one) => requireBlock<WireTransaction>(one).transactions);
  return { transactions, logs };
}
