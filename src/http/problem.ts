import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import { BackendError, type Reason } from '../core/errors.ts';
import { databaseErrorIn } from '../db/errors.ts';
import type { Reply } from './reply.ts';

export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.string().meta({ id: 'ErrorCode' }),
    detail: z.string(),
    withdrawalId: z.string().optional(),
    id: z.string().optional().meta({ description: 'The stored record that the reply is about.' }),
  })
  .meta({ id: 'Problem', description: 'An error, as in RFC 9457.' });

type About = Pick<z.output<typeof problemSchema>, 'withdrawalId' | 'id'>;

/** Ends a request from anywhere inside its handler. */
export class Problem extends Error {
  override readonly name = 'Problem';
  readonly reply: Reply;

  constructor(status: number, code: string, message: string) {
    super(message);
    this.reply = problem(status, { code, message });
  }
}

export function problem(status: number, { code, message }: Reason, about?: About): Reply {
  const title = STATUS_CODES[status];
  return { status, body: { type: 'about:blank', title, status, code, detail: message, ...about } };
}

export function notFound(what: string): Problem {
  return new Problem(404, 'not_found', `There is no ${what}`);
}

/** Sluice would not do what a person asked. */
export function refusalReply(reason: Reason): Reply {
  if (reason.code === 'not_found') return problem(404, reason);
  if (reason.code === 'own_request') return problem(403, reason);
  return problem(reason.code === 'busy' ? 503 : 409, reason);
}

export function errorReply(error: unknown): Reply {
  if (error instanceof Problem) return error.reply;
  if (error instanceof BackendError) return problem(503, error);
  if (databaseErrorIn(error)) {
    const message = 'The database failed, so the result is unknown. Repeat the same request';
    return problem(503, { code: 'database_unavailable', message });
  }
  return problem(500, { code: 'internal_error', message: 'Sluice failed. Its log says where' });
}
