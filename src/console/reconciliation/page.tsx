import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { api, type Lane, type Schemas, unwrap } from '../data/api.ts';
import { useRole } from '../data/caller.ts';
import { queryOf, useFilters } from '../data/filters.ts';
import { refresh } from '../data/live.ts';
import { useLanes } from '../data/queries.ts';
import { Sync } from '../lanes/controls.tsx';
import { sentence, wordsOf } from '../ui/format.ts';
import { Badge, Card, Notice, Page } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Pager, Table } from '../ui/table.tsx';
import { Ago, UserText } from '../ui/values.tsx';
import { useFindings } from './queries.ts';

export function ReconciliationPage(): ReactNode {
  const { mutate, isPending, data, error } = useMutation({
    mutationFn: () => unwrap(api.POST('/v1/reconciliations')),
    onSettled: () => void refresh(),
  });
  const run = useRole('operator') && (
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
        {error && <Notice tone="bad" title={sentence(error.message)} />}
        {data?.ok && <Notice tone="good" title="The ledger and every lane agree" />}
        {data?.findings.map((finding) => (
          <Notice key={`${finding.lane} ${finding.message}`} tone="bad" title={titleOf(finding)}>
            <UserText>{sentence(finding.message)}</UserText>
          </Notice>
        ))}
      </output>
      <Findings />
      <Lanes />
    </Page>
  );
}

function titleOf({ code, lane }: Schemas['Finding']): string {
  return `${wordsOf(code)} in ${lane ?? 'the ledger'}`;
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
    <Card title="Findings" hint="Newest first. One stays here after it has been dealt with.">
      <Loaded from={useFindings(cursor)}>
        {({ data, nextCursor }) =>
          data.length === 0 ? (
            <Empty title="Nothing unexplained has been found" />
          ) : (
            <>
              <Table
                rows={data}
                keyOf={({ id }) => id}
                numeric={['Found']}
                columns={{
                  Finding: ({ code }) => <Badge tone="bad">{wordsOf(code)}</Badge>,
                  Where: ({ lane }) => (lane ? laneLink(lane) : 'The ledger'),
                  What: ({ message }) => <UserText>{message}</UserText>,
                  Found: ({ foundAt }) => <Ago time={foundAt} />,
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
              State: (lane) => (
                <div className="actions">
                  <Agreement lane={lane} />
                  <Sync lane={lane} />
                </div>
              ),
              'Last compared': ({ lastReconciledAt: time }) =>
                time ? <Ago time={time} /> : <Badge tone="warn">Never</Badge>,
            }}
          />
        )}
      </Loaded>
    </Card>
  );
}
