import {
  ASSOCIATED_TOKEN_PROGRAM_ID,
  decodeTransferCheckedInstruction,
  TokenInstruction,
} from '@solana/spl-token';
import {
  ComputeBudgetInstruction,
  ComputeBudgetProgram,
  NONCE_ACCOUNT_LENGTH,
  NonceAccount,
  PublicKey,
  SystemInstruction,
  SystemProgram,
  type TransactionInstruction,
  TransactionMessage,
  VersionedMessage,
} from '@solana/web3.js';
import { z } from 'zod';
import { BackendError } from '../../core/errors.ts';
import type { Payment } from '../../core/payment.ts';
import { demand, type UnsignedVerifier } from '../../core/unsigned.ts';
import { MEMO_PROGRAM } from './address.ts';
import { transactionFee } from './fees.ts';
import { openTokenAccount } from './instructions.ts';
import type { Network } from './network.ts';
import { type Mint, tokenAccountOf } from './token.ts';

/** What the runtime allows each instruction when the transaction sets no limit. */
const DEFAULT_COMPUTE_UNITS = 200_000;

/** The signable bytes are the message itself. */
export function unsignedVerifier(network: Network): UnsignedVerifier {
  return {
    curve: 'ed25519',
    addressOf: (publicKey) => new PublicKey(publicKey).toBase58(),
    async verify({ signable }, source, payment) {
      const message = VersionedMessage.deserialize(signable);
      demand(Buffer.from(message.serialize()).equals(signable), 'encoding');
      // A lookup table's accounts are not in the bytes that are signed.
      demand(message.addressTableLookups.length === 0, 'instructions');
      const { payerKey: wallet, instructions } = TransactionMessage.decompile(message);
      demand(wallet.toBase58() === source && message.header.numRequiredSignatures === 1, 'source');

      const advance = isNonceAdvance(instructions[0]) ? instructions.shift() : undefined;
      const budget = take(instructions, ComputeBudgetProgram.programId);
      const memos = take(instructions, new PublicKey(MEMO_PROGRAM));
      const openings = take(instructions, ASSOCIATED_TOKEN_PROGRAM_ID);
      const [transfer, ...others] = instructions;
      demand(transfer && others.length === 0 && openings.length <= 1, 'instructions');

      const mint = await network.mints.of(payment.asset);
      if (mint) verifyTokenTransfer(transfer, wallet, payment, mint);
      else verifyCoinTransfer(transfer, wallet, payment);
      const [memo, ...moreMemos] = memos.map(({ data }) => data.toString());
      demand((memo ?? null) === payment.destination.memo && moreMemos.length === 0, 'memo');

      let rent = 0n;
      if (openings[0]) {
        demand(mint && opensRecipient(openings[0], wallet, payment, mint), 'instructions');
        rent = await network.queries.rentMinimum(mint.accountSize);
      }
      await verifyCluster(network, wallet, message.recentBlockhash, advance);
      return { maxFee: feeOf(budget, message.compiledInstructions.length) + rent, nonce: null };
    },
  };
}

/** Removes one program's instructions from the list, and returns them. */
function take(list: TransactionInstruction[], program: PublicKey): TransactionInstruction[] {
  const taken = list.filter(({ programId }) => programId.equals(program));
  for (const instruction of taken) list.splice(list.indexOf(instruction), 1);
  return taken;
}

function isSystem(instruction: TransactionInstruction, type: string): boolean {
  return (
    instruction.programId.equals(SystemProgram.programId) &&
    SystemInstruction.decodeInstructionType(instruction) === type
  );
}

function isNonceAdvance(instruction: TransactionInstruction | undefined): boolean {
  return instruction !== undefined && isSystem(instruction, 'AdvanceNonceAccount');
}

function verifyCoinTransfer(
  transfer: TransactionInstruction,
  wallet: PublicKey,
  { destination, units }: Payment,
): void {
  demand(transfer.programId.equals(SystemProgram.programId), 'asset');
  demand(isSystem(transfer, 'Transfer'), 'instructions');
  const { fromPubkey, toPubkey, lamports } = SystemInstruction.decodeTransfer(transfer);
  demand(fromPubkey.equals(wallet), 'source');
  demand(toPubkey.toBase58() === destination.address, 'recipient');
  demand(lamports === units, 'amount');
}

function verifyTokenTransfer(
  transfer: TransactionInstruction,
  wallet: PublicKey,
  { destination, units }: Payment,
  mint: Mint,
): void {
  demand(transfer.programId.toBase58() === mint.program, 'asset');
  // A transfer hook would need further accounts, and would run with the wallet's signature.
  const isPlain = transfer.data[0] === TokenInstruction.TransferChecked;
  demand(isPlain && transfer.keys.length === 4, 'instructions');
  const { keys, data } = decodeTransferCheckedInstruction(transfer, transfer.programId);
  demand(keys.mint.pubkey.toBase58() === mint.address, 'asset');
  const own = tokenAccountOf(wallet.toBase58(), mint);
  demand(keys.owner.pubkey.equals(wallet) && keys.source.pubkey.toBase58() === own, 'source');
  const theirs = tokenAccountOf(destination.address, mint);
  demand(keys.destination.pubkey.toBase58() === theirs, 'recipient');
  demand(data.amount === units, 'amount');
}

/** Whether it opens the recipient's token account, idempotently or not. */
function opensRecipient(
  { keys, data }: TransactionInstruction,
  wallet: PublicKey,
  { destination: { address } }: Payment,
  mint: Mint,
): boolean {
  const account = tokenAccountOf(address, mint);
  const expected = openTokenAccount({ payer: wallet.toBase58(), account, owner: address }, mint);
  const sameAccounts = expected.accounts.every(([one], at) => keys[at]?.pubkey.toBase58() === one);
  return sameAccounts && (data[0] ?? 0) <= 1;
}

function feeOf(budget: readonly TransactionInstruction[], instructionCount: number): bigint {
  let limit = DEFAULT_COMPUTE_UNITS * (instructionCount - budget.length);
  let price = 0n;
  // The runtime refuses a transaction that sets either twice.
  for (const instruction of budget) {
    const type = ComputeBudgetInstruction.decodeInstructionType(instruction);
    if (type === 'SetComputeUnitLimit') {
      limit = ComputeBudgetInstruction.decodeSetComputeUnitLimit(instruction).units;
    } else {
      demand(type === 'SetComputeUnitPrice', 'instructions');
      price = BigInt(ComputeBudgetInstruction.decodeSetComputeUnitPrice(instruction).microLamports);
    }
  }
  return transactionFee(limit, price);
}

/**
 * Only its blockhash or its nonce account ties a transaction to a cluster. A node that lags knows
 * neither, so this is no proof of a mismatch.
 */
async function verifyCluster(
  { nodes, queries }: Network,
  wallet: PublicKey,
  blockhash: string,
  advance: TransactionInstruction | undefined,
): Promise<void> {
  if (advance) {
    const address = SystemInstruction.decodeNonceAdvance(advance).noncePubkey.toBase58();
    const data = (await queries.accounts([address], 'confirmed')).accounts.get(address)?.data;
    const state = data?.length === NONCE_ACCOUNT_LENGTH && NonceAccount.fromAccountData(data);
    if (state && state.nonce === blockhash && state.authorizedPubkey.equals(wallet)) return;
  } else {
    const params = [blockhash, { commitment: 'processed' }];
    const reply = await nodes.call('isBlockhashValid', params, z.object({ value: z.boolean() }));
    if (reply.value) return;
  }
  const message = "This cluster does not know the transaction's blockhash or durable nonce";
  throw new BackendError('unknown_blockhash', message);
}
