import { startEvm } from '../src/sandbox/evm/index.ts';
import { keyOf } from '../test/support/api.ts';
import { queryOnce } from '../test/support/postgres-server.ts';
import { allReconciled } from './lanes.ts';
import { newDatabase, startSite, USERS } from './site.ts';
import { percentile, scoped } from './tools.ts';

const READS = 21;

/** Row `n` of so many, over the past year. Every tenth goes to one busy address. */
const rowsOf = (count: number) => `(
  select n, md5('id' || n)::uuid as id, 'user-' || n % ${USERS} as user_id,
    '0x' || md5('a' || n) || md5('b' || n) as hash,
    '0x' || lpad((case when n % 10 = 0 then 1 else n end)::text, 40, '0') as address,
    now() - interval '365 days' * (1 - n::float / ${count}) as at
  from generate_series(1, ${count}) as n
) as made`;

/** They are written directly, since paying them would be slow. */
const fillingsOf = (count: number) => [
  `insert into withdrawals (
     id, kind, request_id, user_id, chain, network, asset, decimals, amount, fee, address, recipient,
     created_by, created_at, status, outcome, lane_id, slot_id, tx_hash, due_at, version, updated_at
   )
   select id, 'user', n, user_id, 'main', 'main', 'USDC', 6, 1e18, 0, address, address,
     'service', at, 'FINALIZED', 'paid', 1, id, hash, at, 1, at from ${rowsOf(count)}`,
  `insert into slots (id, lane_id, nonce, backend, withdrawal_ids, stored_at, waiting_since, ended_at, proof)
   select id, 1, n, 'self', array[id], at, at, at, '{}' from ${rowsOf(count)}`,
  `insert into attempts (slot_id, ordinal, key, kind, tx_hash, max_fee, sends, stored_at)
   select id, 0, hash, 'original', hash, 1, 1, at from ${rowsOf(count)}`,
  `insert into deposits (
     id, group_id, chain, network, tx_hash, height, recipient, asset, decimals, amount, user_id,
     seen_by, status, version, created_at, updated_at
   )
   select id, id, 'main', 'main', hash, n, address, 'USDC', 6, 1e18, user_id,
     '["chain"]', 'CREDITED', 1, at, at from ${rowsOf(count)}`,
  `insert into sagas (id, kind, deposit_id, dispatch_at, updated_at, ended_at)
   select id, 'screening', id, at, at, at from ${rowsOf(count)}`,
];

type Row = { id: string; address: string; tx_hash: string };

const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString();
const BUSY = `0x${'1'.padStart(40, '0')}`;

const SEARCHES: Record<string, (row: Row, n: number) => Record<string, string>> = {
  id: ({ id }) => ({ q: id }),
  user: (_, n) => ({ q: `user-${n}` }),
  address: ({ address }) => ({ q: address.slice(2) }),
  'busy address': () => ({ q: BUSY }),
  hash: ({ tx_hash }) => ({ q: tx_hash.slice(2).toUpperCase() }),
  'user, old month': (_, n) => ({ q: `user-${n}`, from: daysAgo(360), to: daysAgo(330) }),
  'busy, old month': () => ({ q: BUSY, from: daysAgo(360), to: daysAgo(330) }),
  'an old month': () => ({ from: daysAgo(360), to: daysAgo(330) }),
  nothing: (_, n) => ({ q: `nobody-${n}` }),
};

/** Milliseconds for a page of 50, with `count` withdrawals and as many deposits stored. */
export function searchTimes(count: number) {
  return scoped(async (defer) => {
    const evm = await startEvm({ blockMs: null });
    defer(() => evm.close());
    const wallets = { hot: { signer: { type: 'key', key: (await evm.newWallet()).key } } };
    const url = await newDatabase(defer, 'postgres');
    const site = await startSite(defer, url, { ...evm.config, wallets }, 'USDC');
    await allReconciled(site);
    await Promise.all(fillingsOf(count).map((filling) => queryOnce(url, filling)));
    await queryOnce(url, 'analyze');
    const { rows } = await queryOnce(
      url,
      `select id, address, tx_hash from withdrawals order by id limit ${READS}`,
    );

    const headers = { authorization: `Bearer ${keyOf('viewer')}` };
    async function time(list: string, queryOf: (typeof SEARCHES)[string], finds: boolean) {
      const times: number[] = [];
      for (const [n, row] of (rows as Row[]).entries()) {
        const query = new URLSearchParams({ limit: '50', ...queryOf(row, n) });
        const startedAt = performance.now();
        const { data } = await (await fetch(`${site.url}/v1/${list}?${query}`, { headers })).json();
        times.push(performance.now() - startedAt);
        if (data.length > 0 !== finds) throw new Error(`${list}?${query} found ${data.length}`);
      }
      return { [`${list}Ms`]: percentile(times, 50), [`${list}WorstMs`]: Math.max(...times) };
    }

    const figures: Record<string, Record<string, number>> = {
      'address filter': await time('withdrawals', ({ address }) => ({ address }), true),
    };
    for (const [name, queryOf] of Object.entries(SEARCHES)) {
      const finds = name !== 'nothing';
      const withdrawals = await time('withdrawals', queryOf, finds);
      figures[name] = { ...withdrawals, ...(await time('deposits', queryOf, finds)) };
    }
    return figures;
  });
}
