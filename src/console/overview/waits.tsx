import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Schemas } from '../data/api.ts';
import { queryOf } from '../data/filters.ts';
import { formatAge, humanize, plural } from '../ui/format.ts';
import { Notice } from '../ui/layout.tsx';
import { type Status, TONES } from '../withdrawals/status.tsx';

/** The statuses that need a person once a withdrawal has stood still in them for this long. */
const WAITS: Partial<Record<Status, { afterSeconds: number; state?: string; advice: string }>> = {
  WAITING_FOR_GAS: { afterSeconds: 0, advice: "Send the chain's own coin to one of its wallets." },
  WAITING_FOR_LIQUIDITY: { afterSeconds: 0, advice: 'No single wallet has the amount. Fund one.' },
  HELD: {
    afterSeconds: 60,
    state: 'waiting for a lane',
    advice: 'Look for paused lanes, a freeze, high fees or an endpoint that is down.',
  },
  FAILED_RETRYABLE: {
    afterSeconds: 60,
    state: 'failing and being tried again',
    advice: 'Each one gives the reason.',
  },
  POLICY_REVIEW: {
    afterSeconds: 300,
    state: 'waiting for screening, Travel Rule data, a payout or a cancel window',
    advice: 'Each one gives the reason.',
  },
  SUBMITTED: {
    afterSeconds: 300,
    state: 'not on the network yet',
    advice: "Someone may have to approve in the provider's own console.",
  },
  CONFIRMING: {
    afterSeconds: 3600,
    state: 'not final yet',
    advice: 'Check that the chain is finalising, and that its endpoints are current.',
  },
};

const REVIEWS = {
  unproven: {
    state: 'with an unproven outcome',
    advice: 'Sluice keeps the hold and goes on looking. An approver can decide from the evidence.',
  },
  policy: { state: 'waiting for approval', advice: 'Nothing is signed until approvers decide.' },
};

/** For the pending withdrawals of one chain and status. */
export function waitNotices(waiting: Schemas['Backlog']): ReactNode[] {
  return [reviewNotice(waiting), standstillNotice(waiting)].filter(Boolean);
}

function reviewNotice({ chain, status, undecided }: Schemas['Backlog']): ReactNode {
  if (undecided === 0) return null;
  const { state, advice } = REVIEWS[status === 'NEEDS_REVIEW' ? 'unproven' : 'policy'];
  const title = `${plural(undecided, 'withdrawal')} on ${chain} ${state}`;
  const link = <Link href={`/reviews${queryOf({ status })}`}>Review</Link>;
  return (
    <Notice key={title} tone={TONES[status]} title={title} actions={link}>
      {advice}
    </Notice>
  );
}

function standstillNotice(waiting: Schemas['Backlog']): ReactNode {
  const { chain, status, count, undecided, stillSeconds } = waiting;
  const wait = WAITS[status];
  if (!wait || stillSeconds === null || stillSeconds < wait.afterSeconds) return null;
  const state = wait.state ?? humanize(status).toLowerCase();
  const title = `${plural(count - undecided, 'withdrawal')} on ${chain} ${state}`;
  const links = (
    <>
      <Link href={`/withdrawals${queryOf({ chain, status })}`}>See which</Link>
      <Link href={`/lanes${queryOf({ chain })}`}>See the lanes</Link>
    </>
  );
  return (
    <Notice key={`${chain} ${status}`} tone="warn" title={title} actions={links}>
      The longest wait is {formatAge(stillSeconds)}. {wait.advice}
    </Notice>
  );
}
