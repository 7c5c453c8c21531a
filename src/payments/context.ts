import type { JsonObject } from '../core/json.ts';
import type { Context } from '../db/context.ts';
import type { Session } from '../db/database.ts';
import type { Audit } from './queries/audit.ts';
import type { Blocks } from './rules/blocks.ts';
import type { Finding } from './rules/reconciliation.ts';

/** What the router, the lanes and reconciliation work with. */
export interface PaymentContext extends Context {
  blocks: Blocks;
  /** Decrypted, by withdrawal, for a backend that takes it. */
  travelRulesOf(withdrawalIds: readonly string[]): Promise<ReadonlyMap<string, JsonObject>>;
  /** Of the accounts that later features keep. */
  audits: readonly Audit[];
  /** What those features have found against the chains, and nobody has accepted yet. */
  openFindings?(session: Session): Promise<Finding[]>;
  /** Whether the house holds what it owes, by the books as they are now. */
  checkSolvency?(): Promise<Finding[]>;
}
