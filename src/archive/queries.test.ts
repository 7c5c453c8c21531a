import { afterAll, beforeAll, expect, test } from 'vitest';
import { createEmbeddedFolder } from '../../test/support/embedded.ts';
import { recordingLog } from '../../test/support/log.ts';
import { connect } from '../db/connect/index.ts';
import { Database } from '../db/database.ts';
import { migrate } from '../db/migrate.ts';
import { ownPaymentsCursorOf } from '../deposits/queries/own-payments.ts';
import { type History, oldAttempts, oldEvents } from './queries.ts';

const LONG_AGO = `'2020-01-01'`;

let database: Database;
let cleanUp: () => Promise<void>;

beforeAll(async () => {
  const { location, remove } = await createEmbeddedFolder();
  const { pool, close } = await connect(location, recordingLog());
  cleanUp = () => close().then(remove);
  database = new Database(pool, true);
  await migrate(database, 'test');
});
afterAll(() => cleanUp());

async function keysIn({ read }: History) {
  const keys: object[] = [];
  for await (const rows of read(database, Date.now())) keys.push(...rows.map(({ key }) => key));
  return keys;
}

test("signed bytes stay until their block is final, since a reorg's gap needs them", async () => {
  await database.query(`
    insert into lanes (network, address, label, chain, backend, condition, funds, books_height)
    values ('net', 'hot', 'eth:hot', 'eth', 'self', '{}', '{}', 10)`);
  await database.query(`
    insert into slots (id, lane_id, nonce, height, backend, withdrawal_ids, stored_at, waiting_since, ended_at, proof)
    select gen_random_uuid(), id, n, n, 'self', '{}', ${LONG_AGO}, ${LONG_AGO}, ${LONG_AGO}, '{}'
    from lanes, generate_series(10, 11) as n`);
  await database.query(`
    insert into attempts (slot_id, ordinal, key, kind, payload, max_fee, sends, stored_at)
    select id, 0, 'at ' || height, 'original', '0x02', 0, 1, stored_at from slots`);
  expect(await keysIn(oldAttempts)).toEqual([{ key: 'at 10' }]);

  await database.query('update lanes set books_height = 11');
  expect(await keysIn(oldAttempts)).toEqual([{ key: 'at 10' }, { key: 'at 11' }]);
});

test('a payment to a deposit address keeps its events until they have been read as a deposit', async () => {
  await database.query(`
    insert into deposit_addresses (id, chain, network, address, user_id, created_by, created_at)
    values (gen_random_uuid(), 'eth', 'net', 'bobs', 'bob', 'app', ${LONG_AGO})`);
  await database.query(`
    insert into withdrawals (id, kind, request_id, user_id, chain, network, asset, decimals, amount, fee, address,
      recipient, created_by, created_at, status, outcome, proof, debited, delivered, due_at, version, updated_at)
    select gen_random_uuid(), 'user', payee, 'alice', 'eth', 'net', 'ETH', 18, 1, 0, payee,
      payee, 'app', ${LONG_AGO}, 'FINALIZED', 'paid', '{}', 1, 1, ${LONG_AGO}, 1, ${LONG_AGO}
    from unnest(array['bobs', 'outside']) as payee`);
  await database.query(`
    insert into events (commit, at, type, withdrawal_id, data)
    select case recipient when 'bobs' then 2 else 3 end, ${LONG_AGO}, 'drill', id, '{}' from withdrawals`);
  await database.query(
    `insert into deposit_cursors (watcher, position, revision) values ($1, '[1, 0]', 0)`,
    [ownPaymentsCursorOf('net')],
  );
  expect(await keysIn(oldEvents([]))).toMatchObject([{ commit: 3 }]);

  await database.query(`update deposit_cursors set position = '[3, 0]'`);
  expect(await keysIn(oldEvents([]))).toMatchObject([{ commit: 2 }, { commit: 3 }]);
});
