import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Withdrawal } from '../data/api.ts';
import { periodOf, useFilters } from '../data/filters.ts';
import { useChains, useLanes } from '../data/queries.ts';
import { Days, Filter, Search } from '../ui/fields.tsx';
import { humanize } from '../ui/format.ts';
import { Page } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Pager } from '../ui/table.tsx';
import { useWithdrawals, type WithdrawalQuery } from './queries.ts';
import { TONES } from './status.tsx';
import { WithdrawalTable } from './table.tsx';

const OUTCOMES: Withdrawal['outcome'][] = ['pending', 'paid', 'not_paid'];
const KINDS: Withdrawal['kind'][] = [
  'user',
  'refund',
  'top_up',
  'sweep',
  'rebalance',
  'skim',
  'collection',
];

export function WithdrawalsPage(): ReactNode {
  const [filters] = useFilters();
  const { q, userId, status, outcome, chain, lane, kind, cursor } = filters;
  // The API judges these, and its refusal is shown.
  const filter = { q, userId, status, outcome, chain, lane, kind, cursor, ...periodOf(filters) };
  const page = useWithdrawals(filter as WithdrawalQuery);
  const chains = useChains().data ?? [];
  const lanes = useLanes().data ?? [];
  const filtered = Object.values(filter).some(Boolean);

  return (
    <Page
      title="Withdrawals"
      actions={filtered && <Link href="/withdrawals">Clear the filters</Link>}
    >
      <search className="filters">
        <Search name="q" label="Id, request id, user, address or hash" />
        {userId && <Filter name="userId" label="User" options={[]} />}
        <Filter name="status" label="Status" options={Object.keys(TONES)} nameOf={humanize} />
        <Filter name="outcome" label="Outcome" options={OUTCOMES} nameOf={humanize} />
        <Filter name="chain" label="Chain" options={chains.map(({ id }) => id)} />
        <Filter name="lane" label="Lane" options={lanes.map(({ id }) => id)} />
        <Filter name="kind" label="Kind" options={KINDS} nameOf={humanize} />
        <Days />
      </search>
      <Loaded from={page}>
        {({ data, nextCursor }) => (
          <div className="card">
            {data.length > 0 ? <WithdrawalTable rows={data} /> : <None filtered={filtered} />}
            <Pager nextCursor={nextCursor} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function None({ filtered }: { filtered: boolean }): ReactNode {
  return filtered ? (
    <Empty title="No withdrawal matches">A search must be a whole id, user, address or hash.</Empty>
  ) : (
    <Empty title="No withdrawals yet">They appear here as soon as they are requested.</Empty>
  );
}
