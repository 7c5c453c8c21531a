import { expect, test } from 'vitest';
import { creditsOf } from './records.ts';
import { transfer } from './replies.ts';

const coins = { read: (address) => ({ address, memo: null }), contractOf: (id) => id };

test('a Solana token is credited to the owner of its account, not to the account', () => {
  const reply = transfer.parse({
    ...{ id: 'a', coin: 'sol:usdc', type: 'receive', state: 'confirmed', date: '2026-01-01' },
    entries: [
      { address: 'payer', valueString: '-5' },
      { address: 'account', associatedNativeCoinAddress: 'owner', valueString: '5', wallet: 'w' },
    ],
  });
  expect(creditsOf(coins, reply)).toMatchObject([{ transfer: { from: 'payer', to: 'owner' } }]);
});
