// The usual alternative to a gateway, in a process of its own: viem's nonce manager, with fixed gas
// and fees. It stores nothing and watches nothing.
import { createWalletClient, type Hex, http, nonceManager } from 'viem';
import { privateKeyToAccount } from 'viem/accounts';
import { foundry } from 'viem/chains';
import { inParallel } from './tools.ts';
import { type Asset, transferTo } from './track.ts';

const IN_FLIGHT_PER_WALLET = 128;

type Job = { url: string; keys: Hex[]; recipients: Hex[]; asset: Asset };

process.on('message', ({ url, keys, recipients, asset }: Job) => {
  const transport = http(url, { batch: { batchSize: 100 }, timeout: 120_000 });
  for (const [wallet, key] of keys.entries()) {
    const account = privateKeyToAccount(key, { nonceManager });
    const client = createWalletClient({ account, chain: foundry, transport });
    const share = recipients.filter((_, index) => index % keys.length === wallet);
    void inParallel(share.length, IN_FLIGHT_PER_WALLET, (index) =>
      client.sendTransaction(transferTo(share[index] as Hex, asset)),
    );
  }
});
process.send?.('ready');
