import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type Filters, queryOf } from '../data/filters.ts';
import { type DepositQuery, useDeposits } from '../deposits/queries.ts';
import { DepositTable } from '../deposits/table.tsx';
import { Card } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { useWithdrawals, type WithdrawalQuery } from '../withdrawals/queries.ts';
import { WithdrawalTable } from '../withdrawals/table.tsx';

// The newest few of a list, with a link to the rest.

const FEW = 10;

interface Found<Query> {
  title: string;
  none: string;
  query: Query;
  /** The same, as the list's own page keeps it in its URL. */
  filters: Filters;
}

export function FoundWithdrawals({
  title,
  none,
  query,
  filters,
}: Found<WithdrawalQuery>): ReactNode {
  const page = useWithdrawals({ ...query, limit: FEW });
  const rest = page.data?.nextCursor && (
    <Link href={`/withdrawals${queryOf(filters)}`}>See all</Link>
  );
  return (
    <Card title={title} actions={rest}>
      <Loaded from={page}>
        {({ data }) => (data.length > 0 ? <WithdrawalTable rows={data} /> : <Empty title={none} />)}
      </Loaded>
    </Card>
  );
}

export function FoundDeposits({ title, none, query, filters }: Found<DepositQuery>): ReactNode {
  const page = useDeposits({ ...query, limit: FEW });
  const rest = page.data?.nextCursor && <Link href={`/deposits${queryOf(filters)}`}>See all</Link>;
  return (
    <Card title={title} actions={rest}>
      <Loaded from={page}>
        {({ data }) => (data.length > 0 ? <DepositTable rows={data} /> : <Empty title={none} />)}
      </Loaded>
    </Card>
  );
}
