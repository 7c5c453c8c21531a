import type { JsonObject } from './json.ts';

/** docs/integration.md says when each is recorded, and with what data. */
export const EVENT_TYPES = [
  'withdrawal.updated',
  'review.opened',
  'policy.decided',
  'policy.changed',
  'travel_rule.supplied',
  'travel_rule.read',
  'user.updated',
  'address.registered',
  'address.confirmed',
  'address.removed',
  'credit.applied',
  'debit.applied',
  'deposit.updated',
  'deposit.disputed',
  'deposit_address.added',
  'lane.updated',
  'lane.paused',
  'lane.resumed',
  'lane.synced',
  'lane.swept',
  'freeze.created',
  'freeze.lifted',
  'reconciliation.finding',
  'reconciliation.completed',
  'recovery.started',
  'balance.low',
  'balance.restored',
  'top_up.blocked',
  'webhook.resent',
] as const;
export type EventType = (typeof EVENT_TYPES)[number];

/** Who did something, and why. */
export interface Signoff {
  actor: string;
  note: string | null;
}

/** Anything worth recording other than a withdrawal's status, which its `Change` records. */
export interface NewEvent extends Partial<Signoff> {
  type: EventType;
  withdrawalId?: string;
  data: JsonObject;
}
