import { BackendError } from '../core/errors.ts';
import { text, url } from '../core/fields.ts';
import type { SignerPlugin } from '../core/plugin.ts';

const keyKeys = { key: text };

export const key: SignerPlugin<typeof keyKeys> = {
  type: 'key',
  keys: keyKeys,
  async open(options, { curve, parseKey }) {
    const { localSigner } = await import('./local.ts');
    return localSigner(curve, await parseKey(options.key.trim()));
  },
};

const keystoreKeys = { file: text, password: text };

export const keystore: SignerPlugin<typeof keystoreKeys> = {
  type: 'keystore',
  keys: keystoreKeys,
  async open({ file, password }, { curve, resolvePath }) {
    const { openKeystore } = await import('./keystore.ts');
    return openKeystore(curve, resolvePath(file), password);
  },
};

const kmsKeys = {
  keyId: text,
  region: text.optional(),
  endpoint: url.optional(),
  accessKeyId: text.optional(),
  secretAccessKey: text.optional(),
  sessionToken: text.optional(),
};

export const awsKms: SignerPlugin<typeof kmsKeys> = {
  type: 'aws-kms',
  keys: kmsKeys,
  async open(options, { curve }) {
    const { openKmsSigner } = await import('./aws-kms.ts').catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error;
      const advice = 'The aws-kms signer needs the AWS SDK: npm install @aws-sdk/client-kms';
      throw new BackendError('missing_package', advice);
    });
    return openKmsSigner(curve, options);
  },
};
