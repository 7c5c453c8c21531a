import type { Reason } from '../../core/errors.ts';
import type { Destination } from '../../core/payment.ts';
import type { Signoff } from '../../events/rules/event.ts';
import type { WriteOff } from './lane.ts';
import type { Finding } from './reconciliation.ts';
import type { Resolution } from './resolution.ts';

/** What a person asks of a lane. Its driver carries it out, in whichever process that is. */
export type Command =
  | (Signoff & { type: 'boost' | 'drop'; withdrawalId: string; ceilingUnits: string | null })
  | (Resolution & { type: 'resolve' })
  | (Signoff & { type: 'sync'; expectedNonce: number | null; expectedWriteOff?: WriteOff[] })
  | { type: 'reconcile' };

export interface Answer {
  /** It was not done, for this reason. */
  refused?: Reason;
  /** It could not be tried, or its result is unknown. It is safe to ask again. */
  failed?: Reason;
  findings?: Finding[];
  /** What it made. */
  withdrawalIds?: string[];
  destinations?: Destination[];
}
