import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Database } from '../../src/db/database.ts';
import { recordEvents } from '../../src/events/queries/events.ts';
import { problemIn, send } from '../http/http.ts';
import { success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { createDatabase, runGateway } from '../support/gateway.ts';
import { needPostgres, queryOnce } from '../support/postgres.ts';

const WRITERS = 12;
const COMMITS_EACH = 60;

test.skipIf(!needPostgres('reading the event log'))(
  'readers miss nothing while many writers commit out of order',
  async () => {
    const { setting, remove } = await createDatabase('postgres');
    onTestFinished(remove);
    const { api, stop } = await runGateway({ database: setting });
    onTestFinished(stop);
    const database = new Database(
      new pg.Pool({ connectionString: setting, max: WRITERS, pipeline: true }),
      false,
    );
    onTestFinished(() => database.pool.end());

    let written = 0;
    const committed: number[] = [];
    const write = async (writer: number) => {
      for (let turn = 0; turn < COMMITS_EACH; turn++) {
        const serial = await database.transaction(async (tx) => {
          // Its transaction's number, its row's and its commit each come in a different order.
          await tx.query('select pg_current_xact_id()');
          await sleep((writer * 7 + turn) % 5);
          const data = { serial: written++ };
          const type = data.serial % 10 === 0 ? 'lane.paused' : 'lane.resumed';
          await recordEvents(tx, [{ type, data }], Date.now());
          await sleep((writer + turn * 3) % 23);
          return data.serial;
        });
        committed.push(serial);
      }
    };
    const follow = async (count: number, filter: { limit: number; type?: string }) => {
      const seen: number[] = [];
      let cursor: string | undefined;
      const read = async () => {
        const params = { query: { ...filter, cursor } };
        const page = await success(api.as('viewer').GET('/v1/events', { params }));
        seen.push(...page.data.map(({ data }) => data.serial as number));
        cursor = page.nextCursor;
        return seen.length >= count;
      };
      while (committed.length < WRITERS * COMMITS_EACH) await read();
      await eventually(read);
      return seen.sort((a, b) => a - b);
    };

    const serials = [...Array(WRITERS * COMMITS_EACH).keys()];
    const tenths = serials.filter((serial) => serial % 10 === 0);
    const [inLargePages, inSmallPages, filtered] = await Promise.all([
      follow(serials.length, { limit: 1000 }),
      follow(serials.length, { limit: 37 }),
      follow(tenths.length, { limit: 100, type: 'lane.paused' }),
      ...Array.from({ length: WRITERS }, (_, writer) => write(writer)),
    ]);
    expect(committed).not.toEqual(serials);
    expect([inLargePages, inSmallPages, filtered]).toEqual([serials, serials, tenths]);
  },
);

describe.skipIf(!needPostgres('reading the event log'))('an open transaction', () => {
  async function openBeside(statement: string, elsewhere = false) {
    const { setting } = await createDatabase('postgres');
    const { api, url, stop } = await runGateway({ database: setting });
    onTestFinished(stop);
    await queryOnce(setting, 'create table reports (line text)');
    const other = new pg.Client(elsewhere ? (await createDatabase('postgres')).setting : setting);
    await other.connect();
    onTestFinished(() => other.end());
    await other.query(`begin; ${statement}`);
    await success(api.as('operator').POST('/v1/freezes', { body: { note: 'Drill' } }));
    const exported = () => send(url, { path: '/v1/exports/events?format=jsonl', as: 'viewer' });
    return { api, other, exported };
  }

  test.each([
    ['in another database', 'select pg_current_xact_id()', true],
    ['of another program', `insert into reports select count(*) from withdrawals`, false],
  ])('%s holds no event back', async (_, statement, elsewhere) => {
    const { api, exported } = await openBeside(statement, elsewhere);
    expect(await api.events({ type: 'freeze.created' })).toHaveLength(1);
    expect((await exported()).text).toContain('freeze.created');
  });

  test('of version 1, which has no mark, holds the feed, and an export says so', async () => {
    const { api, other, exported } = await openBeside(`insert into settings values ('a', 'b')`);
    expect(await api.events({ type: 'freeze.created' })).toEqual([]);
    expect(problemIn(await exported())).toMatchObject({ status: 503, code: 'books_behind' });
    await other.query('commit');
    expect((await exported()).text).toContain('freeze.created');
  });
});
