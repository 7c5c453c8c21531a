import { Keypair } from '@solana/web3.js';
import { BackendError } from '../../core/errors.ts';
import { decodeBase58, isAddress } from './address.ts';

/** The 32-byte seed in a solana-keygen file, a wallet's base58 export, or hex. */
export function parseKey(text: string): Uint8Array {
  const trimmed = text.trim();
  const bytes = fromJson(trimmed) ?? fromHex(trimmed) ?? decodeBase58(trimmed, 64);
  if (bytes?.length !== 32 && bytes?.length !== 64) throw invalid(whatIsWrong(trimmed));

  const seed = bytes.slice(0, 32);
  const publicKey = Keypair.fromSeed(seed).publicKey.toBuffer();
  if (bytes.length === 64 && !publicKey.equals(bytes.subarray(32))) {
    throw invalid('The two halves of the Solana key do not match, so it has been damaged');
  }
  return seed;
}

function fromJson(text: string): Uint8Array | undefined {
  if (!/^\[\s*\d{1,3}(\s*,\s*\d{1,3})*\s*\]$/.test(text)) return undefined;
  const numbers = text.slice(1, -1).split(',').map(Number);
  return numbers.every((byte) => byte < 256) ? Uint8Array.from(numbers) : undefined;
}

function fromHex(text: string): Uint8Array | undefined {
  const digits = /^(?:0x)?((?:[0-9a-f]{64}){1,2})$/i.exec(text)?.[1];
  return digits ? Uint8Array.from(Buffer.from(digits, 'hex')) : undefined;
}

function whatIsWrong(text: string): string {
  // Read as a seed, a pasted address would open a wallet whose key is public.
  if (isAddress(text)) return 'The key looks like an address. A base58 Solana key has 64 bytes';
  if (/^[a-z]+(\s+[a-z]+){11,}$/.test(text)) {
    return "The key looks like a recovery phrase. Export the one account's private key instead";
  }
  return 'A Solana key is a JSON array of 64 bytes, 64 bytes in base58, or 32 or 64 bytes in hex';
}

function invalid(message: string): BackendError {
  return new BackendError('invalid_key', message);
}
