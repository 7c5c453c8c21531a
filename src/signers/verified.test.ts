import { describe, expect, it } from 'vitest';
import { localSigner } from './local.ts';
import { verifiedSigner } from './verified.ts';

const { signal } = new AbortController();
const message = Buffer.alloc(32, 7);
const refused = { code: 'bad_signature' };

describe.each(['secp256k1', 'ed25519'] as const)('%s', (curve) => {
  const signer = localSigner(curve, Buffer.alloc(32, 1));
  const answering = (signature: Uint8Array) =>
    verifiedSigner({ ...signer, sign: async () => signature }).sign(message, signal);

  it('passes a true signature on', async () => {
    const signature = await signer.sign(message, signal);
    expect(await answering(signature)).toEqual(signature);
  });

  it('refuses another key, another message, a wrong length and any changed byte', async () => {
    const good = await signer.sign(message, signal);
    const wrong = [
      await localSigner(curve, Buffer.alloc(32, 2)).sign(message, signal),
      await signer.sign(Buffer.alloc(32, 8), signal),
      good.subarray(1),
      ...Array.from(good, (byte, index) => Uint8Array.from(good).fill(byte ^ 1, index, index + 1)),
    ];
    for (const signature of wrong)
      await expect(answering(signature)).rejects.toMatchObject(refused);
  });
});

it('refuses the high-s twin, which nodes reject', async () => {
  const order = 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141n;
  const signer = localSigner('secp256k1', Buffer.alloc(32, 1));
  const twin = Buffer.from(await signer.sign(message, signal));
  twin.write((order - BigInt(`0x${twin.toString('hex', 32, 64)}`)).toString(16), 32, 'hex');
  twin.writeUInt8(twin.readUInt8(64) ^ 1, 64);
  const verified = verifiedSigner({ ...signer, sign: async () => twin });
  await expect(verified.sign(message, signal)).rejects.toMatchObject(refused);
});
