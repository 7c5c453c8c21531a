import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { api, type Lane, unwrap } from '../data/api.ts';
import { useIsOperator } from '../data/caller.ts';
import { queryOf, useFilters } from '../data/filters.ts';
import { refresh } from '../data/live.ts';
import { useLanes } from '../data/queries.ts';
import { messageOf } from '../ui/errors.ts';
import { humanize } from '../ui/format.ts';
import { Badge, Card, Notice, Page } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Pager, Table } from '../ui/table.tsx';
import { Ago, UserText } from '../ui/values.tsx';
import { useFindings } from './queries.ts';
import { type Run, Verdict } from './verdict.tsx';

export function ReconciliationPage(): ReactNode {
  const { mutate, isPending, data, error } = useMutation({
    async mutationFn(): Promise<Run> {
      const { findings } = await unwrap(api.POST('/v1/reconciliations'));
      const endedAt = new Date().toISOString();
      // The verdict rests on the lanes too, so it waits for them to be read again.
      await refresh();
      return { findings, endedAt };
    },
  });
  const run = useIsOperator() && (
    <button type="button" className="primary" disabled={isPending} onClick={() => mutate()}>
      {isPending ? 'Reconciling…' : 'Reconcile now'}
    </button>
  );
  return (
    <Page
      title="Reconciliation"
      hint="Sluice compares each wallet with its chain, and the ledger with itself."
      actions={run}
    >
      <output className="stack tight">
        {error && <Notice tone="bad" title={messageOf(error)} />}
        <Verdict run={data} />
      </output>
      <Findings />
      <Lanes />
    </Page>
  );
}

function laneLink(lane: string): ReactNode {
  return (
    <Link className="unbroken" href={`/lanes${queryOf({ lane })}`}>
      {lane}
    </Link>
  );
}

function Findings(): ReactNode {
  const [{ cursor }] = useFilters();
  return (
    <Card
      title="Findings"
      hint="Newest first. A sync of its lane clears one, as does a reconciliation that finds nothing."
    >
      <Loaded from={useFindings(cursor)}>
        {({ data, nextCursor }) =>
          data.length === 0 ? (
            <Empty title="Nothing unexplained has been found" />
          ) : (
            <>
              <Table
                rows={data}
                keyOf={({ id }) => id}
                numeric={['Found', 'Cleared']}
                columns={{
                  Finding: ({ code, resolvedAt }) => (
                    <Badge tone={resolvedAt ? 'quiet' : 'bad'}>{humanize(code)}</Badge>
                  ),
                  Where: ({ lane }) => lane && laneLink(lane),
                  What: ({ message }) => <UserText>{message}</UserText>,
                  Found: ({ foundAt }) => <Ago time={foundAt} />,
                  Cleared: ({ resolvedAt }) => (resolvedAt ? <Ago time={resolvedAt} /> : 'Not yet'),
                }}
              />
              <Pager nextCursor={nextCursor} />
            </>
          )
        }
      </Loaded>
    </Card>
  );
}

function Agreement({ lane }: { lane: Lane }): ReactNode {
  if (lane.pausedBy.includes('reconciliation'))
    return <Badge tone="bad">Paused until synced</Badge>;
  if (lane.problem) return <Badge tone="bad">Cannot be compared</Badge>;
  return lane.lastReconciledAt && <Badge tone="good">Agreed</Badge>;
}

function Lanes(): ReactNode {
  return (
    <Card title="Lanes">
      <Loaded from={useLanes()}>
        {(lanes) => (
          <Table
            rows={lanes}
            keyOf={({ id }) => id}
            numeric={['Last compared']}
            columns={{
              Lane: ({ id }) => laneLink(id),
              State: (lane) => <Agreement lane={lane} />,
              'Last compared': ({ lastReconciledAt: time }) =>
                time ? <Ago time={time} /> : <Badge tone="warn">Never</Badge>,
            }}
          />
        )}
      </Loaded>
    </Card>
  );
}
