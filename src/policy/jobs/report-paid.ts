import { reasonOf } from '../../core/errors.ts';
import type { Screening, ScreeningProgress } from '../../core/screening.ts';
import { Alarm, type Job } from '../../db/job.ts';
import { findWithdrawals } from '../../payments/queries/withdrawals.ts';
import type { Withdrawal } from '../../payments/rules/withdrawal.ts';
import type { PolicyContext } from '../context.ts';
import { claimReports, rescheduleReports } from '../queries/screenings.ts';
import { subjectOf } from '../rules/subject.ts';

const AT_ONCE = 20;
/** A report that two processes make is harmless, so a claim need not outlast every call. */
const CLAIM_MS = 30_000;
const MAX_BACKOFF_MS = 3_600_000;

/** The screeners that want to hear of a payment that they have screened. */
export function reportersIn({ screeners }: Screening): Screening['screeners'] {
  return screeners.filter(({ screener }) => screener.reportPaid);
}

/** Tells screeners of paid withdrawals, at least once. No payment waits for it. */
export class ReportPaidJob implements Job {
  readonly name = 'screening reports';
  readonly alarm = new Alarm();

  constructor(
    private readonly context: PolicyContext,
    private readonly screening: Screening,
  ) {}

  async step(): Promise<number> {
    const { database, clock } = this.context;
    const screeners = reportersIn(this.screening).map(({ name }) => name);
    const now = clock.now();
    const claim = { screeners, now, until: now + CLAIM_MS, limit: AT_ONCE };
    const claimed = await claimReports(database, claim);
    const withdrawals = await findWithdrawals(database, [...claimed.keys()]);
    const results = await Promise.all(
      withdrawals.map(async (withdrawal) => ({
        id: withdrawal.id,
        dueAt: await this.#report(withdrawal, claimed.get(withdrawal.id) ?? {}),
      })),
    );
    await rescheduleReports(database, results);
    const more = claimed.size === AT_ONCE && results.some(({ dueAt }) => dueAt === null);
    return more ? 0 : this.screening.intervalMs;
  }

  /** Returns when to try again, or null when nothing is left to say. */
  async #report(withdrawal: Withdrawal, progress: ScreeningProgress): Promise<number | null> {
    const { id: withdrawalId, status, txHash, updatedAt } = withdrawal;
    const { log, clock } = this.context;
    if (status !== 'FINALIZED') return null;
    if (txHash === null) {
      log.warn({ withdrawalId }, 'a withdrawal that was paid with no hash cannot be reported');
      return null;
    }
    let failed = false;
    for (const { name, screener } of reportersIn(this.screening)) {
      if (!Object.hasOwn(progress, name)) continue;
      await screener.reportPaid?.(subjectOf(withdrawal), txHash).catch((error: unknown) => {
        failed = true;
        const details = { withdrawalId, screener: name, error: reasonOf(error).message };
        log.warn(details, 'a paid withdrawal could not be reported');
      });
    }
    if (!failed) return null;
    const backoffMs = Math.min(Math.round((clock.now() - updatedAt) / 10), MAX_BACKOFF_MS);
    return clock.now() + Math.max(this.screening.intervalMs, backoffMs);
  }
}
