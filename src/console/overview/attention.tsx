import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Chain, Lane, Schemas } from '../data/api.ts';
import { queryOf } from '../data/filters.ts';
import { type Page, useBacklog, useChains, useFreezes, useLanes } from '../data/queries.ts';
import { useHoldingTotals, useQuarantined } from '../deposits/queries.ts';
import { PauseOrResume } from '../lanes/controls.tsx';
import { LaneNotice } from '../lanes/notice.tsx';
import { ownTroubleOf } from '../lanes/trouble.ts';
import { findingNotices } from '../reconciliation/notices.tsx';
import { useFindings } from '../reconciliation/queries.ts';
import { useWaitingMovements, useWaitingPayouts } from '../reviews/queries.ts';
import { processNotices, watcherNotices } from '../system/notices.tsx';
import { useProcesses, useWatchers } from '../system/queries.ts';
import { plural, sentence } from '../ui/format.ts';
import { Notice } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { Ago } from '../ui/values.tsx';
import { behindBy, needsAttention, useReceivers } from '../webhooks/queries.ts';
import { FreezeNotice } from './freezes.tsx';
import { waitNotices } from './waits.tsx';

/** What needs a person now, the worst first. It says "nothing" only once every read has answered. */
export function NeedsAttention(): ReactNode {
  const reads = {
    chains: useChains(),
    lanes: useLanes(),
    backlog: useBacklog(),
    freezes: useFreezes(),
    findings: useFindings(),
    receivers: useReceivers(),
    quarantined: useQuarantined(),
    movements: useWaitingMovements(),
    payouts: useWaitingPayouts(),
    holdings: useHoldingTotals(),
    watchers: useWatchers(),
    processes: useProcesses(),
  };
  const notices = [
    ...findingNotices(reads.findings.data?.data ?? []),
    ...(reads.chains.data ?? []).filter(({ inRecovery }) => inRecovery).map(recoveryNotice),
    ...(reads.lanes.data ?? []).filter(ownTroubleOf).map(laneNotice),
    ...watcherNotices(reads.watchers.data ?? []),
    ...(reads.backlog.data ?? []).flatMap(waitNotices),
    ...decisionNotices(reads.quarantined.data, WAITING.deposits),
    ...decisionNotices(reads.movements.data, WAITING.movements),
    ...decisionNotices(reads.payouts.data, WAITING.payouts),
    ...(reads.holdings.data ?? []).flatMap(holdingNotices),
    ...processNotices(reads.processes.data ?? []),
    ...(reads.receivers.data ?? []).filter(needsAttention).map(receiverNotice),
    ...(reads.freezes.data ?? []).map((freeze) => <FreezeNotice key={freeze.id} freeze={freeze} />),
  ];
  const all = Object.values(reads);
  const error = all.find((read) => read.error)?.error ?? null;
  const known = notices.length > 0 || all.every(({ data }) => data !== undefined);
  const dataUpdatedAt = Math.min(...all.map((read) => read.dataUpdatedAt));
  return (
    <section className="stack tight" aria-label="Needs a person">
      <Loaded from={{ data: known ? notices : undefined, error, dataUpdatedAt }}>
        {() =>
          notices.length > 0 || error ? (
            notices
          ) : (
            <Notice tone="good" title="Nothing needs a person">
              No lane, watcher or receiver is in trouble, and nothing waits for funds or a decision.
              Read <Ago time={new Date(dataUpdatedAt).toISOString()} />.
            </Notice>
          )
        }
      </Loaded>
    </section>
  );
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

const WAITING = {
  deposits: {
    nouns: ['deposit in quarantine', 'deposits in quarantine'],
    advice: 'An approver releases each to its user, or refunds it.',
    href: '/deposits?status=QUARANTINED',
  },
  movements: {
    nouns: ['credit or debit waiting for approval', 'credits or debits waiting for approval'],
    advice: 'No balance moves until approvers decide.',
    href: '/reviews',
  },
  payouts: {
    nouns: ['payout waiting for approval', 'payouts waiting for approval'],
    advice: 'No row is signed until approvers decide.',
    href: '/reviews',
  },
} as const;

function decisionNotices(
  page: Page<unknown> | undefined,
  { nouns: [one, many], advice, href }: (typeof WAITING)[keyof typeof WAITING],
): ReactNode[] {
  if (!page?.data.length) return [];
  const title = `${page.nextCursor ? 'Over ' : ''}${plural(page.data.length, one, many)}`;
  return [
    <Notice key={one} tone="warn" title={title} actions={<Link href={href}>See which</Link>}>
      {advice}
    </Notice>,
  ];
}

function holdingNotices({
  chain,
  asset,
  findings,
  obstacles,
}: Schemas['HoldingTotal']): ReactNode[] {
  if (findings + obstacles === 0) return [];
  const addresses = plural(findings || obstacles, 'deposit address', 'deposit addresses');
  const state = findings > 0 ? 'differed from the books' : 'cannot be collected from';
  const link = <Link href="/deposits/uncollected?needs=attention">See which</Link>;
  const title = `${addresses} on ${chain} ${state}, in ${asset}`;
  return [<Notice key={title} tone={findings > 0 ? 'bad' : 'warn'} title={title} actions={link} />];
}

function receiverNotice(receiver: Schemas['WebhookReceiver']): ReactNode {
  const { name, lastError } = receiver;
  const link = <Link href="/webhooks">See the deliveries</Link>;
  const title = `${name} is ${behindBy(receiver)} behind`;
  return (
    <Notice key={`receiver ${name}`} tone="warn" title={title} actions={link}>
      {lastError && `The last error was: ${sentence(lastError)} `}Payments go on, but it may not
      know how they ended.
    </Notice>
  );
}
