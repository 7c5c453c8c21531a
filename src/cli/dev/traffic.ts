import { randomInt, randomUUID } from 'node:crypto';
import { unwrap } from '../../client/client.ts';
import type { Choice } from '../../client/sandbox.ts';
import { sampleRequest } from './samples.ts';
import type { Sandbox } from './sandbox.ts';
import { firstWallet, unitsOn } from './world.ts';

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

/** Credits a user with the amount first, so that no sample fails for lack of funds. */
async function request(
  sandbox: Sandbox,
  chain: string,
  amount = `${randomInt(5, 400)}.${randomInt(100)}`,
): Promise<void> {
  const userId = USERS[randomInt(USERS.length)] as string;
  const body = { ...sampleRequest(sandbox, chain, amount), userId };
  const credit = { requestId: randomUUID(), userId, asset: body.asset, amount };
  await unwrap(sandbox.client.POST('/v1/credits', { body: credit }));
  await unwrap(sandbox.client.POST('/v1/withdrawals', { body }));
}
