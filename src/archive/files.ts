import { hash, randomBytes } from 'node:crypto';
import { mkdir, open, readFile, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { invariant } from '../core/errors.ts';

export interface ArchiveFile {
  file: string;
  /** Of the compressed file, as `sha256sum` gives it. */
  sha256: string;
}

/**
 * Writes JSON Lines, compressed. Once it returns, the file is on disk and has been read back whole.
 * The name has the checksum in it, so no file is ever replaced by a different one.
 */
export async function writeVerified(
  folder: string,
  prefix: string,
  records: readonly object[],
): Promise<ArchiveFile> {
  const text = records.map((record) => `${JSON.stringify(record)}\n`).join('');
  const bytes = gzipSync(text);
  const sha256 = hash('sha256', bytes);
  const file = `${prefix}-${sha256.slice(0, 16)}.jsonl.gz`;
  const path = join(folder, file);
  const draft = `${path}.${randomBytes(4).toString('hex')}.part`;

  await mkdir(folder, { recursive: true, mode: 0o700 });
  try {
    const handle = await open(draft, 'wx', 0o600);
    await handle
      .writeFile(bytes)
      .then(() => handle.sync())
      .finally(() => handle.close());
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
  for (const holder of [folder, dirname(folder)]) await syncFolder(holder);
  invariant(gunzipSync(await readFile(path)).toString() === text, 'a file reads back as written');
  return { file, sha256 };
}

async function syncFolder(folder: string): Promise<void> {
  // Windows cannot sync a folder, and journals its entries anyway.
  if (process.platform === 'win32') return;
  const handle = await open(folder, 'r');
  await handle.sync().finally(() => handle.close());
}
