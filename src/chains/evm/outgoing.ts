import type { Outgoing } from '../../core/sender.ts';
import { checksummed, sameAddress } from './address.ts';
import { itemEndsIn } from './contracts/items.ts';
import { PAYER } from './contracts/payer.ts';
import { intentsOf } from './intents.ts';
import type { Nodes } from './nodes.ts';
import { transfersOf } from './receipt.ts';
import { quantity, type WireReceipt, type WireTransaction } from './replies.ts';
import { RpcError } from './rpc.ts';

/** The receipts of transactions that are known to be in a block. */
export async function receiptsOf(
  nodes: Nodes,
  transactions: readonly WireTransaction[],
): Promise<[WireTransaction, WireReceipt][]> {
  const hashes = transactions.map(({ hash }) => hash);
  const { found } = await nodes.search<WireReceipt>('eth_getTransactionReceipt', hashes);
  return transactions.map((transaction) => {
    const receipt = found.get(transaction.hash);
    if (!receipt?.blockHash) throw new RpcError(`No node has the receipt of ${transaction.hash}`);
    return [transaction, receipt];
  });
}

/** One that failed still counts for what it meant to pay until it is final: a reorg reruns it. */
export function outgoingOf(
  transaction: WireTransaction,
  receipt: WireReceipt,
  final: boolean,
): Outgoing {
  const { hash, to, input } = transaction;
  const from = checksummed(transaction.from);
  // The coin that a batch hands to the payer is counted item by item.
  const logged = transfersOf(transaction, receipt).filter(
    (transfer) => transfer.from === from && !sameAddress(transfer.to, PAYER.address),
  );
  const transfers: Outgoing['transfers'] = logged.map(({ index: _, ...transfer }) => ({
    ...transfer,
    reference: null,
  }));

  const intents = to
    ? intentsOf({ to, value: quantity(transaction.value), data: input }, from)
    : [];
  const ends = itemEndsIn(receipt);
  for (const [place, intent] of intents.entries()) {
    const failed = quantity(receipt.status) !== 1n || ends[place]?.succeeded === false;
    if (intent.units === 0n || (final && failed)) continue;
    const contract = intent.contract && checksummed(intent.contract);
    const meant = { to: checksummed(intent.to), contract, units: intent.units };
    // A token may log less than it was told to move, and a withdrawal is matched by its amount.
    const shown = logged.findIndex((one) => one.to === meant.to && one.units === meant.units);
    if (shown >= 0) logged.splice(shown, 1);
    else transfers.push({ from: intent.source ?? from, ...meant, memo: null, reference: null });
  }
  return { id: hash, nonce: Number(quantity(transaction.nonce)), transfers };
}
