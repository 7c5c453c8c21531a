import {
  ASSOCIATED_TOKEN_PROGRAM,
  COMPUTE_BUDGET_PROGRAM,
  MEMO_PROGRAM,
  SYSTEM_PROGRAM,
} from './address.ts';
import type { Instruction } from './message.ts';
import type { Mint } from './token.ts';

// Each instruction's data is its number in its program, and then its arguments, little-endian.

export function setComputeLimit(units: number): Instruction {
  const data = Buffer.from([2, 0, 0, 0, 0]);
  data.writeUInt32LE(units, 1);
  return { program: COMPUTE_BUDGET_PROGRAM, accounts: [], data };
}

export function setComputePrice(microLamports: bigint): Instruction {
  const data = Buffer.from([3, ...u64(microLamports)]);
  return { program: COMPUTE_BUDGET_PROGRAM, accounts: [], data };
}

export function writeMemo(text: string): Instruction {
  return { program: MEMO_PROGRAM, accounts: [], data: Buffer.from(text) };
}

/** `CreateIdempotent`, so that it succeeds if the account has been opened since it was read. */
export function openTokenAccount(
  { payer, account, owner }: Record<'payer' | 'account' | 'owner', string>,
  mint: Mint,
): Instruction {
  return {
    program: ASSOCIATED_TOKEN_PROGRAM,
    accounts: [
      [payer, 'writable signer'],
      [account, 'writable'],
      [owner, 'readonly'],
      [mint.address, 'readonly'],
      [SYSTEM_PROGRAM, 'readonly'],
      [mint.program, 'readonly'],
    ],
    data: Buffer.from([1]),
  };
}

export function transferCoin(
  { from, to, reference }: Record<'from' | 'to' | 'reference', string>,
  lamports: bigint,
): Instruction {
  return {
    program: SYSTEM_PROGRAM,
    accounts: [
      [from, 'writable signer'],
      [to, 'writable'],
      [reference, 'readonly'],
    ],
    data: Buffer.from([2, 0, 0, 0, ...u64(lamports)]),
  };
}

/** `TransferChecked`, between two token accounts. */
export function transferToken(
  { from, to, owner, reference }: Record<'from' | 'to' | 'owner' | 'reference', string>,
  units: bigint,
  mint: Mint,
): Instruction {
  return {
    program: mint.program,
    accounts: [
      [from, 'writable'],
      [mint.address, 'readonly'],
      [to, 'writable'],
      [owner, 'signer'],
      [reference, 'readonly'],
    ],
    data: Buffer.from([12, ...u64(units), mint.decimals]),
  };
}

function u64(value: bigint): Buffer {
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(value);
  return bytes;
}
