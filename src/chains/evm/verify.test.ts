import { expect, test } from 'vitest';
import { localSigner } from '../../signers/local.ts';
import { dropCall, paymentCall } from './calls.ts';
import { VerifiedSigner } from './verify.ts';

const key = new VerifiedSigner(localSigner('secp256k1', new Uint8Array(32).fill(7)));
const other = `0x${'33'.repeat(20)}`;
const payment = {
  withdrawalId: 'w',
  reference: 'r',
  asset: { symbol: 'USDC', decimals: 6, contract: `0x${'11'.repeat(20)}` },
  units: 5n,
  destination: { address: `0x${'22'.repeat(20)}`, memo: null },
};
const terms = { chainId: 1, nonce: 4, purpose: [payment], extraFee: 1n, ceiling: 1001n };
const fees = { legacy: false, gas: 100n, feeCap: 10n, tip: 1n };
const honest = { chainId: 1, nonce: 4, ...fees, ...paymentCall(payment) };
const { signal } = new AbortController();

test('a transaction that keeps its terms is given out', async () => {
  expect(await key.sign(honest, terms, signal)).toHaveProperty('maxFee', 1001n);
});

test.each([
  ['network', { chainId: 2 }],
  ['nonce', { nonce: 5 }],
  ['asset', { to: other }],
  ['asset', { value: 1n }],
  ['asset', dropCall(key.address)],
  ['recipient', paymentCall({ ...payment, destination: { address: other, memo: null } })],
  ['amount', paymentCall({ ...payment, units: 6n })],
  ['fee', { feeCap: 11n }],
])('one with the wrong %s is not', async (field, change) => {
  await expect(key.sign({ ...honest, ...change }, terms, signal)).rejects.toThrow(`wrong ${field}`);
});
