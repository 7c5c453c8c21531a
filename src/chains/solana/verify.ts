import { createPublicKey, type KeyObject, verify as verifySignature } from 'node:crypto';
import { decodeTransferCheckedInstruction } from '@solana/spl-token';
import {
  ComputeBudgetInstruction,
  type PublicKey,
  SystemInstruction,
  type TransactionInstruction,
  TransactionMessage,
  VersionedTransaction,
} from '@solana/web3.js';
import { LRUCache } from 'lru-cache';
import { sum } from '../../core/amount.ts';
import { BackendError } from '../../core/errors.ts';
import { ASSOCIATED_TOKEN_PROGRAM, MEMO_PROGRAM, SYSTEM_PROGRAM } from './address.ts';
import { SIGNATURE_FEE, transactionFee } from './fees.ts';
import { bytesOf } from './message.ts';
import { referenceInKey } from './reference.ts';
import { tokenAccountOf } from './token.ts';
import type { Item, Plan } from './transaction.ts';

const publicKeys = new LRUCache<string, KeyObject>({
  max: 1024,
  memoMethod(address) {
    const x = Buffer.from(bytesOf(address)).toString('base64url');
    return createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
  },
});

/** A signature that its signer has checked already. */
interface Checked {
  publicKey: Uint8Array;
  message: Uint8Array;
  signature: Uint8Array;
}

/**
 * Has the SDK read signed bytes back, and throws unless they make these payments, nothing else, and
 * cost no more than the ceiling. Returns the most that they can cost.
 */
export function verify(bytes: Uint8Array, plan: Plan, ceiling: bigint, known?: Checked): bigint {
  const { wallet, items } = plan;
  const { message, signatures } = VersionedTransaction.deserialize(bytes);
  const signers = [wallet, ...items.flatMap(({ payment }) => payment.source?.address ?? [])];
  demand(signatures.length === signers.length, 'source');
  const signed = bytes.subarray(1 + 64 * signatures.length);
  for (const [at, address] of signers.entries()) {
    demand(is(message.staticAccountKeys[at], address), 'source');
    const signature = signatures[at];
    demand(signature, 'signature');
    if (known && isSame(known, { publicKey: bytesOf(address), message: signed, signature }))
      continue;
    demand(verifySignature(null, signed, publicKeys.memo(address), signature), 'signature');
  }
  demand(message.recentBlockhash === plan.blockhash, 'blockhash');

  const [limit, price, ...rest] = TransactionMessage.decompile(message).instructions;
  demand(limit && price, 'instructions');
  for (const item of items) verifyItem(rest, item, wallet);
  demand(rest.length === 0, 'instructions');

  const { units } = ComputeBudgetInstruction.decodeSetComputeUnitLimit(limit);
  const { microLamports } = ComputeBudgetInstruction.decodeSetComputeUnitPrice(price);
  const maxFee =
    transactionFee(units, BigInt(microLamports)) +
    SIGNATURE_FEE * BigInt(signatures.length - 1) +
    sum(items.map(({ token }) => token?.rent ?? 0n));
  demand(maxFee <= ceiling, 'fee');
  return maxFee;
}

function isSame(known: Checked, read: Checked): boolean {
  const parts = ['publicKey', 'message', 'signature'] as const;
  return parts.every((part) => Buffer.compare(known[part], read[part]) === 0);
}

/** Takes the item's instructions off the front of `rest`. */
function verifyItem(rest: TransactionInstruction[], item: Item, wallet: string): void {
  const { payment, token } = item;
  const { destination, source } = payment;
  if (token && token.rent > 0n) {
    const open = rest.shift();
    demand(is(open?.programId, ASSOCIATED_TOKEN_PROGRAM) && open?.data[0] === 1, 'token account');
    const account = tokenAccountOf(destination.address, token.mint);
    demand(is(open.keys[0]?.pubkey, wallet) && is(open.keys[1]?.pubkey, account), 'token account');
  }
  const memo = is(rest[0]?.programId, MEMO_PROGRAM) ? rest.shift()?.data.toString() : null;
  demand(memo === destination.memo, 'memo');

  const amounts = rest.splice(0, token?.from.length ?? 1).map((transfer, at) => {
    const units = verifyTransfer(transfer, item, source?.address ?? wallet, at);
    const reference = transfer.keys.at(-1)?.pubkey.toBuffer();
    demand(reference && referenceInKey(reference) === payment.reference, 'reference');
    return units;
  });
  demand(sum(amounts) === payment.units, 'amount');
}

/** Returns what it moves. */
function verifyTransfer(
  transfer: TransactionInstruction,
  { payment: { asset, destination, source }, token }: Item,
  owner: string,
  at: number,
): bigint {
  if (!token) {
    demand(asset.contract === null && is(transfer.programId, SYSTEM_PROGRAM), 'asset');
    const { fromPubkey, toPubkey, lamports } = SystemInstruction.decodeTransfer(transfer);
    demand(is(fromPubkey, owner), 'source');
    demand(is(toPubkey, destination.address), 'recipient');
    return lamports;
  }
  const { mint, from } = token;
  demand(is(transfer.programId, mint.program), 'asset');
  const { keys, data } = decodeTransferCheckedInstruction(transfer, transfer.programId);
  demand(is(keys.mint.pubkey, asset.contract), 'asset');
  demand(is(keys.owner.pubkey, owner) && is(keys.source.pubkey, from[at]?.account), 'source');
  demand(is(keys.destination.pubkey, tokenAccountOf(destination.address, mint)), 'recipient');
  // A collection may be of a token that is not configured, which is counted in base units.
  demand(data.decimals === (source ? mint : asset).decimals, 'amount');
  return data.amount;
}

function is(key: PublicKey | undefined, address: string | null | undefined): boolean {
  return key !== undefined && !!address && key.toBuffer().equals(bytesOf(address));
}

function demand(condition: unknown, part: string): asserts condition {
  if (!condition) throw mismatch(part);
}

export function mismatch(part: string): BackendError {
  return new BackendError('signature_mismatch', `The signed transaction has the wrong ${part}`);
}
