import { execFile } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { createDatabase } from './gateway.ts';
import { findProgram } from './programs.ts';

/** Copies a database as an operator would, and returns the copy's `database` setting. */
export async function backUp(database: string) {
  const kind = database.startsWith('postgres://') ? 'postgres' : 'embedded';
  const { setting: copy, remove } = await createDatabase(kind);
  onTestFinished(remove);
  if (kind === 'embedded') {
    await remove();
    await cp(database, copy, { recursive: true });
    return copy;
  }

  const programs = dirname(realpathSync(findProgram('postgres') ?? ''));
  const run = promisify(execFile);
  const { stdout: dump } = await run(join(programs, 'pg_dump'), [database]);
  const loading = run(join(programs, 'psql'), ['--no-psqlrc', '--set=ON_ERROR_STOP=1', copy]);
  loading.child.stdin?.end(dump);
  await loading;
  return copy;
}
