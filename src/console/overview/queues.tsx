import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { queryOf } from '../data/filters.ts';
import { countOf, useBacklog, useChains, useLanes } from '../data/queries.ts';
import { troubleOf } from '../lanes/trouble.ts';
import { formatCount } from '../ui/format.ts';
import { Card } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { Ago } from '../ui/values.tsx';
import { IN_REVIEW, REPLACEABLE } from '../withdrawals/status.tsx';

/** So that a queue of one does not fill its bar. */
const SHORTEST_SCALE = 20;

export function Queues(): ReactNode {
  const chains = useChains();
  const lanes = useLanes().data ?? [];
  const backlog = useBacklog().data ?? [];
  const rows = chains.data?.map((chain) => ({
    ...chain,
    lanes: lanes.filter((lane) => lane.chain === chain.id),
    pending: backlog.filter((waiting) => waiting.chain === chain.id),
  }));
  const deepest = Math.max(SHORTEST_SCALE, ...(rows ?? []).map(({ queueDepth }) => queueDepth));
  return (
    <Card title="Chains">
      <Loaded from={{ data: rows, error: chains.error }}>
        {(all) => (
          <Table
            rows={all}
            keyOf={({ id }) => id}
            numeric={['In review', 'In flight', 'Confirming', 'Oldest pending']}
            columns={{
              Chain: ({ id }) => (
                <Link href={`/withdrawals${queryOf({ chain: id, outcome: 'pending' })}`}>{id}</Link>
              ),
              Lanes: ({ id, lanes }) => (
                <Link className="dots" href={`/lanes${queryOf({ chain: id })}`}>
                  {lanes.map((lane) => (
                    <i key={lane.id} title={lane.id} className={troubleOf(lane)?.tone ?? 'good'} />
                  ))}
                  {lanes.length - lanes.filter(troubleOf).length} of {lanes.length} working
                </Link>
              ),
              'Queue depth': ({ queueDepth }) => (
                <span className="depth">
                  <progress value={queueDepth} max={deepest} aria-hidden="true" />
                  {formatCount(queueDepth)}
                </span>
              ),
              'In review': ({ pending }) => formatCount(countOf(pending, IN_REVIEW)),
              'In flight': ({ pending }) => formatCount(countOf(pending, REPLACEABLE)),
              Confirming: ({ pending }) => formatCount(countOf(pending, ['CONFIRMING'])),
              'Oldest pending': ({ pending }) => {
                const [oldest] = pending.map(({ oldestAt }) => oldestAt).sort();
                return oldest ? <Ago time={oldest} /> : <span className="hint">None</span>;
              },
            }}
          />
        )}
      </Loaded>
    </Card>
  );
}
