import { randomInt, randomUUID } from 'node:crypto';
import { unwrap } from '../../client/client.ts';
import type { Choice } from '../../client/sandbox.ts';
import { APPROVAL_ABOVE } from './sample-settings.ts';
import { sampleRequest } from './samples.ts';
import { APPROVER_KEYS, type Sandbox } from './sandbox.ts';
import { firstWallet, fund, unitsOn } from './world.ts';

export interface Sample extends Choice {
  evmOnly?: boolean;
  /** Resolves with what to tell the user. */
  send(sandbox: Sandbox, chain: string): Promise<string>;
}

const USERS = ['bob', 'carol', 'dmitri', 'esther', 'farid'];
const BURST = 24;
const STREAM = { ticks: 120, everyMs: 500 };

export const SAMPLES: readonly Sample[] = [
  {
    name: 'one',
    title: 'A withdrawal',
    description: 'One of an ordinary size.',
    async send(sandbox, chain) {
      await request(sandbox, chain);
      return 'It was accepted';
    },
  },
  {
    name: 'burst',
    title: 'A burst',
    description: `${BURST} withdrawals at once.`,
    async send(sandbox, chain) {
      await Promise.all(Array.from({ length: BURST }, () => request(sandbox, chain)));
      return `${BURST} were accepted`;
    },
  },
  {
    name: 'stream',
    title: 'A steady stream',
    description: 'Two withdrawals a second, for a minute.',
    async send(sandbox, chain) {
      await request(sandbox, chain);
      let left = STREAM.ticks - 1;
      const timer = setInterval(() => {
        left -= 1;
        if (left === 0) stop();
        request(sandbox, chain).catch(stop);
      }, STREAM.everyMs);
      const stop = (): void => clearInterval(timer);
      sandbox.cleanup.add(stop);
      return 'It has begun';
    },
  },
  {
    name: 'large',
    title: 'A large withdrawal',
    description: 'It waits under Reviews for two approvers.',
    async send(sandbox, chain) {
      await request(sandbox, chain, `${APPROVAL_ABOVE + randomInt(1, 10_000)}`);
      return `To approve it, sign in with ${APPROVER_KEYS.join(', then ')}`;
    },
  },
  {
    name: 'blocked-deposit',
    title: 'A deposit from a blocked address',
    description: 'It is quarantined under Deposits, to be released or refunded.',
    evmOnly: true,
    async send({ evm, blockedSender, client }, chain) {
      const body = { chain, address: evm.newAddress(), userId: anyUser() };
      await unwrap(client.POST('/v1/deposit-addresses', { body }));
      await fund(evm, blockedSender.address);
      const units = unitsOn(evm, evm.token, '1500');
      await evm.pay(blockedSender, { to: body.address, symbol: evm.token, units });
      return 'Sent. It appears once it is final';
    },
  },
  {
    name: 'outside-payment',
    title: 'A payment from outside Sluice',
    description: "Someone else uses hot-1's key. Reconciliation finds it and pauses the lane.",
    evmOnly: true,
    async send(sandbox) {
      const { evm } = sandbox;
      const units = unitsOn(evm, evm.token, '77');
      await evm.pay(firstWallet(sandbox), { to: evm.newAddress(), symbol: evm.token, units });
      return 'Sent. Reconcile now, or wait for the next time';
    },
  },
];

function anyUser(): string {
  return USERS[randomInt(USERS.length)] as string;
}

/** Credits a user with the amount first, so that no sample fails for lack of funds. */
async function request(
  sandbox: Sandbox,
  chain: string,
  amount = `${randomInt(5, 400)}.${randomInt(100)}`,
): Promise<void> {
  const userId = anyUser();
  const body = { ...sampleRequest(sandbox, chain, amount), userId };
  const credit = { requestId: randomUUID(), userId, asset: body.asset, amount };
  await unwrap(sandbox.client.POST('/v1/credits', { body: credit }));
  await unwrap(sandbox.client.POST('/v1/withdrawals', { body }));
}
