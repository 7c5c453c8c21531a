import type { Reason } from '../errors.ts';
import type { JsonObject } from '../json.ts';
import type { Hit } from '../screening.ts';
import { advance, type Change, openReview, release, type Withdrawal } from '../withdrawal.ts';
import type { Breach, Terms } from './instant.ts';
import { decided, type Policy, type Rule } from './policy.ts';
import type { Standing } from './user.ts';

// What a held withdrawal waits for, in this order: Travel Rule data, screening, approvers. So
// screening is fresh, and approvers decide last, with everything in front of them.

export const WAITS = {
  travelRule: {
    code: 'travel_rule_required',
    message: 'It needs Travel Rule data, or a declaration that the address is self-hosted',
  },
  screening: { code: 'screening', message: 'Its destination is being checked' },
  approval: { code: 'approval_required', message: 'It is waiting for approvers' },
  compliance: { code: 'compliance_review', message: 'It is under compliance review' },
} as const satisfies Record<string, Reason>;

const CONTRACT: Reason = {
  code: 'contract_destination',
  message: 'The address is a contract, which may not be paid',
};

export interface Facts {
  standing: Standing;
  hasTravelRule: boolean;
  /** Whether Sluice has an endpoint of its own on the chain. */
  readable: boolean;
  /** Absent until the destination has been checked. */
  checked?: { isContract: boolean; hits: Hit[] };
}

export type Step =
  | { ruling: 'allow'; rules: Rule[] }
  | { ruling: 'wait'; rules: ['travelRule' | 'screening'] }
  | { ruling: 'refuse'; rules: ['contracts'] }
  | { ruling: 'review'; rules: Rule[]; required: number; hits: Hit[] };

/** The questions about a destination that take a network call. */
export function checksOn(policy: Policy, chain: string, readable: boolean): Rule[] {
  const screened = policy.screening.screeners.some(({ chains }) => chains.includes(chain));
  return [
    ...(screened ? (['screening'] as const) : []),
    ...(readable && policy.contracts !== 'allow' ? (['contracts'] as const) : []),
  ];
}

export function nextStep(policy: Policy, terms: Terms, facts: Facts): Step {
  const { kind, chain, asset, amount } = terms;
  const isAbove = (thresholds: ReadonlyMap<string, bigint>): boolean =>
    amount > (thresholds.get(asset.symbol) ?? amount);
  const passed: Rule[] = [];
  const concerns: Rule[] = [];
  const { isContract = false, hits = [] } = facts.checked ?? {};

  if (kind === 'user') {
    if (isAbove(policy.travelRuleAbove)) {
      if (!facts.hasTravelRule) return { ruling: 'wait', rules: ['travelRule'] };
      passed.push('travelRule');
    }
    const checks = checksOn(policy, chain, facts.readable);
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

export function takeStep(policy: Policy, from: Withdrawal, step: Step, now: number): Change {
  const events = [decided(policy, from.id, step.ruling, step.rules)];
  switch (step.ruling) {
    case 'allow':
      return { ...advance(from, ['HELD'], { dueAt: now }, now), events };
    case 'refuse':
      return { ...release(from, 'REJECTED', { reason: CONTRACT }, now), events };
    case 'wait': {
      const patch = { reason: WAITS[step.rules[0]], dueAt: now };
      return { ...advance(from, ['POLICY_REVIEW'], patch, now), events };
    }
    case 'review': {
      const { rules, required, hits } = step;
      const reason = hits.length > 0 ? WAITS.compliance : WAITS.approval;
      const evidence: JsonObject = hits.length > 0 ? { rules, hits } : { rules };
      const review = { ...openReview(from, required, evidence), rules };
      return { ...advance(from, ['POLICY_REVIEW'], { reason, review }, now), events };
    }
  }
}

/** Takes out of the queue a withdrawal whose user or address was blocked after it was accepted. */
export function impound(
  policy: Policy | undefined,
  from: Withdrawal,
  { rule }: Breach,
  now: number,
): Change {
  const rules = [rule];
  const review = { ...openReview(from, policy?.reviewQuorum ?? 1, { rules }), rules };
  return {
    ...advance(from, ['POLICY_REVIEW'], { reason: WAITS.compliance, review }, now),
    events: [decided(policy, from.id, 'review', rules)],
  };
}
