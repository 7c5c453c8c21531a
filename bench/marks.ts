import { fork } from 'node:child_process';
import { once } from 'node:events';
import { signTransaction } from 'viem/accounts';
import { type Defer, scoped } from './tools.ts';
import {
  type Asset,
  expectPaidOnce,
  newRecipients,
  race,
  startTrack,
  transferTo,
} from './track.ts';

// What the gateway is measured against, in transfers a second.

export const WALLETS = 8;
const RPC_BATCH = 100;

/** What the node takes when everything is signed beforehand. */
export function ceilingRate(count: number) {
  return scoped(async (defer) => {
    const track = await startTrack(defer, WALLETS);
    const recipients = newRecipients(count);
    const shares = track.keys.map((): string[][] => []);
    for (const [index, recipient] of recipients.entries()) {
      const [privateKey = '0x', share = []] = [
        track.keys[index % WALLETS],
        shares[index % WALLETS],
      ];
      const transaction = { ...transferTo(recipient, 'ETH'), nonce: share.length };
      share.push([await signTransaction({ privateKey, transaction })]);
    }
    const send = async (share: string[][]) => {
      while (share.length > 0) {
        await track.anvil.batch('eth_sendRawTransaction', share.splice(0, RPC_BATCH));
      }
    };
    const rate = await race(track, count, () => Promise.all(shares.map(send)));
    await expectPaidOnce(track, recipients, 'ETH');
    return rate;
  });
}

export async function forkSender(defer: Defer, script: string) {
  const child = fork(new URL(script, import.meta.url), { serialization: 'advanced' });
  defer(() => child.kill());
  await once(child, 'message');
  return child;
}

export function bareRate(count: number, asset: Asset) {
  return scoped(async (defer) => {
    const track = await startTrack(defer, WALLETS);
    const recipients = newRecipients(count);
    const child = await forkSender(defer, 'bare-viem.ts');
    const job = { url: track.anvil.url, keys: track.keys, recipients, asset };
    const rate = await race(track, count, async () => child.send(job), asset);
    await expectPaidOnce(track, recipients, asset);
    return rate;
  });
}
