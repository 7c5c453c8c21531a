import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { adviseOnWithdrawal } from '../../client/advice.ts';
import type { Withdrawal } from '../data/api.ts';
import { Decisions } from '../reviews/decisions.tsx';
import { formatAmount, humanize, sentence } from '../ui/format.ts';
import { ScreeningHits } from '../ui/hits.tsx';
import { Card, FieldList, Notice, Page } from '../ui/layout.tsx';
import { Postings } from '../ui/postings.tsx';
import { Figure, Loaded } from '../ui/states.tsx';
import { Timeline } from '../ui/timeline.tsx';
import { Copyable, Timestamp, UserLink, UserText } from '../ui/values.tsx';
import { useWithdrawal } from '../withdrawals/queries.ts';
import { StatusBadge } from '../withdrawals/status.tsx';
import { ReleaseOrRefund } from './decide.tsx';
import { type Deposit, useDeposit } from './queries.ts';
import { DepositBadge, STATUSES } from './status.tsx';
import { stepsOf } from './steps.ts';
import { DepositTransaction } from './transaction.tsx';

export function DepositPage({ id }: { id: string }): ReactNode {
  return (
    <Loaded from={useDeposit(id)}>
      {(deposit) =>
        deposit ? (
          <Found deposit={deposit} />
        ) : (
          <Page title="There is no deposit with that id">
            <Link href="/deposits">See the deposits</Link>
          </Page>
        )
      }
    </Loaded>
  );
}

function Found({ deposit }: { deposit: Deposit }): ReactNode {
  const { id, amount, asset, chain, status, reason, hits, refunds } = deposit;
  const { tone, meaning } = STATUSES[status];
  const refunding = status === 'REFUNDING' ? refunds.at(-1)?.withdrawalId : null;
  const payment = useWithdrawal(refunding).data ?? null;
  return (
    <Page
      title={`${formatAmount(amount)} ${asset} on ${chain}`}
      hint={
        <>
          Deposit <Copyable text={id} />
        </>
      }
      actions={<DepositBadge status={status} />}
    >
      <Notice tone={tone} title={meaning} actions={<ReleaseOrRefund deposit={deposit} />}>
        {status === 'QUARANTINED'
          ? reason && sentence(reason.message)
          : payment && adviseOnWithdrawal(payment)?.why}
      </Notice>
      <div className="split">
        <div className="stack">
          {hits && hits.length > 0 && (
            <Card title="What screening found">
              <ScreeningHits hits={hits} />
            </Card>
          )}
          <Details deposit={deposit} />
          {refunds.map((refund) => (
            <RefundCard key={refund.id} refund={refund} />
          ))}
          <Decisions subject={id} />
          <Postings subjects={[id, ...refunds.map((refund) => refund.id)]} />
        </div>
        <Card title="Steps">
          <Timeline steps={stepsOf(deposit, payment)} />
        </Card>
      </div>
    </Page>
  );
}

function Details({ deposit }: { deposit: Deposit }): ReactNode {
  const { userId, from, to, memo, seenBy, createdAt } = deposit;
  return (
    <Card title="Details">
      <FieldList
        of={{
          User: userId ? <UserLink userId={userId} /> : <em>Unknown</em>,
          From: from && <Copyable text={from} />,
          To: <Copyable text={to} />,
          Memo: memo !== null && <UserText>{memo}</UserText>,
          Transaction: <DepositTransaction deposit={deposit} />,
          Seen: <Timestamp time={createdAt} />,
          'Seen by': seenBy.join(', '),
        }}
      />
    </Card>
  );
}

function RefundCard({ refund }: { refund: Deposit['refunds'][number] }): ReactNode {
  const { destination, status, reason, hits, withdrawalId, createdAt } = refund;
  const link = withdrawalId && (
    <Link href={`/withdrawals/${withdrawalId}`}>See its withdrawal</Link>
  );
  return (
    <Card title="Refund" actions={link}>
      <FieldList
        of={{
          // `SENT` says only that its withdrawal exists.
          Status: status === 'SENT' ? <Payment id={withdrawalId} /> : humanize(status),
          Reason: reason?.message,
          To: <Copyable text={destination.address} />,
          Memo: destination.memo !== null && <UserText>{destination.memo}</UserText>,
          Ordered: <Timestamp time={createdAt} />,
          Screening: hits && hits.length > 0 && <ScreeningHits hits={hits} />,
        }}
      />
    </Card>
  );
}

function Payment({ id }: { id: string | null }): ReactNode {
  const stateOf = ({ status, review }: Withdrawal): ReactNode =>
    status === 'POLICY_REVIEW' && review ? (
      `Waiting for approval: ${review.approvals.length} of ${review.required}`
    ) : (
      <StatusBadge status={status} />
    );
  return <Figure from={useWithdrawal(id)}>{(payment) => payment && stateOf(payment)}</Figure>;
}
