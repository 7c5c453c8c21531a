import type { JsonObject } from './json.ts';

/** Who did something, and why. */
export interface Signoff {
  actor: string;
  note: string | null;
}

/** Anything worth recording other than a withdrawal's status, which its `Change` records. */
export interface NewEvent extends Partial<Signoff> {
  type: string;
  withdrawalId?: string;
  data: JsonObject;
}
