export const ROLES = ['service', 'ledger', 'operator', 'approver', 'viewer'] as const;
export type Role = (typeof ROLES)[number];

export interface ApiKey {
  /** The actor in the audit trail. */
  name: string;
  /** Lower-case hex. The key itself is not kept. */
  sha256: string;
  roles: readonly Role[];
}
