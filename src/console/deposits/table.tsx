import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { shorten } from '../ui/format.ts';
import { Table } from '../ui/table.tsx';
import { Ago, Amount, UserLink } from '../ui/values.tsx';
import type { Deposit } from './queries.ts';
import { DepositBadge } from './status.tsx';
import { DepositTransaction } from './transaction.tsx';

export function DepositTable({ rows }: { rows: Deposit[] }): ReactNode {
  return (
    <Table
      rows={rows}
      keyOf={({ id }) => id}
      numeric={['Amount', 'Seen']}
      columns={{
        Deposit: ({ id }) => <Link href={`/deposits/${id}`}>{shorten(id)}</Link>,
        User: ({ userId }) => (
          <span className="clip">{userId ? <UserLink userId={userId} /> : <em>Unknown</em>}</span>
        ),
        Amount: ({ amount, asset }) => <Amount amount={amount} asset={asset} />,
        Status: ({ status }) => <DepositBadge status={status} />,
        Chain: ({ chain }) => chain,
        Transaction: (deposit) => <DepositTransaction deposit={deposit} />,
        Seen: ({ createdAt }) => <Ago time={createdAt} />,
      }}
    />
  );
}
