import { BitgoMpcGpgPubKeys, EcdsaMPCv2Utils, EddsaMPCv2Utils, EddsaUtils } from '@bitgo/sdk-core';
import { BackendError } from '../../../core/errors.ts';
import type { Curve } from '../../../core/signer.ts';
import type { BitgoOptions } from '../config.ts';
import type { WalletReader } from '../wallet-reader.ts';
import * as replies from './replies.ts';

/** Each signing protocol's code in the SDK, and the names of BitGo's PGP key for it. */
const PROTOCOLS = {
  eddsa: { Signing: EddsaUtils, pinned: 'mpcv1', served: 'publicKey' },
  eddsaV2: { Signing: EddsaMPCv2Utils, pinned: 'eddsaMpcv2', served: 'eddsaMpcv2PublicKey' },
  ecdsaV2: { Signing: EcdsaMPCv2Utils, pinned: 'mpcv2', served: 'mpcv2PublicKey' },
} as const;

export type Protocol = (typeof PROTOCOLS)[keyof typeof PROTOCOLS];

/** Undefined for the older ECDSA protocol, which BitGo has superseded. */
export function protocolOf(curve: Curve, version: 'MPCv2' | undefined): Protocol | undefined {
  if (curve === 'ed25519') return version ? PROTOCOLS.eddsaV2 : PROTOCOLS.eddsa;
  return version && PROTOCOLS.ecdsaV2;
}

/**
 * The key that signing messages are encrypted to and checked against. For BitGo's own services it
 * is the one pinned in the SDK, whatever host the calls go to, so no reply can swap it.
 */
export async function bitgoPgpKey(
  { api, coins }: WalletReader,
  environment: BitgoOptions['environment'],
  protocol: Protocol,
  bitgoKeyId: string,
): Promise<string> {
  if (environment !== 'custom') {
    const { hsmType } = await api.get([coins.native, 'key', bitgoKeyId], replies.keychain);
    const hsm = hsmType === 'nitro' ? 'nitro' : 'onprem';
    return BitgoMpcGpgPubKeys.getBitgoMpcGpgPubKey(environment, hsm, protocol.pinned);
  }
  const key = (await api.get([coins.native, 'tss', 'pubkey'], replies.pgpKeys))[protocol.served];
  if (key) return key;
  throw new BackendError('provider_bad_reply', "BitGo gives no PGP key for the wallet's protocol");
}
