import type { Address, Transaction } from '@ton/core';
import type { Transfer } from '../../core/payment.ts';
import type { Outgoing } from '../../core/sender.ts';
import { canonical } from './address.ts';
import { readComment, readJettonTransfer } from './bodies.ts';
import { executed, type Internal, sent, txHashOf } from './executed.ts';
import type { Wallet } from './wallet.ts';

/** Whether the wallet acted, on a signature or for an extension, and did not merely receive. */
export function isOutgoing(transaction: Transaction): boolean {
  const isSigned = transaction.inMessage?.info.type === 'external-in';
  return isSigned || sent(transaction).some(({ info }) => !info.bounced);
}

/** The seqno that a transaction used up. */
export function nonceOf(wallet: Wallet, transaction: Transaction): number | null {
  const { inMessage } = transaction;
  // Anyone can send an internal message that looks signed. The wallet ignores it and sends nothing.
  if (!inMessage || !isOutgoing(transaction) || !executed(transaction)) return null;
  return wallet.decode(inMessage.body)?.seqno ?? null;
}

/** A comment belongs to the recipient, so no reference can be read back from the chain. */
export function outgoingOf(
  wallet: Wallet,
  transaction: Transaction,
  jettonWallets: ReadonlyMap<string, Address>,
): Outgoing {
  const transfers = sent(transaction)
    .filter(({ info }) => !info.bounced)
    .map((message) => ({ ...transferOf(message, jettonWallets), reference: null }));
  return { id: txHashOf(transaction), nonce: nonceOf(wallet, transaction), transfers };
}

/** What a message asks for. It counts as a jetton only if it goes to one of `jettonWallets`. */
export function transferOf(
  { info, body }: Internal,
  jettonWallets: ReadonlyMap<string, Address>,
): Transfer {
  const from = canonical(info.src);
  const [contract] = [...jettonWallets].find(([, wallet]) => wallet.equals(info.dest)) ?? [];
  const jetton = readJettonTransfer(body);
  if (contract && jetton) {
    return { from, to: canonical(jetton.to), contract, units: jetton.units, memo: jetton.memo };
  }
  const to = canonical(info.dest);
  return { from, to, contract: null, units: info.value.coins, memo: readComment(body) };
}
