import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useRole } from '../data/caller.ts';
import { useFilters } from '../data/filters.ts';
import { Filter } from '../ui/fields.tsx';
import { Page } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Pager } from '../ui/table.tsx';
import { listWithdrawals, type WithdrawalQuery } from '../withdrawals/queries.ts';
import { IN_REVIEW } from '../withdrawals/status.tsx';
import { ReviewCard } from './card.tsx';

const PER_PAGE = 20;

export function ReviewsPage(): ReactNode {
  const [{ status, cursor }] = useFilters();
  const filter = { review: 'open', status, cursor, limit: PER_PAGE } as WithdrawalQuery;
  const page = useQuery({ queryKey: ['reviews', filter], queryFn: () => listWithdrawals(filter) });
  const hint = useRole('approver')
    ? 'Withdrawals that wait for a decision. Their funds stay held until then.'
    : 'Only a key with the approver role can see the evidence and decide.';
  return (
    <Page title="Reviews" hint={hint}>
      <search className="filters">
        <Filter
          name="status"
          label="Kind"
          options={IN_REVIEW}
          nameOf={(one) => (one === 'NEEDS_REVIEW' ? 'Unproven outcome' : 'Approval or screening')}
        />
      </search>
      <Loaded from={page}>
        {({ data, nextCursor }) => (
          <>
            {data.length === 0 && (
              <div className="card">
                <Empty title="Nothing waits for a decision" />
              </div>
            )}
            {data.map((withdrawal) => (
              <ReviewCard key={withdrawal.id} withdrawal={withdrawal} standalone />
            ))}
            <Pager nextCursor={nextCursor} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
