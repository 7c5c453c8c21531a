import type { ReactNode } from 'react';
import { useFilters } from '../data/filters.ts';
import { Empty } from './states.tsx';

interface TableProps<Row> {
  rows: readonly Row[];
  keyOf(row: Row): string;
  /** By heading. On a phone each row becomes a card, and the headings its labels. */
  columns: Record<string, (row: Row) => ReactNode>;
  /** The headings of columns that are aligned to the right. */
  numeric?: readonly string[];
}

export function Table<Row>({ rows, keyOf, columns, numeric = [] }: TableProps<Row>): ReactNode {
  const classOf = (heading: string) => (numeric.includes(heading) ? 'numeric' : undefined);
  return (
    <div className="table">
      <table>
        <thead>
          <tr>
            {Object.keys(columns).map((heading) => (
              <th key={heading} scope="col" className={classOf(heading)}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={keyOf(row)}>
              {Object.entries(columns).map(([heading, cell]) => (
                <td key={heading} data-label={heading} className={classOf(heading)}>
                  <div>{cell(row)}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Each page is an entry in the browser's history, so Back gives the one before. */
export function Pager(props: { nextCursor: string | null; labels?: [string, string] }): ReactNode {
  const { nextCursor, labels: [first, next] = ['Newest', 'Older'] } = props;
  const [{ cursor }, change] = useFilters();
  if (!cursor && !nextCursor) return null;
  const turnTo = (place?: string): void => {
    change({ cursor: place });
    scrollTo(0, 0);
  };
  return (
    <nav className="actions pager" aria-label="Pages">
      <button type="button" disabled={!cursor} onClick={() => turnTo()}>
        {first}
      </button>
      <button type="button" disabled={!nextCursor} onClick={() => turnTo(nextCursor ?? undefined)}>
        {next}
      </button>
    </nav>
  );
}

/** A table, or one line that says that it has no rows. */
export function TableOrNone<Row>({
  none,
  ...table
}: TableProps<Row> & { none: string }): ReactNode {
  return table.rows.length > 0 ? <Table {...table} /> : <Empty title={none} />;
}
