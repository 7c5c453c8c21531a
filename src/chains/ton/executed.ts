import {
  type Address,
  beginCell,
  type Cell,
  type CommonMessageInfoInternal,
  type Message,
  type Transaction,
} from '@ton/core';
import { sum } from '../../core/amount.ts';

/** `lt` is the transaction's logical time, and `hash` is in hex. */
export type TransactionId = { lt: string; hash: string };

export type Internal = Message & { info: CommonMessageInfoInternal };

export function idOf(transaction: Transaction): TransactionId {
  return { lt: String(transaction.lt), hash: transaction.hash().toString('hex') };
}

export function previousOf(transaction: Transaction): TransactionId | null {
  const { prevTransactionLt: lt, prevTransactionHash: hash } = transaction;
  return lt === 0n ? null : { lt: String(lt), hash: hash.toString(16).padStart(64, '0') };
}

/** TEP-467's normalised hash, which is the same however a relay repacks the message. */
export function messageHash(wallet: Address, body: Cell): string {
  const externalIn = beginCell().storeUint(0b10, 2).storeAddress(null).storeAddress(wallet);
  const normalised = externalIn.storeCoins(0).storeBit(false).storeBit(true).storeRef(body);
  return normalised.endCell().hash().toString('hex');
}

const txHashes = new WeakMap<Transaction, string>();

/** Sluice's `txHash` for it: its external message's hash if it has one, else its own. */
export function txHashOf(transaction: Transaction): string {
  const { inMessage: message } = transaction;
  const txHash =
    txHashes.get(transaction) ??
    (message?.info.type === 'external-in'
      ? messageHash(message.info.dest, message.body)
      : idOf(transaction).hash);
  txHashes.set(transaction, txHash);
  return txHash;
}

export function received({ inMessage }: Transaction): Internal | undefined {
  return inMessage && isInternal(inMessage) ? inMessage : undefined;
}

export function sent(transaction: Transaction): Internal[] {
  return transaction.outMessages.values().filter(isInternal);
}

/** The contract ran, and its new state was kept. */
export function executed({ description }: Transaction): boolean {
  return description.type === 'generic' && !description.aborted;
}

/** Null if no code ran, as on an account that is not deployed. */
export function exitCodeOf({ description }: Transaction): number | null {
  if (description.type !== 'generic' || description.computePhase.type !== 'vm') return null;
  return description.computePhase.exitCode;
}

/** The message that sent back what it had received. */
export function bounceOf(transaction: Transaction): Internal | undefined {
  const { description } = transaction;
  if (description.type !== 'generic' || description.bouncePhase?.type !== 'ok') return undefined;
  return sent(transaction).find(({ info }) => info.bounced);
}

/** How the account's balance moved. */
export function balanceChange(transaction: Transaction): bigint {
  const out = sent(transaction).map(({ info }) => info.value.coins + info.forwardFee);
  return (received(transaction)?.info.value.coins ?? 0n) - transaction.totalFees.coins - sum(out);
}

function isInternal(message: Message): message is Internal {
  return message.info.type === 'internal';
}
