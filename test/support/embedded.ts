import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { cp, mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runInitdb } from '../../src/db/connect/thread.ts';

const ROOT = join(import.meta.dirname, '../..');
const CACHE = join(ROOT, 'node_modules/.cache/sluice');
/** The template is made again when one of these changes. */
const INPUTS = [
  'node_modules/@electric-sql/pglite/package.json',
  'src/db/connect/initdb-worker.ts',
];

export interface EmbeddedFolder {
  folder: string;
  location: { kind: 'embedded'; folder: string };
  /** Close its connection first. */
  remove(): Promise<void>;
}

/** An empty embedded database, copied from a template because initdb takes seconds. */
export async function createEmbeddedFolder(): Promise<EmbeddedFolder> {
  const folder = await mkdtemp(join(tmpdir(), 'sluice-embedded-'));
  await cp(await template(), folder, { recursive: true });
  return {
    folder,
    location: { kind: 'embedded', folder },
    remove: () => rm(folder, { recursive: true, force: true }),
  };
}

async function template(): Promise<string> {
  const hash = createHash('sha256');
  for (const input of INPUTS) hash.update(readFileSync(join(ROOT, input)));
  const cached = join(CACHE, `embedded-${hash.digest('hex').slice(0, 16)}`);
  if (existsSync(cached)) return cached;

  await mkdir(CACHE, { recursive: true });
  const draft = await mkdtemp(`${cached}-`);
  await runInitdb(join(draft, 'pgdata'));
  // Fails when another test file got there first, whose template is as good.
  await rename(draft, cached).catch(() => rm(draft, { recursive: true }));
  return cached;
}
