import { createHash } from 'node:crypto';
import { afterAll, afterEach, expect, it } from 'vitest';
import { BackendError } from '../core/errors.ts';
import { startKms } from '../sandbox/kms.ts';
import { openKmsSigner } from './aws-kms.ts';
import { verifiedSigner } from './verified.ts';

const kms = await startKms();
afterEach(() => kms.faults.heal());
afterAll(kms.close);

const { signal } = new AbortController();
const digest = (n: number) => createHash('sha256').update(String(n)).digest();

it.each(['secp256k1', 'ed25519'] as const)('gives %s signatures that verify', async (curve) => {
  const key = kms.createKey(curve);
  const signer = verifiedSigner(await openKmsSigner(curve, key.signer));
  expect(signer.publicKey).toEqual(key.publicKey);
  // Enough to meet a high and a low `s` with each recovery id.
  const signatures = await Promise.all(
    Array.from({ length: 48 }, (_, n) => signer.sign(digest(n), signal)),
  );
  const recoveryIds = new Set(signatures.map((signature) => signature[64]));
  expect(recoveryIds).toEqual(new Set(curve === 'secp256k1' ? [0, 1] : [undefined]));
});

it('keeps to its key when the alias is moved', async () => {
  const signer = await openKmsSigner('secp256k1', kms.createKey('secp256k1', 'alias/hot').signer);
  kms.createKey('secp256k1', 'alias/hot');
  expect(await verifiedSigner(signer).sign(digest(0), signal)).toHaveLength(65);
});

it('refuses the wrong curve, an unknown key and bad credentials', async () => {
  const { signer } = kms.createKey('ed25519');
  await expect(openKmsSigner('secp256k1', signer)).rejects.toThrow('ECC_SECG_P256K1');
  await expect(openKmsSigner('ed25519', { ...signer, keyId: 'none' })).rejects.toThrow(
    'NotFoundException',
  );
  await expect(openKmsSigner('ed25519', { ...signer, secretAccessKey: 'wrong' })).rejects.toThrow(
    'InvalidSignatureException',
  );
});

it('fails cleanly while KMS is down, late or has the key disabled, and then recovers', async () => {
  const key = kms.createKey('secp256k1');
  const signer = await openKmsSigner('secp256k1', key.signer);
  const failure = async (deadline = signal) => {
    const error = await signer.sign(digest(0), deadline).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(BackendError);
    expect(error.cause).toBeUndefined();
    return error.message;
  };

  kms.faults.choose = () => ({ kind: 'lose-request' });
  expect(await failure()).toContain('ECONNRESET');
  const deadline = new AbortController();
  kms.faults.choose = () => {
    deadline.abort();
    return { kind: 'delay', ms: 100 };
  };
  expect(await failure(deadline.signal)).toContain('AbortError');
  kms.faults.heal();
  key.enabled = false;
  expect(await failure()).toContain('DisabledException');
  key.enabled = true;
  expect(await signer.sign(digest(0), signal)).toHaveLength(65);
});
