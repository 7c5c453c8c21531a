import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { connect } from '../../src/db/connect/index.ts';
import { Database } from '../../src/db/database.ts';
import { migrate } from '../../src/db/migrate.ts';
import { createEmbeddedFolder } from '../support/embedded.ts';
import { recordingLog } from '../support/log.ts';
import { createPostgresDatabase, needPostgres } from '../support/postgres.ts';

// Plain SQL throughout: these rules must hold whatever the code above the database does.
describe.each([
  { kind: 'embedded', create: createEmbeddedFolder },
  { kind: 'postgres', create: createPostgresDatabase },
])('the $kind database refuses', ({ kind, create }) => {
  describe.skipIf(kind === 'postgres' && !needPostgres("PostgreSQL's guards"))('by itself', () => {
    let database: Database;
    let cleanUp: () => Promise<void>;

    beforeAll(async () => {
      const { location, remove } = await create();
      const { pool, close } = await connect(location, recordingLog());
      cleanUp = () => close().then(remove);
      database = new Database(pool, kind === 'embedded');
      await migrate(database, 'test');
    });
    afterAll(() => cleanUp());

    function post(user: string, subject: string, line: string) {
      return database.query(
        `insert into postings (at, asset, user_id, subject, kind, debit, credit, amount)
         values (now(), 'USDC', $1, $2, $3, $4, $5, $6)`,
        [user, subject, ...line.split(' ')],
      );
    }

    async function userWith(amount: number) {
      const user = randomUUID();
      await post(user, randomUUID(), `credit external available ${amount}`);
      return user;
    }

    async function balanceOf(user: string) {
      const sql = 'select available, held from balances where user_id = $1';
      return (await database.query(sql, [user]))[0];
    }

    async function withdrawalIn(slotId: string) {
      const id = randomUUID();
      await database.query(
        `insert into withdrawals (id, slot_id, kind, request_id, user_id, chain, network, asset,
           decimals, amount, fee, address, recipient, created_by, created_at, status, outcome,
           due_at, version, updated_at)
         values ($1, $2, 'user', 'r', 'alice', 'eth', 'n', 'USDC', 6, 1, 0, 'a', 'a', 'test', now(),
           'SUBMITTED', 'pending', now(), 1, now())`,
        [id, slotId],
      );
      return (changes: string) =>
        database.query(`update withdrawals set ${changes} where id = $1`, [id]);
    }

    test('a negative balance', async () => {
      const user = await userWith(10);
      const overdrafts = ['hold available held 11', 'release held available 1'];
      for (const line of overdrafts) {
        await expect(post(user, randomUUID(), line)).rejects.toThrow('balances_not_negative');
      }
      await expect(post(user, randomUUID(), 'credit external available -11')).rejects.toThrow(
        'postings_positive',
      );
      expect(await balanceOf(user)).toEqual({ available: '10', held: '0' });
    });

    test('an overdraft by commits that race', async () => {
      const user = await userWith(10);
      const holds = Array.from({ length: 8 }, () =>
        post(user, randomUUID(), 'hold available held 3'),
      );
      await Promise.allSettled(holds);
      expect(await balanceOf(user)).toEqual({ available: '1', held: '9' });
    });

    test.each([
      'update postings set amount = 1',
      'delete from postings',
      'truncate postings',
      `update events set note = 'edited'`,
      'delete from events',
    ])('%s', async (sql) => {
      await expect(database.query(sql)).rejects.toThrow('append only');
    });

    test.each(['withdrawals', 'slots', 'attempts', 'movements', 'deposits', 'refunds', 'lanes'])(
      'to delete %s',
      async (table) => {
        for (const sql of [`delete from ${table}`, `truncate ${table}`]) {
          await expect(database.query(sql)).rejects.toThrow(`${table} are never deleted`);
        }
      },
    );

    test('a hold that ends twice', async () => {
      const [user, hold] = [await userWith(10), randomUUID()];
      await post(user, randomUUID(), 'hold available held 6');
      await post(user, hold, 'hold available held 2');
      await post(user, hold, 'release held available 2');
      for (const line of ['release held available 2', 'settle held house:unexplained 2']) {
        await expect(post(user, hold, line)).rejects.toThrow('postings_once');
      }
      expect(await balanceOf(user)).toEqual({ available: '4', held: '6' });
    });

    test('a second slot, or a release, without proof about the first', async () => {
      const [first, second] = [randomUUID(), randomUUID()];
      const update = await withdrawalIn(first);
      const proofAbout = (slotId: string) => `proof = '{"slotId": "${slotId}"}'`;
      for (const changes of [
        `slot_id = '${second}'`,
        'slot_id = null',
        `outcome = 'not_paid'`,
        `slot_id = '${second}', ${proofAbout(second)}`,
      ]) {
        await expect(update(changes)).rejects.toThrow('only with proof');
      }
      await update(`slot_id = '${second}', ${proofAbout(first)}`);
      await expect(update('slot_id = null')).rejects.toThrow('only with proof');
    });

    test('an outcome that reverses', async () => {
      const slotId = randomUUID();
      const update = await withdrawalIn(slotId);
      await update(`outcome = 'paid', proof = '{"slotId": "${slotId}"}'`);
      await expect(update(`outcome = 'not_paid'`)).rejects.toThrow('never changes');
    });

    test('two slots on one nonce, and a slot that ends without proof', async () => {
      const insert = `
        insert into slots (id, lane_id, nonce, backend, withdrawal_ids, stored_at, waiting_since)
        values (gen_random_uuid(), 1, 7, 'self', '{}', now(), now())`;
      await database.query(insert);
      await expect(database.query(insert)).rejects.toThrow('slots_nonce');
      await expect(database.query('update slots set ended_at = now()')).rejects.toThrow(
        'slots_end_with_proof',
      );
    });
  });
});
