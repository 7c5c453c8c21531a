import { success } from '../test/support/api.ts';
import { queryOnce } from '../test/support/postgres-server.ts';
import { WALLETS } from './marks.ts';
import { newDatabase, type Site, startSite, USERS } from './site.ts';
import { flatOut } from './throughput.ts';
import { percentile, scoped } from './tools.ts';
import { startTrack } from './track.ts';

const READS = 300;

const newId = (column: string) => `md5(${column}::text || copy)::uuid`;
const newHash = (column: string) => `'0x' || md5(${column} || copy) || md5(copy || ${column})`;

/** How each copy of a finished withdrawal's rows differs from the original. */
const COPIES: Record<string, Record<string, string>> = {
  withdrawals: {
    id: newId('id'),
    slot_id: newId('slot_id'),
    recipient: `left(${newHash('recipient')}, 42)`,
    tx_hash: newHash('tx_hash'),
    proof: `jsonb_set(proof, '{transfer,txHash}', to_jsonb(${newHash('tx_hash')}))`,
    created_at: `created_at - copy * interval '1 hour'`,
  },
  slots: { id: newId('id'), nonce: 'nonce - copy * 1000000', height: '0' },
  attempts: { slot_id: newId('slot_id'), key: newHash('key'), tx_hash: newHash('key') },
  postings: { subject: newId('subject') },
  events: { commit: '0', withdrawal_id: newId('withdrawal_id') },
};

async function multiply(url: string, copies: number) {
  const fill = async ([table, changed]: [string, Record<string, string>]) => {
    const { rows } = await queryOnce(
      url,
      `select column_name as name from information_schema.columns
       where table_schema = 'public' and table_name = '${table}' and is_identity = 'NO'`,
    );
    const names = rows.map(({ name }) => name);
    // With triggers off, balances stay those of the payments that were really made.
    await queryOnce(
      url,
      `set session_replication_role = replica;
       insert into ${table} (${names}) select ${names.map((name) => changed[name] ?? name)}
       from generate_series(1, ${copies}) as copy, ${table}`,
    );
  };
  await Promise.all(Object.entries(COPIES).map(fill));
  await queryOnce(url, 'vacuum analyze');
  await queryOnce(url, 'checkpoint');
}

/** The median milliseconds for each kind of read. */
async function readTimes({ api, call }: Site) {
  const params = { query: { limit: READS } };
  const { data } = await success(api.as('viewer').GET('/v1/withdrawals', { params }));
  const median = async (pathOf: (index: number) => string) => {
    const times: number[] = [];
    for (let index = 0; index < READS; index++) {
      const startedAt = performance.now();
      await call('viewer', `/v1/withdrawals${pathOf(index)}`);
      times.push(performance.now() - startedAt);
    }
    return percentile(times, 50);
  };
  return {
    byIdMs: await median((index) => `/${data[index]?.id}`),
    byUserMs: await median((index) => `?limit=20&userId=user-${index % USERS}`),
    byLaneMs: await median((index) => `?limit=20&lane=main:hot-${index % WALLETS}`),
    byStatusMs: await median(() => '?limit=20&status=STUCK'),
  };
}

/** The same run on an empty database, and again once its rows have been copied up to `stored`. */
export function growthRuns(count: number, stored: number) {
  return scoped(async (defer) => {
    const url = await newDatabase(defer, 'postgres');
    const run = () =>
      scoped(async (deferInRun) => {
        const track = await startTrack(deferInRun, WALLETS);
        const site = await startSite(deferInRun, url, track.config, 'ETH');
        const { rate } = await flatOut(track, site, { count });
        return { rate, ...(await readTimes(site)) };
      });
    const empty = await run();
    await multiply(url, Math.ceil(stored / count) - 1);
    return { empty, grown: await run() };
  });
}
