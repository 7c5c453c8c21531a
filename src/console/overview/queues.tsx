import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Chain, Schemas } from '../data/api.ts';
import { queryOf } from '../data/filters.ts';
import { countOf, useBacklog, useChains, useLanes } from '../data/queries.ts';
import { troubleOf } from '../lanes/trouble.ts';
import { formatCount } from '../ui/format.ts';
import { Badge, Card } from '../ui/layout.tsx';
import { Figure, Loaded } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { Ago } from '../ui/values.tsx';
import { IN_FLIGHT, IN_REVIEW, type Status } from '../withdrawals/status.tsx';

/** So that a queue of one does not fill its bar. */
const SHORTEST_SCALE = 20;

export function Queues(): ReactNode {
  const chains = useChains();
  const backlog = useBacklog();
  const deepest = Math.max(
    SHORTEST_SCALE,
    ...(chains.data ?? []).map(({ queueDepth }) => queueDepth),
  );
  const figure =
    (show: (pending: Schemas['Backlog'][]) => ReactNode) =>
    ({ id }: Chain) => (
      <Figure from={backlog}>{(all) => show(all.filter(({ chain }) => chain === id))}</Figure>
    );
  const count = (statuses: readonly Status[]) =>
    figure((pending) => formatCount(countOf(pending, statuses)));
  return (
    <Card title="Chains">
      <Loaded from={chains}>
        {(all) => (
          <Table
            rows={all}
            keyOf={({ id }) => id}
            numeric={['In review', 'In flight', 'Confirming', 'Oldest pending']}
            columns={{
              Chain: ({ id, withdrawals }) => (
                <>
                  <Link href={`/withdrawals${queryOf({ chain: id, outcome: 'pending' })}`}>
                    {id}
                  </Link>{' '}
                  {!withdrawals && <Badge tone="warn">Withdrawals off</Badge>}
                </>
              ),
              Lanes: ({ id }) => <Working chain={id} />,
              'Queue depth': ({ queueDepth }) => (
                <span className="depth">
                  <progress value={queueDepth} max={deepest} aria-hidden="true" />
                  {formatCount(queueDepth)}
                </span>
              ),
              'In review': count(IN_REVIEW),
              'In flight': count(IN_FLIGHT),
              Confirming: count(['CONFIRMING']),
              'Oldest pending': figure((pending) => {
                const [oldest] = pending.map(({ oldestAt }) => oldestAt).sort();
                return oldest ? <Ago time={oldest} /> : <span className="hint">None</span>;
              }),
            }}
          />
        )}
      </Loaded>
    </Card>
  );
}

function Working({ chain }: { chain: string }): ReactNode {
  return (
    <Figure from={useLanes()}>
      {(all) => {
        const lanes = all.filter((lane) => lane.chain === chain);
        const working = lanes.length - lanes.filter(troubleOf).length;
        return (
          <Link className="dots" href={`/lanes${queryOf({ chain })}`}>
            {lanes.map((lane) => (
              <i key={lane.id} title={lane.id} className={troubleOf(lane)?.tone ?? 'good'} />
            ))}
            {lanes.some(({ frozen }) => frozen)
              ? 'Frozen'
              : `${working} of ${lanes.length} working`}
          </Link>
        );
      }}
    </Figure>
  );
}
