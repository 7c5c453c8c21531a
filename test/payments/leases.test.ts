import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../../src/db/connect/index.ts';
import { Database } from '../../src/db/database.ts';
import { migrate } from '../../src/db/migrate.ts';
import { Worker } from '../../src/payments/jobs/worker.ts';
import { ReconciliationQueries } from '../../src/payments/queries/reconciliation.ts';
import { recordingLog } from '../support/log.ts';
import { createPostgresDatabase, needPostgres } from '../support/postgres.ts';

async function openDatabase() {
  const { location, remove } = await createPostgresDatabase();
  const { pool, close } = await connect(location, recordingLog());
  onTestFinished(() => close().then(remove));
  const database = new Database(pool, false);
  await migrate(database, 'test');
  return database;
}

test.skipIf(!needPostgres('leases'))(
  'when every lease lapses at once, processes do not take a lane from each other in turn',
  async () => {
    const database = await openDatabase();
    const [{ id }] = await database.query(
      `insert into lanes (network, address, label, chain, backend, condition, funds)
       values ('evm:1', '0x1', 'eth:hot', 'eth', 'self', '{}', '{}') returning id`,
    );

    // The clock stands still, so no renewal falls due. Only the workers step, and not their lanes.
    const context = { database, clock: { now: () => 60_000 }, wakeups: { announceLocally() {} } };
    const chain = { network: 'evm:1', settings: { id: 'eth', assets: new Map(), backend: [] } };
    const wallets = new Map([[id, { chain, backend: 'self', sender: { account: null } }]]);
    const workers = ['a', 'b'].map(
      (name) => new Worker(context, { start() {} }, { id: name, leaseMs: 600_000, wallets }),
    );
    const laneAfterSteps = async () => {
      for (let round = 0; round < 5; round++) for (const worker of workers) await worker.step();
      return database.query('select owner, fence::integer from lanes');
    };

    expect(await laneAfterSteps()).toEqual([{ owner: 'a', fence: 1 }]);
    await database.query(`update workers set lease_until = now() - interval '1 hour'`);
    expect(await laneAfterSteps()).toEqual([{ owner: 'a', fence: 1 }]);

    // Nor do they take one that has work in flight under a provider account which they lack.
    await database.query(`update lanes set owner = null, fence = 2;
      insert into slots (id, lane_id, backend, account, withdrawal_ids, stored_at, waiting_since)
      values (gen_random_uuid(), ${id}, 'self', 'another', '{}', now(), now())`);
    expect(await laneAfterSteps()).toEqual([{ owner: null, fence: 2 }]);
  },
);

test.skipIf(!needPostgres('leases'))(
  'reconciliations that share a commit leave out a lane that is lost, and wait for none that is locked',
  async () => {
    const database = await openDatabase();
    await database.query(
      `insert into lanes (network, address, label, chain, backend, condition, funds, fence)
       select 'evm:1', n, n, 'eth', 'self', '{}', '{}', 7 from generate_series(1, 3) as n`,
    );
    const queries = new ReconciliationQueries(database);
    const progress = { reconciledAt: 0, booksHeight: 5, historyCursor: { after: 'x' } };
    const saved = await database.transaction(async (tx) => {
      await tx.query('select from lanes where id = 3 for update');
      const leases = [7, 6, 7].map((fence, index) => ({ laneId: index + 1, fence }));
      return Promise.all(leases.map((lease) => queries.saveProgress(lease, progress)));
    });
    expect(saved).toEqual([true, false, false]);
    expect(
      await database.query('select id, history_cursor from lanes where books_height = 5'),
    ).toEqual([{ id: 1, history_cursor: { after: 'x' } }]);
  },
);
