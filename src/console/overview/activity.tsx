import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, type Schemas, unwrap } from '../data/api.ts';
import { useFilters } from '../data/filters.ts';
import { SegmentedControl } from '../ui/fields.tsx';
import { formatAge, formatCount, formatDuration } from '../ui/format.ts';
import { Card } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { Chart } from './chart.tsx';

/** Each period, and how long its figures stay fresh. */
const FRESH_MS = { '5m': 2000, '1h': 5000, '24h': 60_000, '7d': 60_000 };
type Period = keyof typeof FRESH_MS;
const PERIODS = Object.keys(FRESH_MS) as Period[];

const COUNT_STEPS = [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7].flatMap((n) => [n, 2 * n, 5 * n]);
const SECOND_STEPS = [0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 21_600, 86_400, 604_800];
const DURATION_STEPS = SECOND_STEPS.map((seconds) => seconds * 1000);

export function Activity(): ReactNode {
  const [filters, change] = useFilters();
  const last = PERIODS.find((period) => period === filters.last) ?? '5m';
  const activity = useQuery({
    queryKey: ['activity', last],
    queryFn: () => unwrap(api.GET('/v1/statistics/activity', { params: { query: { last } } })),
    staleTime: FRESH_MS[last],
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <header className="heading section">
        <h2>Activity</h2>
        <SegmentedControl
          label="Period"
          options={PERIODS}
          value={last}
          onChange={(period) => change({ last: period })}
        />
      </header>
      <Loaded from={activity}>
        {({ data, bucketSeconds }) => <Charts buckets={data} bucketSeconds={bucketSeconds} />}
      </Loaded>
    </>
  );
}

function Charts(props: { buckets: Schemas['ActivityBucket'][]; bucketSeconds: number }): ReactNode {
  const { buckets, bucketSeconds } = props;
  const times = buckets.map(({ from }) => timeOf(from, bucketSeconds));
  const paid = buckets.reduce((total, bucket) => total + bucket.paid, 0);
  const about = buckets.some(({ sampled }) => sampled) ? 'about ' : '';
  const latest = buckets.findLast(({ medianMs }) => medianMs !== null)?.medianMs ?? null;
  return (
    <div className="pair">
      <Card
        title="Throughput"
        hint={`Accepted in each ${formatAge(bucketSeconds)}, by outcome now`}
        actions={<Headline value={`${about}${formatCount(paid)}`} name="paid" />}
      >
        <Chart
          label="Throughput"
          kind="bars"
          times={times}
          steps={COUNT_STEPS}
          format={formatCount}
          series={[
            { name: 'Paid', colour: 'first', values: buckets.map(({ paid }) => paid) },
            { name: 'Pending', colour: 'second', values: buckets.map(({ pending }) => pending) },
            { name: 'Not paid', colour: 'third', values: buckets.map(({ notPaid }) => notPaid) },
          ]}
        />
      </Card>
      <Card
        title="Time to finality"
        hint="From acceptance, of those that were paid"
        actions={
          latest !== null && <Headline value={formatDuration(latest)} name="latest median" />
        }
      >
        <Chart
          label="Time to finality"
          kind="lines"
          times={times}
          steps={DURATION_STEPS}
          format={formatDuration}
          series={[
            { name: '95th percentile', colour: 'third', values: buckets.map(({ p95Ms }) => p95Ms) },
            { name: 'Median', colour: 'first', values: buckets.map(({ medianMs }) => medianMs) },
          ]}
        />
      </Card>
    </div>
  );
}

function Headline({ value, name }: { value: string; name: string }): ReactNode {
  return (
    <p className="figure">
      <strong>{value}</strong> <small>{name}</small>
    </p>
  );
}

function timeOf(time: string, bucketSeconds: number): string {
  const day = bucketSeconds > 60 ? `${time.slice(5, 10)} ` : '';
  return `${day}${time.slice(11, bucketSeconds < 60 ? 19 : 16)} UTC`;
}
