import { deriveUnhardenedMps, EddsaMPSDsg, MPSComms, MPSUtil } from '@bitgo/sdk-lib-mpc';
import openpgp from 'openpgp';
import { invariant } from '../../../../core/errors.ts';
import type { SharedKey } from '../model.ts';
import type { PgpKeys } from './pgp.ts';

const [USER, BITGO] = [0, 2];

/** EdDSA under MPCv2: three rounds of signed messages. */
export async function newEddsaV2Key(pgp: PgpKeys): Promise<{ key: SharedKey; userShare: string }> {
  const [user, , bitgo] = await MPSUtil.generateEdDsaDKGKeyShares();
  const key = bitgoHalf(bitgo.getKeyShare(), bitgo.getCommonKeychain(), pgp.eddsaV2.privateKey);
  return { key, userShare: user.getKeyShare().toString('base64') };
}

function bitgoHalf(share: Buffer, commonKeychain: string, pgpKey: string): SharedKey {
  const publicKeyAt = (path: string) =>
    Buffer.from(deriveUnhardenedMps(commonKeychain, path), 'hex').subarray(0, 32);
  return {
    publicKey: publicKeyAt('m/0'),
    publicKeyAt,
    commonKeychain,
    version: 'MPCv2',
    async *cosign(signable, path, first) {
      const ownKey = await openpgp.readPrivateKey({ armoredKey: pgpKey });
      const userKey = await openpgp.readKey({ armoredKey: first.attachment });
      const dsg = new EddsaMPSDsg.DSG(BITGO);
      dsg.initDsg(share, Buffer.from(signable), path, USER);

      let own = dsg.getFirstMessage();
      let input = first;
      for (let round = 1; ; round += 1) {
        const { type, data } = JSON.parse(input.share);
        invariant(type === `round${round}Input`, 'the rounds come in order');
        const payload = await MPSComms.verifyMpsMessage(data[`msg${round}`], userKey);
        const [next] = dsg.handleIncomingMessages([own, { from: USER, payload }]);
        if (!next) return dsg.getSignature();
        const answer = await MPSComms.detachSignMpsMessage(own.payload, ownKey);
        input = yield JSON.stringify({
          type: `round${round}Output`,
          data: { [`msg${round}`]: answer },
        });
        own = next;
      }
    },
  };
}
