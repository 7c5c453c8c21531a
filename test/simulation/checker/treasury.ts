import { type ChainPlan, DAILY_TOP_UPS, hotWallets, isReserve, MARKS } from '../plan.ts';
import type { Run } from '../run.ts';
import { coldOf, collectorOf } from '../world/config.ts';
import { type Leg, TOKEN } from '../world/network.ts';
import type { WithdrawalFact } from './facts.ts';

/** Whether one of the house's own transfers goes where the config, or an operator, says. */
export function isHouseAsked(
  run: Run,
  withdrawal: WithdrawalFact,
  from: string,
  leg: Leg,
): boolean {
  const { kind, request_id, chain } = withdrawal;
  const { to, asset, units, source } = leg;
  const asked = run.operators.transfers.get(request_id);
  if (asked) {
    const recipient = asked.to === 'cold' ? coldOf(chain) : asked.to;
    return from === asked.from && to === recipient && asset === TOKEN && units === asked.units;
  }
  if (kind === 'collection') return !!source && from === collectorOf(run.plan) && to === from;
  if (kind === 'sweep') return run.operators.swept.has(from) && to === coldOf(chain);
  if (kind === 'skim') return !isReserve(from) && to === coldOf(chain) && asset === TOKEN;
  const isHot = hotWallets(run.networkOf(chain).plan).some(({ address }) => address === to);
  return kind === 'top_up' && isReserve(from) && isHot && asset === TOKEN && units <= MARKS.high;
}

/** What the reserve has paid to the hot wallets, by the chain. */
export function toppedUp(run: Run): bigint {
  const { tip } = run.networkOf((run.plan.chains[0] as ChainPlan).id);
  return tip
    .landedAfter(0)
    .filter(({ transaction }) => isReserve(transaction.from))
    .flatMap(({ transaction, results }) =>
      results.filter((_, at) => transaction.legs[at]?.withdrawalId),
    )
    .reduce((sum, { taken }) => sum + taken, 0n);
}

/** A wallet that is owed a top-up or a skim. */
export function walletOffItsMarks(run: Run): string | undefined {
  if (!run.plan.has.treasury) return undefined;
  const { tip, plan } = run.networkOf((run.plan.chains[0] as ChainPlan).id);
  // After a restore, what may have been a top-up counts against the cap too.
  const hasRoom = toppedUp(run) < DAILY_TOP_UPS && !run.wasRestored;
  return hotWallets(plan).find(({ address }) => {
    const balance = tip.balance(address, TOKEN);
    return balance > MARKS.ceiling || (balance < MARKS.low && hasRoom);
  })?.address;
}
