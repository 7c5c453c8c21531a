import { createHash, pbkdf2Sync } from 'node:crypto';
import {
  deriveEd25519Path,
  keyPairFromSeed,
  mnemonicToPrivateKey,
  mnemonicValidate,
  mnemonicWordList,
} from '@ton/crypto';
import { BackendError } from '../../core/errors.ts';

/** Where multi-chain wallets keep their TON key: m/44'/607'/0'. */
const BIP44_PATH = [44, 607, 0];

/** Reads 24 TON words, 12 BIP-39 words, or a seed or NaCl secret key in hex or base64. */
export async function parseKey(text: string): Promise<Uint8Array> {
  const words = text.trim().toLowerCase().split(/\s+/);
  if (words.length === 24) return fromTonWords(words);
  if (words.length === 12) return fromBip39Words(words);

  const bytes = decode(text.trim());
  if (bytes?.length !== 32 && bytes?.length !== 64) {
    throw invalid('A TON key is 24 or 12 words, or 32 or 64 bytes in hex or base64');
  }
  const seed = bytes.subarray(0, 32);
  if (bytes.length === 64 && !keyPairFromSeed(seed).secretKey.equals(bytes)) {
    throw invalid('The second half of the key is not the public key of its first half');
  }
  return seed;
}

async function fromTonWords(words: string[]): Promise<Uint8Array> {
  if (!(await mnemonicValidate(words))) {
    throw invalid('The 24 words are not a TON mnemonic, or it needs a password');
  }
  return (await mnemonicToPrivateKey(words)).secretKey.subarray(0, 32);
}

async function fromBip39Words(words: string[]): Promise<Uint8Array> {
  const indexes = words.map((word) => mnemonicWordList.indexOf(word));
  if (indexes.includes(-1)) throw invalid('One of the 12 words is not in the BIP-39 list');
  const bits = indexes.reduce((all, index) => (all << 11n) | BigInt(index), 0n);
  const entropy = Buffer.from((bits >> 4n).toString(16).padStart(32, '0'), 'hex');
  if (createHash('sha256').update(entropy).digest().readUInt8() >> 4 !== Number(bits & 15n)) {
    throw invalid('The 12 words fail their checksum');
  }
  return deriveEd25519Path(pbkdf2Sync(words.join(' '), 'mnemonic', 2048, 64, 'sha512'), BIP44_PATH);
}

function decode(text: string): Buffer | undefined {
  if (/^(0x)?([0-9a-f]{2})+$/i.test(text)) return Buffer.from(text.replace(/^0x/i, ''), 'hex');
  return /^[\w+/-]+={1,2}$/.test(text) ? Buffer.from(text, 'base64') : undefined;
}

function invalid(message: string): BackendError {
  return new BackendError('invalid_key', message);
}
