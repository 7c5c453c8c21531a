import { GetPublicKeyCommand, KMSClient, SignCommand } from '@aws-sdk/client-kms';
import secp256k1 from 'secp256k1';
import { BackendError } from '../core/errors.ts';
import type { Curve, Signer } from '../core/signer.ts';

interface KmsOptions {
  keyId: string;
  region?: string;
  endpoint?: string;
  accessKeyId?: string;
  secretAccessKey?: string;
  sessionToken?: string;
}

/** Start-up waits this long for a key, and a lane's loop for a check. */
const TIMEOUT_MS = 10_000;

const SCHEMES = {
  // With DIGEST, KMS signs the 32 bytes as they are, whichever hash made them.
  secp256k1: { spec: 'ECC_SECG_P256K1', algorithm: 'ECDSA_SHA_256', type: 'DIGEST', keyBytes: 65 },
  ed25519: {
    spec: 'ECC_NIST_EDWARDS25519',
    algorithm: 'ED25519_SHA_512',
    type: 'RAW',
    keyBytes: 32,
  },
} as const;

export async function openKmsSigner(curve: Curve, options: KmsOptions): Promise<Signer> {
  const scheme = SCHEMES[curve];
  const client = createClient(options);
  const key = await client
    .send(new GetPublicKeyCommand({ KeyId: options.keyId }), {
      abortSignal: AbortSignal.timeout(TIMEOUT_MS),
    })
    .catch(translate);
  if (key.KeySpec !== scheme.spec || key.KeyUsage !== 'SIGN_VERIFY' || !key.PublicKey) {
    throw new BackendError('invalid_key', `This chain needs a KMS signing key of ${scheme.spec}`);
  }
  // A SubjectPublicKeyInfo ends with the key itself.
  const publicKey = key.PublicKey.slice(-scheme.keyBytes);
  const signing = {
    // The key's ARN, since an alias can be moved to another key while Sluice runs.
    KeyId: key.KeyId,
    MessageType: scheme.type,
    SigningAlgorithm: scheme.algorithm,
  };

  return {
    curve,
    publicKey,
    async sign(message, signal) {
      const command = new SignCommand({ ...signing, Message: message });
      // A signal of its own, since a whole window of calls may share the caller's.
      const abortSignal = AbortSignal.any([signal]);
      const reply = await client.send(command, { abortSignal }).catch(translate);
      const signature = reply.Signature ?? new Uint8Array();
      return curve === 'ed25519' ? signature : recoverable(signature, message, publicKey);
    },
    async check() {
      // A dry run checks the key's state and the permission, and reports success as an error.
      const command = new SignCommand({ ...signing, Message: new Uint8Array(32), DryRun: true });
      await client
        .send(command, { abortSignal: AbortSignal.timeout(TIMEOUT_MS) })
        .catch((error: Error) => error.name === 'DryRunOperationException' || translate(error));
    },
  };
}

function createClient(options: KmsOptions): KMSClient {
  const { keyId, endpoint, accessKeyId, secretAccessKey, sessionToken } = options;
  const credentials =
    accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey, sessionToken } : undefined;
  // Half a pair must not fall back to whatever identity the machine has.
  if (!credentials && (accessKeyId || secretAccessKey || sessionToken)) {
    throw new BackendError('invalid_credentials', 'Give both accessKeyId and secretAccessKey');
  }
  const region = options.region ?? /^arn:[^:]+:kms:([^:]+):/.exec(keyId)?.[1];
  if (!region) throw new BackendError('invalid_config', 'Give a region, or an ARN as keyId');
  return new KMSClient({ region, endpoint, credentials, defaultsMode: 'standard' });
}

/** KMS answers in DER, with either `s` and no recovery id. */
function recoverable(der: Uint8Array, digest: Uint8Array, publicKey: Uint8Array): Uint8Array {
  try {
    const compact = secp256k1.signatureNormalize(secp256k1.signatureImport(der));
    for (const id of [0, 1]) {
      const recovered = secp256k1.ecdsaRecover(compact, id, digest, false);
      if (Buffer.compare(recovered, publicKey) === 0) return Uint8Array.of(...compact, id);
    }
  } catch {
    // Not a signature at all, which is reported like a wrong one.
  }
  throw new BackendError('bad_signature', "KMS's signature is not from the wallet's key");
}

/** Keeps only the error's name: its message and fields can hold the signed request. */
function translate(error: NodeJS.ErrnoException): never {
  const name = String(error.code ?? error.name);
  const cause = /^\w{1,60}$/.test(name) ? name : 'unknown error';
  throw new BackendError('signer_unavailable', `AWS KMS did not serve the request: ${cause}`);
}
