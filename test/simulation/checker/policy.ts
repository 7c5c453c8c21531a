import { POLICY } from '../plan.ts';
import type { Run } from '../run.ts';
import { isScreened } from '../world/config.ts';
import { COIN, TOKEN } from '../world/network.ts';
import type { WithdrawalFact } from './facts.ts';

// The policy as the simulation's config states it, worked out again from what the world has said.

export function approvalsNeeded(run: Run, withdrawal: WithdrawalFact): number {
  const { has, reviewQuorum } = run.plan;
  const { kind, asset, units, recipient } = withdrawal;
  const isJudged = has.policy && (kind === 'user' || kind === 'refund');
  const isLarge = isJudged && asset === TOKEN && units > POLICY.tokenApprovalAbove;
  const isFlagged = recipient.startsWith('sanctioned');
  return Math.max(isLarge ? POLICY.approvalQuorum : 0, isFlagged ? reviewQuorum : 0);
}

/** Why a withdrawal should not have been signed yet. `ageMs` is since it was first accepted. */
export function whyNotPassed(run: Run, withdrawal: WithdrawalFact, ageMs: number): string | null {
  const { plan, approvers, screener } = run;
  const { id, kind, asset, units, recipient } = withdrawal;
  const maker = kind === 'user' ? 'payments' : 'third';
  const approvals = [...(approvers.approved.get(id) ?? [])].filter((name) => name !== maker);
  if (approvals.length < approvalsNeeded(run, withdrawal)) return 'it lacks approvals';
  if (kind === 'refund' && recipient.startsWith('sanctioned')) return 'its address is flagged';
  if (kind !== 'user') return null;
  const isAnswered = screener.cleared.has(id) || screener.flagged.has(id);
  if (isScreened(plan) && !isAnswered) return 'it was not screened';
  if (!plan.has.policy) return null;
  if (recipient.startsWith('contract')) return 'it pays a contract';
  if (asset === COIN && units > POLICY.coinTravelRuleAbove && !approvers.declared.has(id)) {
    return 'it has no Travel Rule data';
  }
  const mustWait = asset === TOKEN && units > POLICY.tokenCancelWindowAbove;
  // The window is timed by the processes' clocks, from just before the commit.
  const isTimed =
    plan.rates['clock jump'] + plan.rates['database clock jump'] + plan.rates.freeze === 0;
  return mustWait && isTimed && ageMs < POLICY.cancelWindowMs / 4
    ? 'it can still be cancelled'
    : null;
}

/** Why a withdrawal that has just been accepted should not have been. */
export function whyOverLimit(run: Run, { kind, user_id, asset, units }: WithdrawalFact) {
  if (!run.plan.has.policy || kind !== 'user' || asset !== COIN) return null;
  if (units > POLICY.coinPerWithdrawal[0]) return 'it is too large';
  const counted = [...run.checker.withdrawals.values()].filter(
    (one) => one.user_id === user_id && one.asset === asset && one.outcome !== 'not_paid',
  );
  const total = counted.reduce((sum, one) => sum + one.units, units);
  const isOver = total > run.plan.coinPerDay && !run.clients.trusted.has(user_id);
  return isOver ? `${user_id} has withdrawn ${total} today` : null;
}

/** Whether the world gave cause for a refusal. */
export function isRightlyRefused(run: Run, withdrawal: WithdrawalFact): boolean {
  const { id, user_id, asset, units, recipient, reason } = withdrawal;
  const asked = [...run.clients.orders.values()]
    .filter((order) => order.userId === user_id && order.asset === asset)
    .reduce((sum, order) => sum + order.units, 0n);
  const causes: Record<string, boolean> = {
    insufficient_funds: user_id === 'cy' && asset === TOKEN,
    above_limit: asset === COIN && units > POLICY.coinPerWithdrawal[1],
    daily_limit_reached: asset === COIN && asked > run.plan.coinPerDay,
    contract_destination: recipient.startsWith('contract'),
    rejected_by_approver: run.approvers.rejected.has(id),
    user_blocked: run.checker.blocked.has(user_id),
  };
  return causes[reason ?? ''] ?? false;
}
