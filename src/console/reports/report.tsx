import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, unwrap } from '../data/api.ts';
import type { Filters } from '../data/filters.ts';
import { messageOf } from '../ui/errors.ts';
import { formatCount } from '../ui/format.ts';
import { Card, Notice } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { Timestamp } from '../ui/values.tsx';

export const REPORTS = ['solvency', 'trial-balance', 'statement', 'fees', 'audit'] as const;
export type ReportName = (typeof REPORTS)[number];

export const MOST_SHOWN = 200;

/** A report's own "as of": a moment, or a period. */
type Dated = { at: string } | { from: string | null; to: string };

/** A report is read once and not followed, so its files have the figures that are on the screen. */
export function Report<Data extends Dated & { data: unknown[] }>(props: {
  name: ReportName;
  title: string;
  query: Filters;
  /** Text only if it were asked for as CSV. */
  read(): Promise<Data | string>;
  children(report: Data): ReactNode;
}): ReactNode {
  const { name, title, query } = props;
  const report = useQuery({
    queryKey: ['report', name, query],
    queryFn: props.read as () => Promise<Data>,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
  const { data } = report;
  const end = data && ('at' in data ? { at: data.at } : { to: data.to });
  const save = useMutation({
    mutationFn: (format: string) => download(name, { ...query, ...end, format }),
  });
  const actions = data && (
    <>
      <button type="button" disabled={report.isFetching} onClick={() => report.refetch()}>
        Read again
      </button>
      {['csv', 'json'].map((format) => (
        <button
          key={format}
          type="button"
          disabled={save.isPending}
          onClick={() => save.mutate(format)}
        >
          Save as {format.toUpperCase()}
        </button>
      ))}
    </>
  );
  return (
    <Card title={title} hint={data && <AsOf report={data} />} actions={actions}>
      {save.error && <Notice tone="bad" title={messageOf(save.error)} />}
      <Loaded from={report}>
        {(all) => (
          <>
            {props.children({ ...all, data: all.data.slice(0, MOST_SHOWN) })}
            {all.data.length > MOST_SHOWN && (
              <Notice
                tone="warn"
                title={`Only the first ${formatCount(MOST_SHOWN)} lines are shown`}
              >
                A saved file has them all.
              </Notice>
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}

function AsOf({ report }: { report: Dated }): ReactNode {
  if ('at' in report)
    return (
      <>
        From the ledger, as of <Timestamp time={report.at} />
      </>
    );
  return (
    <>
      From {report.from ? <Timestamp time={report.from} /> : 'the start'} to{' '}
      <Timestamp time={report.to} />
    </>
  );
}

/** A link cannot carry the key, so the file is read here and then handed to the browser. */
async function download(name: ReportName, query: Filters): Promise<void> {
  // Each report takes its own filters, and the API judges them.
  const path = `/v1/reports/${name}` as '/v1/reports/audit';
  const file = await unwrap(api.GET(path, { params: { query }, parseAs: 'blob' }));
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: `${name}.${query.format}` }).click();
  URL.revokeObjectURL(href);
}
