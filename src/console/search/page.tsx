import type { ReactNode } from 'react';
import { periodOf, useFilters } from '../data/filters.ts';
import { Days } from '../ui/fields.tsx';
import { Card, Page } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { UserLink } from '../ui/values.tsx';
import { useUser } from '../users/queries.ts';
import { FoundDeposits, FoundWithdrawals } from './found.tsx';

const HINT = 'By a whole id, request id, user, destination or deposit address, or hash.';

export function SearchPage(): ReactNode {
  const [filters] = useFilters();
  const { q, from, to } = filters;
  const asked = { filters: { q, from, to }, query: { q, ...periodOf(filters) } };
  return (
    <Page title="Search" hint={HINT}>
      <search className="filters">
        <Days />
      </search>
      {q ? (
        <>
          <FoundUser userId={q} />
          <FoundWithdrawals title="Withdrawals" none="No withdrawal matches" {...asked} />
          <FoundDeposits title="Deposits" none="No deposit matches" {...asked} />
        </>
      ) : (
        <Empty title="Type in the search box, and press Enter" />
      )}
    </Page>
  );
}

function FoundUser({ userId }: { userId: string }): ReactNode {
  return (
    <Loaded from={useUser(userId)}>
      {(user) =>
        user?.known && (
          <Card title="User">
            <UserLink userId={userId} />
          </Card>
        )
      }
    </Loaded>
  );
}
