import { once } from 'node:events';
import { createRequire } from 'node:module';
import { extname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import type { Logger } from '../../core/runtime.ts';

/** Statements on the wire, a new session, or a clean stop. The first two get one `Reply` each. */
export type Request = Uint8Array[] | 'reset' | 'close';
/** `fatal` is sent just before the thread ends. */
export type Reply = Uint8Array | { fatal: string };

type Waiter = { resolve(bytes: Uint8Array): void; reject(error: Error): void };

/** PGlite on its own thread, so that a query or an fsync never blocks the event loop. */
export class DatabaseThread {
  #worker: Worker | undefined;
  #closed = false;
  readonly #waiting: Waiter[] = [];
  /** Called when the thread ends, which ends the session too. */
  onExit: (error: Error) => void = () => {};

  constructor(
    private readonly dataFolder: string,
    private readonly log: Logger,
  ) {}

  /** Starts a clean session. After a crash that is a new thread, which recovers from the WAL. */
  async ready(): Promise<void> {
    if (!this.#closed) this.#worker ??= this.#start();
    await this.ask('reset');
  }

  ask(request: Uint8Array[] | 'reset'): Promise<Uint8Array> {
    return new Promise((resolve, reject) => {
      if (!this.#worker) return reject(new Error('The embedded database is not running'));
      this.#waiting.push({ resolve, reject });
      this.#worker.postMessage(request);
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
    const worker = this.#worker;
    if (!worker) return;
    worker.postMessage('close' satisfies Request);
    await new Promise((resolve) => worker.once('exit', resolve));
  }

  #start(): Worker {
    const worker = startWorker('database-worker', this.dataFolder);
    let cause = 'its thread ended';
    worker.on('message', (reply: Reply) => {
      if (reply instanceof Uint8Array) this.#waiting.shift()?.resolve(reply);
      else cause = reply.fatal;
    });
    worker.on('error', (error) => {
      cause = error.message;
    });
    worker.on('exit', () => {
      this.#worker = undefined;
      if (!this.#closed) this.log.error({ cause }, 'The embedded database stopped');
      const error = new Error(`The embedded database stopped: ${cause}`);
      for (const waiter of this.#waiting.splice(0)) waiter.reject(error);
      this.onExit(error);
    });
    return worker;
  }
}

/** On a thread of its own, because WebAssembly gives memory back only when its thread ends. */
export async function runInitdb(dataFolder: string): Promise<void> {
  const [code] = await once(startWorker('initdb-worker', dataFolder), 'exit');
  if (code !== 0) throw new Error(`initdb ended with code ${code}`);
}

function startWorker(name: string, workerData: string): Worker {
  const extension = extname(new URL(import.meta.url).pathname);
  const url = new URL(`./${name}${extension}`, import.meta.url);
  if (extension === '.js') return new Worker(url, { workerData, execArgv: [] });
  // Run from source, a worker does not inherit the loader that reads TypeScript.
  const manifest = pathToFileURL(createRequire(import.meta.url).resolve('tsx/package.json'));
  const loader = new URL('dist/esm/api/index.mjs', manifest);
  const boot = `import(${JSON.stringify(loader)})
    .then((tsx) => { tsx.register(); return import(${JSON.stringify(url)}); });`;
  return new Worker(boot, { workerData, execArgv: [], eval: true });
}
