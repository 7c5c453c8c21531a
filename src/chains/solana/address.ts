import { base58 } from '@scure/base';
import type { ParsedDestination } from '../../core/chain.ts';
import type { Reason } from '../../core/errors.ts';

export const MAX_MEMO_BYTES = 256;

export const SYSTEM_PROGRAM = '11111111111111111111111111111111';
export const MEMO_PROGRAM = 'MemoSq4gqABAXKb96qnH8TysNcWxMyWCqXgDLGmfcHr';
export const OLD_MEMO_PROGRAM = 'Memo1UhkJRfHyvLMcVucJwxXeuD728EqVDDwQDxFMNo';
export const ASSOCIATED_TOKEN_PROGRAM = 'ATokenGPvbdGVxr1b2hvZbsiqW5xWH25efTNsLJA8knL';
export const COMPUTE_BUDGET_PROGRAM = 'ComputeBudget111111111111111111111111111111';

/** Well formed, and never anyone's wallet. Other such accounts are found on chain, before signing. */
const NOT_WALLETS = new Map([
  [SYSTEM_PROGRAM, 'the System program'],
  [MEMO_PROGRAM, 'the Memo program'],
  [OLD_MEMO_PROGRAM, 'the Memo program'],
  ['TokenkegQfeZyiNwAJbNbGKPFXCWuBvf9Ss623VQ5DA', 'the Token program'],
  ['TokenzQdBNbLqP5VEhdkAS6EPFLC1PHnBqCXEpPxuEb', 'the Token-2022 program'],
  [ASSOCIATED_TOKEN_PROGRAM, 'the Associated Token Account program'],
  [COMPUTE_BUDGET_PROGRAM, 'the Compute Budget program'],
  ['Stake11111111111111111111111111111111111111', 'the Stake program'],
  ['Vote111111111111111111111111111111111111111', 'the Vote program'],
  ['So11111111111111111111111111111111111111112', 'the mint of wrapped SOL'],
  ['1nc1nerator11111111111111111111111111111111', 'the incinerator, which burns what it gets'],
]);

/** Undefined unless the text is base58 for exactly this many bytes. */
export function decodeBase58(text: string, length: number): Uint8Array | undefined {
  if (text.length > 2 * length || !/^[1-9A-HJ-NP-Za-km-z]+$/.test(text)) return undefined;
  const bytes = base58.decode(text);
  return bytes.length === length ? bytes : undefined;
}

export function isAddress(text: string): boolean {
  return decodeBase58(text, 32) !== undefined;
}

export function parseAddress(address: string): ParsedDestination | { refused: Reason } {
  if (!isAddress(address)) {
    return refuse('invalid_address', 'A Solana address is 32 bytes, written in base58');
  }
  const known = NOT_WALLETS.get(address);
  if (known) return refuse('invalid_address', `This is the address of ${known}`);
  return { address, memo: null, canonical: address };
}

export function parseDestination(
  address: string,
  memo: string | null,
): ParsedDestination | { refused: Reason } {
  const parsed = parseAddress(address);
  if ('refused' in parsed) return parsed;
  if (memo === '' || Buffer.byteLength(memo ?? '') > MAX_MEMO_BYTES) {
    return refuse('invalid_memo', `A Solana memo is 1 to ${MAX_MEMO_BYTES} bytes of UTF-8`);
  }
  if (memo !== null && /[\p{Control}\p{Surrogate}]/u.test(memo)) {
    return refuse('invalid_memo', 'A Solana memo must be text without control characters');
  }
  return { ...parsed, memo };
}

function refuse(code: string, message: string): { refused: Reason } {
  return { refused: { code, message } };
}
