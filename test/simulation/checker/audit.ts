import type { Postgres } from '../machine/postgres.ts';
import { SCALE } from '../plan.ts';
import type { Run } from '../run.ts';
import { COIN, SIGNED, TOKEN } from '../world/network.ts';
import { auditMoney } from './money.ts';

/** Once everything has ended: the database against the chains, and against what clients asked. */
export async function audit(run: Run, postgres: Postgres): Promise<void> {
  await auditLanes(run, postgres);
  await auditMoney(run, postgres);
  await auditFeeShares(run, postgres);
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

async function auditLanes(run: Run, postgres: Postgres): Promise<void> {
  const lanes = await postgres.rows(`
    select chain, address, next_nonce,
      (select json_object_agg(asset, balance::text) from books where lane_id = lanes.id) as books,
      (select coalesce(sum(amount), 0) from postings where lane_id = lanes.id and kind = 'network_fee') as fees
    from lanes where network like 'main%' order by id`);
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

/** The fees were held against the chains lane by lane. Upkeep's are the house's alone. */
async function auditFeeShares(run: Run, postgres: Postgres): Promise<void> {
  const [{ shares, fees }] = await postgres.rows(`
    select (select coalesce(sum(network_fee), 0) from withdrawals) as shares,
      coalesce(sum(amount), 0) as fees
    from postings join slots on slots.id = subject
    where kind = 'network_fee' and cardinality(withdrawal_ids) > 0`);
  if (shares !== fees) run.fail('the shares of fees do not add up', `${shares}, not ${fees}`);
}
