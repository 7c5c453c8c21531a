import type { Socket } from 'node:net';
import pg from 'pg';
import type { Logger } from '../../core/runtime.ts';

// Time is counted in ticks, so that a process which was itself paused does not blame the server.
const TICK_MS = 500;
const SILENT_TICKS = 4;

const SERVER_START = 'select pg_postmaster_start_time()::text as started';

// A server that was only out of reach still has their sessions, with their locks. One that is
// committing is left alone, since ending it would publish a commit that no standby has yet.
const END_ABANDONED = `
  select pg_terminate_backend(pid) from pg_stat_activity
  where pid = any($1) and state like 'idle in transaction%' and usename = current_user
    and application_name = current_setting('application_name')`;

interface Traffic {
  bytesRead: number;
  quietTicks: number;
}

/**
 * Tells a dead server from a slow statement. After a failover the old connections may stay open and
 * say nothing, as one that waits for a lock does. So a connection of its own asks a trivial
 * question on every tick, and when that goes unanswered, the quiet connections are cut.
 */
export class Watchdog {
  /** For the pool. Its connections are watched, and fail at once while the server is silent. */
  readonly Client: typeof pg.Client;

  readonly #config: pg.ClientConfig;
  readonly #log: Logger;
  readonly #watched = new Map<pg.Client, Traffic>();
  readonly #timer = setInterval(() => this.#tick(), TICK_MS).unref();
  #probe: pg.Client | undefined;
  #asking = false;
  #silent = false;
  #serverStart: string | undefined;
  #abandoned: number[] = [];

  constructor(config: pg.ClientConfig, log: Logger) {
    this.#config = config;
    this.#log = log;
    const watchdog = this;
    this.Client = class extends pg.Client {
      // The pool uses only the form with a callback.
      override connect(callback?: unknown): never {
        const done = callback as (error: Error) => void;
        if (watchdog.#silent) return process.nextTick(done, silence()) as never;
        watchdog.#watch(this);
        return super.connect(done) as never;
      }
    };
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#dropProbe();
  }

  #watch(client: pg.Client): void {
    this.#watched.set(client, { bytesRead: 0, quietTicks: 0 });
    client.once('end', () => this.#watched.delete(client));
  }

  #tick(): void {
    for (const [client, traffic] of this.#watched) {
      const { bytesRead } = socketOf(client);
      traffic.quietTicks = bytesRead === traffic.bytesRead ? traffic.quietTicks + 1 : 0;
      traffic.bytesRead = bytesRead;
    }
    const quietTicks = (this.#probe && this.#watched.get(this.#probe)?.quietTicks) ?? 0;
    if (!this.#asking) void this.#ask();
    else if (quietTicks >= SILENT_TICKS) {
      if (!this.#silent) this.#log.warn({}, 'PostgreSQL is silent, so its connections are cut');
      this.#silent = true;
      this.#dropProbe();
      this.#abandoned.push(...this.#cutQuiet());
      void this.#ask();
    }
  }

  async #ask(): Promise<void> {
    this.#asking = true;
    const isNew = !this.#probe;
    const probe = this.#probe ?? new pg.Client(this.#config).on('error', () => {});
    this.#probe = probe;
    try {
      if (isNew) {
        this.#watch(probe);
        await probe.connect();
      }
      const [{ started }] = (await probe.query(SERVER_START)).rows;
      this.#silent = false;
      const abandoned = this.#abandoned.splice(0);
      const replaced = (this.#serverStart ?? started) !== started;
      this.#serverStart = started;
      if (replaced) this.#cutQuiet();
      else if (abandoned.length > 0) await probe.query(END_ABANDONED, [abandoned]);
    } catch {
      if (probe !== this.#probe) return;
      // A refusal is an answer, and the pool's connections will get their own.
      this.#silent = false;
      this.#dropProbe();
    }
    this.#asking = false;
  }

  /** Returns the ids of their sessions' processes. */
  #cutQuiet(): number[] {
    const quiet = [...this.#watched]
      .filter(
        ([client, { quietTicks }]) => client !== this.#probe && quietTicks >= SILENT_TICKS / 2,
      )
      .map(([client]) => client);
    for (const client of quiet) socketOf(client).destroy(silence());
    return quiet.flatMap((client) => processIdOf(client) ?? []);
  }

  #dropProbe(): void {
    const probe = this.#probe;
    this.#probe = undefined;
    if (!probe) return;
    this.#watched.delete(probe);
    if (!this.#asking) void probe.end();
    socketOf(probe).destroy();
  }
}

export function socketOf(client: pg.Client): Socket {
  return client.connection.stream as Socket;
}

/** As the server gave it. A pooler makes one up. */
export function processIdOf(client: pg.Client): number | null {
  return Reflect.get(client, 'processID');
}

function silence(): Error {
  return new Error(`PostgreSQL did not answer within ${SILENT_TICKS * TICK_MS} ms`);
}
