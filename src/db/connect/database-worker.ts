import { parentPort, workerData } from 'node:worker_threads';
import { execute, openPglite } from './pglite.ts';
import type { Reply, Request } from './thread.ts';

function reply(message: Reply): void {
  parentPort?.postMessage(message);
}

/** In a worker, `process.exit` ends only the thread, and no `catch` can hold it back. */
function fail(cause: string): never {
  reply({ fatal: cause });
  process.exit(1);
}

const database = await openPglite(workerData, fail);

async function answer(request: Request): Promise<void> {
  if (Array.isArray(request)) return reply(await execute(database, request));
  await database.exec('rollback');
  if (request === 'close') {
    await database.close();
    process.exit(0);
  }
  await database.exec('discard all');
  reply(new Uint8Array());
}

let queue = Promise.resolve();
parentPort?.on('message', (request: Request) => {
  queue = queue.then(() => answer(request)).catch((error: unknown) => fail(String(error)));
});
