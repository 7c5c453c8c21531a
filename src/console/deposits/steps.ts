import type { Schemas, Withdrawal } from '../data/api.ts';
import type { Tone } from '../ui/layout.tsx';
import type { Step } from '../ui/timeline.tsx';
import type { Deposit } from './queries.ts';

type Refund = Schemas['Refund'];
type Stage = Omit<Step, 'id'>;

const REFUND_STAGES = [
  'Screen the address',
  'Move it out of quarantine',
  'Send it, and await finality',
];

/** How many of those stages lie behind a refund that has not failed. */
const STAGES_DONE = { ORDERED: 0, SCREENING: 0, FUNDED: 2, SENT: 2, COMPLETED: 3 };

/** The steps of a deposit's sagas that are done, under way or to come, as its record implies. `payment` is that of a refund under way. */
export function stepsOf(deposit: Deposit, payment: Withdrawal | null): Step[] {
  const { releasedBy, refunds, saga } = deposit;
  const released: Stage = { title: 'Released', tone: 'good', actor: releasedBy };
  const stages = [
    ...screeningOf(deposit),
    ...refunds.flatMap((refund) => refundOf(refund, payment)),
    ...approvalsOf(deposit),
    ...(releasedBy ? [released] : []),
  ];
  const failing = saga.lastError && `Try ${saga.attempts} failed: ${saga.lastError.message}`;
  return stages.map((stage, position) => ({
    ...stage,
    ...(failing && stage.tone === 'busy' && { tone: 'warn', detail: failing }),
    id: `${position}`,
  }));
}

function screeningOf({ status, releasedBy, reason }: Deposit): Stage[] {
  if (status === 'VOID') return [{ title: 'Await finality', tone: 'bad', detail: reason?.message }];
  const titles = ['Await finality', 'Screen the source'];
  if (status === 'BELOW_MINIMUM') {
    return progress(['Await finality', 'Add up to the minimum deposit', 'Screen the source'], 1);
  }
  if (status === 'CONFIRMING' || status === 'SCREENING') {
    return progress([...titles, 'Credit or quarantine'], status === 'CONFIRMING' ? 0 : 1);
  }
  const passed = status === 'CREDITED' && releasedBy === null;
  const verdict: Stage = passed
    ? { title: 'Credited', tone: 'good' }
    : { title: 'Quarantined', tone: 'warn', detail: reason?.message };
  return [...progress(titles, titles.length), verdict];
}

function refundOf(
  { status, reason, orderedBy, withdrawalId }: Refund,
  payment: Withdrawal | null,
): Stage[] {
  const ordered: Stage = { title: 'Refund ordered', tone: 'good', actor: orderedBy };
  if (payment?.id === withdrawalId && payment.status === 'POLICY_REVIEW') {
    const stages = progress(REFUND_STAGES.toSpliced(2, 0, 'Await approvers'), 2);
    return [ordered, ...stages];
  }
  if (status !== 'FAILED') return [ordered, ...progress(REFUND_STAGES, STAGES_DONE[status])];
  const title = withdrawalId ? 'Not paid, and moved back to quarantine' : 'Refund refused';
  return [ordered, { title, tone: 'bad', detail: reason?.message }];
}

/** They follow the refunds, since ordering one clears them. The last is the release itself. */
function approvalsOf({ approvals, releasedBy, status }: Deposit): Stage[] {
  const given = approvals
    .filter(({ actor }) => actor !== releasedBy)
    .map(
      ({ actor, userId }): Stage => ({
        title: 'Release approved',
        tone: 'good',
        actor,
        detail: `For ${userId}`,
      }),
    );
  const waits = status === 'QUARANTINED' && given.length > 0;
  return waits ? [...given, { title: 'Await another approver', tone: 'warn' }] : given;
}

function progress(titles: readonly string[], done: number): Stage[] {
  return titles.map((title, position) => {
    if (position < done) return { title, tone: 'good', when: 'Done' };
    const tone: Tone = position === done ? 'busy' : 'quiet';
    return { title, tone, when: position === done ? 'Under way' : 'To come' };
  });
}
