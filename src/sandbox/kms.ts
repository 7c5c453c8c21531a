import {
  createHash,
  createHmac,
  generateKeyPairSync,
  type KeyObject,
  randomUUID,
  sign,
} from 'node:crypto';
import secp256k1 from 'secp256k1';
import type { Curve } from '../core/signer.ts';
import {
  jsonReply,
  type LocalEndpoint,
  type LocalReply,
  type LocalRequest,
  serveWithFaults,
} from './faults.ts';

const REGION = 'us-east-1';
const ACCESS_KEY_ID = 'SANDBOXACCESSKEY';
const MAX_MESSAGE_BYTES = 4096;
const ORDER = 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141n;

const SCHEMES = {
  secp256k1: { spec: 'ECC_SECG_P256K1', algorithm: 'ECDSA_SHA_256' },
  ed25519: { spec: 'ECC_NIST_EDWARDS25519', algorithm: 'ED25519_SHA_512' },
};

interface KmsKey {
  arn: string;
  /** In the form of `Signer.publicKey`. */
  publicKey: Uint8Array;
  /** A wallet's `signer` section. Its endpoint and credentials keep the SDK on loopback. */
  signer: Record<
    'type' | 'keyId' | 'region' | 'endpoint' | 'accessKeyId' | 'secretAccessKey',
    string
  >;
  enabled: boolean;
}

interface LocalKms extends LocalEndpoint {
  /** An alias that is in use moves to the new key. */
  createKey(curve: Curve, alias?: string): KmsKey;
}

type Stored = { curve: Curve; key: KmsKey; pair: { publicKey: KeyObject; privateKey: KeyObject } };
type Body = Partial<Record<'KeyId' | 'Message' | 'MessageType' | 'SigningAlgorithm', string>> & {
  DryRun?: boolean;
};

/** AWS KMS's `GetPublicKey` and `Sign`, behind Signature Version 4. */
export async function startKms(): Promise<LocalKms> {
  const secretAccessKey = randomUUID();
  const keys = new Map<string, Stored>();
  const endpoint = await serveWithFaults({
    kindOf: () => 'read',
    answer: async (request) =>
      isSigned(request, secretAccessKey)
        ? answer(request, keys)
        : refuse('InvalidSignatureException'),
  });
  const access = {
    region: REGION,
    endpoint: endpoint.url,
    accessKeyId: ACCESS_KEY_ID,
    secretAccessKey,
  };

  return {
    ...endpoint,
    createKey(curve, alias) {
      const id = randomUUID();
      const arn = `arn:aws:kms:${REGION}:000000000000:key/${id}`;
      const pair =
        curve === 'ed25519'
          ? generateKeyPairSync('ed25519')
          : generateKeyPairSync('ec', { namedCurve: curve });
      const spki = pair.publicKey.export({ format: 'der', type: 'spki' });
      const publicKey = spki.subarray(curve === 'ed25519' ? -32 : -65);
      const signer = { type: 'aws-kms', keyId: alias ?? id, ...access };
      const key = { arn, publicKey, signer, enabled: true };
      for (const name of [id, arn, signer.keyId]) keys.set(name, { curve, key, pair });
      return key;
    },
  };
}

function answer(request: LocalRequest, keys: ReadonlyMap<string, Stored>): LocalReply {
  const body: Body = JSON.parse(request.body.toString());
  const stored = keys.get(body.KeyId ?? '');
  if (!stored) return refuse('NotFoundException');
  if (!stored.key.enabled) return refuse('DisabledException');
  const { spec, algorithm } = SCHEMES[stored.curve];

  switch (request.headers['x-amz-target']) {
    case 'TrentService.GetPublicKey':
      return jsonReply({
        KeyId: stored.key.arn,
        KeySpec: spec,
        KeyUsage: 'SIGN_VERIFY',
        SigningAlgorithms: [algorithm],
        PublicKey: stored.pair.publicKey.export({ format: 'der', type: 'spki' }).toString('base64'),
      });
    case 'TrentService.Sign': {
      if (body.SigningAlgorithm !== algorithm) return refuse('InvalidKeyUsageException');
      const signature = signMessage(stored, body)?.toString('base64');
      if (!signature) return refuse('ValidationException');
      if (body.DryRun) return refuse('DryRunOperationException');
      return jsonReply({
        KeyId: stored.key.arn,
        SigningAlgorithm: algorithm,
        Signature: signature,
      });
    }
    default:
      return refuse('UnknownOperationException');
  }
}

function signMessage({ curve, pair }: Stored, body: Body): Buffer | undefined {
  const message = Buffer.from(body.Message ?? '', 'base64');
  if (message.length === 0 || message.length > MAX_MESSAGE_BYTES) return undefined;
  if (body.MessageType !== 'DIGEST') {
    return sign(curve === 'ed25519' ? null : 'sha256', message, pair.privateKey);
  }
  if (curve === 'ed25519' || message.length !== 32) return undefined;

  const secret = Buffer.from(pair.privateKey.export({ format: 'jwk' }).d ?? '', 'base64url');
  const compact = Buffer.from(secp256k1.ecdsaSign(message, secret).signature);
  // KMS does not normalise, so about half of its signatures have a high `s`.
  if (compact.readUInt8(31) % 2 === 1) {
    const high = ORDER - BigInt(`0x${compact.toString('hex', 32)}`);
    compact.write(high.toString(16).padStart(64, '0'), 32, 'hex');
  }
  return Buffer.from(secp256k1.signatureExport(compact));
}

function isSigned({ method, path, headers, body }: LocalRequest, secret: string): boolean {
  const match = /Credential=(\w+)\/(\d{8}\/(.+)), SignedHeaders=(.+), Signature=(\w+)$/.exec(
    headers.authorization ?? '',
  );
  const [, accessKeyId, scope = '', service, names = '', signature] = match ?? [];
  if (accessKeyId !== ACCESS_KEY_ID || service !== `${REGION}/kms/aws4_request`) return false;

  const sha256 = (data: string | Buffer): string => createHash('sha256').update(data).digest('hex');
  const lines = names.split(';').map((name) => `${name}:${headers[name]}`);
  const canonical = [method, path, '', ...lines, '', names, sha256(body)].join('\n');
  const toSign = ['AWS4-HMAC-SHA256', headers['x-amz-date'], scope, sha256(canonical)].join('\n');
  let key: Buffer = Buffer.from(`AWS4${secret}`);
  for (const part of [...scope.split('/'), toSign])
    key = createHmac('sha256', key).update(part).digest();
  return key.toString('hex') === signature;
}

function refuse(type: string): LocalReply {
  return jsonReply({ __type: type, message: type }, 400);
}
