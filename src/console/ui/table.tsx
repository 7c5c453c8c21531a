import type { ReactNode } from 'react';
import { useFilters } from '../data/filters.ts';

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
export function Pager({ nextCursor }: { nextCursor: string | null }): ReactNode {
  const [{ cursor }, change] = useFilters();
  if (!cursor && !nextCursor) return null;
  const turnTo = (next?: string): void => {
    change({ cursor: next });
    scrollTo(0, 0);
  };
  return (
    <nav className="actions pager" aria-label="Pages">
      <button type="button" disabled={!cursor} onClick={() => turnTo()}>
        Newest
      </button>
      <button type="button" disabled={!nextCursor} onClick={() => turnTo(nextCursor ?? undefined)}>
        Older
      </button>
    </nav>
  );
}
