import type { ReactNode } from 'react';
import type { Schemas } from '../data/api.ts';
import { useLanes } from '../data/queries.ts';
import { LaneNotice } from '../lanes/notice.tsx';
import { sentence } from '../ui/format.ts';
import { Notice } from '../ui/layout.tsx';
import { Ago, UserText } from '../ui/values.tsx';
import { titleOf } from './notices.tsx';
import { useFindings } from './queries.ts';

/** A reconciliation that was asked for on this page. */
export interface Run {
  findings: Schemas['Finding'][];
  endedAt: string;
}

/** A lane's own state replaces what a run said of it, as a sync or a later finding changes that. */
const OF_LANE = ['unexplained_transaction', 'wallet_shortfall', 'lane_unreachable'];

export function Verdict({ run }: { run?: Run }): ReactNode {
  const [lanes, findings] = [useLanes(), useFindings()];
  const doubtful = lanes.data?.filter(
    ({ pausedBy, problem }) => problem || pausedBy.includes('reconciliation'),
  );
  const noneSince = findings.data?.data.every(({ resolvedAt }) => resolvedAt !== null);
  const current = !lanes.error && !findings.error;
  const agree = run?.findings.length === 0 && doubtful?.length === 0 && noneSince && current;
  const unanswered = ({ code, lane }: Schemas['Finding']): boolean =>
    code === 'lane_unreachable' &&
    lanes.data?.some(
      ({ id, problem, lastReconciledAt: at }) =>
        id === lane && !problem && (at ?? '') < (run?.endedAt ?? ''),
    ) === true;
  return (
    <>
      {agree && (
        <Notice tone="good" title="The ledger and every lane agreed">
          That was <Ago time={run.endedAt} />, and nothing has been found since.
        </Notice>
      )}
      {doubtful?.map((lane) => (
        <LaneNotice key={lane.id} lane={lane} />
      ))}
      {run?.findings
        .filter((finding) => !OF_LANE.includes(finding.code) || unanswered(finding))
        .map((finding) => (
          <Notice key={`${finding.lane} ${finding.message}`} tone="bad" title={titleOf(finding)}>
            <UserText>{sentence(finding.message)}</UserText> That was <Ago time={run.endedAt} />.
          </Notice>
        ))}
    </>
  );
}
