export const OUTCOMES = ['pending', 'paid', 'not_paid'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** Held, and waiting for a lane. */
const QUEUED = ['HELD', 'WAITING_FOR_GAS', 'WAITING_FOR_LIQUIDITY', 'FAILED_RETRYABLE'] as const;

/** In a live slot. What is observed can move a withdrawal between these in any order. */
const IN_FLIGHT = [
  'SUBMITTED',
  'PROVIDER_TIMEOUT',
  'BROADCASTED',
  'STUCK',
  'REPLACED',
  'CONFIRMING',
] as const;

const ENDED_UNPAID = ['CANCELLED', 'PROVIDER_REJECTED', 'DROPPED', 'FAILED_FINAL'] as const;

const FROM_QUEUE = [
  ...QUEUED,
  'ROUTED',
  'POLICY_REVIEW',
  'NEEDS_REVIEW',
  'REJECTED',
  'CANCELLED',
  'FAILED_FINAL',
] as const;

const FROM_SLOT = [
  ...IN_FLIGHT,
  ...ENDED_UNPAID,
  'CONFIRMED',
  'NEEDS_REVIEW',
  'FAILED_RETRYABLE',
  'WAITING_FOR_GAS',
  'WAITING_FOR_LIQUIDITY',
] as const;

/** The state machine: each status, its outcome, and where a withdrawal may go from it. */
const MACHINE = {
  REQUESTED: { outcome: 'pending', next: ['HELD', 'POLICY_REVIEW', 'REJECTED'] },
  POLICY_REVIEW: {
    outcome: 'pending',
    next: ['POLICY_REVIEW', 'HELD', 'NEEDS_REVIEW', 'REJECTED', 'CANCELLED'],
  },
  HELD: { outcome: 'pending', next: FROM_QUEUE },
  WAITING_FOR_GAS: { outcome: 'pending', next: FROM_QUEUE },
  WAITING_FOR_LIQUIDITY: { outcome: 'pending', next: FROM_QUEUE },
  FAILED_RETRYABLE: { outcome: 'pending', next: FROM_QUEUE },
  ROUTED: { outcome: 'pending', next: ['SUBMITTED', 'FAILED_RETRYABLE', 'FAILED_FINAL'] },
  SUBMITTED: { outcome: 'pending', next: FROM_SLOT },
  PROVIDER_TIMEOUT: { outcome: 'pending', next: FROM_SLOT },
  BROADCASTED: { outcome: 'pending', next: FROM_SLOT },
  STUCK: { outcome: 'pending', next: FROM_SLOT },
  REPLACED: { outcome: 'pending', next: FROM_SLOT },
  CONFIRMING: { outcome: 'pending', next: FROM_SLOT },
  NEEDS_REVIEW: { outcome: 'pending', next: [...FROM_SLOT, 'HELD', 'POLICY_REVIEW'] },
  CONFIRMED: { outcome: 'pending', next: ['FINALIZED'] },
  FINALIZED: { outcome: 'paid', next: [] },
  REJECTED: { outcome: 'not_paid', next: [] },
  CANCELLED: { outcome: 'not_paid', next: [] },
  PROVIDER_REJECTED: { outcome: 'not_paid', next: [] },
  DROPPED: { outcome: 'not_paid', next: [] },
  FAILED_FINAL: { outcome: 'not_paid', next: [] },
} as const satisfies Record<string, { outcome: Outcome; next: readonly string[] }>;

export type Status = keyof typeof MACHINE;
export type UnpaidStatus = (typeof ENDED_UNPAID)[number] | 'REJECTED';

export const STATUSES = Object.keys(MACHINE) as [Status, ...Status[]];

export function outcomeOf(status: Status): Outcome {
  return MACHINE[status].outcome;
}

export function canMove(from: Status, to: Status): boolean {
  return (MACHINE[from].next as readonly Status[]).includes(to);
}

export function isQueued(status: Status): boolean {
  return (QUEUED as readonly Status[]).includes(status);
}
