import { Alarm, type Job } from '../../db/job.ts';
import { TOPICS } from '../../db/wakeups.ts';
import { applyChanges } from '../../payments/queries/changes.ts';
import { lockGateFacts, shareGate } from '../../payments/queries/gate.ts';
import { findWithdrawals } from '../../payments/queries/withdrawals.ts';
import { queueOf, type Withdrawal } from '../../payments/rules/withdrawal.ts';
import { findFacts } from '../actions/facts.ts';
import type { PolicyContext } from '../context.ts';
import { clearRowsDue, listPayoutRows, payoutsWithRowsDue } from '../queries/payouts.ts';
import { saveScreenings } from '../queries/screenings.ts';
import type { Policy } from '../rules/policy.ts';
import { applyPolicyStep, nextPolicyStep, WAIT_REASONS } from '../rules/slow.ts';

const ROWS_PER_COMMIT = 500;
const POLL_MS = 5000;

/** Moves on the rows of payouts that have been decided. Two processes may do so at once. */
export class PayoutJob implements Job {
  readonly name = 'payouts';
  readonly alarm = new Alarm();

  constructor(
    private readonly context: PolicyContext,
    private readonly policy: Policy,
  ) {}

  async step(): Promise<number> {
    const { database } = this.context;
    for (const id of await payoutsWithRowsDue(database)) {
      let left = 0;
      for (let after: number[] | null = []; after; ) {
        const page = await listPayoutRows(database, id, { after, limit: ROWS_PER_COMMIT });
        const rows = await findWithdrawals(database, page.items);
        const waiting = rows.filter(({ reason }) => reason?.code === WAIT_REASONS.payout.code);
        if (waiting.length > 0) left += waiting.length - (await this.#moveOn(waiting));
        after = page.next;
      }
      if (left === 0) await clearRowsDue(database, id);
    }
    return POLL_MS;
  }

  /** Returns how many moved. */
  async #moveOn(rows: readonly Withdrawal[]): Promise<number> {
    const { context, policy } = this;
    const applied = await context.database.transaction(async (tx) => {
      await shareGate(tx);
      const gateFactsById = await lockGateFacts(
        tx,
        rows.map(({ id }) => id),
        'wait',
      );
      const factsOf = await findFacts(tx, context, rows);
      const now = context.clock.now();
      const changes = rows.flatMap((row) => {
        const step = nextPolicyStep(policy, row, factsOf(row));
        const { recovering, suspect } = gateFactsById.get(row.id) ?? {};
        // After a restore it may have been paid, so its hold must stay.
        if (step.ruling === 'refuse' && (recovering || suspect)) return [];
        return applyPolicyStep(policy, row, step, now);
      });
      const applied = await applyChanges(tx, changes, now);
      const toScreen = applied.filter(({ withdrawal }) => queueOf(withdrawal) === 'screening');
      await saveScreenings(
        tx,
        policy.version,
        toScreen.map(({ withdrawal }) => ({ id: withdrawal.id, progress: {} })),
      );
      return applied;
    });
    for (const chain of new Set(rows.map(({ chain }) => chain)))
      context.wakeups.announce(TOPICS.queue(chain));
    return applied.length;
  }
}
