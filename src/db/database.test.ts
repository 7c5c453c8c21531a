import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { createEmbeddedFolder } from '../../test/support/embedded.ts';
import { recordingLog } from '../../test/support/log.ts';
import { createPostgresDatabase, needPostgres } from '../../test/support/postgres.ts';
import { connect } from './connect/index.ts';
import { Database, type Session } from './database.ts';

const ADD = { name: 'add', text: 'insert into numbers values ($1)' };

describe.each([
  { kind: 'embedded', create: createEmbeddedFolder },
  { kind: 'postgres', create: createPostgresDatabase },
])('on the $kind database', ({ kind, create }) => {
  describe.skipIf(kind === 'postgres' && !needPostgres('transactions'))('a transaction', () => {
    let database: Database;
    let cleanUp: () => Promise<void>;
    const numbersIn = async (session: Session) =>
      (await session.query<{ n: number }>('select n from numbers order by n')).map(({ n }) => n);

    beforeAll(async () => {
      const { location, remove } = await create();
      const { pool, close } = await connect(location, recordingLog());
      cleanUp = () => close().then(remove);
      database = new Database(pool, kind === 'embedded');
      await database.query('create table numbers (n integer primary key)');
    });
    beforeEach(async () => void (await database.query('delete from numbers')));
    afterAll(() => cleanUp());

    test('reads its own writes, and commits those after its last read', async () => {
      await database.transaction(async (tx) => {
        await tx.write(ADD, [1]);
        expect(await numbersIn(tx)).toEqual([1]);
        await tx.write(ADD, [2]);
      });
      expect(await numbersIn(database)).toEqual([1, 2]);
    });

    test('stores nothing if a write fails, and names that failure', async () => {
      const unparsed = { name: 'unparsed', text: 'insert into numbers values ($1 + 0)' };
      const failing = database.transaction(async (tx) => {
        for (const n of [1, 1]) await tx.write(ADD, [n]);
        await tx.write(unparsed, [2]);
      });
      await expect(failing).rejects.toMatchObject({ code: '23505', lostRace: true });
      await database.transaction((tx) => tx.write(unparsed, [3]));
      expect(await numbersIn(database)).toEqual([3]);
    });

    test('does not report a commit after an error that its work swallowed', async () => {
      const swallowing = database.transaction(async (tx) => {
        await tx.write(ADD, [1]);
        await tx.query('select 1 / 0').catch(() => {});
      });
      await expect(swallowing).rejects.toMatchObject({ code: '22012' });
      expect(await numbersIn(database)).toEqual([]);
    });

    test.runIf(kind === 'postgres')(
      'that is patient gives up waiting for a blocked one',
      async () => {
        let unblock = () => {};
        const blocking = new Promise<void>((resolve) => {
          unblock = resolve;
        });
        const blocked = database.queuedTransaction(() => blocking);
        await database.queuedTransaction((tx) => tx.write(ADD, [1]));
        expect(await numbersIn(database)).toEqual([1]);
        unblock();
        await blocked;
      },
    );

    test.runIf(kind === 'embedded')('goes ahead of patient ones that are waiting', async () => {
      const order: string[] = [];
      const note = (name: string) => async () => void order.push(name);
      let request: Promise<void> | undefined;
      const first = database.queuedTransaction(async () => {
        request = database.transaction(note('request'));
      });
      await Promise.all([first, database.queuedTransaction(note('patient'))]);
      await request;
      expect(order).toEqual(['request', 'patient']);
    });
  });
});
