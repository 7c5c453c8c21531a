import type { Run } from '../run.ts';
import { BASE_FEE, COIN, type Network, TOKEN } from './network.ts';

const JUMPS_MS = [2000, 30_000, 3_600_000];

/** One second of the storm. */
export function blow(run: Run): void {
  const { dice, scheduler, server } = run;
  const jump = () => dice.pick(JUMPS_MS) * dice.pick([1, -1]);
  const process = dice.pick(run.processes);
  if (run.strikes('clock jump')) process.skewMs += jump();
  if (run.strikes('database clock jump')) server.skewMs += jump();
  run.greatestSkewMs = Math.max(run.greatestSkewMs, process.skewMs, server.skewMs);
  if (run.strikes('restart')) process.stop();
  if (run.strikes('database outage')) server.downUntil = scheduler.now + dice.between(300, 6000);

  if (run.strikes('receiver outage'))
    run.receiver.downUntil = scheduler.now + dice.between(1, 9) * 1000;

  for (const network of run.networks) {
    const { forks, confirmations, wallets } = network.plan;
    if (forks && run.strikes('reorg')) network.reorganise(dice.between(1, confirmations));
    if (run.strikes('fee spike')) network.baseFee = BASE_FEE * BigInt(dice.pick([2, 5, 30]));
    else if (dice.chance(0.12)) network.baseFee = BASE_FEE;
    if (run.strikes('chain outage'))
      run.outages.set(network, scheduler.now + dice.between(1, 9) * 1000);
    if (dice.chance(0.1)) network.fund(dice.pick(wallets).address, dice.pick([COIN, TOKEN]), 5000n);
    if (run.strikes('intruder')) intrude(run, network);
  }
}

/** Somebody else has the key, and takes the wallet's next nonce or one of its gas coins. */
function intrude(run: Run, network: Network): void {
  const { kind, wallets } = network.plan;
  const { address: from, backend } = run.dice.pick(wallets);
  if (backend !== 'self') return;
  const counters = { objects: `${from}/coin-0`, blockhash: `theft ${network.tip.height}` };
  const counter = counters[kind as keyof typeof counters] ?? from;
  const legs = [{ withdrawalId: null, reference: '', to: 'thief', asset: TOKEN, units: 7n }];
  const guard = {
    counter,
    sequence: network.tip.count(counter),
    expiresAt: network.tip.height + 3,
  };
  run.robbed.add(from);
  network.accept(network.sign({ from, ...guard, bid: 1000n, legs }));
}

/**
 * The faults end. Clocks are put right, which is one more jump. Only lanes make up for a clock that
 * was ahead: other work waits for the time that it was given. So where there is any, that time comes.
 */
export function clear(run: Run): void {
  run.note('the storm ends');
  run.stormy = false;
  const { policy, credits, treasury, deposits, webhooks } = run.plan.has;
  if (policy || credits || treasury || deposits || webhooks) run.agreedSkewMs = run.greatestSkewMs;
  run.server.skewMs = run.agreedSkewMs;
  for (const process of run.processes) process.skewMs = run.agreedSkewMs;
  for (const network of run.networks) network.baseFee = BASE_FEE;
}
