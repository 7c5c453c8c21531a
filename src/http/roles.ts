import { createHash } from 'node:crypto';

export const ROLES = ['service', 'ledger', 'operator', 'approver', 'viewer'] as const;
export type Role = (typeof ROLES)[number];

export interface ApiKey {
  /** The actor in the audit trail. */
  name: string;
  /** Lower-case hex. The key itself is not kept. */
  sha256: string;
  roles: readonly Role[];
  expiresAt?: number;
  /** Where present, it may read and act on these alone. */
  chains?: readonly string[];
  assets?: readonly string[];
  /** Its withdrawals must be rows of a payout, so that their total is judged. */
  payoutsOnly?: boolean;
}

/** What a request acts on. A part that is left out stands for every chain, or every asset. */
export interface Scope {
  chain?: string;
  asset?: string;
}

export function hashApiKey(key: string): string {
  return createHash('sha256').update(key).digest('hex');
}
