import type { Decision } from '../core/decision.ts';
import { problem } from './problem.ts';
import type { Reply } from './reply.ts';
import type { Route, Success } from './route.ts';

const CONFLICT = {
  code: 'request_id_conflict',
  message: 'That requestId was used before, with other content',
};

const UNSTORED = { malformed: 400, overloaded: 429, unavailable: 503 };

export function creationReplies(schema: Success['schema']): Route['replies'] {
  return {
    200: { description: 'Accepted before with the same content, and shown as it is now', schema },
    201: { description: 'New, and committed', schema },
    400: 'Malformed. Nothing is stored',
    409: '`request_id_conflict`: seen before with other content',
    422: 'Refused. That is stored, so a late duplicate gets the same answer',
    429: 'Overloaded. Repeat it with the same `requestId`',
    503: 'In recovery, or the result is unknown. Repeat it with the same `requestId`',
  };
}

/** `idField` is what a problem calls the stored record's id. */
export function showDecision<Stored extends { id: string }>(
  decision: Decision<Stored>,
  idField: 'withdrawalId' | 'id',
  show: (record: Stored) => unknown,
): Reply {
  switch (decision.result) {
    case 'created':
      return { status: 201, body: show(decision.record) };
    case 'repeated':
      return { status: 200, body: show(decision.record) };
    case 'conflict':
      return problem(409, CONFLICT, { [idField]: decision.record.id });
    case 'refused':
      return problem(422, decision.reason, { [idField]: decision.record.id });
    default:
      return problem(UNSTORED[decision.result], decision.reason);
  }
}
