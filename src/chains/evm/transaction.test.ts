import fc from 'fast-check';
import { type Hex, keccak256, toHex } from 'viem';
import { signTransaction } from 'viem/accounts';
import { expect, test } from 'vitest';
import { localSigner } from '../../signers/local.ts';
import { deserialize, hashOf, serialize, signingDigest } from './transaction.ts';

const secret = new Uint8Array(32).fill(7);
const upTo = (bits: number) =>
  fc.nat(bits).chain((size) => fc.bigInt({ min: 0n, max: 2n ** BigInt(size) - 1n }));
const bytes = (minLength: number, maxLength: number) =>
  fc.uint8Array({ minLength, maxLength, size: 'max' }).map((value) => toHex(value));

const transactions = fc
  .record({
    legacy: fc.boolean(),
    chainId: fc.integer({ min: 1, max: 2 ** 40 }),
    nonce: upTo(40).map(Number),
    gas: upTo(32),
    feeCap: upTo(80),
    tip: upTo(80),
    to: bytes(20, 20),
    value: upTo(256),
    data: fc.oneof(bytes(0, 2), bytes(0, 300)),
  })
  .map((one) => ({ ...one, tip: one.legacy || one.tip > one.feeCap ? one.feeCap : one.tip }));

test("the bytes are viem's, and read back as they were written", async () => {
  const signer = localSigner('secp256k1', secret);
  const property = fc.asyncProperty(transactions, async (transaction) => {
    const { legacy, feeCap, tip, ...shared } = transaction;
    const signature = await signer.sign(signingDigest(transaction), new AbortController().signal);
    const payload = serialize(transaction, signature);
    const fees = legacy
      ? ({ type: 'legacy', gasPrice: feeCap } as const)
      : ({ type: 'eip1559', maxFeePerGas: feeCap, maxPriorityFeePerGas: tip } as const);
    const privateKey = toHex(secret);
    expect(payload).toBe(
      await signTransaction({ privateKey, transaction: { ...shared, ...fees } }),
    );
    expect(hashOf(payload)).toBe(keccak256(payload as Hex));
    expect(deserialize(payload)).toEqual({ transaction, signature: Buffer.from(signature) });
  });
  await fc.assert(property, { seed: 1, numRuns: 600 });
});
