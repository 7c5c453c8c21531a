import { base58 } from '@scure/base';
import { PublicKey, TransactionMessage, VersionedMessage } from '@solana/web3.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compile, encodeMessage } from './message.ts';

const addressOf = (byte) => base58.encode(Buffer.alloc(32, byte));
const address = fc.integer({ min: 0, max: 9 }).map(addressOf);
const role = fc.constantFrom('writable signer', 'signer', 'writable', 'readonly');
const instruction = fc.record({
  program: fc.integer({ min: 8, max: 12 }).map(addressOf),
  accounts: fc.array(fc.tuple(address, role), { maxLength: 6 }),
  data: fc.uint8Array({ maxLength: 200, size: 'max' }),
});

test('a message means to the SDK what its own would, and is as long', () => {
  const [payer, recentBlockhash] = [addressOf(1), addressOf(99)];
  const meaning = (bytes) =>
    JSON.stringify(TransactionMessage.decompile(VersionedMessage.deserialize(bytes)));
  fc.assert(
    fc.property(fc.array(instruction, { maxLength: 3 }), (given) => {
      const instructions = given.map(({ program, accounts, data }) => ({
        programId: new PublicKey(program),
        keys: accounts.map(([one, role]) => ({
          pubkey: new PublicKey(one),
          isSigner: role.includes('signer'),
          isWritable: role.includes('writable'),
        })),
        data: Buffer.from(data),
      }));
      const parts = { payerKey: new PublicKey(payer), recentBlockhash, instructions };
      const theirs = new TransactionMessage(parts).compileToLegacyMessage().serialize();
      const ours = encodeMessage(compile(payer, given), recentBlockhash);
      expect([meaning(ours), ours.length]).toEqual([meaning(theirs), theirs.length]);
    }),
    { seed: 1, numRuns: 100 },
  );
});
