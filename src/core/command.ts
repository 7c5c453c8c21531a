import type { Finding } from './books.ts';
import type { Reason } from './errors.ts';
import type { Signoff } from './event.ts';
import type { Resolution } from './resolution.ts';

/** What a person asks of a lane. Its driver carries it out, in whichever process that is. */
export type Command =
  | (Signoff & { type: 'boost' | 'drop'; withdrawalId: string; ceilingUnits: string | null })
  | (Resolution & { type: 'resolve' })
  | (Signoff & { type: 'sync'; expectedNonce: number | null })
  | (Signoff & { type: 'sweep'; assets: string[] | null })
  | { type: 'reconcile' };

export interface Answer {
  /** It was not done, for this reason. */
  refused?: Reason;
  /** It could not be tried, or its result is unknown. It is safe to ask again. */
  failed?: Reason;
  findings?: Finding[];
}
