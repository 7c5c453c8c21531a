import { Duplex } from 'node:stream';
import type { DatabaseThread } from './thread.ts';

/** AuthenticationOk, then ReadyForQuery outside a transaction. */
const GREETING = Buffer.from('R\0\0\0\x08\0\0\0\0Z\0\0\0\x05I', 'latin1');
/** Query, Sync and Flush: the messages after which a client waits for an answer. */
const AWAITS_ANSWER = new Set(Buffer.from('QSH'));
const TERMINATE = 'X'.charCodeAt(0);

/**
 * What `pg` takes for a socket. The driver writes one whole message at a time, and they are
 * gathered so that the statements which it sends together cross to the database's thread once.
 */
export class ThreadSocket extends Duplex {
  #started = false;
  #gathered: Buffer[] = [];

  constructor(private readonly thread: DatabaseThread) {
    super({ allowHalfOpen: false });
  }

  /** There is one backend, so a new connection first clears whatever the last one left. */
  connect(): this {
    this.thread.onExit = (error) => this.destroy(error);
    this.thread.ready().then(
      () => this.destroyed || this.emit('connect'),
      (error: Error) => this.destroy(error),
    );
    return this;
  }

  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}
  override _read(): void {}

  override _writev(messages: { chunk: Buffer }[], done: () => void): void {
    const statements: Buffer[] = [];
    for (const { chunk } of messages) {
      const type = chunk[0] ?? TERMINATE;
      if (!this.#started) {
        this.#started = true;
        queueMicrotask(() => this.push(GREETING));
      } else if (type !== TERMINATE) {
        this.#gathered.push(chunk);
        if (AWAITS_ANSWER.has(type)) statements.push(Buffer.concat(this.#gathered.splice(0)));
      }
    }
    if (statements.length > 0) this.#send(statements);
    done();
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }

  #send(statements: Buffer[]): void {
    this.thread.ask(statements).then(
      (reply) => this.destroyed || this.push(reply),
      (error: Error) => this.destroy(error),
    );
  }
}
