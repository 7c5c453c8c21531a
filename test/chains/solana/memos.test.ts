import { base58 } from '@scure/base';
import { Keypair, PublicKey, TransactionInstruction } from '@solana/web3.js';
import { expect, test } from 'vitest';
import { MEMO_PROGRAM } from '../../../src/chains/solana/address.ts';
import { transaction } from '../../../src/chains/solana/replies.ts';
import { transfersIn } from '../../../src/chains/solana/transfers.ts';
import { relayProgram } from './relay-program.ts';
import { SOL, startLane } from './scene.ts';

test.each([
  ['a memo that a program wrote is found', ['4711'], undefined, '4711'],
  ['the same memo twice is one', ['4711', '4711'], undefined, '4711'],
  ["the transaction's own memo comes before a program's", ['swap'], '4711', '4711'],
  ['two memos that differ are none', ['4711', '4712'], undefined, null],
])('%s', async (_, inner, own, memo) => {
  const { local, driver } = await startLane();
  const { faucet, ledger } = local;
  const programId = Keypair.generate().publicKey;
  ledger.vm.deploy(programId.toBase58(), relayProgram());
  const keys = [{ pubkey: new PublicKey(MEMO_PROGRAM), isSigner: false, isWritable: false }];
  const relayed = inner.map(
    (text) => new TransactionInstruction({ programId, keys, data: Buffer.from(text) }),
  );
  const to = local.newAddress();
  const txHash = faucet.run([
    ...relayed,
    ...faucet.payment(faucet.address, { to, symbol: 'SOL', units: SOL, memo: own }),
  ]);
  local.advance(10);

  const { reader, settings } = driver.chain;
  expect(await reader.receipt({ txHash, recipient: to, asset: settings.coin })).toMatchObject({
    transfers: [{ units: SOL, memo }],
  });
});

test('the Memo program may be named through a lookup table', () => {
  const [from, to] = [1, 2].map((byte) => base58.encode(Buffer.alloc(32, byte)));
  const landed = transaction.parse({
    slot: 1,
    transaction: { signatures: ['2'], message: { accountKeys: [from], instructions: [] } },
    meta: {
      err: null,
      fee: 0,
      preBalances: [9, 0, 1],
      postBalances: [4, 5, 1],
      preTokenBalances: [],
      postTokenBalances: [],
      innerInstructions: [
        {
          index: 0,
          instructions: [
            { programIdIndex: 2, accounts: [], data: base58.encode(Buffer.from('7')) },
          ],
        },
      ],
      loadedAddresses: { writable: [to], readonly: [MEMO_PROGRAM] },
    },
  });
  expect(transfersIn(landed)).toMatchObject([{ from, to, units: 5n, memo: '7' }]);
});
