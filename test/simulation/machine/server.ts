import type pg from 'pg';
import type { Run } from '../run.ts';
import type { Postgres } from './postgres.ts';
import type { Process } from './process.ts';

export const EPOCH = Date.UTC(2030, 0, 1);

/** One session, which a fault can cut. */
export interface Session {
  process: Process;
  cut: boolean;
  inTransaction: boolean;
}

const ADVISORY_LOCK = /^select pg_advisory_xact_lock\w*\([^ ]*(, hashtext\(\$2\))?\)$/;

export const cutOff = (): Error => new Error('Connection terminated unexpectedly');

/**
 * The database as processes meet it. Transactions take turns, and one that is open holds up the
 * rest until it ends, its process dies, or it has been idle for half a lease.
 */
export class Server {
  /** How far the database's clock is from the true time. */
  skewMs = 0;
  downUntil = 0;
  statements = 0;

  readonly #waiting: (() => void)[] = [];
  #holder: Session | 'inspector' | undefined;
  #idleTimer: { action?: unknown } | undefined;

  constructor(
    private readonly run: Run,
    private readonly postgres: Postgres,
  ) {}

  async execute(session: Session, config: pg.QueryConfig, values?: unknown[]) {
    if (this.#holder !== session) await this.#takeTurn(session);
    if (this.#idleTimer) this.#idleTimer.action = undefined;
    try {
      if (this.run.scheduler.now < this.downUntil) await this.#abort(session);
      if (session.cut) throw cutOff();
      return await this.run.scheduler.perform(0, () => this.#statement(session, config, values));
    } finally {
      if (!session.inTransaction) this.#passTurn();
      else {
        const { scheduler, plan } = this.run;
        const cut = () => void this.cut(session);
        const idleMs = session.process.alive ? plan.leaseMs / 2 : 0;
        this.#idleTimer = scheduler.after(idleMs, scheduler.world, cut);
      }
    }
  }

  /** Ends a session that is between statements. */
  async cut(session: Session): Promise<void> {
    session.cut = true;
    if (this.#holder !== session || !this.#idleTimer?.action) return;
    this.#idleTimer.action = undefined;
    await this.#abort(session);
    this.#passTurn();
  }

  /** For the checker and for backups: no faults, and between transactions. */
  async inspect<Result>(work: (postgres: Postgres) => Promise<Result>): Promise<Result> {
    await this.#takeTurn('inspector');
    try {
      return await this.run.scheduler.perform(0, () => work(this.postgres));
    } finally {
      this.#passTurn();
    }
  }

  async #statement(session: Session, config: pg.QueryConfig, values?: unknown[]) {
    const { postgres, run } = this;
    this.statements += 1;
    const verb = /^\s*(begin|commit|rollback)\b/.exec(config.text)?.[1];
    if (verb) session.inTransaction = verb === 'begin';
    if (verb) postgres.hold(verb);
    // One session waits for no lock.
    const isSilent = verb || ADVISORY_LOCK.test(config.text);
    const result = isSilent ? { rows: [] } : await this.#query(config, values ?? []);
    if (verb === 'rollback') postgres.facts = [];
    if (!session.inTransaction) run.checker.committed(postgres.facts.splice(0), session.process.id);
    return result;
  }

  #query(config: pg.QueryConfig, values: unknown[]): Promise<pg.QueryResult> {
    const { postgres, run } = this;
    const now = EPOCH + run.scheduler.now + this.skewMs;
    return postgres.query(config, values, now).catch((error: Error) => {
      run.fail(
        'refused by the database',
        `${error.message}, in ${config.text.trim().slice(0, 60)}`,
      );
      throw error;
    });
  }

  async #abort(session: Session): Promise<void> {
    session.cut = true;
    if (!session.inTransaction) return;
    await this.run.scheduler.perform(0, () => this.#statement(session, { text: 'rollback' }));
  }

  async #takeTurn(holder: Session | 'inspector'): Promise<void> {
    if (!this.#holder) {
      this.#holder = holder;
      return;
    }
    await new Promise<void>((resolve) => {
      this.#waiting.push(() => {
        this.#holder = holder;
        resolve();
      });
    });
  }

  #passTurn(): void {
    this.#holder = undefined;
    this.#waiting.shift()?.();
  }
}
