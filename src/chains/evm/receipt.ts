import type { Transfer } from '../../core/payment.ts';
import { addressIn, checksummed, sameAddress } from './address.ts';
import { type ItemEnd, itemEndsIn } from './contracts/items.ts';
import { itemsOf } from './intents.ts';
import { type BlockId, idOf, quantity, type WireReceipt, type WireTransaction } from './replies.ts';

/** Under EIP-7708 it logs each transfer of the coin as if it were a token. */
const SYSTEM_ADDRESS = '0xfffffffffffffffffffffffffffffffffffffffe';

/** Transfer(address,address,uint256) */
export const TRANSFER_TOPIC = '0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef';
/** Transacted(address,address,bytes32,address,uint256,bytes) */
const TRANSACTED_TOPIC = '0x59bed9ab5d78073465dd642a9e3e76dfdb7d53bcae9d09df7d0b8f5234d5a806';

/** `index` is 0 for the transaction's own value, and n for its nth log. */
export type IndexedTransfer = Transfer & { index: number };

/** What a receipt says. */
export interface Outcome {
  txHash: string;
  block: BlockId;
  succeeded: boolean;
  gasUsed: bigint;
  networkFee: bigint;
  tokenTransfers: IndexedTransfer[];
  /** Empty unless it is a batch. */
  itemEnds: ItemEnd[];
}

export function outcomeOf(receipt: WireReceipt): Outcome {
  return {
    txHash: receipt.transactionHash,
    block: blockOf(receipt),
    succeeded: quantity(receipt.status) === 1n,
    gasUsed: quantity(receipt.gasUsed),
    networkFee: networkFeeOf(receipt),
    tokenTransfers: tokenTransfers(receipt),
    itemEnds: itemEndsIn(receipt),
  };
}

function blockOf(receipt: WireReceipt): BlockId {
  return idOf({ number: receipt.blockNumber, hash: receipt.blockHash });
}

/**
 * All that a transaction moved, as far as can be told without a trace. Any contract can emit any
 * log, so a multisig's own word on its internal call is taken only from `contractWallet`.
 */
export function transfersOf(
  transaction: WireTransaction,
  receipt: WireReceipt,
  contractWallet?: string,
): IndexedTransfer[] {
  if (quantity(receipt.status) !== 1n) return [];
  const { from, to, value } = transaction;
  const transfers = tokenTransfers(receipt);
  if (to) transfers.unshift(transfer(0, { from, to, contract: null, units: quantity(value) }));
  for (const [place, { address, topics, data }] of receipt.logs.entries()) {
    if (topics[0] !== TRANSACTED_TOPIC || !sameAddress(address, contractWallet)) continue;
    const [, , , payee, units] = data.slice(2).match(/.{64}/g) ?? [];
    if (!payee || !units) continue;
    const paid = {
      from: address,
      to: addressIn(payee),
      contract: null,
      units: quantity(`0x${units}`),
    };
    transfers.push(transfer(place + 1, paid));
  }
  return transfers.filter(({ units }) => units > 0n);
}

/**
 * The coin that a batch's items moved, each at the place of the log that ends it. Anyone can pose as
 * a factory, but only to claim coin for the transaction's own sender.
 */
export function batchedCoinOf(
  transaction: WireTransaction,
  receipt: WireReceipt,
): IndexedTransfer[] {
  const ends = itemEndsIn(receipt);
  if (ends.length === 0 || !transaction.to) return [];
  const call = { to: transaction.to, value: quantity(transaction.value), data: transaction.input };
  return itemsOf(call, transaction.from).flatMap(({ source, ...item }, place) => {
    const end = ends[place];
    const paid = item.contract === null && end?.succeeded;
    return paid ? [transfer(end.index, { from: source ?? transaction.from, ...item })] : [];
  });
}

function tokenTransfers({ logs }: WireReceipt): IndexedTransfer[] {
  return logs.flatMap(({ address, topics, data }, place) => {
    // ERC-721 has the same signature, with a fourth topic and no data.
    const [topic, from, to, tokenId] = topics;
    if (topic !== TRANSFER_TOPIC || !from || !to || tokenId || data.length !== 66) return [];
    if (address.toLowerCase() === SYSTEM_ADDRESS) return [];
    const parties = { from: addressIn(from), to: addressIn(to) };
    return [transfer(place + 1, { ...parties, contract: address, units: quantity(data) })];
  });
}

function transfer(
  index: number,
  { from, to, contract, units }: { from: string } & Omit<Transfer, 'memo'>,
): IndexedTransfer {
  const token = contract && checksummed(contract);
  return {
    index,
    from: checksummed(from),
    to: checksummed(to),
    contract: token,
    units,
    memo: null,
  };
}

/** Gas, and what OP Stack takes beside it. Arbitrum's L1 cost is already in `gasUsed`. */
function networkFeeOf(receipt: WireReceipt): bigint {
  const gasUsed = quantity(receipt.gasUsed);
  const gasFee = gasUsed * quantity(receipt.effectiveGasPrice);
  if (!receipt.l1Fee) return gasFee;
  const scaled = gasUsed * quantity(receipt.operatorFeeScalar ?? '0x0');
  // The Jovian upgrade changed the formula, and added this field to receipts.
  const perGas = receipt.daFootprintGasScalar ? scaled * 100n : scaled / 1_000_000n;
  return gasFee + quantity(receipt.l1Fee) + perGas + quantity(receipt.operatorFeeConstant ?? '0x0');
}
