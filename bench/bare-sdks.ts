// What a script would do with each family's own SDK, in a process of its own.
import { setTimeout as sleep } from 'node:timers/promises';
import { SuiGrpcClient } from '@mysten/sui/grpc';
import { Ed25519Keypair } from '@mysten/sui/keypairs/ed25519';
import { Transaction as SuiTransaction } from '@mysten/sui/transactions';
import { base58 } from '@scure/base';
import { Connection, Keypair, PublicKey, SystemProgram, Transaction } from '@solana/web3.js';
import { internal, SendMode } from '@ton/core';
import { keyPairFromSeed } from '@ton/crypto';
import { TonClient, WalletContractV5R1 } from '@ton/ton';

type Share = { url: string; key: string; recipients: string[]; units: bigint };

const TON_TESTNET = -3;

/** Many in flight, with one blockhash for each 64. */
async function solana({ url, key, recipients, units }: Share) {
  const connection = new Connection(url, 'confirmed');
  const keys = Keypair.fromSecretKey(base58.decode(key));
  while (recipients.length > 0) {
    const lifetime = await connection.getLatestBlockhash();
    const sends = recipients.splice(0, 64).map((to) => {
      const parties = { fromPubkey: keys.publicKey, toPubkey: new PublicKey(to) };
      const transaction = new Transaction({ feePayer: keys.publicKey, ...lifetime });
      transaction.add(SystemProgram.transfer({ ...parties, lamports: units })).sign(keys);
      const bytes = transaction.serialize({ verifySignatures: false });
      return connection.sendRawTransaction(bytes, { skipPreflight: true });
    });
    await Promise.all(sends);
  }
}

/** 255 to a seqno, and the next once that one is used. */
async function ton({ url, key, recipients, units }: Share) {
  const { publicKey, secretKey } = keyPairFromSeed(Buffer.from(key, 'hex'));
  const contract = WalletContractV5R1.create({
    publicKey,
    walletId: { networkGlobalId: TON_TESTNET },
  });
  const wallet = new TonClient({ endpoint: url }).open(contract);
  for (let seqno = 0; recipients.length > 0; seqno++) {
    const messages = recipients
      .splice(0, 255)
      .map((to) => internal({ to, value: units, bounce: false }));
    const sendMode = SendMode.PAY_GAS_SEPARATELY;
    await wallet.sendTransfer({ seqno, secretKey, messages, sendMode });
    while ((await wallet.getSeqno()) === seqno) await sleep(50);
  }
}

/** One at a time, since each needs the gas coin's next version. */
async function sui({ url, key, recipients, units }: Share) {
  const client = new SuiGrpcClient({ network: 'localnet', baseUrl: url });
  const signer = Ed25519Keypair.fromSecretKey(key);
  const { referenceGasPrice } = await client.getReferenceGasPrice();
  const { objects } = await client.listCoins({ owner: signer.toSuiAddress() });
  let gas: { objectId: string; version: string; digest: string }[] = objects;
  for (const to of recipients) {
    const transaction = new SuiTransaction();
    transaction.setSender(signer.toSuiAddress());
    transaction.setGasPrice(referenceGasPrice);
    transaction.setGasBudget(10_000_000n);
    transaction.setGasPayment(gas);
    transaction.transferObjects([transaction.splitCoins(transaction.gas, [units])], to);
    const bytes = await transaction.build();
    const { signature } = await signer.signTransaction(bytes);
    const request = { transaction: bytes, signatures: [signature], include: { effects: true } };
    const coin = (await client.executeTransaction(request)).Transaction?.effects?.gasObject;
    if (!coin?.outputVersion || !coin.outputDigest) throw new Error('The transaction failed');
    gas = [{ objectId: coin.objectId, version: coin.outputVersion, digest: coin.outputDigest }];
  }
}

const SENDERS = { solana, ton, sui };

process.on('message', ({ family, shares }: { family: keyof typeof SENDERS; shares: Share[] }) => {
  for (const share of shares) void SENDERS[family](share);
});
process.send?.('ready');
