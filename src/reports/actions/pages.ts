import type { Session } from '../../db/database.ts';
import type { Page, PageQuery } from '../../db/page.ts';
import { archivedEvents, readEvents } from '../../events/queries/events.ts';
import { showEvent } from '../../events/views.ts';
import { LIMITS } from '../../http/limits.ts';
import { Problem } from '../../http/problem.ts';

export interface ReadPage {
  (page: PageQuery): Promise<Page<object>>;
  /** They say what the pages are known to lack. */
  headers?: Record<string, string>;
}

/** A query for each page, so that a slow client holds no connection to the database. */
export async function* allPages(read: ReadPage): AsyncIterable<object[]> {
  for (let after: number[] | undefined; ; ) {
    const { items, next } = await read({ after, limit: LIMITS.pageItems });
    yield items;
    if (!next) return;
    after = next;
  }
}

/** The filter needs an end, or on a busy gateway this might never catch up. */
export async function eventPages(
  session: Session,
  filter: Parameters<typeof readEvents>[1],
): Promise<ReadPage> {
  const { files, before } = await archivedEvents(session);
  const read: ReadPage = async (page) => {
    const events = await readEvents(session, filter, page);
    const next = events.length === page.limit ? events.at(-1)?.position : null;
    if (!next && (await archivedEvents(session)).files !== files) {
      throw new Problem(503, 'busy', 'Events were archived meanwhile. Repeat it later');
    }
    return { items: events.map(showEvent), next: next ?? null };
  };
  if (before) read.headers = { 'sluice-archived-before': before };
  return read;
}
