import type { Reason } from './errors.ts';

/** The answer to a request that carries a `requestId`. Only `created` and `refused` store anything. */
export type Decision<Record> =
  | { result: 'created' | 'repeated' | 'conflict'; record: Record }
  | { result: 'refused'; record: Record; reason: Reason }
  | { result: 'malformed' | 'overloaded' | 'unavailable'; reason: Reason };
