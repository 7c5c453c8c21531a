import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { World } from './world.ts';

/** Above what the sample user has, so that only a sample which is meant to waits for approval. */
export const APPROVAL_ABOVE = 20_000;

/** The config that gives the console's reviews and deposits something to show. */
export function playgroundSettings({ chains, outlaw }: World): object {
  const folder = mkdtempSync(join(tmpdir(), 'sluice-blocked-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const blockedList = join(folder, 'blocked.txt');
  writeFileSync(blockedList, `${outlaw.address}\n`);
  const above = [...chains.values()].map(({ token }) => [token, `${APPROVAL_ABOVE}`]);
  return {
    policy: { blockedList, approval: { above: Object.fromEntries(above), quorum: '2' } },
    deposits: { pollInterval: '500ms' },
  };
}
