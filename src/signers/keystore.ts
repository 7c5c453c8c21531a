import { createDecipheriv, hash, pbkdf2, timingSafeEqual } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { promisify } from 'node:util';
import { scryptAsync } from '@noble/hashes/scrypt.js';
import { keccak_256 } from '@noble/hashes/sha3.js';
import { z } from 'zod';
import { BackendError } from '../core/errors.ts';
import type { Curve, Signer } from '../core/signer.ts';
import { localSigner } from './local.ts';

const MAX_FILE_BYTES = 64 * 1024;
/** scrypt's `n * r`. Twice geth's standard setting, which takes 256 MiB. */
const MAX_SCRYPT_BLOCKS = 2 ** 22;

function hex(bytes?: number): z.ZodType<Buffer, string> {
  return z
    .string()
    .regex(new RegExp(`^(0x)?([\\da-f]{2}){${bytes ?? '1,'}}$`, 'i'))
    .transform((value) => Buffer.from(value.replace(/^0x/i, ''), 'hex'));
}

const derived = { salt: hex(), dklen: z.int().min(32).max(64) };
const cipher = {
  cipher: z.literal('aes-128-ctr'),
  cipherparams: z.object({ iv: hex(16) }),
  ciphertext: hex(32),
  mac: hex(32),
};
const scryptParams = z
  .object({ ...derived, n: z.int().min(2), r: z.int().min(1), p: z.int().min(1).max(16) })
  .refine(({ n, r }) => n * r <= MAX_SCRYPT_BLOCKS && Number.isInteger(Math.log2(n)));
const pbkdf2Params = z.object({
  ...derived,
  c: z.int().min(1).max(10_000_000),
  prf: z.literal('hmac-sha256'),
});

const keystoreFile = z.object({
  version: z.literal(3),
  crypto: z.discriminatedUnion('kdf', [
    z.object({ ...cipher, kdf: z.literal('scrypt'), kdfparams: scryptParams }),
    z.object({ ...cipher, kdf: z.literal('pbkdf2'), kdfparams: pbkdf2Params }),
  ]),
});

type Sealed = z.output<typeof keystoreFile>['crypto'];

/** Deriving a key takes hundreds of megabytes, so they take turns, and none fails twice. */
let lastTurn: Promise<unknown> = Promise.resolve();
const failed = new Set<string>();

/** Opens a Web3 Secret Storage file, version 3, as geth, Foundry and ethers write them. */
export async function openKeystore(curve: Curve, path: string, password: string): Promise<Signer> {
  const sealed = await readSealed(path);
  const attempt = hash('sha256', JSON.stringify([sealed, password]));
  const turn = lastTurn.then(() => (failed.has(attempt) ? undefined : decrypt(sealed, password)));
  lastTurn = turn.catch(() => {});
  const secret = await turn;
  if (secret) return localSigner(curve, secret);
  failed.add(attempt);
  throw new BackendError('wrong_password', 'The password is wrong, or the keystore is damaged');
}

async function decrypt(sealed: Sealed, password: string): Promise<Uint8Array | undefined> {
  // ethers normalises a password, and geth does not.
  for (const spelling of new Set([password, password.normalize('NFKC')])) {
    const key = await deriveKey(sealed, spelling);
    const mac = keccak_256(Buffer.concat([key.subarray(16, 32), sealed.ciphertext]));
    if (!timingSafeEqual(mac, sealed.mac)) continue;
    const decipher = createDecipheriv(sealed.cipher, key.subarray(0, 16), sealed.cipherparams.iv);
    return decipher.update(sealed.ciphertext);
  }
  return undefined;
}

function deriveKey({ kdf, kdfparams }: Sealed, password: string): Promise<Uint8Array> {
  const { salt, dklen } = kdfparams;
  if (kdf === 'pbkdf2') return promisify(pbkdf2)(password, salt, kdfparams.c, dklen, 'sha256');
  // Node's own scrypt refuses a large `n` with `r` of 1, which some wallets use.
  const { n, r, p } = kdfparams;
  return scryptAsync(password, salt, { N: n, r, p, dkLen: dklen });
}

async function readSealed(path: string): Promise<Sealed> {
  let json: { crypto?: unknown; Crypto?: unknown };
  try {
    if ((await stat(path)).size > MAX_FILE_BYTES) throw new RangeError();
    json = { ...JSON.parse((await readFile(path, 'utf8')).trim()) };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code ? `cannot be read (${code})` : 'is not JSON of at most 64 KiB';
    throw new BackendError('invalid_keystore', `The keystore file ${cause}`);
  }
  const parsed = keystoreFile.safeParse({ ...json, crypto: json.crypto ?? json.Crypto });
  if (parsed.success) return parsed.data.crypto;
  const field = parsed.error.issues[0]?.path.join('.');
  const message = `The file is not a version 3 keystore that Sluice supports: see its "${field}"`;
  throw new BackendError('invalid_keystore', message);
}
