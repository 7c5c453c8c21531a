import type { Postgres } from '../machine/postgres.ts';
import { FEE, SCALE } from '../plan.ts';
import type { Run } from '../run.ts';
import { COIN, SIGNED, TOKEN } from '../world/network.ts';

/** Once everything has ended: the database against the chains, and against what clients asked. */
export async function audit(run: Run, postgres: Postgres): Promise<void> {
  await auditUsers(run, postgres);
  await auditLanes(run, postgres);
  const histories = await postgres.rows(`
    select request_id, status, version, (
      select string_agg(statuses, ' ' order by commit, id) from events where withdrawal_id = withdrawals.id
    ) as history from withdrawals`);
  for (const { request_id, status, version, history } of histories) {
    const passed = history.split(' ');
    if (passed.length !== version || passed.at(-1) !== status) {
      run.fail('the history is incomplete', `${request_id} is ${status} ${version}: ${history}`);
    }
  }
  const leaks = await postgres.rows(`select type from events where data::text like '%${SIGNED}%'`);
  if (leaks.length > 0) run.fail('secret in an event', leaks[0].type);
}

async function auditUsers(run: Run, postgres: Postgres): Promise<void> {
  const { checker, clients, plan } = run;
  const expected = new Map(clients.credited);
  const stored = new Map([...checker.withdrawals.values()].map((one) => [one.request_id, one]));
  if (stored.size !== checker.withdrawals.size) run.fail('a request was stored twice', '');

  for (const [name, { userId, asset, units, chain, to }] of clients.orders) {
    const withdrawal = stored.get(name);
    if (!withdrawal) return run.fail('an acknowledged request was lost', name);
    const { id, outcome, status, reason } = withdrawal;
    const credits = checker.creditsTo(id).length;
    if (credits !== (outcome === 'paid' ? 1 : 0)) {
      run.fail('the chain disagrees', `${name} is ${status}, and was paid ${credits} times`);
    }
    const reverted = to.startsWith('reverts') && reason === 'failed';
    const keptFee = reverted && run.networkOf(chain).plan.keepFeeOnFailure ? FEE : 0n;
    const charge = outcome === 'paid' ? units + FEE : keptFee;
    const account = `${userId} ${asset}`;
    if (plan.balances === 'sluice') expected.set(account, (expected.get(account) ?? 0n) - charge);
  }

  const balances = await postgres.rows(`
    select user_id || ' ' || asset as account, available, held, (
      select sum(amount * ((credit = 'available')::int - (debit = 'available')::int)) from postings
      where postings.user_id = balances.user_id and postings.asset = balances.asset
    ) as posted from balances`);
  for (const { account, available, held, posted } of balances) {
    const due = (expected.get(account) ?? 0n) * SCALE;
    if (BigInt(held) !== 0n) run.fail('a hold is stranded', `${account} holds ${held}`);
    if (BigInt(available) !== due || BigInt(posted) !== due || due < 0n) {
      run.fail('a balance is wrong', `${account} has ${available}, posted ${posted}, due ${due}`);
    }
  }
}

async function auditLanes(run: Run, postgres: Postgres): Promise<void> {
  const lanes = await postgres.rows(`
    select chain, address, next_nonce,
      (select json_object_agg(asset, balance::text) from books where lane_id = lanes.id) as books,
      (select coalesce(sum(amount), 0) from postings where lane_id = lanes.id and kind = 'network_fee') as fees
    from lanes order by id`);
  for (const { chain, address, next_nonce, books, fees } of lanes) {
    const { tip } = run.networkOf(chain);
    if (next_nonce !== null && Number(next_nonce) !== tip.count(address)) {
      run.fail(
        'a nonce hole is left',
        `${address} is at ${next_nonce}, its chain at ${tip.count(address)}`,
      );
    }
    for (const asset of [COIN, TOKEN]) {
      const balance = tip.balance(address, asset) * SCALE;
      if (BigInt(books?.[asset] ?? 0) === balance) continue;
      run.fail(
        'the books are wrong',
        `${address} has ${balance} ${asset}, booked ${books?.[asset]}`,
      );
    }
    if (run.wasRestored || run.robbed.has(address)) continue;
    const own = tip.landedAfter(0).filter(({ transaction }) => transaction.from === address);
    const paid = own.reduce((total, { fee }) => total + fee, 0n) * SCALE;
    if (BigInt(fees) !== paid)
      run.fail('network fees are wrong', `${address}: ${fees}, not ${paid}`);
  }
}
