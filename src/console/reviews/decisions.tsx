import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { api, type Schemas, unwrap } from '../data/api.ts';
import { useIsApprover } from '../data/caller.ts';
import { type Filters, periodOf, useFilters } from '../data/filters.ts';
import { type Page as Listed, PAGE_SIZE } from '../data/queries.ts';
import { Days, Search } from '../ui/fields.tsx';
import { formatAmount } from '../ui/format.ts';
import { Card, FieldList, Page } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Pager } from '../ui/table.tsx';
import { JsonTree, Quote, Timestamp, UserLink } from '../ui/values.tsx';
import { Evidence } from './evidence.tsx';

type Decision = Schemas['Decision'];

const RULINGS: Record<Decision['ruling'], string> = {
  approve: 'Approved',
  reject: 'Rejected',
  resolve: 'Outcome given',
  release: 'Release approved',
  refund: 'Refund ordered',
};

function useDecisions(filter: Filters): UseQueryResult<Listed<Decision>> {
  const query = { ...filter, limit: PAGE_SIZE };
  return useQuery({
    queryKey: ['decisions', query],
    queryFn: () => unwrap(api.GET('/v1/decisions', { params: { query } })),
  });
}

export function DecisionsPage(): ReactNode {
  const [filters] = useFilters();
  const { actor, cursor } = filters;
  const page = useDecisions({ actor, cursor, ...periodOf(filters) });
  const hint = useIsApprover()
    ? 'On withdrawals and deposits, each with what was before the approver.'
    : 'Only a key with the approver role can see the evidence and confidential notes.';
  return (
    <Page title="Past decisions" hint={hint}>
      <search className="filters">
        <Search name="actor" label="Approver" />
        <Days />
      </search>
      <Loaded from={page}>
        {({ data, nextCursor }) => (
          <div className="card">
            {data.length === 0 && <Empty title="No decisions" />}
            <List decisions={data} standalone />
            <Pager nextCursor={nextCursor} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}

/** Those on one withdrawal or deposit. Nothing if there are none. */
export function Decisions({ subject }: { subject: string }): ReactNode {
  return (
    <Loaded from={useDecisions({ subject })}>
      {({ data }) =>
        data.length > 0 && (
          <Card title="Decisions">
            <List decisions={data.toReversed()} />
          </Card>
        )
      }
    </Loaded>
  );
}

function List({
  decisions,
  standalone,
}: {
  decisions: Decision[];
  standalone?: boolean;
}): ReactNode {
  return (
    <div className="list roomy">
      {decisions.map((decision) => (
        <article key={decision.id} className="stack tight">
          <h3>
            {RULINGS[decision.ruling]} by {decision.actor}{' '}
            <small>
              <Timestamp time={decision.decidedAt} />
            </small>
          </h3>
          <Grounds decision={decision} standalone={standalone} />
        </article>
      ))}
    </div>
  );
}

function Grounds({
  decision,
  standalone,
}: {
  decision: Decision;
  standalone?: boolean;
}): ReactNode {
  const {
    type,
    subject,
    amount,
    asset,
    chain,
    userId,
    proposal,
    note,
    confidentialNote,
    evidence,
  } = decision;
  const asked = Object.entries(proposal ?? {}).filter(([, value]) => value !== null);
  const about = (
    <>
      <Link href={`/${type}s/${subject}`}>
        A {type} of {formatAmount(amount)} {asset} on {chain}
      </Link>
      {userId && (
        <>
          , for <UserLink userId={userId} />
        </>
      )}
    </>
  );
  return (
    <FieldList
      of={{
        About: standalone && about,
        'Asked for': asked.length > 0 && <JsonTree value={Object.fromEntries(asked)} />,
        Note: note && <Quote>{note}</Quote>,
        Confidential: confidentialNote && <Quote>{confidentialNote}</Quote>,
        Evidence: evidence && <Evidence evidence={evidence} chain={chain} />,
      }}
    />
  );
}
