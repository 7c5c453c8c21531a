import { TOKEN_PROGRAM_ID } from '@solana/spl-token';
import { Keypair } from '@solana/web3.js';
import { describe, expect, test } from 'vitest';
import { localSigner } from '../../signers/local.ts';
import { sign } from './sign.ts';
import { tokenAccountOf } from './token.ts';
import { itemOf } from './transaction.ts';
import { verify } from './verify.ts';

const addressOf = (byte) => Keypair.fromSeed(Buffer.alloc(32, byte)).publicKey.toBase58();
const [signer, cosigner] = [1, 2].map((byte) => localSigner('ed25519', Buffer.alloc(32, byte)));
const [wallet, address, other] = [1, 2, 3].map(addressOf);
const mint = { address: addressOf(4), program: TOKEN_PROGRAM_ID.toBase58(), decimals: 6 };
const signal = AbortSignal.timeout(60_000);

describe.each([
  ['SOL', { contract: null, decimals: 9 }],
  ['a token', { contract: mint.address, decimals: 6 }],
])('the check of signed %s', (_, asset) => {
  const rent = asset.contract ? 9n : 0n;
  function item(reference, to, more = {}) {
    const payment = {
      reference,
      asset,
      units: 5n,
      destination: { address: to, memo: null },
      ...more,
    };
    const from = [{ account: tokenAccountOf(more.source?.address ?? wallet, mint), units: 5n }];
    const token = asset.contract ? { mint, from, to: tokenAccountOf(to, mint), rent } : undefined;
    return {
      ...itemOf(wallet, payment, { token, cosigner: more.source && cosigner }),
      computeLimit: 1001,
    };
  }
  const planOf = (...items) => ({ wallet, items, blockhash: other, price: 1_000_001n });

  describe.each([
    ['alone', planOf(item('w-1', address, { destination: { address, memo: 'hi' } })), 6002n],
    ['in a batch', planOf(item('w-1', addressOf(5)), item('w-3', address)), 7003n + rent],
    ['collected', planOf(item('w-1', wallet, { source: { address } })), 11_002n],
  ])('%s', async (_, plan, fee) => {
    const { payload, maxFee } = await sign(plan, signer, 20_000n, signal);
    const bytes = Buffer.from(payload, 'base64');
    const last = plan.items.at(-1);

    test('counts each signature, the fee rounded up, and the rent', () => {
      expect(maxFee).toBe(fee + rent);
      expect(() => verify(bytes, plan, maxFee - 1n)).toThrow('wrong fee');
    });

    test.each([
      ['amount', { units: 6n }],
      ['recipient|token account', { destination: { ...last.payment.destination, address: other } }],
      ['memo', { destination: { ...last.payment.destination, memo: 'ho' } }],
      ['asset', { asset: { ...asset, contract: other } }],
      ['reference', { reference: 'w-2' }],
      ['source', { source: { address: other } }],
    ])('catches another %s', (part, change) => {
      const items = plan.items.with(-1, { ...last, payment: { ...last.payment, ...change } });
      expect(() => verify(bytes, { ...plan, items }, maxFee)).toThrow(RegExp(`wrong (${part})`));
    });

    test('catches a payment that nobody asked for', async () => {
      const padded = { ...plan, items: [...plan.items, item('w-4', other)] };
      const signed = await sign(padded, signer, 30_000n, signal);
      expect(() => verify(Buffer.from(signed.payload, 'base64'), plan, 30_000n)).toThrow(
        'wrong instructions',
      );
    });

    test('catches a damaged signature, whichever it is', () => {
      const damaged = Buffer.from(bytes);
      damaged[64 * damaged[0] - 20] ^= 1;
      expect(() => verify(damaged, plan, maxFee)).toThrow('wrong signature');
      const [signature, message] = [bytes.subarray(1, 65), bytes.subarray(1 + 64 * bytes[0])];
      const checked = { publicKey: signer.publicKey, message, signature };
      expect(verify(bytes, plan, maxFee, checked)).toBe(maxFee);
      expect(() => verify(damaged, plan, maxFee, checked)).toThrow('wrong signature');
    });
  });
});
