import { z } from 'zod';
import type { Catalog } from '../http/catalog.ts';

const text = z.string();

export const eventCatalog = {
  events: {
    'history.archived': {
      summary: 'Old events or signed bytes were moved to a file',
      data: z.object({
        kind: z.enum(['events', 'attempts']),
        before: text,
        file: text,
        records: z.int(),
        sha256: text,
      }),
    },
    'webhook.resent': {
      summary: 'An operator sent deliveries again',
      data: z.object({ receiver: text, eventId: text.nullable(), deliveries: z.int() }),
    },
  },
  errors: {},
} satisfies Catalog;

declare module './rules/event.ts' {
  interface Catalogs {
    events: typeof eventCatalog;
  }
}
