import { createCipheriv, pbkdf2Sync, randomBytes } from 'node:crypto';
import { toHex } from 'viem';
import { HDKey } from 'viem/accounts';
import { newId, type Wallet } from './model.ts';

/** A user key. With a passphrase it is handed out encrypted, as a hot wallet's is. */
export function newUserKey(passphrase: string | null): Pick<Wallet, 'userKey' | 'keychain'> {
  const key = HDKey.fromMasterSeed(randomBytes(32));
  if (!key.privateKey) throw new Error('A master key has a private half');
  const encryptedPrv = passphrase ? encrypt(key.privateExtendedKey, passphrase) : undefined;
  return {
    userKey: toHex(key.privateKey),
    keychain: { id: newId(), pub: key.publicExtendedKey, encryptedPrv },
  };
}

/** SJCL's envelope, whose CCM mode takes 13 bytes of the IV for a text this short. */
function encrypt(text: string, passphrase: string): string {
  const [iv, salt, iter] = [randomBytes(16), randomBytes(8), 10_000];
  const key = pbkdf2Sync(passphrase, salt, iter, 32, 'sha256');
  const cipher = createCipheriv('aes-256-ccm', key, iv.subarray(0, 13), { authTagLength: 8 });
  const sealed = Buffer.concat([cipher.update(text), cipher.final(), cipher.getAuthTag()]);
  return JSON.stringify({
    iv: iv.toString('base64'),
    ...{ v: 1, iter, ks: 256, ts: 64, mode: 'ccm', adata: '', cipher: 'aes' },
    salt: salt.toString('base64'),
    ct: sealed.toString('base64'),
  });
}
