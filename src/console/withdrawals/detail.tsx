import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { transactionOf } from '../../client/advice.ts';
import type { Withdrawal } from '../data/api.ts';
import { queryOf } from '../data/filters.ts';
import { ReviewCard } from '../reviews/card.tsx';
import { Decisions } from '../reviews/decisions.tsx';
import { formatAmount, humanize } from '../ui/format.ts';
import { Card, FieldList, Page } from '../ui/layout.tsx';
import { Postings } from '../ui/postings.tsx';
import { Loaded } from '../ui/states.tsx';
import { Amount, Copyable, Timestamp, TxHash, UserLink, UserText } from '../ui/values.tsx';
import { BoostOrDrop, Cancel } from './controls.tsx';
import { Explanation } from './explanation.tsx';
import { Attempts, History } from './history.tsx';
import { useWithdrawal } from './queries.ts';
import { StatusBadge } from './status.tsx';

export function WithdrawalPage({ id }: { id: string }): ReactNode {
  return (
    <Loaded from={useWithdrawal(id)}>
      {(withdrawal) =>
        withdrawal ? (
          <Found withdrawal={withdrawal} />
        ) : (
          <Page title="There is no withdrawal with that id">
            <Link href="/withdrawals">Search the withdrawals</Link>
          </Page>
        )
      }
    </Loaded>
  );
}

function Found({ withdrawal }: { withdrawal: Withdrawal }): ReactNode {
  const { id, amount, asset, chain, status } = withdrawal;
  return (
    <Page
      title={`${formatAmount(amount)} ${asset} on ${chain}`}
      hint={
        <>
          Withdrawal <Copyable text={id} />
        </>
      }
      actions={<StatusBadge status={status} />}
    >
      <Explanation withdrawal={withdrawal}>
        <BoostOrDrop withdrawal={withdrawal} />
        <Cancel withdrawal={withdrawal} />
      </Explanation>
      <ReviewCard withdrawal={withdrawal} />
      <div className="split">
        <div className="stack">
          <Details withdrawal={withdrawal} />
          <Attempts withdrawal={withdrawal} />
          <Decisions subject={id} />
          <Postings subjects={[id]} />
        </div>
        <History withdrawal={withdrawal} />
      </div>
    </Page>
  );
}

function Details({ withdrawal }: { withdrawal: Withdrawal }): ReactNode {
  const { kind, userId, chain, asset, destination, lane, batchPosition, networkFee } = withdrawal;
  const { debited, delivered, metadata, createdAt, completedAt } = withdrawal;
  const txHash = transactionOf(withdrawal);
  const dropped = withdrawal.attempts.some(({ kind, landed }) => kind === 'drop' && landed);
  const labels = Object.entries(metadata).map(([key, value]) => (
    <div key={key}>
      <UserText>{key}</UserText>: <UserText>{value}</UserText>
    </div>
  ));
  return (
    <Card title="Details">
      <FieldList
        of={{
          Kind: kind !== 'user' && humanize(kind),
          Request: <UserText>{withdrawal.requestId}</UserText>,
          User: kind === 'user' && <UserLink userId={userId} />,
          From: withdrawal.source && <Copyable text={withdrawal.source} />,
          To: <Copyable text={destination.address} />,
          Memo: destination.memo !== null && <UserText>{destination.memo}</UserText>,
          Lane: lane && (
            <>
              <Link href={`/lanes${queryOf({ lane })}`}>{lane}</Link>{' '}
              <span className="hint">{withdrawal.backend}</span>
            </>
          ),
          [dropped && withdrawal.outcome === 'not_paid' ? 'Dropped by' : 'Transaction']: txHash && (
            <TxHash chain={chain} txHash={txHash} />
          ),
          Batch: batchPosition && (
            <Link href={`/withdrawals${queryOf({ q: withdrawal.txHash ?? withdrawal.id })}`}>
              Payment {batchPosition.index + 1} of {batchPosition.size}
            </Link>
          ),
          Fee: <Amount amount={withdrawal.fee} asset={asset} />,
          'Network fee': networkFee && <Amount {...networkFee} />,
          Debited: debited && <Amount amount={debited} asset={asset} />,
          Delivered: delivered && <Amount amount={delivered} asset={asset} />,
          Created: <Timestamp time={createdAt} />,
          'Created by': withdrawal.createdBy,
          Completed: completedAt && <Timestamp time={completedAt} />,
          Metadata: labels.length > 0 && labels,
        }}
      />
    </Card>
  );
}
