import { z } from 'zod';
import type { Catalog } from '../http/catalog.ts';

const text = z.string();
const keys = z.array(text);

export const processCatalog = {
  events: {
    'config.changed': {
      summary: 'A process took a config that differs from the one before it',
      data: z.object({
        digest: text,
        previousDigest: text,
        process: text,
        cause: z.enum(['start', 'reload']),
        added: keys,
        removed: keys,
        changed: keys,
      }),
    },
    'config.refused': {
      summary: 'A process could not reload, and kept its config',
      data: z.object({ process: text, digest: text, message: text }),
    },
    'config.reload_requested': {
      summary: 'An operator asked every process to reload',
      data: z.object({}),
    },
  },
  errors: {},
} satisfies Catalog;

declare module '../events/rules/event.ts' {
  interface Catalogs {
    processes: typeof processCatalog;
  }
}
