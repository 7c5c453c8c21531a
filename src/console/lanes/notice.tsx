import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { adviseOnWithdrawal } from '../../client/advice.ts';
import type { Lane, Withdrawal } from '../data/api.ts';
import { useSlots } from '../data/queries.ts';
import { Notice } from '../ui/layout.tsx';
import { useWithdrawal } from '../withdrawals/queries.ts';
import { BoostOrDrop } from '../withdrawals/steer.tsx';
import { Sync } from './controls.tsx';
import { troubleOf } from './trouble.ts';

/** They add nothing to what the lane's own state says. */
const PLAIN_REASONS = ['not_included', 'boosting', 'dropping'];

/** What is wrong with a lane, why, and what to press. Nothing if it is well. */
export function LaneNotice({ lane, children }: { lane: Lane; children?: ReactNode }): ReactNode {
  const trouble = troubleOf(lane);
  const blocker = useBlocker(lane);
  if (!trouble) return null;
  const telling = blocker?.reason && !PLAIN_REASONS.includes(blocker.reason.code);
  const cause = telling ? adviseOnWithdrawal(blocker) : null;
  const actions = (
    <>
      {lane.pausedBy.includes('reconciliation') && (
        <>
          <Link href="/reconciliation">See the findings</Link>
          <Sync lane={lane} />
        </>
      )}
      {blocker && (
        <>
          <Link href={`/withdrawals/${blocker.id}`}>See the withdrawal</Link>
          <BoostOrDrop withdrawal={blocker} />
        </>
      )}
      {children}
    </>
  );
  return (
    <Notice tone={trouble.tone} title={`${lane.id} ${trouble.state}`} actions={actions}>
      {trouble.why} {cause ? `${cause.why} ${cause.whatToDo}` : trouble.whatToDo}
    </Notice>
  );
}

/** The withdrawal in a blocked lane's oldest slot. On an ordered lane none can pass it. */
function useBlocker({ id, pausedBy }: Lane): Withdrawal | null {
  const blocked = pausedBy.includes('stuck') || pausedBy.includes('gap');
  const { data: slots = [] } = useSlots(id, blocked);
  const oldest = slots.find(({ state }) => ['pending', 'stuck', 'replaced'].includes(state));
  return useWithdrawal(blocked ? oldest?.withdrawalIds[0] : undefined).data ?? null;
}
