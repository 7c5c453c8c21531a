import type { Reason } from './errors.ts';

export const REJECTED_BY_APPROVER: Reason = {
  code: 'rejected_by_approver',
  message: 'An approver rejected it',
};

/** Who has agreed to something that takes more people than its maker. */
export type Approvals = {
  required: number;
  approvals: { actor: string; at: number }[];
};

/** Distinct actors count, so approving twice changes nothing. */
export function withApproval(review: Approvals, actor: string, at: number): Approvals {
  if (review.approvals.some((approval) => approval.actor === actor)) return review;
  return { ...review, approvals: [...review.approvals, { actor, at }] };
}

export function hasQuorum({ required, approvals }: Approvals): boolean {
  return approvals.length >= required;
}
