import { base58 } from '@scure/base';
import { expect, test } from 'vitest';
import { MEMO_PROGRAM } from './address.ts';
import { transfersIn } from './transfers.ts';

test('a memo with a NUL in it is read as it will be stored', () => {
  const instructions = [{ programIdIndex: 2, data: base58.encode(Buffer.from('a\0b')) }];
  const message = { accountKeys: ['payer', 'payee', MEMO_PROGRAM], instructions };
  const balances = { preBalances: [9n, 0n, 1n], postBalances: [3n, 5n, 1n] };
  const meta = { err: null, fee: 1n, ...balances, preTokenBalances: [], postTokenBalances: [] };
  expect(transfersIn({ transaction: { message }, meta })).toMatchObject([
    { from: 'payer', to: 'payee', units: 5n, memo: 'a\uFFFDb' },
  ]);
});
