import { setTimeout as sleep } from 'node:timers/promises';
import { unwrap } from '../../client/client.ts';
import { formatUnits } from '../../core/amount.ts';
import type { Comparison } from './audit.ts';
import { balanceOnChain, sampleRequest, withdraw } from './samples.ts';
import type { Sandbox } from './sandbox.ts';
import { decimalsOn, EVM_CHAIN, firstWallet, unitsOn } from './world.ts';

const USER = 'bob';
const AMOUNT = '250';
const TIMEOUT_MS = 120_000;
const POLL_MS = 100;

/** Pays a new deposit address, follows the money to a hot wallet, and has its user withdraw it. */
export async function tellDepositStory(
  sandbox: Sandbox,
  print: (text: string) => void,
): Promise<Comparison[]> {
  const { client, evm } = sandbox;
  const token = { chain: EVM_CHAIN, asset: evm.token };
  const body = { chain: EVM_CHAIN, userId: USER };
  const { address } = await unwrap(client.POST('/v1/deposit-addresses', { body }));
  print(`\n${USER} gets the new address ${address}, and sends it ${AMOUNT} ${evm.token}.\n`);
  const sender = await evm.newWallet();
  const units = unitsOn(evm, evm.token, AMOUNT);
  await evm.fund(sender.address, evm.coin, unitsOn(evm, evm.coin, '1'));
  await evm.fund(sender.address, evm.token, units);
  const inWallet = (): Promise<bigint> => evm.balanceOf(firstWallet(sandbox).address, evm.token);
  const before = await inWallet();
  await evm.pay(sender, { to: address, symbol: evm.token, units });

  const credited = await first(() =>
    unwrap(client.GET('/v1/deposits', { params: { query: { status: 'CREDITED' } } })),
  );
  if (credited) print(`  credited   to ${USER}`);
  const query = { kind: 'collection', outcome: 'paid' } as const;
  const collection = await first(() =>
    unwrap(client.GET('/v1/withdrawals', { params: { query } })),
  );
  if (collection) print(`  collected  by ${collection.lane}, and no gas was sent ahead`);
  const collected = formatUnits((await inWallet()) - before, decimalsOn(evm, evm.token));
  const request = { ...sampleRequest(sandbox, EVM_CHAIN, AMOUNT), userId: USER };
  const withdrawal = credited && (await withdraw(sandbox, request));
  if (withdrawal?.outcome === 'paid') print(`  withdrawn  through ${withdrawal.lane}`);

  const { data: holdings } = await until(
    () => unwrap(client.GET('/v1/holdings')),
    ({ data }) => data.length === 0,
  );
  return [
    {
      subject: `${evm.token} left at ${USER}'s address`,
      chain: await balanceOnChain(sandbox, token, address),
      ledger: holdings[0]?.amount ?? '0',
    },
    {
      subject: `${evm.token} collected`,
      chain: collected,
      ledger: collection?.delivered ?? AMOUNT,
    },
    {
      subject: `${evm.token} received for ${USER}`,
      chain: await balanceOnChain(sandbox, token, request.destination.address),
      ledger: withdrawal?.debited ?? AMOUNT,
    },
  ];
}

async function first<Item>(list: () => Promise<{ data: Item[] }>): Promise<Item | undefined> {
  return (await until(list, ({ data }) => data.length > 0)).data[0];
}

/** Gives up in the end, and leaves it to the comparisons to say what is missing. */
async function until<Value>(
  read: () => Promise<Value>,
  isDone: (value: Value) => boolean,
): Promise<Value> {
  const deadline = Date.now() + TIMEOUT_MS;
  for (;;) {
    const value = await read();
    if (isDone(value) || Date.now() > deadline) return value;
    await sleep(POLL_MS);
  }
}
