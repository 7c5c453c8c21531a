import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { transactionOf } from '../../client/advice.ts';
import type { Withdrawal } from '../data/api.ts';
import { humanize } from '../ui/format.ts';
import { Table } from '../ui/table.tsx';
import { Ago, Amount, TxHash, UserLink, UserText } from '../ui/values.tsx';
import { StatusBadge } from './status.tsx';

export function WithdrawalTable({ rows }: { rows: Withdrawal[] }): ReactNode {
  return (
    <Table
      rows={rows}
      keyOf={({ id }) => id}
      numeric={['Amount', 'Created']}
      columns={{
        Request: ({ id, requestId }) => (
          <Link href={`/withdrawals/${id}`} className="clip">
            <UserText>{requestId}</UserText>
          </Link>
        ),
        User: ({ kind, userId }) => (
          <span className="clip">
            {kind === 'user' ? <UserLink userId={userId} /> : <em>{humanize(kind)}</em>}
          </span>
        ),
        Amount: ({ amount, asset }) => <Amount amount={amount} asset={asset} />,
        Status: ({ status }) => <StatusBadge status={status} />,
        Lane: ({ lane, chain }) => (
          <span className={lane ? 'unbroken' : 'hint'}>{lane ?? chain}</span>
        ),
        Transaction: (withdrawal) => {
          const txHash = transactionOf(withdrawal);
          return txHash && <TxHash chain={withdrawal.chain} txHash={txHash} />;
        },
        Created: ({ createdAt }) => <Ago time={createdAt} />,
      }}
    />
  );
}
