import { join } from 'node:path';
import pg from 'pg';
import { BY_KEYS, Database } from '../../../src/db/database.ts';
import { migrate } from '../../../src/db/migrate.ts';
import { startPostgres } from '../../support/postgres-server.ts';
import { findProgram } from '../../support/programs.ts';
import { type Fact, WITNESSES } from '../checker/facts.ts';

export const NAMESPACE = 'simulation';

// The plans that each transaction asks for hold throughout, so that `begin` can go alone.
// The secret would otherwise be drawn at random, and configs' digests with it.
const SETUP = `
  set synchronous_commit = off;
  set plan_cache_mode = force_generic_plan;
  ${BY_KEYS.replaceAll('set local', 'set')};
  set timezone = 'UTC';
  insert into settings values ('config_secret', 'simulated');`;

/** Nothing outlives the simulation, and no plan may depend on when a table was analysed. */
const SERVER_SETTINGS = {
  fsync: 'off',
  full_page_writes: 'off',
  autovacuum: 'off',
  jit: 'off',
  track_counts: 'off',
  track_activities: 'off',
};

/** Each table's rows, as JSON. */
export type Backup = Map<string, string>;

interface Prepared {
  name: string;
  text: string;
  takesTime: boolean;
}

/** One session of real PostgreSQL, with Sluice's schema. It serves every run of a process. */
export class Postgres {
  /** What the triggers have reported since this was last emptied. */
  facts: Fact[] = [];
  readonly #prepared = new Map<string, Prepared>();
  readonly #held: string[] = [];
  #tables: string[] = [];
  #blank: Backup = new Map();
  #resets = 0;

  private constructor(
    private readonly client: pg.Client,
    readonly close: () => Promise<void>,
  ) {
    client.on('notice', ({ code, message = '' }) => {
      if (code === 'SIM00') this.facts.push(JSON.parse(message));
    });
  }

  /** A private server where PostgreSQL is installed, since that is faster than the embedded one. */
  static async open(embedded = !findProgram('postgres')): Promise<Postgres> {
    const { options, close } = await (embedded ? openEmbedded() : openServer());
    const pool = new pg.Pool({ max: 1, pipeline: true, ...options });
    await migrate(new Database(pool, true), NAMESPACE);
    const client = (await pool.connect()) as unknown as pg.Client;
    const postgres = new Postgres(client, () => client.end().then(close));
    await client.query(SETUP + WITNESSES);
    const tables = await client.query(
      `select tablename from pg_tables where schemaname = 'public'`,
    );
    postgres.#tables = tables.rows.map(({ tablename }) => tablename);
    postgres.#blank = await postgres.backUp();
    return postgres;
  }

  /**
   * Every statement is prepared once, because planning would be most of a run's cost. The
   * database's clock becomes a last parameter.
   */
  async query(config: pg.QueryConfig, values: unknown[], now: number) {
    const { stream } = this.client.connection;
    const { name, text, takesTime } = this.#prepare(config.text, values.length);
    stream.cork();
    const held = this.#sendHeld();
    const answer = this.client.query(
      { ...config, name, text },
      takesTime ? [...values, new Date(now).toISOString()] : values,
    );
    stream.uncork();
    return (await Promise.all([answer, held]))[0];
  }

  /** For a statement whose answer is known, such as `begin`. It shares the next one's round trip. */
  hold(text: string): void {
    this.#held.push(text);
  }

  async rows(text: string) {
    await this.#sendHeld();
    return (await this.client.query(text)).rows;
  }

  /** Takes away triggers and indexes by name, and returns what puts them back. */
  async remove(guards: readonly string[]): Promise<() => Promise<void>> {
    const { rows } = await this.client.query(
      `select format('drop trigger %s on %s', tgname, tgrelid::regclass) as drop,
         pg_get_triggerdef(oid) as make from pg_trigger where tgname = any($1)
       union all select 'drop index ' || indexname, indexdef from pg_indexes where indexname = any($1)`,
      [guards],
    );
    if (rows.length !== guards.length) throw new Error(`The database lacks one of ${guards}`);
    await this.reset();
    for (const { drop } of rows) await this.client.query(drop);
    return async () => {
      await this.reset();
      for (const { make } of rows) await this.client.query(make);
    };
  }

  async backUp(): Promise<Backup> {
    const parts = this.#tables.map(
      (name) => `(select json_agg(t)::text from ${name} t) as ${name}`,
    );
    const [row] = await this.rows(`select ${parts}`);
    return new Map(Object.entries<string>(row).filter(([, rows]) => rows !== null));
  }

  /** Truncating also discards every plan, so a run does not depend on the one before it. */
  async restore(backup: Backup, identities: 'restart' | 'continue' = 'continue'): Promise<void> {
    await this.rows(`
      set session_replication_role = replica;
      truncate ${this.#tables} ${identities} identity`);
    for (const [table, rows] of backup) {
      await this.client.query(
        `insert into ${table} overriding system value
         select * from json_populate_recordset(null::${table}, $1)`,
        [rows],
      );
    }
    await this.client.query('reset session_replication_role');
  }

  async reset(): Promise<void> {
    await this.rows('rollback');
    await this.restore(this.#blank, 'restart');
    if (++this.#resets % 25 === 0) {
      await this.client.query('vacuum pg_class');
      await this.client.query('checkpoint');
    }
    this.facts = [];
  }

  async #sendHeld(): Promise<void> {
    if (this.#held.length > 0) await this.client.query(this.#held.splice(0).join(';'));
  }

  #prepare(source: string, parameters: number): Prepared {
    const known = this.#prepared.get(source);
    if (known) return known;
    const text = source.replaceAll('database_time()', () => `$${parameters + 1}::timestamptz`);
    const prepared = { name: `s${this.#prepared.size}`, text, takesTime: text !== source };
    this.#prepared.set(source, prepared);
    return prepared;
  }
}

async function openServer() {
  const { url, close } = await startPostgres(SERVER_SETTINGS);
  return { options: { connectionString: url }, close };
}

/** On this thread, so that no statement waits for another. */
async function openEmbedded() {
  const { PGlite } = await import('@electric-sql/pglite');
  const { execute } = await import('../../../src/db/connect/pglite.ts');
  const { ThreadSocket } = await import('../../../src/db/connect/thread-socket.ts');
  const { createEmbeddedFolder } = await import('../../support/embedded.ts');
  const { folder, remove } = await createEmbeddedFolder();
  const pglite = await PGlite.create(join(folder, 'pgdata'));
  let latest: Promise<unknown> = Promise.resolve();
  const ask = (statements: Uint8Array[]) => {
    latest = latest.then(() => execute(pglite, statements));
    return latest;
  };
  const stream = () => new ThreadSocket({ ready: async () => {}, ask } as never);
  return { options: { stream }, close: () => pglite.close().then(remove) };
}
