import { Duplex } from 'node:stream';
import type { DatabaseThread } from './thread.ts';

/** AuthenticationOk, then ReadyForQuery outside a transaction. */
const GREETING = Buffer.from('R\0\0\0\x08\0\0\0\0Z\0\0\0\x05I', 'latin1');
/** Query, Sync and Flush: the messages after which a client waits for an answer. */
const AWAITS_ANSWER = new Set(Buffer.from('QSH'));
const TERMINATE = 'X'.charCodeAt(0);

/**
 * What `pg` takes for a socket. The driver writes one whole message at a time, and they are
 * gathered so that each query crosses to the database's thread once.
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

  override _write(message: Buffer, _encoding: string, done: () => void): void {
    const type = message[0] ?? TERMINATE;
    if (!this.#started) {
      this.#started = true;
      queueMicrotask(() => this.push(GREETING));
    } else if (type !== TERMINATE) {
      this.#gathered.push(message);
      if (AWAITS_ANSWER.has(type)) this.#send();
    }
    done();
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }

  #send(): void {
    this.thread.ask(Buffer.concat(this.#gathered.splice(0))).then(
      (reply) => this.destroyed || this.push(reply),
      (error: Error) => this.destroy(error),
    );
  }
}
