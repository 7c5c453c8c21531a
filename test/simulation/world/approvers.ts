import type { DepositFact, WithdrawalFact } from '../checker/facts.ts';
import { approvalsNeeded } from '../checker/policy.ts';
import type { Run } from '../run.ts';
import type { KeyName } from './config.ts';
import type { Payin } from './depositors.ts';
import { NOTE } from './operators.ts';

/** The people whom Sluice asks. They read the chain, and now and then try what they should not. */
export class Approvers {
  /** By withdrawal or deposit: who has ever said yes to it. */
  readonly approved = new Map<string, Set<KeyName>>();
  /** The withdrawals that one of them has rejected, and those that were given Travel Rule data. */
  readonly rejected = new Set<string>();
  readonly declared = new Set<string>();
  /** How often each review or deposit has been looked at. */
  readonly #looks = new Map<string, number>();
  /** By deposit: how many refunds have been ordered. */
  readonly #refunds = new Map<string, number>();

  constructor(private readonly run: Run) {}

  /** Each thing that waits gets one person's answer, so that what one answer sets off can be seen. */
  attend(): void {
    const { run } = this;
    for (const withdrawal of run.checker.withdrawals.values()) {
      const { id, status, reason, review_id } = withdrawal;
      if (status === 'NEEDS_REVIEW') run.once(id, () => this.#resolve(withdrawal));
      if (status !== 'POLICY_REVIEW' || this.leaves(withdrawal)) continue;
      if (reason === 'travel_rule_required') run.once(id, () => this.#declare(id));
      else if (review_id) run.once(id, () => this.#vote(withdrawal));
    }
    for (const deposit of run.checker.deposits.facts.values()) {
      if (deposit.status === 'QUARANTINED') run.once(deposit.id, () => this.#decide(deposit));
    }
  }

  /** Whether it waits for approvers who will never answer. */
  leaves(withdrawal: WithdrawalFact): boolean {
    const { run } = this;
    const { kind, request_id, status, review_id } = withdrawal;
    const isLeft = kind === 'user' && run.clients.orders.get(request_id)?.fate === 'leave';
    const isAsked = status === 'POLICY_REVIEW' && review_id !== null;
    return isLeft && isAsked && approvalsNeeded(run, withdrawal) > 0;
  }

  #look(subject: string): number {
    const looks = this.#looks.get(subject) ?? 0;
    this.#looks.set(subject, looks + 1);
    return looks;
  }

  /** They take turns, but for one who votes again, or on what they asked for themselves. */
  #voter(subject: string, maker: KeyName): KeyName {
    const { run } = this;
    const voters = this.approved.get(subject) ?? new Set();
    const improper = run.strikes('improper vote') && run.dice.pick(['first', maker] as const);
    const voter = improper || (this.#look(subject) % 2 === 0 ? 'first' : 'second');
    this.approved.set(subject, voters.add(voter));
    return voter;
  }

  #declare(id: string) {
    this.declared.add(id);
    return this.run.api('payments', 'supplyTravelRule', {
      params: { id },
      body: { selfHosted: true },
    });
  }

  #vote({ id, kind, request_id, review_id: reviewId }: WithdrawalFact) {
    const { run } = this;
    const input = { params: { id }, body: { reviewId, ...NOTE } };
    // After a restore, they may reject what they once approved and has been paid.
    const rejects =
      run.clients.orders.get(request_id)?.fate === 'reject' ||
      (run.wasRestored && run.dice.chance(0.3));
    if (!rejects || kind !== 'user') {
      return run.api(
        this.#voter(id, kind === 'user' ? 'payments' : 'third'),
        'approveWithdrawal',
        input,
      );
    }
    this.rejected.add(id);
    return run.api('first', 'rejectWithdrawal', input);
  }

  /**
   * With nothing on chain they say that it was not paid, and leave it to Sluice to know whether it
   * still can be. Their first answer may mistake a twin's transfer for its own.
   */
  async #resolve(withdrawal: WithdrawalFact): Promise<void> {
    const { run } = this;
    const { id, review_id: reviewId, slot_id } = withdrawal;
    const [credit] = run.checker.creditsTo(withdrawal);
    const twins = credit ? [] : this.#twinsOf(withdrawal);
    const looks = this.#look(`${id} ${reviewId}`);
    const mistaken = looks < 3 ? twins.find(({ outcome }) => outcome === 'paid')?.tx_hash : null;
    if (looks < 2 && twins.length > 0 && !mistaken) return;
    const txHash = credit?.hash ?? mistaken ?? undefined;
    const outcome = txHash
      ? 'paid'
      : slot_id || this.#wentElsewhere(withdrawal)
        ? 'not_paid'
        : 'pending';
    const input = { params: { id }, body: { reviewId, outcome, txHash, ...NOTE } };
    for (const approver of ['first', 'second'] as const) {
      if (run.checker.withdrawals.get(id)?.status !== 'NEEDS_REVIEW') return;
      if ((await run.api(approver, 'resolveWithdrawal', input))?.status !== 200) return;
    }
  }

  /** The transaction that they are shown is a later refund of the same deposit. */
  #wentElsewhere({ chain, recipient, suspect }: WithdrawalFact): boolean {
    const landed = this.run.networkOf(chain).tip.find(({ hash }) => hash === suspect);
    return landed?.transaction.legs.some(({ to }) => recipient.endsWith(`-${to}`)) ?? false;
  }

  /** Those that were paid what it asks, in a transaction that paid its recipient nothing else. */
  #twinsOf({ id, chain, recipient, asset, units }: WithdrawalFact): WithdrawalFact[] {
    const { checker } = this.run;
    const alike = [...checker.withdrawals.values()].filter(
      (other) => other.recipient === recipient && other.asset === asset && other.units === units,
    );
    const { tip } = this.run.networkOf(chain);
    return alike.filter((other) => {
      const [credit] = other.id === id || other.kind !== 'user' ? [] : checker.creditsTo(other);
      const landed = credit && tip.find(({ hash }) => hash === credit.hash);
      const paid = landed?.transaction.legs.filter(
        ({ to }, index) => to === recipient && landed.results[index]?.credited,
      );
      return paid?.length === 1;
    });
  }

  async #decide(deposit: DepositFact): Promise<unknown> {
    const { run } = this;
    const { id } = deposit;
    const payin = run.checker.deposits.payinOf(deposit) as Payin;
    const fate = run.checker.deposits.fateOf(payin);
    if (fate === 'leave') return;
    const to = `refund-${payin.hash}`;
    const refunded = run.checker.deposits.mayBeRefunded(payin);
    const params = { id };
    // One who has not looked at the chain must be stopped.
    if (refunded && run.wasRestored && this.#look(`refunded ${id}`) < run.plan.reviewQuorum) {
      return run.api(this.#voter(id, 'first'), 'releaseDeposit', { params, body: NOTE });
    }
    const ruledOut = await this.#otherPayments(to);
    if (fate === 'release') {
      return run.api(this.#voter(id, 'first'), 'releaseDeposit', {
        params,
        body: { ruledOut, ...NOTE },
      });
    }
    const ordinal = (this.#refunds.get(id) ?? 0) + 1;
    this.#refunds.set(id, ordinal);
    const fails = ordinal === 1 && run.dice.chance(0.4);
    const address = fails
      ? `${run.dice.pick(['reverts', 'closed', 'closed', 'sanctioned'])}-${to}`
      : to;
    const body = { requestId: `${to}-${ordinal}`, destination: { address }, ruledOut, ...NOTE };
    return run.api('third', 'refundDeposit', { params, body });
  }

  /** The unexplained transactions that did not pay this address. */
  async #otherPayments(recipient: string): Promise<string[]> {
    const { run } = this;
    if (!run.wasRestored && run.robbed.size === 0) return [];
    const rows = await run.server.inspect((postgres) =>
      postgres.rows(`select tx_id from unexplained group by 1
        having not bool_or(recipient = '${recipient}') order by 1`),
    );
    return rows.map(({ tx_id }) => tx_id);
  }
}
