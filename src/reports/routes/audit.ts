import { z } from 'zod';
import { eventFilters } from '../../events/routes/events.ts';
import { eventSchema } from '../../events/views.ts';
import { closePeriod } from '../actions/close.ts';
import { allPages, eventPages } from '../actions/pages.ts';
import { route } from '../services.ts';
import {
  format,
  periodOf,
  reportReplies,
  shownPeriod,
  showPeriod,
  showReport,
  tag,
} from './report.ts';

export const auditRoute = route({
  method: 'get',
  path: '/v1/reports/audit',
  operationId: 'getAudit',
  tag,
  summary: 'List who did what, oldest first',
  description:
    'The whole period in one reply. `GET /v1/events` takes the same filters, and has pages.',
  access: 'any',
  query: eventFilters.extend({ format }),
  replies: reportReplies(z.object({ ...shownPeriod, data: z.array(eventSchema) })),
  async handle({ services: { context }, query }) {
    const { actor, type, withdrawalId } = query;
    const closed = await closePeriod(context.database, periodOf(query));
    const read = await eventPages(context.database, {
      actor,
      type,
      withdrawalId,
      ...closed.events,
    });
    return showReport(context, query.format, {
      name: 'audit',
      head: showPeriod(closed),
      data: allPages(read),
      headers: read.headers,
      columns: 'id timestamp actor type note data',
    });
  },
});
