import { z } from 'zod';
import { HOUSE_USER, isId } from '../core/ids.ts';
import { LIMITS } from './limits.ts';

// The kinds of value in a request or a reply.

/** PostgreSQL cannot store a NUL, and would turn half a surrogate pair into another character. */
const UNSTORABLE = /[\0\p{Surrogate}]/u;

export function text(maxLength: number, minLength = 1): z.ZodString {
  return z
    .string()
    .min(minLength)
    .max(maxLength)
    .refine((value) => !UNSTORABLE.test(value), 'must hold no NUL and no lone surrogate');
}

export const name = text(128);

export const requestId = name.meta({
  description: 'Your id for this request. Repeating it never acts twice, and it never expires.',
});

export const userId = name.refine((id) => id !== HOUSE_USER, "is Sluice's own");

export const id = z.string().refine(isId, 'must be an id that Sluice gave');

/** Its form is checked later, so that a repeated request is recognised before any other check. */
export const amount = z
  .string('must be a decimal string, such as "12.5"')
  .max(128)
  .meta({ description: 'A decimal in whole units. Never rounded.', example: '12.5' });

export const destination = z.strictObject({
  address: text(256),
  memo: text(1024, 0).nullish().meta({ description: 'A memo, comment or destination tag.' }),
});

export const note = text(1000).meta({
  description: 'Why, for the audit trail. Every key and webhook can read it.',
});

export const metadata = z
  .record(text(64), text(512, 0))
  .refine(
    (map) => Object.keys(map).length <= LIMITS.metadataKeys,
    `may have at most ${LIMITS.metadataKeys} keys`,
  );

export const confidentialNote = text(1000).optional().meta({
  description: 'Kept with the decision, for approvers only. It is in no event or webhook.',
});

/** The last part of the path of each route that would take a request for a record. */
export function actionsOf<const Action extends string>(all: readonly [Action, ...Action[]]) {
  return z.array(z.enum(all)).meta({ description: 'What your key can do to it now.' });
}

export const withNote = z.strictObject({ note: note.optional() });

export const time = z.iso.datetime();

export const moment = z.iso
  .datetime({ offset: true, error: 'must be an RFC 3339 time' })
  .transform(Date.parse)
  .refine((ms) => ms >= 0 && ms < Date.UTC(9999, 0), 'must be in the years 1970 to 9998');

export const period = {
  from: moment.optional().meta({ description: 'At or after this time.' }),
  to: moment.optional().meta({ description: 'Before this time.' }),
};

export const reason = z
  .object({ code: z.string(), message: z.string() })
  .meta({ id: 'Reason', description: '`code` is stable. `message` is for people.' });

export function timeOf(ms: number): string {
  return new Date(ms).toISOString();
}

export function orNull<Value, Shown>(
  value: Value | null,
  show: (value: Value) => Shown,
): Shown | null {
  return value === null ? null : show(value);
}
