import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Lane } from '../data/api.ts';
import { Notice } from '../ui/layout.tsx';
import { Sync, Unblock } from './controls.tsx';
import { troubleOf } from './trouble.ts';

/** What is wrong with a lane, and what to press. Nothing if it is well. */
export function LaneNotice({ lane, children }: { lane: Lane; children?: ReactNode }): ReactNode {
  const trouble = troubleOf(lane);
  if (!trouble) return null;
  const blocked = lane.pausedBy.some((pause) => pause === 'stuck' || pause === 'gap');
  const actions = (
    <>
      {lane.pausedBy.includes('reconciliation') && (
        <>
          <Link href="/reconciliation">See the findings</Link>
          <Sync lane={lane} />
        </>
      )}
      {blocked && <Unblock lane={lane} />}
      {children}
    </>
  );
  return (
    <Notice tone={trouble.tone} title={`${lane.id} ${trouble.state}`} actions={actions}>
      {trouble.advice}
    </Notice>
  );
}
