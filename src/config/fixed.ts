import { isDeepStrictEqual } from 'node:util';
import type { BaseConfig } from './config.ts';
import { ConfigError } from './errors.ts';

/** By key. The connections are opened with a timeout that must stay shorter than the lease (G9). */
const FIXED = {
  listen: 'listen',
  database: 'database',
  namespace: 'namespace',
  lease: 'leaseMs',
} as const;

/** Throws a `ConfigError` that names each key which differs, and which a running process must keep. */
export function refuseFixedChanges(running: BaseConfig, next: BaseConfig): void {
  const errors = Object.entries(FIXED)
    .filter(([, field]) => !isDeepStrictEqual(running[field], next[field]))
    .map(([key]) => next.errorAt([key], 'cannot change while the process runs'));
  if (errors[0])
    throw new ConfigError(
      errors[0].file,
      errors.flatMap(({ faults }) => faults),
    );
}
