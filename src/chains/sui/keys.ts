import { decodeSuiPrivateKey, SIGNATURE_SCHEME_TO_FLAG } from '@mysten/sui/cryptography';
import { Ed25519Keypair } from '@mysten/sui/keypairs/ed25519';
import { validateMnemonic } from '@scure/bip39';
import { wordlist } from '@scure/bip39/wordlists/english.js';
import { BackendError } from '../../core/errors.ts';

const invalidKey = (message: string) => new BackendError('invalid_key', message);

const OTHER_SCHEME = 'The key is not an Ed25519 key, which is the only kind Sluice uses on Sui';

/** Reads a wallet's export, an entry of `sui.keystore`, a hex secret or a recovery phrase. */
export function parseKey(written: string): Uint8Array {
  const text = written.trim();
  if (/^suiprivkey1/i.test(text)) return fromBech32(text);
  if (/^(0x)?[0-9a-f]{64}$/i.test(text)) return Buffer.from(text.slice(-64), 'hex');
  if (/\s/.test(text)) return fromPhrase(text);
  if (/^[A-Za-z0-9+/]{44}$/.test(text)) {
    const flagged = Buffer.from(text, 'base64');
    if (flagged[0] !== SIGNATURE_SCHEME_TO_FLAG.ED25519) throw invalidKey(OTHER_SCHEME);
    return flagged.subarray(1);
  }
  throw invalidKey(
    'A Sui key is suiprivkey1…, an entry of sui.keystore, 64 hex digits or a recovery phrase',
  );
}

function fromBech32(text: string): Uint8Array {
  let parsed: ReturnType<typeof decodeSuiPrivateKey>;
  try {
    parsed = decodeSuiPrivateKey(text);
  } catch {
    // The decoder's own message quotes the key.
    throw invalidKey('The suiprivkey text is damaged: its checksum does not match');
  }
  if (parsed.scheme !== 'ED25519') throw invalidKey(OTHER_SCHEME);
  return parsed.secretKey;
}

/** The first account, as wallets derive it. */
function fromPhrase(text: string): Uint8Array {
  const phrase = text.toLowerCase().split(/\s+/).join(' ');
  // The SDK derives a key from any text, so a mistyped word would open an empty wallet.
  if (!validateMnemonic(phrase, wordlist)) {
    throw invalidKey('The recovery phrase has a wrong word, or the wrong number of words');
  }
  return fromBech32(Ed25519Keypair.deriveKeypair(phrase).getSecretKey());
}
