import type { EndpointReport } from './endpoint.ts';

export const ROLES = ['all', 'api', 'worker'] as const;

/** What a process says of itself. */
export interface Report {
  id: string;
  role: (typeof ROLES)[number];
  digest: string;
  policyVersion: string | null;
  /** The number of the latest request to reload that it has carried out. */
  answered: number;
  /** Why its latest reload failed. */
  refusal: string | null;
  endpoints: EndpointReport[];
}

export interface Process extends Report {
  loadedAt: number;
  seenAt: number;
}

export const RELOAD_RESULTS = ['reloaded', 'refused', 'unanswered'] as const;

export function resultOf(
  { answered, refusal }: Report,
  request: number,
): (typeof RELOAD_RESULTS)[number] {
  if (answered < request) return 'unanswered';
  return refusal === null ? 'reloaded' : 'refused';
}
