import type { Reason } from '../../core/errors.ts';

/** Only `created` and `done` have changed anything. */
export type Handled<Record> =
  | { result: 'created' | 'done' | 'repeated'; record: Record }
  | {
      result: 'malformed' | 'missing' | 'conflict' | 'refuted' | 'unavailable';
      reason: Reason;
      /** The stored record that it clashes with. */
      id?: string;
    };

export const MISSING = {
  result: 'missing',
  reason: { code: 'not_found', message: 'There is no deposit with that id' },
} as const;

export function conflict(code: string, message: string, id?: string): Handled<never> {
  return { result: 'conflict', reason: { code, message }, id };
}
