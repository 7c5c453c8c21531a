import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { api, byId, type Schemas, unwrap } from '../data/api.ts';
import { useFilters } from '../data/filters.ts';
import { PAGE_SIZE } from '../data/queries.ts';
import { ConfirmButton } from '../ui/confirm.tsx';
import { humanize, plural } from '../ui/format.ts';
import { Badge, Card, FieldList, Page, type Tone } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { Pager, TableOrNone } from '../ui/table.tsx';
import { Ago, Amount, Copyable, Quote, UserLink, UserText } from '../ui/values.tsx';
import { StatusBadge } from '../withdrawals/status.tsx';
import { Approvals, counted, effectOfApproving } from './approvals.tsx';

type Payout = Schemas['Payout'];

const TONES: Record<Payout['status'], Tone> = {
  OPEN: 'busy',
  AWAITING_APPROVAL: 'warn',
  APPROVED: 'good',
  REJECTED: 'quiet',
};

function usePayout(id: string): UseQueryResult<Payout> {
  return useQuery({
    queryKey: ['payout', id],
    queryFn: () => unwrap(api.GET('/v1/payouts/{id}', byId(id))),
  });
}

export function PayoutPage({ id }: { id: string }): ReactNode {
  return (
    <Page title="Payout" hint="Withdrawals that are approved together, by their total.">
      <Loaded from={usePayout(id)}>{(payout) => <PayoutCard payout={payout} />}</Loaded>
      <Rows id={id} />
    </Page>
  );
}

/** `standalone` adds the way to its rows. */
export function PayoutCard(props: { payout: Payout; standalone?: boolean }): ReactNode {
  const { payout, standalone } = props;
  const { id, status, review, actions, createdAt } = payout;
  const vote = (ruling: 'approve' | 'reject') => async (note: string) => {
    const after = await unwrap(
      api.POST(`/v1/payouts/{id}/${ruling}`, { ...byId(id), body: { note } }),
    );
    if (after.status === 'AWAITING_APPROVAL' && after.review) return counted(after.review);
    return `The payout is ${after.status.toLowerCase()}.`;
  };
  const terms = <Terms payout={payout} />;
  return (
    <Card
      title={standalone ? 'Payout' : 'Totals'}
      hint={
        <>
          Opened <Ago time={createdAt} />.
        </>
      }
      actions={
        <>
          {standalone && <Link href={`/reviews/payouts/${id}`}>See its rows</Link>}
          <Badge tone={TONES[status]}>{humanize(status)}</Badge>
        </>
      }
    >
      <div className="review">
        <div className="terms">{terms}</div>
        <div className="decision">
          {review ? <Approvals review={review} /> : <h3>No approver has been asked</h3>}
          <div className="actions">
            {actions.includes('approve') && (
              <ConfirmButton
                label="Approve"
                look="primary"
                question="Approve this payout?"
                consequence={<Effect payout={payout} />}
                details={terms}
                onConfirm={vote('approve')}
              />
            )}
            {actions.includes('reject') && (
              <ConfirmButton
                label="Reject"
                look="danger"
                question="Reject this payout?"
                consequence="None of its rows is paid, and their holds are released. This cannot be undone."
                details={terms}
                onConfirm={vote('reject')}
              />
            )}
          </div>
        </div>
      </div>
    </Card>
  );
}

function Effect({ payout }: { payout: Payout }): ReactNode {
  const { status, review } = usePayout(payout.id).data ?? payout;
  return effectOfApproving(status === 'AWAITING_APPROVAL' ? review : null, 'its rows go on');
}

function Terms({ payout: { requestId, totals, createdBy, note } }: { payout: Payout }): ReactNode {
  const sums = totals?.map(({ asset, amount, rows }) => (
    <div key={asset}>
      <Amount amount={amount} asset={asset} /> in {plural(rows, 'row')}
    </div>
  ));
  return (
    <FieldList
      of={{
        Total: sums ?? 'Not known until it is submitted',
        Name: <UserText>{requestId}</UserText>,
        'Created by': createdBy,
        Why: note && <Quote>{note}</Quote>,
      }}
    />
  );
}

function Rows({ id }: { id: string }): ReactNode {
  const [{ cursor }] = useFilters();
  const params = { path: { id }, query: { cursor, limit: PAGE_SIZE } };
  const page = useQuery({
    queryKey: ['rows', params],
    queryFn: () => unwrap(api.GET('/v1/payouts/{id}/withdrawals', { params })),
  });
  return (
    <Card title="Rows">
      <Loaded from={page}>
        {({ data, nextCursor }) => (
          <>
            <TableOrNone
              rows={data}
              none="It has no rows"
              keyOf={(row) => row.id}
              numeric={['Amount']}
              columns={{
                To: ({ destination: { address, memo } }) => (
                  <>
                    <Copyable text={address} /> {memo !== null && <UserText>{memo}</UserText>}
                  </>
                ),
                Amount: ({ amount, asset, chain }) => (
                  <Amount amount={amount} asset={`${asset} on ${chain}`} />
                ),
                User: ({ userId }) => <UserLink userId={userId} />,
                Status: (row) => (
                  <Link href={`/withdrawals/${row.id}`}>
                    <StatusBadge status={row.status} />
                  </Link>
                ),
              }}
            />
            <Pager nextCursor={nextCursor} labels={['First', 'Next']} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
