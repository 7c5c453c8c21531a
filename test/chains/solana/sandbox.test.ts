import { getAccount } from '@solana/spl-token';
import { Connection, Keypair, PublicKey, SystemProgram, Transaction } from '@solana/web3.js';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type LocalSolana, startSolana } from '../../../src/sandbox/solana/index.ts';

// The SDK's own client validates the shape of every reply. Blocks are made by hand.
let local: LocalSolana;
let connection: Connection;
const payer = Keypair.generate();

beforeAll(async () => {
  local = await startSolana({ blockMs: 3_600_000, blockhashBlocks: 10 });
  connection = new Connection(local.endpoints[0].url, 'confirmed');
  local.faucet.fund(payer.publicKey.toBase58(), 'SOL', 10n ** 9n);
  local.advance(5);
});
afterAll(() => local.close());

async function transfer(lamports = 1_000_000) {
  const to = local.newAddress();
  const lifetime = await connection.getLatestBlockhash();
  const transaction = new Transaction({ feePayer: payer.publicKey, ...lifetime }).add(
    SystemProgram.transfer({ fromPubkey: payer.publicKey, toPubkey: new PublicKey(to), lamports }),
  );
  transaction.sign(payer);
  return { to, bytes: transaction.serialize(), ...lifetime };
}

test('a transaction passes through each commitment, and runs once', async () => {
  const { to, bytes } = await transfer();
  const signature = await connection.sendRawTransaction(bytes);
  const commitments = [];
  for (const blocks of [0, 1, 1, 3]) {
    local.advance(blocks);
    commitments.push((await connection.getSignatureStatus(signature)).value?.confirmationStatus);
  }
  expect(commitments).toEqual([undefined, 'processed', 'confirmed', 'finalized']);

  await expect(connection.sendRawTransaction(bytes)).rejects.toThrow('AlreadyProcessed');
  await connection.sendRawTransaction(bytes, { skipPreflight: true });
  local.advance(2);
  expect(await connection.getBalance(new PublicKey(to))).toBe(1_000_000);

  const found = await connection.getTransaction(signature, { maxSupportedTransactionVersion: 0 });
  expect(found?.meta).toMatchObject({ err: null, fee: 5000 });
  expect((await connection.getBlockSignatures(found.slot)).signatures).toEqual([signature]);
  const config = { transactionDetails: 'accounts', maxSupportedTransactionVersion: 0 } as const;
  const [inBlock] = (await connection.getParsedBlock(found.slot, config)).transactions;
  expect(inBlock.transaction.accountKeys[1]).toMatchObject({
    pubkey: new PublicKey(to),
    writable: true,
  });
  expect(inBlock.meta.postBalances).toEqual(found.meta.postBalances);
  expect(await connection.getSignaturesForAddress(new PublicKey(to))).toMatchObject([
    { signature },
  ]);
});

test.each([
  [1, 1_000_000n],
  [2, 0n],
])('a blockhash %i past its last valid height pays %i', async (past, paid) => {
  const { to, bytes, lastValidBlockHeight } = await transfer();
  local.advance(lastValidBlockHeight + past - 1 - local.ledger.height);
  await connection.sendRawTransaction(bytes, { skipPreflight: true });
  local.advance(1);
  expect(await local.balanceOf(to, 'SOL')).toBe(paid);
});

test('a failing transaction costs its fee, and a forged one never lands', async () => {
  const before = await local.balanceOf(payer.publicKey.toBase58(), 'SOL');
  const [small, forged] = [await transfer(1), await transfer()];
  forged.bytes[5] ^= 1;
  await expect(connection.sendRawTransaction(forged.bytes)).rejects.toThrow('verification');
  const signatures = await Promise.all(
    [small, forged].map(({ bytes }) =>
      connection.sendRawTransaction(bytes, { skipPreflight: true }),
    ),
  );
  local.advance(1);
  expect((await connection.getSignatureStatuses(signatures)).value).toMatchObject([
    { err: { InsufficientFundsForRent: { account_index: 1 } } },
    null,
  ]);
  expect(await local.balanceOf(payer.publicKey.toBase58(), 'SOL')).toBe(before - 5000n);
});

test('a lagging endpoint and a finalized read show the past', async () => {
  const owner = local.newAddress();
  const read = async (commitment) =>
    (await getAccount(connection, local.faucet.tokenAccount(owner, 'USDC'), commitment)).amount;
  local.faucet.fund(owner, 'USDC', 5n);
  local.advance(5);
  local.faucet.fund(owner, 'USDC', 2n);
  local.advance(1);
  expect([await read('confirmed'), await read('finalized')]).toEqual([7n, 5n]);
  const mint = local.faucet.mint('USDC').address;
  const owned = await connection.getTokenAccountsByOwner(new PublicKey(owner), { mint });
  expect(owned.value).toMatchObject([{ pubkey: local.faucet.tokenAccount(owner, 'USDC') }]);
  local.faults.lag = 2;
  expect(await read('confirmed')).toBe(5n);
  local.faults.heal();
});

test('slots and heights map both ways, and some slots are skipped', () => {
  const { ledger } = local;
  for (let height = 1; height < 100; height += 1) {
    expect(ledger.heightAt(ledger.slotOf(height))).toBe(height);
    expect(ledger.heightAt(ledger.slotOf(height) - 1)).toBe(height - 1);
  }
  expect(ledger.slotOf(100) - ledger.slotOf(0)).toBeGreaterThan(100);
});
