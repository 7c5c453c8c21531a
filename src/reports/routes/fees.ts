import { z } from 'zod';
import { formatAmount, sum } from '../../core/amount.ts';
import type { Database } from '../../db/database.ts';
import { amount, name, period } from '../../http/fields.ts';
import { invalidRequest } from '../../http/input.ts';
import { cutoffsAt, sumPeriod } from '../actions/close.ts';
import { totalsAt } from '../queries/totals.ts';
import { boundariesOf, INTERVALS, MAX_PERIODS } from '../rules/periods.ts';
import { sortedBy, type Total } from '../rules/total.ts';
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

const paid = z.object({
  withdrawals: amount.meta({ description: "For users' withdrawals and refunds that were paid." }),
  failures: amount.meta({ description: 'For transactions that failed or were dropped.' }),
  collection: amount,
  treasury: amount.meta({ description: "For transfers between the house's own addresses." }),
  upkeep: amount.meta({ description: 'For what carried no payment, and rent.' }),
  total: amount,
});

const lineSchema = z
  .object({ ...shownPeriod, chain: z.string(), asset: z.string(), charged: amount, paid })
  .meta({ id: 'FeesLine', description: 'What users were charged, and what networks were paid.' });

type Line = z.output<typeof lineSchema>;

export const feesRoute = route({
  method: 'get',
  path: '/v1/reports/fees',
  operationId: 'getFees',
  tag,
  summary: 'Sum fees by period, chain and asset',
  access: 'any',
  query: z.strictObject({
    ...period,
    by: z.enum(INTERVALS).optional().meta({ description: 'In UTC. It needs `from`.' }),
    chain: name.optional(),
    asset: name.optional(),
    format,
  }),
  replies: reportReplies(z.object({ ...shownPeriod, data: z.array(lineSchema) })),
  async handle({ services: { context }, query }) {
    if (query.by && query.from === undefined) throw invalidRequest('by: needs from');
    const closed = await sumPeriod(context.database, periodOf(query));
    const { from, to } = closed;
    const boundaries = query.by ? boundariesOf(from ?? to, to, query.by) : [from, to];
    if (!boundaries) throw invalidRequest(`by: may make at most ${MAX_PERIODS} periods`);
    return showReport(context, query.format, {
      name: 'fees',
      head: showPeriod(closed),
      data: fees(context.database, boundaries, query),
      columns: `from to chain asset charged ${Object.keys(paid.shape)
        .map((part) => `paid.${part}`)
        .join(' ')}`,
    });
  },
});

async function* fees(
  database: Database,
  [first, ...rest]: (number | undefined)[],
  only: { chain?: string; asset?: string },
): AsyncIterable<Line[]> {
  const before = async (at: number): Promise<Total[]> => {
    const totals = await totalsAt(database, 'fees', (await cutoffsAt(database, at)).postings);
    return totals.filter(
      ({ holder, asset }) => holder === (only.chain ?? holder) && asset === (only.asset ?? asset),
    );
  };
  let from = first;
  let earlier = first === undefined ? [] : await before(first);
  for (const to of rest.filter((at) => at !== undefined)) {
    const totals = await before(to);
    const added = [...totals, ...earlier.map((total) => ({ ...total, amount: -total.amount }))];
    yield linesOf(added).map((line) => ({ ...showPeriod({ from, to }), ...line }));
    [from, earlier] = [to, totals];
  }
}

function linesOf(totals: readonly Total[]): Omit<Line, 'from' | 'to'>[] {
  const places = new Map(
    totals.map(({ holder: chain, asset }) => [`${chain} ${asset}`, { chain, asset }]),
  );
  return sortedBy(places, ([key]) => key)
    .map(([, { chain, asset }]) => {
      const own = totals.filter((total) => total.holder === chain && total.asset === asset);
      const sumOf = (wanted: (name: string) => boolean): string =>
        formatAmount(sum(own.filter(({ name }) => wanted(name)).map(({ amount }) => amount)));
      const of = (purpose: string): string => sumOf((name) => name === purpose);
      const paid = {
        withdrawals: of('withdrawals'),
        failures: of('failures'),
        collection: of('collection'),
        treasury: of('treasury'),
        upkeep: of('upkeep'),
        total: sumOf((name) => name !== 'charged'),
      };
      return { chain, asset, charged: of('charged'), paid };
    })
    .filter(({ charged, paid }) => charged !== '0' || paid.total !== '0');
}
