import { createPublicKey, verify } from 'node:crypto';
import { bcs } from '@mysten/sui/bcs';
import { messageWithIntent } from '@mysten/sui/cryptography';
import { Ed25519PublicKey } from '@mysten/sui/keypairs/ed25519';
import { TransactionDataBuilder } from '@mysten/sui/transactions';
import { blake2b } from '@noble/hashes/blake2.js';
import { invalid } from './grpc-web.ts';

type Data = typeof bcs.TransactionDataV1.$inferType;
export type Program = typeof bcs.ProgrammableTransaction.$inferType;
export type ObjectRef = Data['gasData']['payment'][number];

/** A transaction as it was handed in. */
export interface Submission extends Pick<Data, 'sender' | 'gasData' | 'expiration'>, Program {
  digest: string;
  bytes: Uint8Array;
  /** Its gas coins, then its other objects. */
  objects: ObjectRef[];
  /** The version of everything that it writes. */
  lamport: bigint;
}

export function parseSubmission(bytes: Uint8Array): Submission {
  let data: Data;
  try {
    data = bcs.TransactionData.parse(bytes).V1;
  } catch {
    throw invalid('invalid transaction: malformed BCS');
  }
  const program = data.kind.ProgrammableTransaction;
  if (!program) throw invalid('Only programmable transactions may be submitted');
  const objects = [
    ...data.gasData.payment,
    ...program.inputs.flatMap((input) => input.Object?.ImmOrOwnedObject ?? []),
  ];
  const newest = objects.reduce((most, { version }) => Math.max(most, Number(version)), 0);
  const digest = TransactionDataBuilder.getDigestFromBytes(bytes);
  return { ...data, ...program, digest, bytes, objects, lamport: BigInt(newest + 1) };
}

/** The sender and the gas owner must each have signed, and nobody else. Only Ed25519 is simulated. */
export function checkSignatures(submission: Submission, signatures: Uint8Array[]): void {
  const message = blake2b(messageWithIntent('TransactionData', submission.bytes), { dkLen: 32 });
  const signers = signatures.map((signature) => {
    if (signature.length !== 97 || signature[0] !== 0) {
      throw invalid('Invalid user signature: not an Ed25519 signature');
    }
    const publicKey = signature.subarray(65);
    const x = Buffer.from(publicKey).toString('base64url');
    const key = createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x }, format: 'jwk' });
    if (!verify(null, message, key, signature.subarray(1, 65))) {
      throw invalid('Invalid user signature: Signature is not valid');
    }
    return new Ed25519PublicKey(publicKey).toSuiAddress();
  });
  const needed = new Set([submission.sender, submission.gasData.owner]);
  if (signers.length !== needed.size) {
    const problem = `Expect ${needed.size} signer signatures but got ${signers.length}`;
    throw invalid(`Invalid user signature: ${problem}`);
  }
  for (const required of needed) {
    if (signers.includes(required)) continue;
    throw invalid(`Invalid user signature: Required Signature from ${required} is absent`);
  }
}
