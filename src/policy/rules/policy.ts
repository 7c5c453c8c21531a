import type { JsonObject } from '../../core/json.ts';
import type { Screening } from '../../core/screening.ts';
import type { NewEvent } from '../../events/rules/event.ts';

export const TREATMENTS = ['allow', 'review', 'refuse'] as const;
type Treatment = (typeof TREATMENTS)[number];

/** Null is no limit. */
export interface UserLimits {
  perWithdrawal: bigint | null;
  perDay: bigint | null;
}

export interface AssetLimits extends UserLimits {
  /** For all users together. */
  dailyOutflow: bigint | null;
  tiers: ReadonlyMap<string, UserLimits>;
}

/** What the config declares. Maps are by asset. It holds no secret. */
export interface Rules {
  unverified: Treatment;
  contracts: Treatment;
  addressBook: { required: boolean; waitingPeriodMs: number };
  limits: ReadonlyMap<string, AssetLimits>;
  travelRuleAbove: ReadonlyMap<string, bigint>;
  approvalAbove: ReadonlyMap<string, bigint>;
  approvalQuorum: number;
  /** For a review that is not about the amount. */
  reviewQuorum: number;
  // These are absent where they are off, which leaves the version of a policy without them as it was.
  /** For the total of a payout, with the same key's others of the last day that nobody approved. */
  payoutAbove?: ReadonlyMap<string, bigint>;
  cancelWindow?: { ms: number; above: ReadonlyMap<string, bigint> };
  movements?: MovementRules;
}

/** When a credit or a debit waits for approvers. */
export interface MovementRules {
  above: ReadonlyMap<string, bigint>;
  perDay: ReadonlyMap<string, bigint>;
  quorum: number;
  noteRequired: boolean;
}

export interface Policy extends Rules {
  /** A digest of `declared`. */
  version: string;
  /** The rules as people read them. */
  declared: JsonObject;
  screening: Screening;
  /** There is a `policy.travelRule`, so data that is given must be complete. */
  checksTravelRule: boolean;
}

/** Each is named after the config key that declares it, or the standing that causes it. */
export type Rule =
  | 'blockedUser'
  | 'blockedList'
  | 'unverified'
  | 'addressBook'
  | 'perWithdrawal'
  | 'perDay'
  | 'dailyOutflow'
  | 'travelRule'
  | 'payout'
  | 'cancelWindow'
  | 'screening'
  | 'contracts'
  | 'approval';

export type Ruling = 'allow' | 'wait' | 'review' | 'refuse' | 'approve' | 'reject';

/** The actor of a decision that no person made. */
const POLICY_ACTOR = 'sluice:policy';

/** The record of one decision. It names the rules, and never what a screener found. */
export function decisionEvent(
  policy: Policy | undefined,
  withdrawalId: string,
  ruling: Ruling,
  rules: readonly Rule[],
): NewEvent {
  const data = {
    withdrawalId,
    ruling,
    rules: [...rules],
    policyVersion: policy?.version ?? null,
    blockedListVersion: policy?.screening.blocked?.version ?? null,
  };
  return { type: 'policy.decided', actor: POLICY_ACTOR, withdrawalId, data };
}
