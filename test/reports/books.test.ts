import { parse } from 'csv-parse/sync';
import { formatEther, parseEther } from 'viem';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { routes } from '../../src/app/routes.ts';
import { connect } from '../../src/db/connect/index.ts';
import { Database } from '../../src/db/database.ts';
import { migrate } from '../../src/db/migrate.ts';
import { recordEvents } from '../../src/events/queries/events.ts';
import { closeBooks } from '../../src/reports/actions/close.ts';
import { createEmbeddedFolder } from '../support/embedded.ts';
import { recordingLog } from '../support/log.ts';
import { createPostgresDatabase, needPostgres } from '../support/postgres.ts';
import { History, HOUR, type Row, START, USERS } from './history.ts';

const SEED = Number(process.env.SLUICE_SEED ?? 1);
const CLOSES = process.env.SLUICE_FULL ? 100 : 8;

const iso = (at: number) => new Date(at).toISOString();

/** By key, leaving out what comes to zero. */
function summed(parts: [key: string, amount: bigint][]) {
  const sums = new Map<string, bigint>();
  for (const [key, amount] of parts) sums.set(key, (sums.get(key) ?? 0n) + amount);
  return Object.fromEntries([...sums].filter(([, amount]) => amount !== 0n));
}

/** Each row as two: an account and what it was debited. */
function sidesOf(rows: Row[]) {
  return rows.flatMap((row) => [
    { ...row, account: row.debit, debited: row.amount },
    { ...row, account: row.credit, debited: -row.amount },
  ]);
}

function nameOf({ account, userId, lane, address }: ReturnType<typeof sidesOf>[number]) {
  if (account === 'available' || account === 'held') return `user:${userId}:${account}`;
  if (account === 'wallet') return `wallet:${lane === 3 ? 'sol' : 'eth'}:hot-${lane}`;
  return account === 'cold' || account === 'in_transit' ? `${account}:${address}` : account;
}

describe.each([
  { kind: 'embedded', create: createEmbeddedFolder },
  { kind: 'postgres', create: createPostgresDatabase },
])('over a random history on the $kind database', ({ kind, create }) => {
  describe.skipIf(kind === 'postgres' && !needPostgres('reports on PostgreSQL'))(
    `seed ${SEED}`,
    () => {
      let database: Database;
      let history: History;
      let moments: number[];
      let cleanUp: () => Promise<void>;

      async function text(path: string, given: object) {
        const route = routes.find((one) => one.path === `/v1/${path}`);
        const services = { context: { database, clock: { now: Date.now } } };
        const result = await route.handle({ services, query: route.query.parse(given) });
        if (!('chunks' in result)) return JSON.stringify(result.body);
        let whole = '';
        for await (const chunk of result.chunks) whole += chunk;
        return whole;
      }
      const report = async (name: string, query: object) =>
        JSON.parse(await text(`reports/${name}`, query));

      beforeAll(async () => {
        const { location, remove } = await create();
        const { pool, close } = await connect(location, recordingLog());
        cleanUp = () => close().then(remove);
        database = new Database(pool, kind === 'embedded');
        await migrate(database, 'test');
        history = new History(database, SEED);
        await history.begin();
        moments = [START - 200 * HOUR];
        for (let count = 0; count < CLOSES; count++) {
          // The first is long, as on a database from before there were closes.
          await history.play(count === 0 ? 60 : 15);
          const { at, bookedAt } = history.pick(history.rows);
          moments.push(
            history.pick([history.now, history.now - 1]),
            Math.min(history.pick([at, bookedAt + 1]), history.now),
          );
        }
        moments.sort((a, b) => a - b);
      });
      afterAll(() => cleanUp());

      test("the trial balance has every account's sum, and each user's", async () => {
        expect(history.rows.filter(({ at, bookedAt }) => at !== bookedAt).length).toBeGreaterThan(
          0,
        );
        for (const at of moments) {
          const sides = sidesOf(history.between(0, at));
          for (const users of ['each', 'together']) {
            const { data, totals } = await report('trial-balance', { at: iso(at), users });
            const shown = (side) =>
              users === 'each'
                ? nameOf(side)
                : nameOf(side).replace(/^user:(?!sluice).*:/, 'users:');
            expect(
              summed(
                data.map((line) => [
                  `${line.asset} ${line.account}`,
                  parseEther(line.debit) - parseEther(line.credit),
                ]),
              ),
            ).toEqual(summed(sides.map((side) => [`${side.asset} ${shown(side)}`, side.debited])));
            for (const { debit, credit } of totals) expect(debit).toBe(credit);
          }
        }
        const [{ pages }] = await database.query(
          'select count(*)::integer as pages from journal_pages',
        );
        expect(pages).toBeGreaterThan(5);
      });

      test('solvency has what is owed and what is held', async () => {
        const partOf = ({ account, userId, isRefund, lane }): string => {
          if (account === 'wallet') return lane === 2 ? 'provider' : 'hot';
          if (isRefund && account === 'held') return 'quarantined';
          if (account === 'available' || account === 'held')
            return userId === 'sluice:house' ? '' : account;
          return (
            {
              quarantine: 'quarantined',
              refunding: 'quarantined',
              in_transit: 'inTransit',
              cold: 'cold',
              uncollected: 'uncollected',
            }[account] ?? ''
          );
        };
        for (const at of moments) {
          const { data } = await report('solvency', { at: iso(at) });
          const shown = data.flatMap(
            ({
              asset,
              owed: { total: due, ...owed },
              reserves: { total, ...reserves },
              cover,
              shortfall,
            }) => {
              const [debt, held] = [parseEther(due), parseEther(total)];
              expect(cover).toBe(
                debt > 0n ? formatEther(((held * 10_000n) / debt) * 10n ** 14n) : null,
              );
              expect(parseEther(shortfall)).toBe(debt > held ? debt - held : 0n);
              const parts = [
                ...Object.entries(owed).map(([part, amount]) => [
                  `${asset} ${part}`,
                  -parseEther(amount),
                ]),
                ...Object.entries(reserves).map(([part, amount]) => [
                  `${asset} ${part}`,
                  parseEther(amount),
                ]),
              ];
              expect(parts.reduce((all, [, amount]) => all + amount, 0n)).toBe(held - debt);
              return parts;
            },
          );
          const sides = sidesOf(history.between(0, at)).filter(partOf);
          expect(summed(shown)).toEqual(
            summed(sides.map((side) => [`${side.asset} ${partOf(side)}`, side.debited])),
          );
        }
      });

      test('a statement runs from its opening balance to its closing one', async () => {
        for (const [index, from] of moments.entries()) {
          const [to, userId] = [history.pick(moments.slice(index)), history.pick(USERS)];
          const own = (rows: Row[]) => rows.filter((row) => row.userId === userId);
          const balances = (rows: Row[]) =>
            summed(
              sidesOf(own(rows))
                .filter(({ account }) => account === 'available' || account === 'held')
                .map(({ asset, account, debited }) => [`${asset} ${account}`, -debited]),
            );
          const shown = (lines) =>
            summed(
              lines.flatMap((line) =>
                ['available', 'held'].map((side) => [
                  `${line.asset} ${side}`,
                  parseEther(line[side]),
                ]),
              ),
            );

          const { data } = await report('statement', { userId, from: iso(from), to: iso(to) });
          const ofKind = (wanted: string) => data.filter((line) => line.kind === wanted);
          expect(shown(ofKind('opening'))).toEqual(balances(history.between(0, from)));
          expect(shown(ofKind('closing'))).toEqual(balances(history.between(0, to)));
          const moved = own(history.between(from, to));
          const lines = data.filter(({ entryId }) => entryId);
          expect(lines).toMatchObject(
            moved.map(({ id, amount, requestId = null, txHash = null }) => ({
              entryId: `${id}`,
              amount: formatEther(amount),
              requestId,
              txHash,
            })),
          );
          for (const [place, line] of lines.entries()) {
            const upTo = [...history.between(0, from), ...moved.slice(0, place + 1)];
            expect(shown([line])).toEqual(
              balances(upTo.filter(({ asset }) => asset === line.asset)),
            );
          }
        }
      });

      test('fees are split by period, chain, asset and purpose', async () => {
        const [from, to] = [moments[2], history.now];
        for (const by of [undefined, 'day', 'month']) {
          const { data } = await report('fees', { from: iso(from), to: iso(to), by });
          const periodOf = (time: string) => time.slice(0, { day: 10, month: 7 }[by] ?? 0);
          const shown = data.flatMap(
            ({ from, chain, asset, charged, paid: { total: _, ...paid } }) =>
              Object.entries({ charged, ...paid }).map(([purpose, amount]) => [
                `${periodOf(from)} ${chain} ${asset} ${purpose}`,
                parseEther(amount),
              ]),
          );
          const expected = history
            .between(from, to)
            .flatMap(({ bookedAt, asset, fees }) =>
              (fees?.shares ?? []).map(([purpose, amount]) => [
                `${periodOf(iso(bookedAt))} ${fees.chain} ${asset} ${purpose}`,
                amount,
              ]),
            );
          expect(expected.length).toBeGreaterThan(20);
          expect(summed(shown)).toEqual(summed(expected));
        }
      });

      test('the audit has the events of an actor, a type and a period', async () => {
        const made = [];
        for (let count = 0; count < 30; count++) {
          const event = {
            type: history.pick(['lane.paused', 'lane.resumed'] as const),
            actor: history.pick(['ann', 'ben']),
            data: { id: `${count}` },
          };
          await recordEvents(database, [event], history.now);
          made.push({ ...event, at: history.now });
          if (history.below(3) === 0) await history.close();
        }
        await history.close();
        const [from, to] = [made[5].at, made[25].at];
        const { data } = await report('audit', {
          actor: 'ann',
          type: 'lane.paused',
          from: iso(from),
          to: iso(to),
        });
        const wanted = made.filter(
          ({ actor, type, at }) =>
            actor === 'ann' && type === 'lane.paused' && at >= from && at < to,
        );
        expect(wanted.length).toBeGreaterThan(0);
        expect(data.map((event) => event.data)).toEqual(wanted.map((event) => event.data));
      });

      test('CSV has the figures of the JSON, and no formula', async () => {
        const query = { at: iso(history.now), users: 'each' };
        const rows = parse(await text('reports/trial-balance', { ...query, format: 'csv' }), {
          columns: true,
        });
        expect(rows).toEqual((await report('trial-balance', query)).data);
        const csv = await text('reports/solvency', { at: query.at, format: 'csv' });
        const [{ asset, owed }] = (await report('solvency', { at: query.at })).data;
        expect(parse(csv, { columns: true })).toContainEqual(
          expect.objectContaining({ asset, side: 'summary', kind: 'owed', amount: owed.total }),
        );
      });

      test('a past period stays as it was, after late postings and a renaming', async () => {
        const period = { from: iso(moments[3]), to: iso(history.now - 1) };
        const everything = async () => [
          await text('reports/solvency', { at: period.to }),
          await text('reports/trial-balance', { at: period.to, users: 'each' }),
          await text('reports/statement', { ...period, userId: 'alice' }),
          await text('reports/fees', period),
          await text('reports/audit', period),
          await text('exports/entries', period),
          await text('exports/entries', { ...period, account: 'wallet:eth:hot-1' }),
          await text('exports/events', period),
        ];
        const before = await everything();
        await database.query(
          `update lanes set label = 'main:new', chain = 'main', backend = 'vault' where id = 1`,
        );
        await recordEvents(database, [{ type: 'lane.paused', data: { id: 'late' } }], moments[4]);
        await database.query(
          `insert into postings (at, kind, debit, credit, asset, amount, user_id, lane_id) values
         ($1, 'credit', 'external', 'available', 'ETH', 5, 'alice', null), ($1, 'network_fee', 'house:network_fees', 'wallet', 'ETH', 5, null, 1)`,
          [iso(moments[4])],
        );
        await history.play(20);
        expect(await everything()).toEqual(before);
        expect(await text('reports/trial-balance', {})).toContain('wallet:main:new');
        expect(await text('reports/audit', { from: period.to })).toContain('late');
      });

      test.runIf(kind === 'postgres')(
        'a close waits for a commit that took its id earlier',
        async () => {
          const post = (user: string) =>
            `insert into postings (at, kind, debit, credit, asset, amount, user_id) values ('2020-01-01', 'credit', 'external', 'available', 'LATE', 1, '${user}')`;
          const slow = await database.pool.connect();
          await slow.query(`begin; ${post('slow')}`);
          await database.query(post('quick'));
          let hasClosed = false;
          const closing = closeBooks(database, { everyBlock: true }).finally(() => {
            hasClosed = true;
          });
          // Longer than it waits for events, so that only the posting can be holding it.
          await slow.query('select pg_sleep(1.5)');
          expect(hasClosed).toBe(false);
          await slow.query('commit').finally(() => slow.release());
          const { totals } = await report('trial-balance', { at: iso((await closing).at) });
          expect(totals).toContainEqual({
            asset: 'LATE',
            debit: formatEther(2n),
            credit: formatEther(2n),
          });
        },
      );
    },
  );
});
