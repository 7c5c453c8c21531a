import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { Database } from '../../src/store/database.ts';
import { recordEvents } from '../../src/store/events.ts';
import { success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { createDatabase, runGateway } from '../support/gateway.ts';
import { needPostgres } from '../support/postgres.ts';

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

test.skipIf(!needPostgres('reading the event log'))(
  'an open transaction in another database holds no event back',
  async () => {
    const [own, other] = [await createDatabase('postgres'), await createDatabase('postgres')];
    const { api, stop } = await runGateway({ database: own.setting });
    onTestFinished(stop);
    const stranger = new pg.Client(other.setting);
    await stranger.connect();
    onTestFinished(() => stranger.end());
    await stranger.query('begin; select pg_current_xact_id()');

    await success(api.as('operator').POST('/v1/freezes', { body: { note: 'Drill' } }));
    expect(await api.events()).toMatchObject([{ type: 'freeze.created' }]);
  },
);
