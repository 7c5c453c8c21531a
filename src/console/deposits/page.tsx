import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useFilters } from '../data/filters.ts';
import { useChains } from '../data/queries.ts';
import { Filter, Search } from '../ui/fields.tsx';
import { shorten, wordsOf } from '../ui/format.ts';
import { Page } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Pager, Table } from '../ui/table.tsx';
import { Ago, Amount, TxHash, UserText } from '../ui/values.tsx';
import { type Deposit, type DepositQuery, useDeposits } from './queries.ts';
import { DepositBadge, STATUSES } from './status.tsx';

export function DepositsPage(): ReactNode {
  const [{ userId, txHash, status, chain, cursor }] = useFilters();
  const filter = { userId, txHash, status, chain, cursor } as DepositQuery;
  const page = useDeposits(filter);
  const chains = useChains().data ?? [];
  const filtered = Object.values(filter).some(Boolean);
  return (
    <Page title="Deposits" actions={filtered && <Link href="/deposits">Clear the filters</Link>}>
      <search className="filters">
        <Search name="userId" label="User" />
        <Search name="txHash" label="Transaction" />
        <Filter name="status" label="Status" options={Object.keys(STATUSES)} nameOf={wordsOf} />
        <Filter name="chain" label="Chain" options={chains.map(({ id }) => id)} />
      </search>
      <Loaded from={page}>
        {({ data, nextCursor }) => (
          <div className="card">
            {data.length > 0 ? (
              <Rows deposits={data} />
            ) : (
              <Empty title={filtered ? 'No deposit matches' : 'No deposits yet'} />
            )}
            <Pager nextCursor={nextCursor} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function Rows({ deposits }: { deposits: Deposit[] }): ReactNode {
  return (
    <Table
      rows={deposits}
      keyOf={({ id }) => id}
      numeric={['Amount', 'Seen']}
      columns={{
        Deposit: ({ id }) => <Link href={`/deposits/${id}`}>{shorten(id)}</Link>,
        User: ({ userId }) => (
          <span className="clip">{userId ? <UserText>{userId}</UserText> : <em>Unknown</em>}</span>
        ),
        Amount: ({ amount, asset }) => <Amount amount={amount} asset={asset} />,
        Status: ({ status }) => <DepositBadge status={status} />,
        Chain: ({ chain }) => chain,
        Transaction: ({ chain, txHash }) => <TxHash chain={chain} txHash={txHash} />,
        Seen: ({ createdAt }) => <Ago time={createdAt} />,
      }}
    />
  );
}
