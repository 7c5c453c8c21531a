import type { Context } from '../db/context.ts';
import type { Policy } from './rules/policy.ts';

/** What everything that applies the policy works with. */
export interface PolicyContext extends Context {
  /** Absent where none is configured. */
  policy?: Policy;
  /** The first encrypts. They are the config's, and then the database's own. */
  travelRuleKeys: readonly Uint8Array[];
}
