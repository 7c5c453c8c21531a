import type { JsonObject } from '../../core/json.ts';
import type { Signoff } from './event.ts';

export const RULINGS = ['approve', 'reject', 'resolve', 'release', 'refund'] as const;

/** An approver's signoff. What is confidential is kept out of the event log. */
export interface ApproverSignoff extends Signoff {
  confidentialNote?: string;
}

/** What one approver said of a withdrawal or a deposit, and what was before them. */
export interface ReviewDecision extends ApproverSignoff {
  ruling: (typeof RULINGS)[number];
  subject: string;
  terms: {
    type: 'withdrawal' | 'deposit';
    userId: string | null;
    chain: string;
    asset: string;
    amount: string;
  };
  /** What they asked for, where the ruling does not say it all. */
  proposal?: JsonObject;
  evidence?: JsonObject;
}
