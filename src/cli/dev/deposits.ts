import { setTimeout as sleep } from 'node:timers/promises';
import { type Schemas, unwrap } from '../../client/client.ts';
import type { Sandbox } from './sandbox.ts';
import { EVM_CHAIN, unitsOn } from './world.ts';

const DEPOSITOR = 'bob';
const POLL_MS = 200;

/** Pays a registered address from a clean wallet and from the blocked one. Says how each ended. */
export async function sampleDeposits(sandbox: Sandbox): Promise<string> {
  const { client, evm, blockedSender } = sandbox;
  const to = evm.newAddress();
  const body = { chain: EVM_CHAIN, address: to, userId: DEPOSITOR };
  await unwrap(client.POST('/v1/deposit-addresses', { body }));
  const units = unitsOn(evm, evm.token, '40');
  const lines = await Promise.all(
    [await evm.newWallet(), blockedSender].map(async (sender) => {
      await evm.fund(sender.address, evm.coin, unitsOn(evm, evm.coin, '1'));
      await evm.fund(sender.address, evm.token, units);
      const txHash = await evm.pay(sender, { to, symbol: evm.token, units });
      const { status, amount, asset, id } = await screened(sandbox, txHash);
      const origin = sender === blockedSender ? 'a blocked sender' : 'a clean sender';
      return `  ${status.toLowerCase().padEnd(11)}  ${amount} ${asset}  ${id}  from ${origin}`;
    }),
  );
  return `\n${DEPOSITOR} deposits twice, and each is screened:\n${lines.join('\n')}`;
}

async function screened({ client }: Sandbox, txHash: string): Promise<Schemas['Deposit']> {
  for (;;) {
    const { data } = await unwrap(client.GET('/v1/deposits', { params: { query: { txHash } } }));
    if (data[0] && !['CONFIRMING', 'SCREENING'].includes(data[0].status)) return data[0];
    await sleep(POLL_MS);
  }
}
