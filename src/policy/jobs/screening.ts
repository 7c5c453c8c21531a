import type { Chain } from '../../core/chain.ts';
import { type Reason, reasonOf } from '../../core/errors.ts';
import { SCREENING_UNAVAILABLE, type ScreeningProgress } from '../../core/screening.ts';
import { Alarm, type Job, type JobHost } from '../../db/job.ts';
import { TOPICS } from '../../db/wakeups.ts';
import { applyChanges } from '../../payments/queries/changes.ts';
import { lockGateFacts, shareGate } from '../../payments/queries/gate.ts';
import { findWithdrawals } from '../../payments/queries/withdrawals.ts';
import { type Change, defer, queueOf, type Withdrawal } from '../../payments/rules/withdrawal.ts';
import { findFacts } from '../actions/facts.ts';
import { screen } from '../actions/screen.ts';
import type { PolicyContext } from '../context.ts';
import { claimScreenings, rescheduleReports, saveScreenings } from '../queries/screenings.ts';
import type { Policy } from '../rules/policy.ts';
import {
  applyPolicyStep,
  networkChecksFor,
  nextPolicyStep,
  type PolicyFacts,
  WAIT_REASONS,
} from '../rules/slow.ts';
import { subjectOf } from '../rules/subject.ts';
import { PayoutJob } from './payouts.ts';
import { ReportPaidJob, reportersIn } from './report-paid.ts';

const AT_ONCE = 50;
/** A check that two processes make is wasted and no worse, so a claim need not outlast every call. */
const CLAIM_MS = 30_000;
const OTHER_POLICY_GRACE_MS = 60_000;
const MAX_BACKOFF_MS = 30_000;
const MAX_IDLE_MS = 5000;

type Check = { withdrawal: Withdrawal; progress: ScreeningProgress } & (
  | { checked: NonNullable<PolicyFacts['checked']> }
  | { waiting: Reason }
);

/** One for each chain, so that a chain whose endpoint is down holds up no other. */
export function startScreening(context: PolicyContext, host: JobHost): void {
  const { policy, chains, wakeups } = context;
  if (!policy) return;
  for (const [id, chain] of chains) {
    const job = new ScreeningJob(context, policy, chain);
    if (networkChecksFor(policy, id, chain.reader !== undefined).length > 0) {
      wakeups.on(TOPICS.queue(id), () => job.alarm.ring());
    }
    host.start(job);
  }
  const payouts = new PayoutJob(context, policy);
  wakeups.on(TOPICS.payouts, () => payouts.alarm.ring());
  host.start(payouts);
  const { screening } = policy;
  if (reportersIn(screening).length > 0) host.start(new ReportPaidJob(context, screening));
}

/** Checks the destinations of a chain's held withdrawals, and moves each on when it has an answer. */
class ScreeningJob implements Job {
  readonly name: string;
  readonly alarm = new Alarm();

  constructor(
    private readonly context: PolicyContext,
    private readonly policy: Policy,
    private readonly chain: Chain,
  ) {
    this.name = `screening ${chain.settings.id}`;
  }

  async step(): Promise<number> {
    const { database, clock, wakeups, log } = this.context;
    const chain = this.chain.settings.id;
    const now = clock.now();
    const claimed = await claimScreenings(database, {
      chain,
      network: this.chain.network,
      policyVersion: this.policy.version,
      now,
      othersDueBy: now - OTHER_POLICY_GRACE_MS,
      until: now + CLAIM_MS,
      limit: AT_ONCE,
    });
    const withdrawals = await findWithdrawals(database, [...claimed.keys()]);
    const checks = await Promise.all(
      withdrawals
        .filter((withdrawal) => queueOf(withdrawal) === 'screening')
        .map((withdrawal) => this.#check(withdrawal, claimed.get(withdrawal.id) ?? {})),
    );
    const applied = checks.length > 0 ? await this.#commit(checks) : [];
    if (applied.some(({ withdrawal }) => withdrawal.status === 'HELD')) {
      wakeups.announce(TOPICS.queue(chain));
    }
    const outage = applied.find(
      ({ withdrawal, passed }) =>
        passed.length > 0 && withdrawal.reason?.code === SCREENING_UNAVAILABLE,
    );
    if (outage) log.warn({ chain, error: outage.withdrawal.reason?.message }, 'screening is down');
    return claimed.size === AT_ONCE ? 0 : Math.min(this.policy.screening.intervalMs, MAX_IDLE_MS);
  }

  async #check(withdrawal: Withdrawal, earlier: ScreeningProgress): Promise<Check> {
    if (withdrawal.kind !== 'user') {
      return { withdrawal, progress: earlier, checked: { isContract: false, hits: [] } };
    }
    // The blocked list is checked before signing: a hit on it here would stand in for the screeners.
    const screening = { ...this.policy.screening, blocked: null };
    const screened = await screen(screening, subjectOf(withdrawal), earlier);
    const { progress } = screened;
    if (screened.verdict === 'pending') {
      return { withdrawal, progress, waiting: screened.outage ?? WAIT_REASONS.screening };
    }
    const reader = this.policy.contracts === 'allow' ? undefined : this.chain.reader;
    try {
      const isContract = (await reader?.isContract(withdrawal.recipient)) ?? false;
      const hits = screened.verdict === 'hit' ? screened.hits : [];
      return { withdrawal, progress, checked: { isContract, hits } };
    } catch (error) {
      const message = `The chain cannot say if it is a contract: ${reasonOf(error).message}`;
      return { withdrawal, progress, waiting: { code: SCREENING_UNAVAILABLE, message } };
    }
  }

  #commit(checks: readonly Check[]): Promise<Change[]> {
    const { policy, context } = this;
    const ids = checks.map(({ withdrawal }) => withdrawal.id);
    return context.database.transaction(async (tx) => {
      await shareGate(tx);
      const gateFactsById = await lockGateFacts(tx, ids, 'wait');
      const factsOf = await findFacts(
        tx,
        context,
        checks.map(({ withdrawal }) => withdrawal),
      );
      const now = context.clock.now();
      const changes = checks.map((check) => {
        const { withdrawal } = check;
        if ('waiting' in check) return this.#postpone(withdrawal, check.waiting, now);
        const step = nextPolicyStep(policy, withdrawal, {
          ...factsOf(withdrawal),
          checked: check.checked,
        });
        // After a restore it may have been paid, so its hold must stay.
        const { recovering, suspect } = gateFactsById.get(withdrawal.id) ?? {};
        return step.ruling === 'refuse' && (recovering || suspect)
          ? this.#postpone(withdrawal, WAIT_REASONS.screening, now)
          : applyPolicyStep(policy, withdrawal, step, now);
      });
      const findings = checks
        .filter(
          ({ withdrawal }) => gateFactsById.get(withdrawal.id)?.version === withdrawal.version,
        )
        .map(({ withdrawal, progress }) => ({ id: withdrawal.id, progress }));
      await saveScreenings(tx, policy.version, findings);
      const reporters = reportersIn(policy.screening);
      const owed = findings
        .filter(({ progress }) => reporters.some(({ name }) => progress[name]?.finding))
        .map(({ id }) => ({ id, dueAt: now }));
      await rescheduleReports(tx, owed);
      return applyChanges(tx, changes, now);
    });
  }

  /** The longer it has waited the less often it is asked about, so an outage causes no storm. */
  #postpone(withdrawal: Withdrawal, reason: Reason, now: number): Change {
    const backoffMs = Math.min(Math.round((now - withdrawal.createdAt) / 10), MAX_BACKOFF_MS);
    const dueAt = now + Math.max(this.policy.screening.intervalMs, backoffMs);
    return defer(withdrawal, { status: 'POLICY_REVIEW', reason, dueAt }, now);
  }
}
