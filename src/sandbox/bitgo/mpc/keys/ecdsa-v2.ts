import { ECDH } from 'node:crypto';
import { Ecdsa } from '@bitgo/sdk-core';
import { DklsComms, DklsDsg, DklsTypes, DklsUtils } from '@bitgo/sdk-lib-mpc';
import { keccak_256 } from '@noble/hashes/sha3.js';
import { invariant } from '../../../../core/errors.ts';
import type { SharedKey, UserMessage } from '../model.ts';
import type { PgpKeys } from './pgp.ts';

const [USER, BITGO] = [0, 2];
const COMPRESSED_KEY_DIGITS = 66;

type Messages = DklsTypes.DeserializedMessages;

/** ECDSA under MPCv2, which is DKLS: three rounds that carry four messages. */
export async function newEcdsaV2Key(pgp: PgpKeys): Promise<{ key: SharedKey; userShare: string }> {
  const [user, , bitgo] = await DklsUtils.generateDKGKeyShares();
  const key = bitgoHalf(bitgo.getKeyShare(), pgp.ecdsaV2.privateKey);
  return { key, userShare: user.getKeyShare().toString('base64') };
}

function bitgoHalf(share: Buffer, pgpKey: string): SharedKey {
  const commonKeychain = DklsTypes.getCommonKeychain(share);
  const publicKeyAt = (path: string) => {
    const derived = new Ecdsa().deriveUnhardened(commonKeychain, path);
    const compressed = derived.slice(0, COMPRESSED_KEY_DIGITS);
    return ECDH.convertKey(compressed, 'secp256k1', 'hex', undefined, 'uncompressed') as Buffer;
  };
  return {
    publicKey: publicKeyAt('m/0'),
    publicKeyAt,
    commonKeychain,
    version: 'MPCv2',
    async *cosign(signable, path, first) {
      const { read, write } = channel(first.attachment, pgpKey);
      const dsg = new DklsDsg.Dsg(share, BITGO, path, Buffer.from(keccak_256(signable)));
      const msg1 = await write({ broadcastMessages: [await dsg.init()], p2pMessages: [] });
      const msg2 = await write(dsg.handleIncomingMessages(await read(first, 1, 'msg1')));

      const second = yield JSON.stringify({ type: 'round1Output', data: { msg1, msg2 } });
      const msg3 = await write(dsg.handleIncomingMessages(await read(second, 2, 'msg2')));
      // BitGo's own last message never leaves, so the user cannot make the signature.
      dsg.handleIncomingMessages(await read(second, 2, 'msg3'));

      const third = yield JSON.stringify({ type: 'round2Output', data: { msg3 } });
      dsg.handleIncomingMessages(await read(third, 3, 'msg4'));
      return Buffer.concat([dsg.signature.R, dsg.signature.S]);
    },
  };
}

/** Each message is signed, and one that is for a single party is encrypted too. */
function channel(userPgpKey: string, ownPgpKey: string) {
  const user = [{ partyId: USER, gpgKey: userPgpKey }];
  const own = [{ partyId: BITGO, gpgKey: ownPgpKey }];
  return {
    async read({ share }: UserMessage, round: number, name: string): Promise<Messages> {
      const { type, data } = JSON.parse(share);
      invariant(type === `round${round}Input`, 'the rounds come in order');
      const { from, to, ...payload } = data[name];
      const sealed =
        to === undefined
          ? { broadcastMessages: [{ from, payload }], p2pMessages: [] }
          : { broadcastMessages: [], p2pMessages: [{ from, to, payload }] };
      const opened = await DklsComms.decryptAndVerifyIncomingMessages(sealed, user, own);
      return DklsTypes.deserializeMessages(opened);
    },
    async write(messages: Messages): Promise<object> {
      const plain = DklsTypes.serializeMessages(messages);
      const sealed = await DklsComms.encryptAndAuthOutgoingMessages(plain, user, own);
      const [direct] = sealed.p2pMessages;
      if (direct) return { from: BITGO, to: direct.to, ...direct.payload };
      return { from: BITGO, ...sealed.broadcastMessages[0]?.payload };
    },
  };
}
