import type { Reason } from '../../core/errors.ts';
import type { JsonObject } from '../../core/json.ts';
import type { Hit } from '../../core/screening.ts';
import {
  AWAITING_SCREENING,
  advance,
  CANCEL_WINDOW,
  type Change,
  openReview,
  release,
  type Withdrawal,
} from '../../payments/rules/withdrawal.ts';
import type { PolicyTerms } from './instant.ts';
import type { PayoutStatus } from './payout.ts';
import { decisionEvent, type Policy, type Rule } from './policy.ts';
import type { Standing } from './user.ts';

// What a held withdrawal waits for, in this order: its payout, Travel Rule data, the cancel
// window, screening, approvers. So screening is fresh, and approvers decide last, with everything
// in front of them.

export const WAIT_REASONS = {
  payout: { code: 'payout_pending', message: 'Its payout has yet to be submitted or approved' },
  travelRule: {
    code: 'travel_rule_required',
    message: 'It needs Travel Rule data, or a declaration that the address is self-hosted',
  },
  screening: AWAITING_SCREENING,
  approval: { code: 'approval_required', message: 'It is waiting for approvers' },
  compliance: { code: 'compliance_review', message: 'It is under compliance review' },
} as const satisfies Record<string, Reason>;

const REFUSALS = {
  contracts: {
    code: 'contract_destination',
    message: 'The address is a contract, which may not be paid',
  },
  payout: { code: 'payout_rejected', message: 'Its payout was rejected' },
} as const satisfies Record<string, Reason>;

export interface PolicyFacts {
  standing: Standing;
  hasTravelRule: boolean;
  /** Whether Sluice has an endpoint of its own on the chain. */
  readable: boolean;
  /** That of the payout which it is a row of. */
  payout?: PayoutStatus;
  ageMs: number;
  /** Absent until the destination has been checked. */
  checked?: { isContract: boolean; hits: Hit[] };
}

export type PolicyStep =
  | { ruling: 'allow'; rules: Rule[] }
  | { ruling: 'wait'; rules: ['payout' | 'travelRule' | 'cancelWindow' | 'screening'] }
  | { ruling: 'refuse'; rules: [keyof typeof REFUSALS] }
  | { ruling: 'review'; rules: Rule[]; required: number; hits: Hit[] };

/** The questions about a destination that take a network call. */
export function networkChecksFor(policy: Policy, chain: string, readable: boolean): Rule[] {
  const screened = policy.screening.screeners.some(({ chains }) => chains.includes(chain));
  return [
    ...(screened ? (['screening'] as const) : []),
    ...(readable && policy.contracts !== 'allow' ? (['contracts'] as const) : []),
  ];
}

export function nextPolicyStep(policy: Policy, terms: PolicyTerms, facts: PolicyFacts): PolicyStep {
  const { kind, chain, asset, amount } = terms;
  const isAbove = (thresholds: ReadonlyMap<string, bigint>): boolean =>
    amount > (thresholds.get(asset.symbol) ?? amount);
  const passed: Rule[] = [];
  const concerns: Rule[] = [];
  const { isContract = false, hits = [] } = facts.checked ?? {};

  if (kind === 'user') {
    if (facts.payout === 'REJECTED') return { ruling: 'refuse', rules: ['payout'] };
    if (facts.payout === 'AWAITING_APPROVAL' || (facts.payout === 'OPEN' && policy.payoutAbove)) {
      return { ruling: 'wait', rules: ['payout'] };
    }
    if (isAbove(policy.travelRuleAbove)) {
      if (!facts.hasTravelRule) return { ruling: 'wait', rules: ['travelRule'] };
      passed.push('travelRule');
    }
    const window = policy.cancelWindow;
    if (window && amount > (window.above.get(asset.symbol) ?? 0n)) {
      if (facts.ageMs < window.ms) return { ruling: 'wait', rules: ['cancelWindow'] };
      passed.push('cancelWindow');
    }
    const checks = networkChecksFor(policy, chain, facts.readable);
    if (checks.length > 0 && !facts.checked) return { ruling: 'wait', rules: ['screening'] };
    passed.push(...checks);
    // A hit keeps the hold, so it comes before a refusal that would give the money back.
    if (hits.length > 0) concerns.push('screening');
    else if (isContract && policy.contracts === 'refuse') {
      return { ruling: 'refuse', rules: ['contracts'] };
    }
    if (isContract && policy.contracts !== 'allow') concerns.push('contracts');
    if (facts.standing !== 'verified' && policy.unverified === 'review') {
      concerns.push('unverified');
    }
  }

  // A refund goes where one approver said, so a large one needs the quorum too.
  const large = (kind === 'user' || kind === 'refund') && isAbove(policy.approvalAbove);
  const required = Math.max(
    large ? policy.approvalQuorum : 0,
    concerns.length > 0 ? policy.reviewQuorum : 0,
  );
  if (required === 0) return { ruling: 'allow', rules: passed };
  return { ruling: 'review', rules: large ? [...concerns, 'approval'] : concerns, required, hits };
}

export function applyPolicyStep(
  policy: Policy,
  from: Withdrawal,
  step: PolicyStep,
  now: number,
): Change {
  const events = [decisionEvent(policy, from.id, step.ruling, step.rules)];
  switch (step.ruling) {
    case 'allow':
      return { ...advance(from, ['HELD'], { dueAt: now }, now), events };
    case 'refuse':
      return { ...release(from, 'REJECTED', { reason: REFUSALS[step.rules[0]] }, now), events };
    case 'wait': {
      const [rule] = step.rules;
      const patch =
        rule === 'cancelWindow'
          ? cancelWindowOf(policy, from)
          : { reason: WAIT_REASONS[rule], dueAt: now };
      return { ...advance(from, ['POLICY_REVIEW'], patch, now), events };
    }
    case 'review': {
      const { rules, required, hits } = step;
      const reason = hits.length > 0 ? WAIT_REASONS.compliance : WAIT_REASONS.approval;
      const evidence: JsonObject = hits.length > 0 ? { rules, hits } : { rules };
      const review = { ...openReview(from, required, evidence), rules };
      return { ...advance(from, ['POLICY_REVIEW'], { reason, review }, now), events };
    }
  }
}

function cancelWindowOf(
  policy: Policy,
  { createdAt }: Withdrawal,
): { reason: Reason; dueAt: number } {
  const dueAt = createdAt + (policy.cancelWindow?.ms ?? 0);
  const message = `It can be cancelled, and is not signed before ${new Date(dueAt).toISOString()}`;
  return { reason: { code: CANCEL_WINDOW, message }, dueAt };
}
