import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { historyToJSON } from '@temporalio/common/proto-utils';
import { afterAll, beforeAll, describe, expect } from 'vitest';
import { needPostgres } from '../support/postgres.ts';
import { needProgram } from '../support/programs.ts';
import { startTemporal } from '../support/temporal.ts';
import { SECRET_FINDING, TIMEOUT_MS } from './scene.ts';
import { sagaSuite } from './suite.ts';

const program = needProgram('temporal', 'the sagas on Temporal');

/** One history for each way that a saga can end. */
const RECORDED = {
  credited: 'halt-credit',
  quarantined: 'halt-quarantine',
  refused: 'halt-refuse',
  refunded: 'halt-complete',
  'moved-back': 'halt-moveBack',
};

describe.skipIf(!program || !needPostgres('the sagas on Temporal'))('Temporal', () => {
  let temporal: Awaited<ReturnType<typeof startTemporal>>;
  beforeAll(async () => {
    temporal = await startTemporal(program as string);
  }, TIMEOUT_MS);
  afterAll(() => temporal?.close());

  sagaSuite({
    database: 'postgres',
    sagas: () => ({ engine: 'temporal', address: temporal.address }),
    other: { engine: 'dbos' },
    async hasHandedOver(refundId) {
      const { events } = await temporal.client.workflow
        .getHandle(`refund-${refundId}`)
        .fetchHistory();
      return Boolean(events?.[0]?.workflowExecutionStartedEventAttributes?.continuedExecutionRunId);
    },
    async inspect(deposits) {
      for (const [name, user] of Object.entries(RECORDED)) {
        const { id, refunds, saga, from } = deposits.get(user) ?? expect.unreachable();
        const handle = temporal.client.workflow.getHandle(`${saga.kind}-${refunds[0]?.id ?? id}`);
        await handle.result();
        const history = await handle.fetchHistory();
        const json = historyToJSON(history);
        const payloads = [...json.matchAll(/"data": "([^"]*)"/g)].map(([, data]) =>
          atob(data ?? ''),
        );
        expect(payloads).toContain('"done"');
        for (const secret of [SECRET_FINDING, user, from]) {
          expect(json + payloads.join()).not.toContain(secret);
        }
        if (process.env.SLUICE_RECORD !== '1') continue;
        // What says where it was recorded, and has no bearing on a replay, is left out.
        const skipped = ['identity', 'workerVersion', 'binaryChecksum', 'lastFailure'];
        const { events } = JSON.parse(json, (key, value) =>
          skipped.includes(key) || value?.kind === 'TASK_QUEUE_KIND_STICKY' ? undefined : value,
        );
        const lines = events.map((event: object) => `${JSON.stringify(event)}\n`);
        await writeFile(join(import.meta.dirname, 'histories', `${name}.jsonl`), lines.join(''));
      }
    },
  });
});
