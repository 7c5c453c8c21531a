import { z } from 'zod';
import { time, timeOf, withNote } from '../http/fields.ts';
import { pageFromAll, pageSchema, paging } from '../http/paging.ts';
import { ok } from '../http/reply.ts';
import { route } from '../http/route.ts';
import { reloadEverywhere } from './actions/reload.ts';
import { listProcesses } from './queries/processes.ts';
import { ENDPOINT_STATUSES } from './rules/endpoint.ts';
import { type Process, RELOAD_RESULTS, ROLES, resultOf } from './rules/process.ts';

const tag = 'Processes';

const endpointSchema = z
  .object({
    chain: z.string(),
    name: z.string().meta({ description: 'Its place in the config, and its host.' }),
    status: z.enum(ENDPOINT_STATUSES).meta({ description: '`denied`: the key or the plan.' }),
    calls: z.int(),
    rateLimited: z.int(),
    callsPerSecond: z
      .int()
      .nullable()
      .meta({ description: 'Configured, or learnt from refusals.' }),
    sizeLimits: z.record(z.string(), z.int()).meta({ description: 'Learnt from refusals.' }),
  })
  .meta({ id: 'Endpoint', description: 'As one process has found it under its config.' });

const processSchema = z
  .object({
    id: z.string().meta({ description: 'Its host, its process id and a random part.' }),
    role: z.enum(ROLES),
    digest: z.string().meta({ description: 'The same for processes that run the same config.' }),
    loadedAt: time,
    seenAt: time,
    refusal: z.string().nullable().meta({ description: 'Why its latest reload failed.' }),
    endpoints: z.array(endpointSchema),
  })
  .meta({ id: 'Process' });

const reloadSchema = z
  .object({
    ok: z.boolean().meta({ description: 'Every process reloaded, and all run the same config.' }),
    processes: z.array(z.object({ ...processSchema.shape, result: z.enum(RELOAD_RESULTS) })),
  })
  .meta({ id: 'Reload' });

function showProcess(process: Process): z.output<typeof processSchema> {
  const { id, role, digest, loadedAt, seenAt, refusal, endpoints } = process;
  return {
    id,
    role,
    digest,
    loadedAt: timeOf(loadedAt),
    seenAt: timeOf(seenAt),
    refusal,
    endpoints,
  };
}

export const processRoutes = [
  route({
    method: 'get',
    path: '/v1/processes',
    operationId: 'listProcesses',
    tag,
    summary: 'List the running processes, and the config that each runs',
    access: 'any',
    query: z.strictObject(paging),
    replies: {
      200: { description: 'A page, in a fixed order', schema: pageSchema(processSchema) },
    },
    async handle({ services: { context }, query }) {
      const shown = (await listProcesses(context.database)).map(showProcess);
      return ok(pageFromAll('processes', shown, query));
    },
  }),

  route({
    method: 'post',
    path: '/v1/reloads',
    operationId: 'reload',
    tag,
    summary: 'Have every process read its config file again',
    description: 'Waits up to 25 s for their results. A process that refuses keeps its config.',
    access: ['operator'],
    body: withNote,
    replies: { 200: { description: "Each process's result", schema: reloadSchema } },
    async handle({ services: { context }, caller, body }) {
      const signoff = { actor: caller.name, note: body.note ?? null };
      const { request, processes } = await reloadEverywhere(context, signoff);
      const shown = processes.map((one) => ({
        ...showProcess(one),
        result: resultOf(one, request),
      }));
      const agree = new Set(shown.map(({ digest }) => digest)).size === 1;
      return ok({
        ok: agree && shown.every(({ result }) => result === 'reloaded'),
        processes: shown,
      });
    },
  }),
];
