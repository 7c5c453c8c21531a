import { encrypt } from '@bitgo/sdk-api';
import type { Curve } from '../../../../core/signer.ts';
import type { SharedKey } from '../model.ts';
import { newEcdsaV2Key } from './ecdsa-v2.ts';
import { newEddsaKey } from './eddsa.ts';
import { newEddsaV2Key } from './eddsa-v2.ts';
import { pgpKeys } from './pgp.ts';

export { pgpKeys };

/**
 * Plays all three parties of a key's generation, and keeps BitGo's share alone: the user's leaves
 * encrypted, and the backup's is thrown away. ECDSA takes about three seconds.
 */
export async function newSharedKey(
  curve: Curve,
  version: 'MPCv2' | undefined,
  passphrase: string,
): Promise<{ key: SharedKey; encryptedPrv: string }> {
  const generate = curve === 'secp256k1' ? newEcdsaV2Key : version ? newEddsaV2Key : newEddsaKey;
  const { key, userShare } = await generate(await pgpKeys());
  return { key, encryptedPrv: encrypt(passphrase, userShare) };
}
