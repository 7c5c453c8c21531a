import { queryOnce } from '../test/support/postgres-server.ts';
import { WALLETS } from './marks.ts';
import { newDatabase, type Site, startSite } from './site.ts';
import { flatOut } from './throughput.ts';
import { peakMbOf, percentile, scoped } from './tools.ts';
import { startTrack } from './track.ts';

const USERS = 100_000;
const DAY_MS = 86_400_000;
const READS = 5;

/** A year of credits and withdrawals, six postings to each. One in a hundred is the user `busy`'s. */
async function fill(url: string, postings: number) {
  const rounds = Math.ceil(postings / 6);
  // Balances are added up once, and the closes go, as on a database from before there were any.
  await queryOnce(
    url,
    `set session_replication_role = replica;
     insert into postings (at, kind, subject, debit, credit, asset, amount, user_id, lane_id)
     select now() - interval '365 days' * (1 - n::float / ${rounds}), kind, lpad(to_hex(n), 32, '0')::uuid,
       debit, credit, 'ETH', amount * 1e15,
       case when 'available' in (debit, credit) or debit = 'held' then
         case when n % 100 = 0 then 'busy' else 'old-' || n * 7919::bigint % ${USERS} end end,
       case when 'wallet' in (debit, credit) then (select min(id) from lanes) + n % ${WALLETS} end
     from generate_series(1, ${rounds}) as n cross join lateral (select * from (values
       ('credit', 'external', 'available', 20), ('hold', 'available', 'held', 11),
       ('arrival', 'wallet', 'house:treasury', 11), ('settle', 'held', 'wallet', 10),
       ('fee', 'held', 'house:fees', 1), ('network_fee', 'house:network_fees', 'wallet', 1)
     ) as lines where n > 0 offset 0) as line (kind, debit, credit, amount);
     insert into balances select user_id, 'ETH', count(*) * 9e15, 0 from postings
     where kind = 'credit' and user_id not like 'user-%' group by 1;
     delete from closes`,
  );
  await queryOnce(url, 'vacuum analyze');
  await queryOnce(url, 'checkpoint');
}

async function timed(work: () => Promise<unknown>) {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** The gateway answers 503 until it has summed the old postings. */
async function awaitSums({ call }: Site, postings: number) {
  for (let tries = postings / 100_000; tries > 0; tries--) {
    if (
      await call('viewer', '/v1/reports/solvency').then(
        () => true,
        () => false,
      )
    )
      return;
  }
  await call('viewer', '/v1/reports/solvency');
}

/** Reports on a large ledger, and `count` withdrawals with and without some running. */
export function reportRuns(
  count: number,
  postings: number,
  show: (label: string, figures: Record<string, number>) => void,
) {
  return scoped(async (defer) => {
    const url = await newDatabase(defer, 'postgres');
    const track = await startTrack(defer, WALLETS);
    await scoped((deferInRun) => startSite(deferInRun, url, track.config, 'ETH'));
    await fill(url, postings);
    const site = await startSite(defer, url, track.config, 'ETH');
    show(`${postings} postings`, { firstSumMs: await timed(() => awaitSums(site, postings)) });

    const read = (path: string) => site.call('viewer', `/v1/${path}`);
    const median = async (path: string, reads = READS) => {
      const times: number[] = [];
      while (times.length < reads) times.push(await timed(() => read(path)));
      return percentile(times, 50);
    };
    const ago = (days: number) => new Date(Date.now() - days * DAY_MS).toISOString();
    const month = `from=${ago(200)}&to=${ago(170)}`;
    for (const [label, at] of [
      ['now', ago(0)],
      ['half a year ago', ago(182)],
    ]) {
      show(`${label}`, {
        solvencyMs: await median(`reports/solvency?at=${at}`),
        trialBalanceMs: await median(`reports/trial-balance?at=${at}`),
        eachUserMs: await median(`reports/trial-balance?users=each&at=${at}`, 1),
      });
    }
    show('statement', {
      wholeMs: await median('reports/statement?userId=old-1'),
      busyMonthMs: await median(`reports/statement?userId=busy&${month}`),
    });
    show('fees', { byMonthMs: await median(`reports/fees?by=month&from=${ago(365)}`) });
    const beforeMb = peakMbOf(site.pid);
    const monthMs = await median(`exports/entries?${month}`, 1);
    show('export', { monthMs, beforeMb, peakMb: peakMbOf(site.pid) });

    const { rate: alone } = await flatOut(track, site, { count });
    const exporting = new AbortController();
    const download = site.api
      .as('viewer')
      .GET('/v1/exports/entries', { parseAs: 'stream', signal: exporting.signal })
      .then(({ data }) => data?.pipeTo(new WritableStream()))
      .catch((error: unknown) => {
        if (!exporting.signal.aborted) throw error;
      });
    const { rate: beside } = await flatOut(track, site, { count });
    exporting.abort();
    await download;
    const { rate: after } = await flatOut(track, site, { count });
    show('payments', { alone, beside, after, ratio: (2 * beside) / (alone + after) });
  });
}
