import { z } from 'zod';
import { time, timeOf } from '../../http/fields.ts';
import { sumPeriod } from '../actions/close.ts';
import { holdersAt } from '../queries/closes.ts';
import { totalsAt } from '../queries/totals.ts';
import { solvencyOf } from '../rules/solvency.ts';
import { route } from '../services.ts';
import { showSolvency, solvencyRows, solvencySchema } from '../views/solvency.ts';
import { asOf, format, reportReplies, showReport, tag } from './report.ts';

export const solvencyRoute = route({
  method: 'get',
  path: '/v1/reports/solvency',
  operationId: 'getSolvency',
  tag,
  summary: 'Compare what users are owed with what the house holds',
  access: 'any',
  query: z.strictObject({ at: asOf, format }),
  replies: reportReplies(z.object({ at: time, data: z.array(solvencySchema) })),
  async handle({ services: { context }, query }) {
    const { database } = context;
    const { to, postings } = await sumPeriod(database, { to: query.at });
    const totals = await totalsAt(database, 'accounts', postings.end);
    const holders = await holdersAt(database, totals, to);
    const data = solvencyOf(totals).map((solvency) => showSolvency(solvency, holders));
    const at = timeOf(to);
    return showReport(context, query.format, {
      name: 'solvency',
      head: { at },
      data,
      columns: 'at asset side kind account amount chain source block readAt',
      rows: data.flatMap(solvencyRows).map((row) => ({ at, ...row })),
    });
  },
});
