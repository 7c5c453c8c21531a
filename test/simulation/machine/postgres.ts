import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import pg from 'pg';
import { execute } from '../../../src/store/connect/pglite.ts';
import type { DatabaseThread } from '../../../src/store/connect/thread.ts';
import { ThreadSocket } from '../../../src/store/connect/thread-socket.ts';
import { Database } from '../../../src/store/database.ts';
import { migrate } from '../../../src/store/migrate.ts';
import { createEmbeddedFolder } from '../../support/embedded.ts';
import { type Fact, WITNESSES } from '../checker/facts.ts';

export const NAMESPACE = 'simulation';

const SETUP = `
  set synchronous_commit = off;
  set plan_cache_mode = force_generic_plan;
  set timezone = 'UTC';
  create or replace function database_time() returns timestamptz language sql volatile
  as $$ select current_setting('simulation.time')::timestamptz $$;`;

/** Each table's rows, as JSON. */
export type Backup = Map<string, string>;

/** Real PostgreSQL on this thread, with Sluice's schema. One serves every run of a process. */
export class Postgres {
  /** What the triggers have reported since this was last emptied. */
  facts: Fact[] = [];

  readonly #names = new Map<string, string>();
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

  static async open(): Promise<Postgres> {
    const { folder, remove } = await createEmbeddedFolder();
    const pglite = await PGlite.create(join(folder, 'pgdata'));
    const backend = {
      ready: async () => {},
      ask: (statements: Uint8Array[]) => execute(pglite, statements),
    };
    const stream = () => new ThreadSocket(backend as unknown as DatabaseThread);
    const pool = new pg.Pool({ max: 1, stream, pipeline: true });
    await migrate(new Database(pool, true), NAMESPACE);

    const client = (await pool.connect()) as unknown as pg.Client;
    const postgres = new Postgres(client, async () => {
      await client.end();
      await pglite.close();
      await remove();
    });
    await client.query(SETUP + WITNESSES);
    const tables = await client.query(
      `select tablename from pg_tables where schemaname = 'public'`,
    );
    postgres.#tables = tables.rows.map(({ tablename }) => tablename);
    postgres.#blank = await postgres.backUp();
    return postgres;
  }

  /** Every statement is prepared once, because planning would be most of a run's cost. */
  query(config: pg.QueryConfig, values?: unknown[]): Promise<pg.QueryResult> {
    if (!values?.length) return this.client.query(config, values);
    const name = this.#names.get(config.text) ?? `s${this.#names.size}`;
    this.#names.set(config.text, name);
    return this.client.query({ ...config, name }, values);
  }

  async rows(text: string) {
    return (await this.client.query(text)).rows;
  }

  async setTime(ms: number): Promise<void> {
    await this.client.query(`set simulation.time = '${new Date(ms).toISOString()}'`);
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
    await this.client.query(`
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
    await this.client.query('rollback');
    await this.restore(this.#blank, 'restart');
    // PGlite does neither by itself.
    if (++this.#resets % 25 === 0) {
      await this.client.query('vacuum pg_class');
      await this.client.query('checkpoint');
    }
    this.facts = [];
  }
}
