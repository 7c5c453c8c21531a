import { expect, onTestFinished, test } from 'vitest';
import { Worker } from '../../src/engine/worker.ts';
import { connect } from '../../src/store/connect/index.ts';
import { Database } from '../../src/store/database.ts';
import { migrate } from '../../src/store/migrate.ts';
import { recordingLog } from '../support/log.ts';
import { createPostgresDatabase, needPostgres } from '../support/postgres.ts';

test.skipIf(!needPostgres('leases'))(
  'when every lease lapses at once, processes do not take a lane from each other in turn',
  async () => {
    const { location, remove } = await createPostgresDatabase();
    const { pool, close } = await connect(location, recordingLog());
    onTestFinished(() => close().then(remove));
    const database = new Database(pool, false);
    await migrate(database, 'test');
    const [{ id }] = await database.query(
      `insert into lanes (network, address, label, chain, backend, condition, funds)
       values ('evm:1', '0x1', 'eth:hot', 'eth', 'self', '{}', '{}') returning id`,
    );

    // The clock stands still, so no renewal falls due. Only the workers step, and not their lanes.
    const context = { database, clock: { now: () => 60_000 }, cues: { nudge() {} } };
    const wallets = new Map([[id, { chain: { settings: { id: 'eth' } } }]]);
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
  },
);
