import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { readTextFile } from '../../src/config/text-file.ts';
import { BlockedListFile } from '../../src/screeners/blocked-list/file.ts';
import { send } from '../http/http.ts';
import { eventually } from '../support/eventually.ts';
import { createDatabase, runGateway } from '../support/gateway.ts';
import { needPostgres } from '../support/postgres.ts';

/** For a million: SLUICE_FULL=1 npx vitest run test/policy/large-list.test.ts */
const ADDRESSES = process.env.SLUICE_FULL ? 1_000_000 : 100_000;

const folder = fs.mkdtempSync(join(tmpdir(), 'sluice-list-'));
afterAll(() => fs.rmSync(folder, { recursive: true }));

const addressOf = (number: number) => `0x${number.toString(16).padStart(40, 'a')}`;

test(`${ADDRESSES} addresses load a few at a time, while the old list applies`, async () => {
  const file = join(folder, 'large.csv');
  const earlier = `0x${'1'.repeat(40)}`;
  fs.writeFileSync(file, earlier);
  const list = await BlockedListFile.open(file, new Map(), readTextFile);
  const note = 'Named in a notice of the sanctions office in March';
  fs.writeFileSync(
    file,
    Array.from({ length: ADDRESSES }, (_, n) => `${addressOf(n)},${note}\n`).join(''),
  );
  await list.reload();

  const loading = list.reload();
  let turns = 0;
  for (; list.has('eth', earlier) && !list.problem; turns++) await nextTurn();
  await loading;
  expect(turns).toBeGreaterThan(ADDRESSES / 500);
  expect([list.size, list.has('eth', addressOf(ADDRESSES - 1))]).toEqual([ADDRESSES, true]);
});

test.skipIf(!needPostgres('a blocked list'))(
  'one that is too large shows in a metric',
  async () => {
    const blockedList = join(folder, 'swapped.csv');
    fs.writeFileSync(blockedList, addressOf(1));
    const { setting: database } = await createDatabase('postgres');
    const { url, stop } = await runGateway({ database, policy: { blockedList } });
    onTestFinished(stop);
    const shows = (...lines: string[]) =>
      eventually(
        () => send(url, { path: '/metrics', as: 'viewer' }),
        ({ text }) => lines.every((line) => text.includes(`\n${line}\n`)),
      );

    fs.truncateSync(blockedList, 129 * 1024 * 1024);
    await shows('sluice_blocked_list_faulty 1', 'sluice_blocked_list_addresses 1');
    fs.writeFileSync(blockedList, `${addressOf(1)}\n${addressOf(2)}`);
    await shows('sluice_blocked_list_faulty 0', 'sluice_blocked_list_addresses 2');
  },
);
