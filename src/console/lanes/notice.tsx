import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { adviseOnWithdrawal } from '../../client/advice.ts';
import type { Lane, Withdrawal } from '../data/api.ts';
import { useSlots } from '../data/queries.ts';
import { Notice } from '../ui/layout.tsx';
import { Ago, Quote } from '../ui/values.tsx';
import { BoostOrDrop } from '../withdrawals/controls.tsx';
import { NetworkFees } from '../withdrawals/fees.tsx';
import { useWithdrawal } from '../withdrawals/queries.ts';
import { OUT_OF_BLOCK } from './nonce-row.tsx';
import { Sync } from './sync.tsx';
import { troubleOf } from './trouble.ts';

/** They add nothing to what the lane's own state says. */
const PLAIN_REASONS = ['not_included', 'boosting', 'dropping'];

/** What is wrong with a lane, why, and what to press. Nothing if it is healthy. */
export function LaneNotice({ lane, children }: { lane: Lane; children?: ReactNode }): ReactNode {
  const [path] = useLocation();
  const trouble = troubleOf(lane);
  const blocker = useBlocker(lane);
  if (!trouble) return null;
  const informative = blocker?.reason && !PLAIN_REASONS.includes(blocker.reason.code);
  const advice =
    blocker && (informative || blocker.status === 'STUCK') ? adviseOnWithdrawal(blocker) : null;
  const actions = (
    <>
      {lane.pausedBy.includes('reconciliation') && path !== '/reconciliation' && (
        <Link href="/reconciliation">See the findings</Link>
      )}
      <Sync lane={lane} />
      {blocker && (
        <>
          <Link href={`/withdrawals/${blocker.id}`}>See the withdrawal</Link>
          <BoostOrDrop withdrawal={blocker} />
        </>
      )}
      {children}
    </>
  );
  const details = (
    <>
      {lane.pause && <PausedBy pause={lane.pause} />}
      {blocker && <NetworkFees withdrawal={blocker} />}
    </>
  );
  return (
    <Notice
      tone={trouble.tone}
      title={`${lane.id} ${trouble.state}`}
      details={details}
      actions={actions}
    >
      {trouble.why} {trouble.whatToDo} {informative && advice?.why} {advice?.whatToDo}
    </Notice>
  );
}

function PausedBy({
  pause: { actor, at, note },
}: {
  pause: NonNullable<Lane['pause']>;
}): ReactNode {
  return (
    <p>
      Paused by {actor}, <Ago time={at} />
      {note && (
        <>
          : <Quote>{note}</Quote>
        </>
      )}
    </p>
  );
}

/** The withdrawal in a blocked lane's oldest slot. On an ordered lane none can pass it. */
function useBlocker({ id, pausedBy }: Lane): Withdrawal | null {
  const blocked = pausedBy.includes('stuck') || pausedBy.includes('gap');
  const { data: slots = [] } = useSlots(id, blocked);
  const oldest = slots.find(({ state }) => OUT_OF_BLOCK.includes(state));
  return useWithdrawal(blocked ? oldest?.withdrawalIds[0] : undefined).data ?? null;
}
