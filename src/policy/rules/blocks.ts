import type { Blocks } from '../../payments/rules/blocks.ts';
import { advance, openReview } from '../../payments/rules/withdrawal.ts';
import { blockViolation } from './instant.ts';
import { decisionEvent, type Policy } from './policy.ts';
import { WAIT_REASONS } from './slow.ts';

/** Catches a user or an address that was blocked after a withdrawal was accepted. */
export function blocksOf(policy: Policy | undefined): Blocks {
  return {
    reasonAgainst: (withdrawal, userBlocked) =>
      blockViolation(policy, withdrawal, userBlocked)?.reason ?? null,

    sendToReview(from, userBlocked, now) {
      const block = blockViolation(policy, from, userBlocked);
      if (!block) return undefined;
      const rules = [block.rule];
      const review = { ...openReview(from, policy?.reviewQuorum ?? 1, { rules }), rules };
      return {
        ...advance(from, ['POLICY_REVIEW'], { reason: WAIT_REASONS.compliance, review }, now),
        events: [decisionEvent(policy, from.id, 'review', rules)],
      };
    },
  };
}
