import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { queryOf } from '../data/filters.ts';
import { formatAmount, sentence, wordsOf } from '../ui/format.ts';
import { Hits } from '../ui/hits.tsx';
import { Card, Facts, Notice, Page } from '../ui/layout.tsx';
import { Postings } from '../ui/postings.tsx';
import { Loaded } from '../ui/states.tsx';
import { Timeline } from '../ui/timeline.tsx';
import { Copyable, Moment, TxHash, UserText } from '../ui/values.tsx';
import { ReleaseOrRefund } from './decide.tsx';
import { type Deposit, useDeposit } from './queries.ts';
import { DepositBadge, STATUSES } from './status.tsx';
import { stepsOf } from './steps.ts';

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
        {status === 'QUARANTINED' && reason && sentence(reason.message)}
      </Notice>
      <div className="split">
        <div className="stack">
          {hits && hits.length > 0 && (
            <Card title="What screening found">
              <Hits hits={hits} />
            </Card>
          )}
          <Details deposit={deposit} />
          {refunds.map((refund) => (
            <RefundCard key={refund.id} refund={refund} />
          ))}
          <Postings subjects={[id, ...refunds.map((refund) => refund.id)]} />
        </div>
        <Card title="Steps">
          <Timeline steps={stepsOf(deposit)} />
        </Card>
      </div>
    </Page>
  );
}

function Details({ deposit }: { deposit: Deposit }): ReactNode {
  const { userId, chain, txHash, from, to, memo, seenBy, createdAt } = deposit;
  return (
    <Card title="Details">
      <Facts
        of={{
          User: userId ? (
            <Link href={`/deposits${queryOf({ userId })}`}>
              <UserText>{userId}</UserText>
            </Link>
          ) : (
            <em>Unknown</em>
          ),
          From: from && <Copyable text={from} />,
          To: <Copyable text={to} />,
          Memo: memo !== null && <UserText>{memo}</UserText>,
          Transaction: <TxHash chain={chain} txHash={txHash} />,
          Seen: <Moment time={createdAt} />,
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
      <Facts
        of={{
          Status: wordsOf(status),
          Reason: reason?.message,
          To: <Copyable text={destination.address} />,
          Memo: destination.memo !== null && <UserText>{destination.memo}</UserText>,
          Ordered: <Moment time={createdAt} />,
          Screening: hits && hits.length > 0 && <Hits hits={hits} />,
        }}
      />
    </Card>
  );
}
