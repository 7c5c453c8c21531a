import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Withdrawal } from '../data/api.ts';
import { useFilters } from '../data/filters.ts';
import { useChains, useLanes } from '../data/queries.ts';
import { Filter, Search } from '../ui/fields.tsx';
import { wordsOf } from '../ui/format.ts';
import { Page } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Pager, Table } from '../ui/table.tsx';
import { Ago, Amount, TxHash, UserText } from '../ui/values.tsx';
import { listWithdrawals, search, type WithdrawalQuery } from './queries.ts';
import { StatusBadge, TONES } from './status.tsx';

const OUTCOMES: Withdrawal['outcome'][] = ['pending', 'paid', 'not_paid'];
const KINDS: Withdrawal['kind'][] = ['user', 'refund', 'top_up', 'sweep'];

export function WithdrawalsPage(): ReactNode {
  const [{ q, status, outcome, chain, lane, kind, cursor }] = useFilters();
  // The API judges these, and its refusal is shown.
  const filter = { status, outcome, chain, lane, kind, cursor } as WithdrawalQuery;
  const page = useQuery({
    queryKey: ['withdrawals', filter, q],
    queryFn: () => (q ? search(q, filter) : listWithdrawals(filter)),
  });
  const chains = useChains().data ?? [];
  const lanes = useLanes().data ?? [];
  const filtered = [q, ...Object.values(filter)].some(Boolean);

  return (
    <Page
      title="Withdrawals"
      actions={filtered && <Link href="/withdrawals">Clear the filters</Link>}
    >
      <search className="filters">
        <Search name="q" label="Search" placeholder="Id, request id, user or hash" />
        <Filter name="status" label="Status" options={Object.keys(TONES)} nameOf={wordsOf} />
        <Filter name="outcome" label="Outcome" options={OUTCOMES} nameOf={wordsOf} />
        <Filter name="chain" label="Chain" options={chains.map(({ id }) => id)} />
        <Filter name="lane" label="Lane" options={lanes.map(({ id }) => id)} />
        <Filter name="kind" label="Kind" options={KINDS} nameOf={wordsOf} />
      </search>
      <Loaded from={page}>
        {({ data, nextCursor }) => (
          <div className="card">
            {data.length > 0 ? <Rows withdrawals={data} /> : <None filtered={filtered} />}
            <Pager nextCursor={nextCursor} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function Rows({ withdrawals }: { withdrawals: Withdrawal[] }): ReactNode {
  return (
    <Table
      rows={withdrawals}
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
            {kind === 'user' ? <UserText>{userId}</UserText> : <em>{wordsOf(kind)}</em>}
          </span>
        ),
        Amount: ({ amount, asset }) => <Amount amount={amount} asset={asset} />,
        Status: ({ status }) => <StatusBadge status={status} />,
        Lane: ({ lane, chain }) => lane ?? <span className="hint">{chain}</span>,
        Transaction: ({ chain, txHash }) => txHash && <TxHash chain={chain} txHash={txHash} />,
        Created: ({ createdAt }) => <Ago time={createdAt} />,
      }}
    />
  );
}

function None({ filtered }: { filtered: boolean }): ReactNode {
  return filtered ? (
    <Empty title="No withdrawal matches">A search must be a whole id, user or hash.</Empty>
  ) : (
    <Empty title="No withdrawals yet">They appear here as soon as they are requested.</Empty>
  );
}
