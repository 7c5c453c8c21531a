import type { Outgoing } from '../../core/sender.ts';
import { checksummed, sameAddress } from './address.ts';
import { intentOf } from './calls.ts';
import { blockCall, type Nodes, requireBlock } from './nodes.ts';
import { transfersOf } from './receipt.ts';
import { RpcError } from './rpc.ts';
import { type BlockId, idOf, quantity, type WireReceipt, type WireTransaction } from './wire.ts';

/** An OP Stack deposit, whose `nonce` field is not the nonce that it used. */
const DEPOSIT_TYPE = '0x7e';

/** The block in which a wallet used a run of its nonces. */
export interface Spend {
  block: BlockId;
  /** By nonce. One that is missing went to an EIP-7702 authorization or a deposit. */
  transactions: Map<number, WireTransaction>;
}

/**
 * Nodes have no index by nonce, so this searches the wallet's count by height, back from a block
 * where the nonce is already used. Throws an `RpcError` if the nodes no longer have that state.
 */
export async function findSpend(
  nodes: Nodes,
  wallet: string,
  nonce: number,
  used: { height: number; nextNonce: number },
): Promise<Spend & { nextNonce: number }> {
  let { height: high, nextNonce } = used;
  let low = -1;
  for (let stride = 1; high - low > 1; stride *= 2) {
    const height = low < 0 ? Math.max(0, high - stride) : Math.floor((low + high) / 2);
    const count = await nodes.nonceAt(wallet, height);
    if (count > nonce) [high, nextNonce] = [height, count];
    else low = height;
  }
  return { ...(await spendAt(nodes, wallet, high)), nextNonce };
}

export async function spendAt(nodes: Nodes, wallet: string, height: number): Promise<Spend> {
  const block = await nodes.ask(async (rpc) =>
    requireBlock<WireTransaction>(await rpc.call(...blockCall(height, true))),
  );
  const own = block.transactions.filter(
    ({ from, type }) => sameAddress(from, wallet) && type !== DEPOSIT_TYPE,
  );
  const transactions = new Map(own.map((one) => [Number(quantity(one.nonce)), one]));
  return { block: idOf(block), transactions };
}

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
  const transfers: Outgoing['transfers'] = transfersOf(transaction, receipt)
    .filter((transfer) => transfer.from === from)
    .map(({ index: _, ...transfer }) => ({ ...transfer, reference: null }));

  const intent = to && intentOf({ to, value: quantity(transaction.value), data: input });
  const over = final && quantity(receipt.status) !== 1n;
  if (intent && intent.units > 0n && !over) {
    const contract = intent.contract && checksummed(intent.contract);
    const meant = { from, to: checksummed(intent.to), contract, units: intent.units };
    // A token may log less than it was told to move, and a withdrawal is matched by its amount.
    if (!transfers.some((one) => one.to === meant.to && one.units === meant.units)) {
      transfers.push({ ...meant, memo: null, reference: null });
    }
  }
  return { id: hash, nonce: Number(quantity(transaction.nonce)), transfers };
}
