import type { RouteConfig } from '@hono/zod-openapi';
import { z } from 'zod';
import type { Catalog } from './catalog.ts';
import { time } from './fields.ts';

type Events = Catalog['events'];

const headers = z.object({
  'webhook-id': z.string().meta({ description: "The event's `id`, the same at every try." }),
  'webhook-timestamp': z.string().meta({ description: 'When this try was made, in Unix seconds.' }),
  'webhook-signature': z
    .string()
    .meta({ description: 'As in Standard Webhooks: one for each secret, between spaces.' }),
});

/** `deposit_address.added` is `DepositAddressAdded`. */
function nameOf(type: string): string {
  return type.replace(/(?:^|[._])(\w)/g, (_, letter: string) => letter.toUpperCase());
}

function schemaOf(type: string, { summary, data }: Events[string]): z.ZodType {
  return z
    .object({
      id: z.string(),
      type: z.literal(type),
      timestamp: time,
      actor: z.string().nullable().meta({ description: "The key's name. Null for Sluice itself." }),
      note: z.string().nullable(),
      data: data.loose(),
    })
    .meta({ id: `${nameOf(type)}Event`, description: `${summary}.` });
}

export function webhooksOf(events: Events): RouteConfig[] {
  return Object.entries(events).map(([type, event]) => ({
    method: 'post',
    path: type,
    operationId: `on${nameOf(type)}`,
    tags: ['Webhooks'],
    summary: event.summary,
    security: [],
    request: {
      headers,
      body: { required: true, content: { 'application/json': { schema: schemaOf(type, event) } } },
    },
    responses: {
      '2XX': { description: 'Taken. It may still come again, and in any order' },
      '4XX': { description: 'Not taken. As after any other answer, it is retried for three days' },
    },
  }));
}

/** The union of the schemas that `webhooksOf` names. */
export function eventComponents(events: Events) {
  const refs = Object.keys(events).map(
    (type) => [type, `#/components/schemas/${nameOf(type)}Event`] as const,
  );
  const Event = {
    description: '`type` says what `data` holds. Ignore a type or a field that you do not know.',
    oneOf: refs.map(([, $ref]) => ({ $ref })),
    discriminator: { propertyName: 'type', mapping: Object.fromEntries(refs) },
  };
  return { Event };
}
