import type { Postgres } from '../machine/postgres.ts';
import { SCALE } from '../plan.ts';
import type { Run } from '../run.ts';
import { COIN, TOKEN } from '../world/network.ts';
import { walletOffItsMarks } from './treasury.ts';

// What must come about once the faults have stopped. Each names the first thing that has not.

export type Problem = [rule: string, detail: string] | undefined;

/** Everything has ended, or waits for approvers who have chosen to leave it. */
export function undone(run: Run, except?: string): Problem {
  const { checker, approvers, config } = run;
  const open = [...checker.withdrawals.values()].filter(
    (one) => one.outcome === 'pending' && one.request_id !== except && !approvers.leaves(one),
  );
  if (open.length + run.waiting > 0) {
    const some = open.slice(0, 3).map((one) => `${one.request_id} ${one.status} ${one.reason}`);
    return ['no outcome', `${open.length} open (${some}), ${run.waiting} unanswered`];
  }
  const problems = {
    'a deposit was missed or never ended': checker.deposits.findUnfinished(),
    'clean money was never collected': checker.deposits.findUncollected(),
    'a wallet was left off its marks': walletOffItsMarks(run),
    'a sound config was never taken': run.processes.find((one) => one.revision !== config.revision)
      ?.id,
  };
  return Object.entries(problems).find(([, detail]) => detail) as Problem;
}

/** Each deposit address has on the books what it has on the chain, and no saga is still running. */
export async function unbooked(run: Run, postgres: Postgres): Promise<Problem> {
  const { addresses, network } = run.depositors;
  if (addresses.size === 0) return undefined;
  const holdings = await postgres.rows(
    `select address || ' ' || asset as key, amount from holdings where collection_id is null`,
  );
  for (const address of addresses.values()) {
    for (const asset of [COIN, TOKEN]) {
      const booked = holdings.find(({ key }) => key === `${address} ${asset}`)?.amount ?? 0;
      const balance = network.tip.balance(address, asset) * SCALE;
      if (BigInt(booked) === balance) continue;
      return ['the books are wrong', `${address} has ${balance} ${asset}, booked ${booked}`];
    }
  }
  const [open] = await postgres.rows(
    'select id, step from sagas where ended_at is null order by id',
  );
  return open && ['a saga never ended', `${open.id} at ${open.step}`];
}

/** The receiver has taken every event that it subscribes to. */
export async function undelivered(run: Run, postgres: Postgres): Promise<Problem> {
  if (!run.plan.has.webhooks) return undefined;
  const events = await postgres.rows(`
    select commit || '-' || id || '-' || step as id, type from events,
      generate_series(0, coalesce(cardinality(string_to_array(statuses, ' ')), 1) - 1) as step
    where type in ('withdrawal.updated', 'deposit.updated')`);
  const missing = events.filter(({ id }) => !run.receiver.taken.has(id));
  return missing[0] && ['a webhook was never delivered', `${missing.length} of ${events.length}`];
}
