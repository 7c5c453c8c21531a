import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Chain, Lane, Schemas } from '../data/api.ts';
import { queryOf } from '../data/filters.ts';
import { type Page, useBacklog, useChains, useFreezes, useLanes } from '../data/queries.ts';
import { type Deposit, useQuarantined } from '../deposits/queries.ts';
import { PauseOrResume } from '../lanes/controls.tsx';
import { LaneNotice } from '../lanes/notice.tsx';
import { troubleOf } from '../lanes/trouble.ts';
import { useFindings } from '../reconciliation/queries.ts';
import { plural, sentence } from '../ui/format.ts';
import { Notice } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { Ago } from '../ui/values.tsx';
import { isAiling, useReceivers } from '../webhooks/queries.ts';
import { FreezeNotice } from './freezes.tsx';
import { waitNotices } from './waits.tsx';

/** The ledger is audited daily, so a fault that is still there is found again within this time. */
const LEDGER_FINDING_MS = 25 * 3_600_000;

/** What needs a person now, the worst first. It claims calm only when it has read everything. */
export function Attention(): ReactNode {
  const reads = [
    useChains(),
    useLanes(),
    useBacklog(),
    useFreezes(),
    useFindings(),
    useReceivers(),
    useQuarantined(),
  ] as const;
  const error = reads.find((read) => read.error)?.error ?? null;
  const [chains, lanes, backlog, freezes, findings, receivers, quarantined] = reads;
  const notices = [
    ...ledgerNotices(findings.data?.data ?? []),
    ...(chains.data ?? []).filter(({ inRecovery }) => inRecovery).map(recoveryNotice),
    ...(lanes.data ?? []).filter(troubleOf).map(laneNotice),
    ...(backlog.data ?? []).flatMap(waitNotices),
    ...quarantineNotices(quarantined.data),
    ...(receivers.data ?? []).filter(isAiling).map(receiverNotice),
    ...(freezes.data ?? []).map((freeze) => <FreezeNotice key={freeze.id} freeze={freeze} />),
  ];
  const known = notices.length > 0 || reads.every(({ data }) => data !== undefined);
  return (
    <section className="stack tight" aria-label="Needs a person">
      <Loaded from={{ data: known ? notices : undefined, error }}>
        {(all) =>
          all.length > 0 || error ? (
            all
          ) : (
            <Notice tone="good" title="Nothing needs a person">
              No lane is in trouble, and nothing waits for funds or for a decision.
            </Notice>
          )
        }
      </Loaded>
    </section>
  );
}

function ledgerNotices(findings: Schemas['RecordedFinding'][]): ReactNode[] {
  const newest = findings.find(({ lane }) => lane === undefined);
  if (!newest || Date.now() - Date.parse(newest.foundAt) > LEDGER_FINDING_MS) return [];
  const link = <Link href="/reconciliation">See the findings</Link>;
  return [
    <Notice key="ledger" tone="bad" title="The ledger disagreed with itself" actions={link}>
      {sentence(newest.message)} Found <Ago time={newest.foundAt} />. Freeze everything until it is
      explained.
    </Notice>,
  ];
}

function recoveryNotice({ id }: Chain): ReactNode {
  const link = <Link href={`/lanes${queryOf({ chain: id })}`}>See its lanes</Link>;
  return (
    <Notice key={`recovery ${id}`} tone="bad" title={`${id} is in recovery`} actions={link}>
      The database may have forgotten payments, so nothing is accepted, signed or released. Follow
      the runbook's steps for a restore, which end with syncing each lane.
    </Notice>
  );
}

function laneNotice(lane: Lane): ReactNode {
  return (
    <LaneNotice key={lane.id} lane={lane}>
      {lane.pausedBy.includes('operator') && <PauseOrResume lane={lane} />}
    </LaneNotice>
  );
}

function quarantineNotices(page: Page<Deposit> | undefined): ReactNode[] {
  if (!page?.data.length) return [];
  const title = `${page.nextCursor ? 'Over ' : ''}${plural(page.data.length, 'deposit')} in quarantine`;
  const link = <Link href="/deposits?status=QUARANTINED">See which</Link>;
  return [
    <Notice key="quarantine" tone="warn" title={title} actions={link}>
      An approver releases each to its user, or refunds it.
    </Notice>,
  ];
}

function receiverNotice({ name, lastError }: Schemas['WebhookReceiver']): ReactNode {
  const link = <Link href="/webhooks">See the deliveries</Link>;
  return (
    <Notice
      key={`receiver ${name}`}
      tone="warn"
      title={`${name} has missed webhooks`}
      actions={link}
    >
      {lastError && `The last error was: ${sentence(lastError)} `}Payments go on, but it may not
      know how they ended.
    </Notice>
  );
}
