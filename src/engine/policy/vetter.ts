import type { Chain } from '../../core/chain.ts';
import { type Reason, reasonOf } from '../../core/errors.ts';
import type { Policy } from '../../core/policy/policy.ts';
import { checksOn, type Facts, nextStep, takeStep, WAITS } from '../../core/policy/vetting.ts';
import { OUTAGE, type Progress } from '../../core/screening.ts';
import { type Change, defer, queueOf, type Withdrawal } from '../../core/withdrawal.ts';
import { applyChanges } from '../../store/changes.ts';
import { inspect, passGate } from '../../store/gate.ts';
import { claimScreenings, saveScreenings } from '../../store/policy/screenings.ts';
import { findTravelRules } from '../../store/policy/travel-rules.ts';
import { findUsers } from '../../store/policy/users.ts';
import { findWithdrawals } from '../../store/withdrawals.ts';
import { type Context, TOPICS } from '../context.ts';
import { Alarm, type Job, type JobHost } from '../job.ts';
import { screen } from './screen.ts';

const AT_ONCE = 50;
/** A check that two processes make is wasted and no worse, so a claim need not outlast every call. */
const CLAIM_MS = 30_000;
const OTHER_POLICY_GRACE_MS = 60_000;
const MAX_BACKOFF_MS = 30_000;
const MAX_IDLE_MS = 5000;

type Check = { withdrawal: Withdrawal; progress: Progress } & (
  | { checked: NonNullable<Facts['checked']> }
  | { waiting: Reason }
);

/** One for each chain, so that a chain whose endpoint is down holds up no other. */
export function startVetters(context: Context, host: JobHost): void {
  const { policy, chains, cues } = context;
  if (!policy) return;
  for (const [id, chain] of chains) {
    const vetter = new Vetter(context, policy, chain);
    if (checksOn(policy, id, chain.reader !== undefined).length > 0) {
      cues.on(TOPICS.queue(id), () => vetter.alarm.ring());
    }
    host.start(vetter);
  }
}

/** Checks the destinations of a chain's held withdrawals, and moves each on when it has an answer. */
class Vetter implements Job {
  readonly name: string;
  readonly alarm = new Alarm();

  constructor(
    private readonly context: Context,
    private readonly policy: Policy,
    private readonly chain: Chain,
  ) {
    this.name = `vetter ${chain.settings.id}`;
  }

  async step(): Promise<number> {
    const { database, clock, cues, log } = this.context;
    const chain = this.chain.settings.id;
    const now = clock.now();
    const claimed = await claimScreenings(database, {
      chain,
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
      cues.announce(TOPICS.queue(chain));
    }
    const outage = applied.find(
      ({ withdrawal, passed }) => passed.length > 0 && withdrawal.reason?.code === OUTAGE,
    );
    if (outage) log.warn({ chain, error: outage.withdrawal.reason?.message }, 'screening is down');
    return claimed.size === AT_ONCE ? 0 : Math.min(this.policy.screening.intervalMs, MAX_IDLE_MS);
  }

  async #check(withdrawal: Withdrawal, earlier: Progress): Promise<Check> {
    const { id, kind, userId, chain, asset, amount, destination, createdAt: at } = withdrawal;
    if (kind !== 'user') {
      return { withdrawal, progress: earlier, checked: { isContract: false, hits: [] } };
    }
    const subject = { id, userId, chain, asset: asset.symbol, amount, at, ...destination };
    // The blocked list is left to the gate: a hit on it here would stand in for the screeners.
    const screening = { ...this.policy.screening, blocked: null };
    const screened = await screen(screening, { ...subject, direction: 'withdrawal' }, earlier);
    const { progress } = screened;
    if (screened.verdict === 'pending') {
      return { withdrawal, progress, waiting: screened.outage ?? WAITS.screening };
    }
    const reader = this.policy.contracts === 'allow' ? undefined : this.chain.reader;
    try {
      const isContract = (await reader?.isContract(withdrawal.recipient)) ?? false;
      const hits = screened.verdict === 'hit' ? screened.hits : [];
      return { withdrawal, progress, checked: { isContract, hits } };
    } catch (error) {
      const message = `The chain cannot say if it is a contract: ${reasonOf(error).message}`;
      return { withdrawal, progress, waiting: { code: OUTAGE, message } };
    }
  }

  #commit(checks: readonly Check[]): Promise<Change[]> {
    const { policy, context } = this;
    const ids = checks.map(({ withdrawal }) => withdrawal.id);
    const userIds = checks.map(({ withdrawal }) => withdrawal.userId);
    return context.database.transaction(async (tx) => {
      await passGate(tx);
      const clearances = await inspect(tx, ids, 'wait');
      const userOf = await findUsers(tx, userIds);
      const travelRules = await findTravelRules(tx, ids);
      const now = context.clock.now();
      const changes = checks.map((check) => {
        const { withdrawal } = check;
        if ('waiting' in check) return this.#later(withdrawal, check.waiting, now);
        const step = nextStep(policy, withdrawal, {
          standing: userOf(withdrawal.userId).standing,
          hasTravelRule: travelRules.has(withdrawal.id),
          readable: this.chain.reader !== undefined,
          checked: check.checked,
        });
        // After a restore it may have been paid, so its hold must stay.
        const { recovering, suspect } = clearances.get(withdrawal.id) ?? {};
        return step.ruling === 'refuse' && (recovering || suspect)
          ? this.#later(withdrawal, WAITS.screening, now)
          : takeStep(policy, withdrawal, step, now);
      });
      const findings = checks
        .filter(({ withdrawal }) => clearances.get(withdrawal.id)?.version === withdrawal.version)
        .map(({ withdrawal, progress }) => ({ id: withdrawal.id, progress }));
      await saveScreenings(tx, policy.version, findings);
      return applyChanges(tx, changes, now);
    });
  }

  /** The longer it has waited the less often it is asked about, so an outage causes no storm. */
  #later(withdrawal: Withdrawal, reason: Reason, now: number): Change {
    const backoffMs = Math.min(Math.round((now - withdrawal.createdAt) / 10), MAX_BACKOFF_MS);
    const dueAt = now + Math.max(this.policy.screening.intervalMs, backoffMs);
    return defer(withdrawal, { status: 'POLICY_REVIEW', reason, dueAt }, now);
  }
}
