import { text, url } from '../core/fields.ts';
import type { SignerPlugin } from '../core/plugin.ts';

const keyKeys = {
  key: text.describe("The private key, in a form that the chain's own wallets export"),
};

export const key: SignerPlugin<typeof keyKeys> = {
  type: 'key',
  keys: keyKeys,
  async open(options, { curve, parseKey }) {
    const { localSigner } = await import('./local.ts');
    return localSigner(curve, await parseKey(options.key.trim()));
  },
};

const keystoreKeys = {
  file: text.describe('A Web3 Secret Storage file, version 3'),
  password: text.describe('Opens the file'),
};

export const keystore: SignerPlugin<typeof keystoreKeys> = {
  type: 'keystore',
  external: true,
  keys: keystoreKeys,
  async open({ file, password }, { curve, resolvePath }) {
    const { openKeystore } = await import('./keystore.ts');
    return openKeystore(curve, resolvePath(file), password);
  },
};

const kmsKeys = {
  keyId: text.describe("A key's id or ARN, or an alias"),
  region: text.optional().describe('Required unless `keyId` is an ARN'),
  endpoint: url.optional().describe('For a VPC endpoint'),
  accessKeyId: text
    .optional()
    .describe('Without it, the SDK finds credentials in its usual places'),
  secretAccessKey: text.optional().describe('Goes with `accessKeyId`'),
  sessionToken: text.optional().describe('Goes with temporary credentials'),
};

export const awsKms: SignerPlugin<typeof kmsKeys> = {
  type: 'aws-kms',
  external: true,
  packages: ['@aws-sdk/client-kms'],
  keys: kmsKeys,
  async open(options, { curve }) {
    const { openKmsSigner } = await import('./aws-kms.ts');
    return openKmsSigner(curve, options);
  },
};
