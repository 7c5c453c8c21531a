import { TOKEN_PROGRAM_ID } from '@solana/spl-token';
import { Keypair } from '@solana/web3.js';
import { describe, expect, test } from 'vitest';
import { localSigner } from '../../signers/local.ts';
import { tokenAccountOf } from './token.ts';
import { audit, sign } from './transaction.ts';

const keyOf = (byte) => Keypair.fromSeed(Buffer.alloc(32, byte)).publicKey;
const signer = localSigner('ed25519', Buffer.alloc(32, 1));
const [wallet, address, other] = [1, 2, 3].map((byte) => keyOf(byte).toBase58());
const mint = { address: keyOf(4), program: TOKEN_PROGRAM_ID, decimals: 6 };
const token = {
  mint,
  from: tokenAccountOf(wallet, mint),
  to: tokenAccountOf(address, mint),
  rent: 9n,
};

describe.each([
  ['SOL', { contract: null, decimals: 9 }, undefined],
  ['a token', { contract: mint.address.toBase58(), decimals: 6 }, token],
])('the audit of %s', async (_, asset, token) => {
  const payment = { reference: 'w-1', asset, units: 5n, destination: { address, memo: 'hi' } };
  const plan = { payment, token, blockhash: other, computeLimit: 1001, price: 1_000_001n };
  const { payload, maxFee } = await sign(plan, signer, 10_000n, AbortSignal.timeout(60_000));
  const bytes = Buffer.from(payload, 'base64');

  test('counts the fee, rounded up, and the rent', () => {
    expect(maxFee).toBe(6002n + (token?.rent ?? 0n));
    expect(() => audit(bytes, plan, signer.publicKey, maxFee - 1n)).toThrow('wrong fee');
  });

  test.each([
    ['amount', { units: 6n }],
    ['recipient', { destination: { address: other, memo: 'hi' } }],
    ['memo', { destination: { address, memo: null } }],
    ['asset', { asset: { ...asset, contract: other } }],
    ['reference', { reference: 'w-2' }],
  ])('catches another %s', (part, change) => {
    const asked = { ...plan, payment: { ...payment, ...change } };
    expect(() => audit(bytes, asked, signer.publicKey, maxFee)).toThrow(`wrong ${part}`);
  });
});
