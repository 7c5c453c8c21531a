import type { Reason } from '../../core/errors.ts';

/** Only `created` and `done` have changed anything. */
export type ActionResult<Record> =
  | { result: 'created' | 'done' | 'repeated'; record: Record }
  | {
      result: 'malformed' | 'forbidden' | 'missing' | 'conflict' | 'refuted' | 'unavailable';
      reason: Reason;
      /** The stored record that it clashes with. */
      id?: string;
    };

export const NOT_FOUND = {
  result: 'missing',
  reason: { code: 'not_found', message: 'There is no deposit with that id' },
} as const;

export function conflict(code: string, message: string, id?: string): ActionResult<never> {
  return { result: 'conflict', reason: { code, message }, id };
}

/** An approver's decision that the rules refuse. */
export function refusalOf(reason: Reason): ActionResult<never> {
  return { result: reason.code === 'own_request' ? 'forbidden' : 'conflict', reason };
}
