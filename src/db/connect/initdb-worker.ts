import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { workerData } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';
import { syncToDisk } from './pglite.ts';

// The database is made in memory, written beside its place and renamed into it, so a first start
// that is killed half-way leaves either nothing or all of it.

const dataFolder: string = workerData;
const draft = `${dataFolder}.new`;
const SMALL_BUFFERS = ['-c', 'shared_buffers=2MB'];

const database = await PGlite.create({
  initDbStartParams: SMALL_BUFFERS,
  startParams: [...PGlite.defaultStartParams, ...SMALL_BUFFERS],
});
// Nothing would ever vacuum the templates, and their age would one day stop all writes.
await database.exec('update pg_database set datistemplate = false');
await database.exec('drop database template0');
await database.exec('drop database template1');
await database.exec('checkpoint');

fs.rmSync(draft, { recursive: true, force: true });
copyOut(PGlite.paths.PGDATA, draft);
fs.renameSync(draft, dataFolder);
sync(dirname(dataFolder), 'r');
sync(dirname(dirname(dataFolder)), 'r');
process.exit(0);

function copyOut(from: string, to: string): void {
  const memory = database.Module.FS;
  if (!memory.isDir(memory.stat(from).mode)) {
    fs.writeFileSync(to, memory.readFile(from), { mode: 0o600 });
    sync(to, 'r+');
    return;
  }
  fs.mkdirSync(to, { mode: 0o700 });
  for (const name of memory.readdir(from)) {
    if (name !== '.' && name !== '..') copyOut(`${from}/${name}`, join(to, name));
  }
  sync(to, 'r');
}

function sync(path: string, flags: string): void {
  const fd = fs.openSync(path, flags);
  syncToDisk(fd);
  fs.closeSync(fd);
}
