import { z } from 'zod';
import { amount, id, name, period, time, timeOf } from '../../http/fields.ts';
import { pageBody, pageQuery, pageSchema, paging } from '../../http/paging.ts';
import { ok } from '../../http/reply.ts';
import { listDecisions, type StoredDecision } from '../queries/decisions.ts';
import { RULINGS } from '../rules/decision.ts';
import { route } from '../services.ts';

const text = z.string();
const object = z.record(text, z.unknown()).nullable();
const forApprovers = { description: 'Null for a key that is no approver.' };

const schema = z
  .object({
    id: text,
    ruling: z.enum(RULINGS),
    type: z.enum(['withdrawal', 'deposit']),
    subject: text.meta({ description: 'The id of that withdrawal or deposit.' }),
    userId: text.nullable(),
    chain: text,
    asset: text,
    amount,
    proposal: object.meta({ description: 'The outcome, user or address that was asked for.' }),
    actor: text,
    note: text.nullable(),
    confidentialNote: text.nullable().meta(forApprovers),
    evidence: object.meta(forApprovers),
    decidedAt: time,
  })
  .meta({
    id: 'Decision',
    description: "One approver's ruling, which may not have been the last.",
  });

function showReviewDecision(
  { id, at, terms, confidentialNote, evidence, ...decision }: StoredDecision,
  approver: boolean,
): z.output<typeof schema> {
  return {
    id: String(id),
    ...decision,
    ...terms,
    confidentialNote: approver ? confidentialNote : null,
    evidence: approver ? evidence : null,
    decidedAt: timeOf(at),
  };
}

export const decisionsRoute = route({
  method: 'get',
  path: '/v1/decisions',
  operationId: 'listDecisions',
  tag: 'Policy',
  summary: "List approvers' decisions on withdrawals and deposits, newest first",
  access: 'any',
  query: z.strictObject({ subject: id.optional(), actor: name.optional(), ...period, ...paging }),
  replies: { 200: { description: 'A page', schema: pageSchema(schema) } },
  async handle({ services: { context }, caller, query }) {
    const page = pageQuery('decisions', query);
    const { items, next } = await listDecisions(context.database, query, page);
    const approver = caller.roles.includes('approver');
    const shown = items.map((decision) => showReviewDecision(decision, approver));
    return ok(pageBody('decisions', shown, next));
  },
});
