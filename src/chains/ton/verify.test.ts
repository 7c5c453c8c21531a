import { Address } from '@ton/core';
import { expect, test } from 'vitest';
import { messageFor } from './transaction.ts';
import { pays } from './verify.ts';

const [wallet, jettonWallet, master, alice, bob] = [1, 2, 3, 4, 5].map(
  (byte) => new Address(0, Buffer.alloc(32, byte)),
);
const coin = { symbol: 'TON', decimals: 9, contract: null };
const token = { symbol: 'USDT', decimals: 6, contract: `${master}` };
const payer = {
  address: wallet,
  jettonWallets: new Map([[`${master}`, jettonWallet]]),
  jettonGas: 50n,
};
const destination = { address: `${alice}`, memo: '7' };

test.each([coin, token])('a $symbol message passes for its own payment and no other', (asset) => {
  const payment = { withdrawalId: 'w', reference: 'r', asset, units: 50n, destination };
  const message = messageFor(payment, payer);
  expect(pays(message, payment, payer)).toBe(true);
  for (const change of [
    { units: 51n },
    { asset: asset === coin ? token : coin },
    { destination: { ...destination, address: `${bob}` } },
    { destination: { ...destination, memo: '8' } },
    { destination: { ...destination, memo: null } },
  ]) {
    expect(pays(message, { ...payment, ...change }, payer)).toBe(false);
  }
  const unbounceable = { ...message, info: { ...message.info, bounce: false } };
  expect(pays(unbounceable, payment, payer)).toBe(false);
});
