import type { Catalog } from '../http/catalog.ts';

export const reportCatalog = {
  events: {},
  errors: {
    books_behind:
      'The books cannot be closed yet, or old postings are still being summed. Repeat it later',
  },
} satisfies Catalog;
