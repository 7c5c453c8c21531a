import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Schemas, unwrap } from '../../client/client.ts';
import { formatUnits } from '../../core/amount.ts';
import { invariant } from '../../core/errors.ts';
import type { LocalChain } from '../../sandbox/local-chain.ts';
import type { Sandbox } from './sandbox.ts';
import { decimalsOn } from './world.ts';

type Withdrawal = Schemas['Withdrawal'];

export const SAMPLE_USER = 'alice';
const POLL_MS = 200;

/** Gives a user the same amount of every asset in the sandbox. */
export async function creditEverything(
  { client, chains }: Sandbox,
  userId: string,
  amount: string,
): Promise<void> {
  const assets = new Set([...chains.values()].flatMap(({ coin, token }) => [coin, token]));
  const bodies = [...assets].map((asset) => ({ requestId: randomUUID(), userId, asset, amount }));
  await Promise.all(bodies.map((body) => unwrap(client.POST('/v1/credits', { body }))));
}

/** A request to pay a chain's token to an address that has never been used. */
export function sampleRequest(
  sandbox: Sandbox,
  chain: string,
  amount: string,
): Schemas['WithdrawalRequest'] {
  const local = localChain(sandbox, chain);
  const destination = { address: local.newAddress() };
  const requestId = `sample-${randomUUID().slice(0, 8)}`;
  return { requestId, userId: SAMPLE_USER, chain, asset: local.token, amount, destination };
}

/** Creates a withdrawal and waits for its outcome. */
export async function withdraw(
  { client }: Sandbox,
  body: Schemas['WithdrawalRequest'],
): Promise<Withdrawal> {
  let withdrawal = await unwrap(client.POST('/v1/withdrawals', { body }));
  const params = { path: { id: withdrawal.id } };
  while (withdrawal.outcome === 'pending') {
    await sleep(POLL_MS);
    withdrawal = await unwrap(client.GET('/v1/withdrawals/{id}', { params }));
  }
  return withdrawal;
}

/** What an address holds, by the chain's own account and not by Sluice's. */
export async function balanceOnChain(
  sandbox: Sandbox,
  { chain, asset }: { chain: string; asset: string },
  address: string,
): Promise<string> {
  const local = localChain(sandbox, chain);
  return formatUnits(await local.balanceOf(address, asset), decimalsOn(local, asset));
}

function localChain({ chains }: Sandbox, id: string): LocalChain {
  const chain = chains.get(id);
  invariant(chain, 'the chain is in the sandbox');
  return chain;
}
