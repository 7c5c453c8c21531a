import { createPublicKey, verify } from 'node:crypto';
import { base58 } from '@scure/base';
import {
  ASSOCIATED_TOKEN_PROGRAM_ID,
  createAssociatedTokenAccountIdempotentInstruction,
  createTransferCheckedInstruction,
  decodeTransferCheckedInstruction,
} from '@solana/spl-token';
import {
  ComputeBudgetInstruction,
  ComputeBudgetProgram,
  PublicKey,
  SystemInstruction,
  SystemProgram,
  TransactionInstruction,
  TransactionMessage,
  VersionedTransaction,
} from '@solana/web3.js';
import { BackendError } from '../../core/errors.ts';
import type { Payment } from '../../core/payment.ts';
import type { AttemptDraft } from '../../core/sender.ts';
import type { Signer } from '../../core/signer.ts';
import { MEMO_PROGRAM } from './address.ts';
import { transactionFee } from './fees.ts';
import { referenceAddress, referenceIn } from './reference.ts';
import { type Mint, tokenAccountOf } from './token.ts';

const memoProgram = new PublicKey(MEMO_PROGRAM);

/** Everything that decides one transaction's bytes. */
export interface Plan {
  payment: Payment;
  blockhash: string;
  computeLimit: number;
  price: bigint;
  /** `rent` is what opening the recipient's token account costs, and zero if it is open. */
  token?: { mint: Mint; from: PublicKey; to: PublicKey; rent: bigint };
}

export async function sign(
  plan: Plan,
  signer: Signer,
  ceiling: bigint,
  signal: AbortSignal,
): Promise<AttemptDraft> {
  const transaction = build(plan, new PublicKey(signer.publicKey));
  const signature = await signer.sign(transaction.message.serialize(), signal);
  if (signature.length !== 64) throw mismatch('signature');
  transaction.signatures[0] = signature;

  const bytes = transaction.serialize();
  const maxFee = audit(bytes, plan, signer.publicKey, ceiling);
  const txHash = base58.encode(signature);
  return { key: txHash, txHash, payload: Buffer.from(bytes).toString('base64'), maxFee };
}

function build(plan: Plan, wallet: PublicKey): VersionedTransaction {
  const { payment, token } = plan;
  const { units, destination } = payment;
  const recipient = new PublicKey(destination.address);
  const instructions = [
    ComputeBudgetProgram.setComputeUnitLimit({ units: plan.computeLimit }),
    ComputeBudgetProgram.setComputeUnitPrice({ microLamports: plan.price }),
  ];
  let transfer: TransactionInstruction;
  if (token) {
    const { from, to } = token;
    const { address, decimals, program } = token.mint;
    if (token.rent > 0n) {
      instructions.push(
        createAssociatedTokenAccountIdempotentInstruction(wallet, to, recipient, address, program),
      );
    }
    transfer = createTransferCheckedInstruction(
      from,
      address,
      to,
      wallet,
      units,
      decimals,
      [],
      program,
    );
  } else {
    transfer = SystemProgram.transfer({ fromPubkey: wallet, toPubkey: recipient, lamports: units });
  }
  // An account that requires memos looks for one just before the transfer.
  if (destination.memo !== null) {
    const data = Buffer.from(destination.memo);
    instructions.push(new TransactionInstruction({ programId: memoProgram, keys: [], data }));
  }
  const pubkey = new PublicKey(referenceAddress(payment.reference));
  transfer.keys.push({ pubkey, isSigner: false, isWritable: false });
  instructions.push(transfer);

  const parts = { payerKey: wallet, recentBlockhash: plan.blockhash, instructions };
  return new VersionedTransaction(new TransactionMessage(parts).compileToLegacyMessage());
}

/**
 * Reads signed bytes back, and throws unless they make this payment, nothing else, and cost no more
 * than the ceiling. Returns the most that they can cost.
 */
export function audit(
  bytes: Uint8Array,
  plan: Plan,
  publicKey: Uint8Array,
  ceiling: bigint,
): bigint {
  const { message, signatures } = VersionedTransaction.deserialize(bytes);
  const { payerKey, recentBlockhash, instructions } = TransactionMessage.decompile(message);
  const x = Buffer.from(publicKey).toString('base64url');
  const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
  const [signature, ...others] = signatures;
  demand(signature && verify(null, message.serialize(), key, signature), 'signature');
  demand(others.length === 0 && payerKey.equals(new PublicKey(publicKey)), 'source');
  demand(recentBlockhash === plan.blockhash, 'blockhash');

  const [limit, price, ...rest] = instructions;
  const transfer = rest.pop();
  demand(limit && price && transfer, 'instructions');
  const credited = auditTransfer(transfer, plan, payerKey);
  const reference = transfer.keys.at(-1)?.pubkey.toBase58() ?? '';
  demand(referenceIn(reference) === plan.payment.reference, 'reference');

  const memo = rest.at(-1)?.programId.equals(memoProgram) ? rest.pop()?.data.toString() : null;
  demand(memo === plan.payment.destination.memo, 'memo');

  const rent = plan.token?.rent ?? 0n;
  if (rent > 0n) {
    const open = rest.pop();
    const opens = open?.programId.equals(ASSOCIATED_TOKEN_PROGRAM_ID) && open.data[0] === 1;
    demand(opens && open?.keys[1]?.pubkey.equals(credited), 'token account');
  }
  demand(rest.length === 0, 'instructions');

  const { units } = ComputeBudgetInstruction.decodeSetComputeUnitLimit(limit);
  const { microLamports } = ComputeBudgetInstruction.decodeSetComputeUnitPrice(price);
  const maxFee = transactionFee(units, BigInt(microLamports)) + rent;
  demand(maxFee <= ceiling, 'fee');
  return maxFee;
}

/** Returns the account that it credits. */
function auditTransfer(transfer: TransactionInstruction, plan: Plan, wallet: PublicKey): PublicKey {
  const { asset, units, destination } = plan.payment;
  if (!plan.token) {
    demand(asset.contract === null && transfer.programId.equals(SystemProgram.programId), 'asset');
    const { fromPubkey, toPubkey, lamports } = SystemInstruction.decodeTransfer(transfer);
    demand(fromPubkey.equals(wallet), 'source');
    demand(toPubkey.toBase58() === destination.address, 'recipient');
    demand(lamports === units, 'amount');
    return toPubkey;
  }
  const { mint, from } = plan.token;
  demand(transfer.programId.equals(mint.program), 'asset');
  const { keys, data } = decodeTransferCheckedInstruction(transfer, mint.program);
  demand(keys.mint.pubkey.toBase58() === asset.contract, 'asset');
  demand(keys.owner.pubkey.equals(wallet) && keys.source.pubkey.equals(from), 'source');
  demand(keys.destination.pubkey.equals(tokenAccountOf(destination.address, mint)), 'recipient');
  demand(data.amount === units && data.decimals === asset.decimals, 'amount');
  return keys.destination.pubkey;
}

function demand(condition: unknown, part: string): asserts condition {
  if (!condition) throw mismatch(part);
}

function mismatch(part: string): BackendError {
  return new BackendError('signature_mismatch', `The signed transaction has the wrong ${part}`);
}
