import { ECDH } from 'node:crypto';
import {
  type BitGoBase,
  deriveMPCWalletAddress,
  getBitgoGpgPubKey,
  type IBaseCoin,
  type IWallet,
  RequestTracer,
  type TxRequest as SdkTxRequest,
} from '@bitgo/sdk-core';
import { DklsTypes } from '@bitgo/sdk-lib-mpc';
import { BackendError } from '../../../core/errors.ts';
import type { Curve } from '../../../core/signer.ts';
import { Declined } from '../../client.ts';
import type { BitgoOptions } from '../config.ts';
import type { WalletReply } from '../replies.ts';
import type { WalletReader } from '../wallet-reader.ts';
import { bitgoPgpKey, protocolOf } from './protocol.ts';
import * as replies from './replies.ts';
import { sdkTransport } from './sdk-transport.ts';
import type { Verified } from './verify.ts';

const ABORTED = 'BitGo broke the signing protocol, so this process signs no more: contact BitGo';
const UNVERIFIED = "BitGo's signing messages could not be verified or used";

/** The user's share of a hot MPC wallet's key. It signs only together with BitGo's. */
export interface KeyShare {
  /** Of the wallet's own address, as a `Signer` would give it. */
  readonly publicKey: Uint8Array;
  /** The same for a receive address, by its path: `m/` and its index. */
  publicKeyAt(path: string): Promise<Uint8Array>;
  /** Runs every round of signing over these very bytes. BitGo then broadcasts. */
  sign(txRequestId: string, unsignedTx: Verified['unsignedTx']): Promise<void>;
}

interface Unlocking {
  curve: Curve;
  environment: BitgoOptions['environment'];
  /** It is used here, and never sent. */
  passphrase: string;
}

export async function unlockKeyShare(
  reader: WalletReader,
  wallet: WalletReply,
  { curve, environment, passphrase }: Unlocking,
): Promise<KeyShare> {
  const { api, coins, ref } = reader;
  const unsupported = (fault: string): BackendError =>
    new BackendError('wallet_unsupported', `BitGo wallet ${ref} ${fault}`);
  const version = wallet.multisigTypeVersion === 'MPCv2' ? 'MPCv2' : undefined;
  const protocol = protocolOf(curve, version);
  if (!protocol) throw unsupported('uses the older ECDSA protocol: have BitGo upgrade it to MPCv2');

  const [userKeyId = '', , bitgoKeyId = ''] = wallet.keys;
  const keychain = await api.get([coins.native, 'key', userKeyId], replies.keychain);
  if (!keychain.encryptedPrv) throw unsupported('has no user key share stored at BitGo');
  const prv = await api.sdk
    .decryptAsync({ input: keychain.encryptedPrv, password: passphrase })
    .catch(() => {
      const message = `The passphrase does not open BitGo wallet ${ref}`;
      throw new BackendError('wrong_passphrase', message);
    });
  const keyAt = (index: number) =>
    walletKeyOf(prv, keychain.commonKeychain, { curve, version, index });
  const publicKey = await keyAt(0).catch(() => {
    throw unsupported('has a key share in an unknown form');
  });

  const transport = sdkTransport(api, await bitgoPgpKey(reader, environment, protocol, bitgoKeyId));
  // The SDK reads this key in a constructor, where a failure would end the process.
  const { mpcV1: pgpKey } = await getBitgoGpgPubKey(transport).catch(() => {
    throw new BackendError('provider_bad_reply', "BitGo's PGP key cannot be read");
  });
  const signing = new protocol.Signing(...sdkObjects(transport, ref, curve, version));
  signing.pickBitgoPubGpgKeyForSigning = async () => pgpKey;

  let aborted = false;
  return {
    publicKey,
    publicKeyAt: (path) => keyAt(Number(path.slice('m/'.length))),
    async sign(txRequestId, { signableHex, serializedTxHex, derivationPath }) {
      if (aborted) throw new Declined('wallet_refused', ABORTED);
      // Given only an id, the SDK would fetch the request again and sign whatever it then held.
      const transactions = [{ unsignedTx: { signableHex, serializedTxHex, derivationPath } }];
      const request = { apiVersion: 'full', txRequestId, walletId: ref, transactions };
      const txRequest = request as SdkTxRequest;
      try {
        await signing.signTxRequest({ txRequest, prv, reqId: new RequestTracer() });
      } catch (error) {
        if (error instanceof BackendError) throw error;
        // The library's sign that the other party may be probing the share, a little each time.
        aborted = String(error).includes('Signing aborted');
        // The SDK's own message may quote a share.
        throw new Declined('wallet_refused', aborted ? ABORTED : UNVERIFIED);
      }
    },
  };
}

/** An EVM transaction does not name its sender, so an ECDSA key is read from the share itself. */
async function walletKeyOf(
  prv: string,
  shown: string | undefined,
  place: { curve: Curve; version: 'MPCv2' | undefined; index: number },
): Promise<Uint8Array> {
  const { curve: keyCurve, version: multisigTypeVersion, index } = place;
  const ecdsa = keyCurve === 'secp256k1';
  const commonKeychain = ecdsa ? DklsTypes.getCommonKeychain(Buffer.from(prv, 'base64')) : shown;
  const options = { keychains: [{ commonKeychain }], index, keyCurve, multisigTypeVersion };
  const { address: hex } = await deriveMPCWalletAddress(options, (key) => key);
  const key = Buffer.from(hex, 'hex');
  return ecdsa
    ? (ECDH.convertKey(key, keyCurve, undefined, undefined, 'uncompressed') as Buffer)
    : key;
}

/** The little that signing asks of a coin and a wallet, which spares the coins' own packages. */
function sdkObjects(
  transport: BitGoBase,
  ref: string,
  curve: Curve,
  version: 'MPCv2' | undefined,
): [BitGoBase, IBaseCoin, IWallet] {
  const coin = {
    getMPCAlgorithm: () => (curve === 'ed25519' ? 'eddsa' : 'ecdsa'),
    getConfig: () => ({}),
    // Sluice has compared the signable bytes by now. The SDK's own checks skip parts of them.
    verifyTransaction: async () => true,
  };
  const wallet = { id: () => ref, multisigType: () => 'tss', multisigTypeVersion: () => version };
  return [transport, coin as unknown as IBaseCoin, wallet as IWallet];
}
