import type { Postgres } from '../machine/postgres.ts';
import { SCALE } from '../plan.ts';
import type { Run } from '../run.ts';
import { coldOf } from '../world/config.ts';
import { COIN, FUNDER, TOKEN } from '../world/network.ts';

/** Sums in units, by `account asset`. A user's accounts start with their name. */
class Sums extends Map<string, bigint> {
  add(account: string, asset: string, units: bigint): void {
    const key = `${account} ${asset}`;
    this.set(key, (this.get(key) ?? 0n) + units);
  }
}

/** The accounts that rise with a debit. */
const DEBIT_SIDE = /^(wallet|cold|uncollected|in_transit|house:network_fees|house:unexplained) /;

/**
 * Holds every account of the ledger against a model that is made from the chains and from what
 * people asked, to the unit. `external` is the other side of them all, so it follows.
 */
export async function auditMoney(run: Run, postgres: Postgres): Promise<void> {
  const due = new Sums();
  modelUsers(run, due);
  modelHouse(run, due);

  const posted = await postgres.rows(`
    select concat_ws(' ', case when side in ('available', 'held') then user_id end, side, asset) as key,
      sum(credited) as credited
    from postings, lateral (values (debit, -amount), (credit, amount)) as entry (side, credited)
    group by 1 order by 1`);
  const books = new Map<string, bigint>(
    posted.map(({ key, credited }) => [key, BigInt(credited) * (DEBIT_SIDE.test(key) ? -1n : 1n)]),
  );
  // What left with no record is written off as one sum, net of what arrived at the same time.
  const isBlurred = run.wasRestored || run.robbed.size > 0;
  const unjudged = isBlurred
    ? /^(external|house:(treasury|unexplained|network_fees)) /
    : /^external /;
  for (const key of new Set([...due.keys(), ...books.keys()])) {
    const [expected, booked] = [(due.get(key) ?? 0n) * SCALE, books.get(key) ?? 0n];
    if (booked === expected || unjudged.test(key)) continue;
    const rule = key.includes(' held ') ? 'a hold is stranded' : 'a balance is wrong';
    run.fail(rule, `${key} is ${booked}, not ${expected}`);
  }

  const balances = await postgres.rows('select user_id, asset, available, held from balances');
  for (const row of balances) {
    for (const account of ['available', 'held']) {
      const key = `${row.user_id} ${account} ${row.asset}`;
      const shown = BigInt(row[account]);
      if (shown < 0n || shown !== (books.get(key) ?? 0n))
        run.fail('a balance is wrong', `${key} shows ${shown}`);
    }
  }
}

function modelUsers(run: Run, due: Sums): void {
  const { checker, clients, credits, plan } = run;
  const change = (userId: string, asset: string, units: bigint) => {
    if (plan.balances === 'sluice') due.add(`${userId} available`, asset, units);
  };
  for (const { userId, asset, units, counts } of credits.movements.values()) {
    if (counts) change(userId, asset, units);
  }

  const users = [...checker.withdrawals.values()].filter(({ kind }) => kind === 'user');
  const stored = new Map(users.map((one) => [one.request_id, one]));
  if (stored.size !== users.length) run.fail('a request was stored twice', '');
  for (const [name, { userId, asset, units, chain, to }] of clients.orders) {
    const withdrawal = stored.get(name);
    if (!withdrawal) {
      run.fail('an acknowledged request was lost', name);
      continue;
    }
    const { outcome, status, reason } = withdrawal;
    const fee = BigInt(withdrawal.fee);
    const paid = checker.creditsTo(withdrawal).length;
    if (paid !== (outcome === 'paid' ? 1 : 0)) {
      run.fail('the chain disagrees', `${name} is ${status}, and was paid ${paid} times`);
    }
    const reverted = to.startsWith('reverts') && reason === 'failed';
    const keepsFee = paid > 0 || (reverted && run.networkOf(chain).plan.keepFeeOnFailure);
    if (outcome === 'pending') due.add(`${userId} held`, asset, units + fee);
    if (keepsFee) due.add('house:fees', asset, fee);
    change(userId, asset, outcome !== 'not_paid' ? -units - fee : keepsFee ? -fee : 0n);
  }

  const refunds = run.depositors.network.tip
    .landedAfter(0)
    .flatMap(({ transaction, results }) =>
      transaction.legs.flatMap(({ to }, index) => (results[index]?.credited ? to : [])),
    );
  for (const { payin, deposit } of checker.deposits.arrived()) {
    const { hash, userId, asset, units } = payin;
    const refunded = refunds.filter((to) => to.endsWith(`refund-${hash}`)).length;
    if (refunded !== (deposit?.status === 'REFUNDED' ? 1 : 0)) {
      run.fail(
        'the chain disagrees',
        `${hash} is ${deposit?.status}, and was refunded ${refunded} times`,
      );
    }
    if (deposit?.status === 'CREDITED') change(userId, asset, units);
    if (deposit?.status === 'QUARANTINED') due.add('quarantine', asset, units);
  }
}

/** What the chains hold, what the house has put into them, and what they have cost it. */
function modelHouse(run: Run, due: Sums): void {
  for (const { tip, plan } of run.networks) {
    for (const asset of [COIN, TOKEN]) {
      for (const { address, coin, token } of plan.wallets) {
        due.add('wallet', asset, tip.balance(address, asset));
        due.add('house:treasury', asset, asset === COIN ? coin : token);
      }
      due.add('cold', asset, tip.balance(coldOf(plan.id), asset));
      for (const address of run.depositors.addresses.values()) {
        due.add('uncollected', asset, tip.balance(address, asset));
      }
    }
    for (const { arrival } of tip.arrivalsAfter(0)) {
      if (arrival.from === FUNDER) due.add('house:treasury', arrival.asset, arrival.units);
    }
    for (const { fee } of tip.landedAfter(0)) due.add('house:network_fees', COIN, fee);
  }
}
