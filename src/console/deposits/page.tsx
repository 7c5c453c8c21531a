import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { periodOf, useFilters } from '../data/filters.ts';
import { useChains } from '../data/queries.ts';
import { watcherNotices } from '../system/notices.tsx';
import { useWatchers } from '../system/queries.ts';
import { Days, Filter, Search } from '../ui/fields.tsx';
import { humanize } from '../ui/format.ts';
import { Page } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Pager } from '../ui/table.tsx';
import { type DepositQuery, useDeposits } from './queries.ts';
import { STATUSES } from './status.tsx';
import { DepositTable } from './table.tsx';

export function DepositsPage(): ReactNode {
  const [filters] = useFilters();
  const { q, userId, status, chain, cursor } = filters;
  const filter = { q, userId, status, chain, cursor, ...periodOf(filters) };
  const page = useDeposits(filter as DepositQuery);
  const chains = useChains().data ?? [];
  const filtered = Object.values(filter).some(Boolean);
  const links = (
    <>
      {filtered && <Link href="/deposits">Clear the filters</Link>}
      <Link href="/deposits/uncollected">Uncollected money</Link>
    </>
  );
  return (
    <Page title="Deposits" actions={links}>
      <Loaded from={useWatchers()}>{watcherNotices}</Loaded>
      <search className="filters">
        <Search name="q" label="Id, user, address or hash" />
        {userId && <Filter name="userId" label="User" options={[]} />}
        <Filter name="status" label="Status" options={Object.keys(STATUSES)} nameOf={humanize} />
        <Filter name="chain" label="Chain" options={chains.map(({ id }) => id)} />
        <Days />
      </search>
      <Loaded from={page}>
        {({ data, nextCursor }) => (
          <div className="card">
            {data.length > 0 ? (
              <DepositTable rows={data} />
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
