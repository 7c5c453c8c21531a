import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useIsApprover } from '../data/caller.ts';
import { useFilters } from '../data/filters.ts';
import { Filter } from '../ui/fields.tsx';
import { Page } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Pager } from '../ui/table.tsx';
import { useWithdrawals, type WithdrawalQuery } from '../withdrawals/queries.ts';
import { IN_REVIEW } from '../withdrawals/status.tsx';
import { ReviewCard } from './card.tsx';
import { MovementCard } from './movements.tsx';
import { PayoutCard } from './payouts.tsx';
import { useWaitingMovements, useWaitingPayouts } from './queries.ts';

const PER_PAGE = 20;

export function ReviewsPage(): ReactNode {
  const [{ status, cursor }] = useFilters();
  const page = useWithdrawals({
    review: 'open',
    status,
    cursor,
    limit: PER_PAGE,
  } as WithdrawalQuery);
  const [payouts, movements] = [useWaitingPayouts(), useWaitingMovements()];
  const everything = !status && !cursor;
  const shown = everything ? [page, payouts, movements] : [page];
  const hint = useIsApprover()
    ? 'What waits for a decision. Nothing moves until then.'
    : 'Only a key with the approver role can see the evidence and decide.';
  return (
    <Page
      title="Reviews"
      hint={hint}
      actions={<Link href="/reviews/decisions">Past decisions</Link>}
    >
      <search className="filters">
        <Filter
          name="status"
          label="Kind"
          options={IN_REVIEW}
          nameOf={(one) => (one === 'NEEDS_REVIEW' ? 'Unproven outcome' : 'Approval or screening')}
        />
      </search>
      {everything && (
        <>
          <Loaded from={payouts}>
            {({ data }) =>
              data.map((payout) => <PayoutCard key={payout.id} payout={payout} standalone />)
            }
          </Loaded>
          <Loaded from={movements}>
            {({ data }) => data.map((one) => <MovementCard key={one.id} movement={one} />)}
          </Loaded>
        </>
      )}
      <Loaded from={page}>
        {({ data, nextCursor }) => (
          <>
            {data.map((withdrawal) => (
              <ReviewCard key={withdrawal.id} withdrawal={withdrawal} standalone />
            ))}
            <Pager nextCursor={nextCursor} />
          </>
        )}
      </Loaded>
      {shown.every(({ data, error }) => !error && data?.data.length === 0) && (
        <div className="card">
          <Empty title="Nothing waits for a decision" />
        </div>
      )}
    </Page>
  );
}
