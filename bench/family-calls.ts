import { setTimeout as sleep } from 'node:timers/promises';
import type { LocalChain } from '../src/sandbox/local-chain.ts';
import { startSolana } from '../src/sandbox/solana/index.ts';
import { startSui } from '../src/sandbox/sui/index.ts';
import { startTon } from '../src/sandbox/ton/index.ts';
import { fundedChain } from '../test/support/funded-chain.ts';
import { allReconciled } from './lanes.ts';
import { newDatabase, startSite } from './site.ts';
import { type Defer, inParallel, scoped } from './tools.ts';

const METERED = { wallets: 4, window: 256, withdrawals: 300, callsPerSecond: 15 };
const WAITING = { wallets: 20, withdrawals: 200 };
const MINUTE_MS = 60_000;
const AMOUNT = { text: '0.001', units: 1000n };

/** With `lasting`, nothing expires while it is held. */
const START = {
  solana: (lasting: boolean) =>
    startSolana({ blockMs: 400, finalityBlocks: 32, blockhashBlocks: lasting ? 10_000 : 150 }),
  ton: (lasting: boolean) => startTon({ blockMs: 400, validForSeconds: lasting ? 3600 : 60 }),
  sui: () => startSui({ checkpointMs: 250, epochMs: 0 }),
};

type Family = keyof typeof START;

/** A gateway that polls at the default pace, and pays the chain's token. */
async function startPaying(defer: Defer, chain: LocalChain, wallets: number, more = {}) {
  defer(() => chain.close());
  const one = () => fundedChain(chain, { wallets: 1, coin: 10n ** 12n, token: 10n ** 12n });
  const funded = await Promise.all(Array.from({ length: wallets }, one));
  const signers = funded.map(({ config }, index) => [`hot-${index}`, config.wallets['hot-1']]);
  const { pollInterval: _, resendAfter: __, ...defaults } = chain.config;
  const config = { ...defaults, wallets: Object.fromEntries(signers), ...more };
  const site = await startSite(defer, await newDatabase(defer, 'postgres'), config, chain.token);
  await allReconciled(site);
  return site;
}

/** A burst on a plan of 15 calls a second, with no limit configured. */
export function meteredBurst(family: Family) {
  return scoped(async (defer) => {
    const { wallets, window, withdrawals, callsPerSecond } = METERED;
    const chain = await START[family](false);
    const site = await startPaying(defer, chain, wallets, { window });
    const { plan } = chain.faults;
    plan.callsPerSecond = callsPerSecond;
    const recipients = Array.from({ length: withdrawals }, () => chain.newAddress());

    const [startedAt, before] = [performance.now(), plan.counts.taken];
    await inParallel(withdrawals, 16, (user) => site.withdraw(recipients[user], user, AMOUNT.text));
    await site.api.drained(5 * MINUTE_MS);
    const seconds = (performance.now() - startedAt) / 1000;
    const calls = plan.counts.taken - before;
    for (const address of recipients) {
      if ((await chain.balanceOf(address, chain.token)) === AMOUNT.units) continue;
      throw new Error('A recipient was not paid exactly once');
    }
    const events = await site.api.events();
    const expired = events.filter(({ data }) => data.reason?.code === 'expired').length;
    return {
      seconds,
      callsEach: calls / withdrawals,
      used: calls / seconds / callsPerSecond,
      expired,
    };
  });
}

/** Calls by 20 lanes: while idle, and then after a minute in which the chain has included nothing. */
export function standingCalls(family: Family) {
  return scoped(async (defer) => {
    const chain = await START[family](true);
    const site = await startPaying(defer, chain, WAITING.wallets);
    const { counts } = chain.faults.plan;
    const perSecond = async (ms: number) => {
      const before = counts.taken;
      await sleep(ms);
      return ((counts.taken - before) * 1000) / ms;
    };
    await sleep(MINUTE_MS / 2);
    const idleLaneMinute = ((await perSecond(2 * MINUTE_MS)) * 60) / WAITING.wallets;

    chain.hold(true);
    await inParallel(WAITING.withdrawals, 16, (user) =>
      site.withdraw(chain.newAddress(), user, AMOUNT.text),
    );
    const firstMinute = await perSecond(MINUTE_MS);
    return { idleLaneMinute, firstMinute, waitingSecond: await perSecond(MINUTE_MS) };
  });
}
