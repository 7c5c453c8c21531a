import { SuiGrpcClient } from '@mysten/sui/grpc';
import { Ed25519Keypair } from '@mysten/sui/keypairs/ed25519';
import { Transaction } from '@mysten/sui/transactions';
import { expect, test } from 'vitest';
import { ONE_SUI, setUp } from './scene.ts';

/** The SDK's own high-level client, with nothing of Sluice's in between. */
async function withSdk() {
  const { local, wallet } = await setUp({ sui: [ONE_SUI] });
  const client = new SuiGrpcClient({ network: 'localnet', baseUrl: local.endpoints[0]?.url ?? '' });
  const keypair = Ed25519Keypair.fromSecretKey(wallet.key);
  const { objects } = await client.listCoins({ owner: wallet.address });
  const to = local.newAddress();
  const transfer = async (change = (_: Transaction) => {}, signer = keypair, units = 5n) => {
    const transaction = new Transaction();
    transaction.setSender(wallet.address);
    transaction.setGasPayment(objects);
    transaction.setGasPrice(1000);
    transaction.setGasBudget(10_000_000);
    transaction.transferObjects([transaction.splitCoins(transaction.gas, [units])], to);
    change(transaction);
    const bytes = await transaction.build();
    const { signature } = await signer.signTransaction(bytes);
    const include = { effects: true, balanceChanges: true };
    return client.executeTransaction({ transaction: bytes, signatures: [signature], include });
  };
  return { local, wallet, keypair, to, transfer };
}

test('a transfer runs once, and its coin version cannot be used again', async () => {
  const { local, keypair, to, transfer } = await withSdk();
  const first = await transfer();
  expect(first.Transaction?.effects?.gasUsed).toMatchObject({
    computationCost: '1000000',
    storageCost: '1976000',
    storageRebate: '978120',
  });
  expect((await transfer()).Transaction?.digest).toBe(first.Transaction?.digest);
  await expect(transfer(undefined, keypair, 6n)).rejects.toThrow(/not available for consumption/);
  expect(await local.balanceOf(to, 'SUI')).toBe(5n);
});

test('validators refuse a wrong signer, bad gas and an expired transaction', async () => {
  const { local, to, transfer } = await withSdk();
  local.endEpoch();
  await expect(transfer(undefined, Ed25519Keypair.generate())).rejects.toThrow(/signature/);
  await expect(transfer((one) => one.setGasPrice(999))).rejects.toThrow(/reference gas price/);
  await expect(transfer((one) => one.setGasBudget(2n * ONE_SUI))).rejects.toThrow(/lower than/);
  await expect(transfer((one) => one.setExpiration({ Epoch: 0 }))).rejects.toThrow(/Expired/);
  expect(await local.balanceOf(to, 'SUI')).toBe(0n);
});

test('the budget cannot be sent away, and a failure still pays for its gas', async () => {
  const { local, wallet, keypair, to, transfer } = await withSdk();
  const { FailedTransaction } = await transfer(undefined, keypair, ONE_SUI - 1n);
  expect(FailedTransaction?.status.error?.message).toBe('INSUFFICIENT_COIN_BALANCE');
  expect(await local.balanceOf(to, 'SUI')).toBe(0n);
  expect(await local.balanceOf(wallet.address, 'SUI')).toBe(ONE_SUI - 1_009_880n);
});

test('payments from outside queue behind one another while the chain is held', async () => {
  const { local, wallet, to } = await withSdk();
  local.hold(true);
  await Promise.all(
    ['SUI', 'USDC', 'SUI'].map((symbol) => local.pay(wallet, { to, symbol, units: 2n })),
  );
  expect(await local.balanceOf(to, 'SUI')).toBe(0n);
  local.hold(false);
  expect([await local.balanceOf(to, 'SUI'), await local.balanceOf(to, 'USDC')]).toEqual([4n, 2n]);
});
