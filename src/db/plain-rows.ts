import { getTableColumns, getTableName } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import type { Scalar } from './database.ts';

interface Field {
  key: string;
  name: string;
  column: PgColumn;
}

/** A table's rows in fixed SQL, for busy paths: drizzle takes longer to build a query than it runs. */
export class PlainRows<Table extends PgTable> {
  /** What to select for `read`. */
  readonly columns: string;
  /** Takes `valuesOf` a row, and inserts it or replaces the one with its key. */
  readonly upsert: string;
  readonly #fields: Field[];
  readonly #written: Field[];

  constructor(table: Table) {
    this.#fields = Object.entries<PgColumn>(getTableColumns(table)).map(([key, column]) => ({
      key,
      name: column.keyAsName ? toSnakeCase(key) : column.name,
      column,
    }));
    this.#written = this.#fields.filter(({ column }) => !column.generatedIdentity);
    this.columns = this.#fields.map(selected).join(', ');
    const names = this.#written.map(({ name }) => name);
    const keys = this.#fields.filter(({ column }) => column.primary).map(({ name }) => name);
    const replaced = names.filter((name) => !keys.includes(name));
    this.upsert = `
      insert into ${getTableName(table)} (${names}) values (${names.map((_, at) => `$${at + 1}`)})
      on conflict (${keys}) do update set ${replaced.map((name) => `${name} = excluded.${name}`)}`;
  }

  /** Converts it in place. */
  read(row: Record<string, unknown>): Table['$inferSelect'] {
    for (const { key, column } of this.#fields) {
      if (row[key] !== null) row[key] = column.mapFromDriverValue(row[key]);
    }
    return row;
  }

  valuesOf(row: Required<Table['$inferInsert']> & Record<string, unknown>): Scalar[] {
    return this.#written.map(({ key, column }) =>
      row[key] === null ? null : (column.mapToDriverValue(row[key]) as Scalar),
    );
  }
}

/** Times come as text, as drizzle has them. */
function selected({ key, name, column }: Field): string {
  return `${name}${column.getSQLType().startsWith('timestamp') ? '::text' : ''} as "${key}"`;
}
