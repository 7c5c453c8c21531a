import { Eddsa, type YShare } from '@bitgo/sdk-core';
import { Ed25519Bip32HdTree } from '@bitgo/sdk-lib-mpc';
import openpgp from 'openpgp';
import { invariant } from '../../../../core/errors.ts';
import type { SharedKey } from '../model.ts';
import type { PgpKeys } from './pgp.ts';

const [USER, BACKUP, BITGO] = [1, 2, 3];
/** A scalar or a point, in hex. */
const WORD = 64;

type PShare = Parameters<Eddsa['signShare']>[1];

/** The older EdDSA protocol: a commitment, then the R shares, then the user's G share. */
export async function newEddsaKey(pgp: PgpKeys): Promise<{ key: SharedKey; userShare: string }> {
  const mpc = await Eddsa.initialize(await Ed25519Bip32HdTree.initialize());
  const [user, backup, bitgo] = [USER, BACKUP, BITGO].map((party) => mpc.keyShare(party, 2, 3));
  const [fromUser, fromBackup] = [user?.yShares[BITGO], backup?.yShares[BITGO]];
  invariant(user && backup && bitgo && fromUser && fromBackup, 'each party shares with the others');
  const userShare = JSON.stringify({
    uShare: user.uShare,
    bitgoYShare: bitgo.yShares[USER],
    backupYShare: backup.yShares[USER],
  });
  const { pShare } = mpc.keyCombine(bitgo.uShare, [fromUser, fromBackup]);
  return { key: bitgoHalf(mpc, pShare, fromBackup, pgp.eddsa.privateKey), userShare };
}

function bitgoHalf(mpc: Eddsa, own: PShare, fromBackup: YShare, pgpKey: string): SharedKey {
  const commonKeychain = own.y + own.chaincode;
  const keyAt = (path: string) => mpc.deriveUnhardened(commonKeychain, path).slice(0, WORD);
  const publicKeyAt = (path: string) => Buffer.from(keyAt(path), 'hex');
  return {
    publicKey: publicKeyAt('m/0'),
    publicKeyAt,
    commonKeychain,
    version: undefined,
    async *cosign(signable, path, { share: commitment, attachment }) {
      const y = keyAt(path);
      const message = Buffer.from(signable);
      const u = (await decrypt(attachment, pgpKey)).slice(0, WORD);
      const { xShare, rShares } = mpc.signShare(message, { ...own, y }, [{ i: USER, j: BITGO }]);
      const toUser = rShares[USER];
      invariant(toUser?.commitment, 'an R share has a commitment');

      const [r, R] = halves((yield toUser.commitment).share);
      const fromUser = { i: BITGO, j: USER, u, r, R, commitment };
      const gShare = mpc.sign(message, xShare, [fromUser], [fromBackup]);

      const [, gamma] = halves((yield toUser.r + toUser.R).share);
      const signature = mpc.signCombine([gShare, { ...gShare, i: USER, gamma }]);
      return Buffer.from(signature.R + signature.sigma, 'hex');
    },
  };
}

function halves(share: string): [string, string] {
  return [share.slice(0, WORD), share.slice(WORD)];
}

async function decrypt(armoredMessage: string, armoredKey: string): Promise<string> {
  const { data } = await openpgp.decrypt({
    message: await openpgp.readMessage({ armoredMessage }),
    decryptionKeys: await openpgp.readPrivateKey({ armoredKey }),
  });
  return data as string;
}
