import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Chain, Lane, Schemas } from '../data/api.ts';
import { queryOf } from '../data/filters.ts';
import { useBacklog, useChains, useFreezes, useLanes } from '../data/queries.ts';
import { PauseOrResume } from '../lanes/controls.tsx';
import { LaneNotice } from '../lanes/notice.tsx';
import { troubleOf } from '../lanes/trouble.ts';
import { useFindings } from '../reconciliation/queries.ts';
import { plural, sentence, wordsOf } from '../ui/format.ts';
import { Notice } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { Ago } from '../ui/values.tsx';
import { isAiling, useReceivers } from '../webhooks/queries.ts';
import { type Status, TONES } from '../withdrawals/status.tsx';
import { FreezeNotice } from './freezes.tsx';

/** The ledger is audited daily, so a fault that is still there is found again within this time. */
const LEDGER_FINDING_MS = 25 * 3_600_000;

const UNFUNDED: Partial<Record<Status, string>> = {
  WAITING_FOR_GAS: "Send the chain's own coin to one of its wallets.",
  WAITING_FOR_LIQUIDITY: 'No single wallet has the amount. Fund one.',
};

/** What needs a person now, the worst first. It claims calm only when it has read everything. */
export function Attention(): ReactNode {
  const reads = [
    useChains(),
    useLanes(),
    useBacklog(),
    useFreezes(),
    useFindings(),
    useReceivers(),
  ] as const;
  const error = reads.find((read) => read.error)?.error ?? null;
  const [chains, lanes, backlog, freezes, findings, receivers] = reads;
  const notices = [
    ...ledgerNotices(findings.data?.data ?? []),
    ...(chains.data ?? []).filter(({ inRecovery }) => inRecovery).map(recoveryNotice),
    ...(lanes.data ?? []).filter(troubleOf).map(laneNotice),
    ...(backlog.data ?? []).flatMap(waitNotices),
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

function waitNotices(waiting: Schemas['Backlog']): ReactNode[] {
  const { chain, status, count, undecided, oldestAt } = waiting;
  const key = `${chain} ${status}`;
  if (undecided > 0) {
    const unproven = status === 'NEEDS_REVIEW';
    const title = `${plural(undecided, 'withdrawal')} on ${chain} ${unproven ? 'with an unproven outcome' : 'waiting for approval'}`;
    return [
      <Notice
        key={key}
        tone={TONES[status]}
        title={title}
        actions={<Link href="/reviews">Review</Link>}
      >
        {unproven
          ? 'Sluice keeps the hold and goes on looking. An approver can decide from the evidence.'
          : 'Nothing is signed until approvers have decided.'}
      </Notice>,
    ];
  }
  if (!UNFUNDED[status]) return [];
  const title = `${plural(count, 'withdrawal')} on ${chain} ${wordsOf(status).toLowerCase()}`;
  const links = (
    <>
      <Link href={`/withdrawals${queryOf({ chain, status })}`}>See which</Link>
      <Link href={`/lanes${queryOf({ chain })}`}>See the wallets</Link>
    </>
  );
  return [
    <Notice key={key} tone="warn" title={title} actions={links}>
      {UNFUNDED[status]} The oldest came <Ago time={oldestAt} />.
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
