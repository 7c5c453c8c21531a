import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from '@temporalio/worker';
import { beforeAll, expect, test } from 'vitest';
import { bundleSagas } from '../../src/deposits/sagas/temporal/runner.ts';
import { recordingLog } from '../support/log.ts';

// Sagas in flight are replayed against new code. If an edit fails here, it would strand them.
// Record again, with SLUICE_RECORD=1 on temporal.test.ts, only for a release that says to drain first.

const FOLDER = join(import.meta.dirname, 'histories');

let code: string;
beforeAll(async () => {
  ({ code } = await bundleSagas(recordingLog()));
}, 240_000);

async function failuresUnder(code: string) {
  const histories = readdirSync(FOLDER).map((file) => {
    const lines = readFileSync(join(FOLDER, file), 'utf8').trim().split('\n');
    return { workflowId: file, history: { events: lines.map((line) => JSON.parse(line)) } };
  });
  const failures: Record<string, string | undefined> = {};
  for await (const result of Worker.runReplayHistories({ workflowBundle: { code } }, histories)) {
    failures[result.workflowId] = result.error?.name;
  }
  return failures;
}

test('every recorded history replays', async () => {
  const failures = await failuresUnder(code);
  expect(Object.keys(failures)).toHaveLength(5);
  expect(Object.values(failures).filter(Boolean)).toEqual([]);
});

test('a saga that takes another step does not', async () => {
  const failures = await failuresUnder(code.replace("step('moveAsset')", "step('moveBack') "));
  expect(failures['refunded.jsonl']).toBe('DeterminismViolationError');
  expect(failures['credited.jsonl']).toBeUndefined();
});
