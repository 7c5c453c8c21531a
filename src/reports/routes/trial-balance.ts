import { z } from 'zod';
import { formatAmount, largest, sum } from '../../core/amount.ts';
import type { Session } from '../../db/database.ts';
import { amount, time, timeOf } from '../../http/fields.ts';
import { type ClosedPeriod, sumPeriod } from '../actions/close.ts';
import { holdersAt } from '../queries/closes.ts';
import { totalsAt } from '../queries/totals.ts';
import { balancesAt, userIdsAfter } from '../queries/users.ts';
import { sortedBy, type Total } from '../rules/total.ts';
import { route } from '../services.ts';
import { accountNameOf, type Holders } from '../views/accounts.ts';
import { asOf, format, reportReplies, showReport, tag } from './report.ts';

const BALANCES_PER_PAGE = 1000;

const sides = { asset: z.string(), debit: amount, credit: amount };

const lineSchema = z.object({ account: z.string(), ...sides }).meta({
  id: 'TrialBalanceLine',
  description: "An account's balance, on the side where it lies.",
});

/** `balance` is debits less credits. */
type Line = { account: string; asset: string; balance: bigint };

export const trialBalanceRoute = route({
  method: 'get',
  path: '/v1/reports/trial-balance',
  operationId: 'getTrialBalance',
  tag,
  summary: "List every account's balance",
  access: 'any',
  query: z.strictObject({
    at: asOf,
    users: z.enum(['together', 'each']).default('together').meta({
      description:
        "`each` lists every user's accounts, in place of `users:available` and `users:held`.",
    }),
    format,
  }),
  replies: reportReplies(
    z.object({ at: time, totals: z.array(z.object(sides)), data: z.array(lineSchema) }),
  ),
  async handle({ services: { context }, query }) {
    const { database } = context;
    const period = await sumPeriod(database, { to: query.at });
    const totals = await totalsAt(database, 'accounts', period.postings.end);
    const lines = linesOf(totals, await holdersAt(database, totals, period.to));
    return showReport(context, query.format, {
      name: 'trial-balance',
      head: { at: timeOf(period.to), totals: showTotals(lines) },
      data: query.users === 'each' ? withEachUser(database, lines, period) : lines.map(showLine),
      columns: 'account asset debit credit',
    });
  },
});

function linesOf(totals: readonly Total[], holders: Holders): Line[] {
  const lines = new Map<string, Line>();
  for (const total of totals) {
    const [account, { asset }] = [accountNameOf(total, holders), total];
    const key = `${asset} ${account}`;
    lines.set(key, { account, asset, balance: (lines.get(key)?.balance ?? 0n) + total.amount });
  }
  return sortedBy(lines, ([key]) => key).map(([, line]) => line);
}

async function* withEachUser(
  session: Session,
  lines: readonly Line[],
  { postings, lastPosting }: ClosedPeriod,
): AsyncIterable<object[]> {
  yield lines.filter(({ account }) => !account.startsWith('users:')).map(showLine);
  for (let after = ''; ; ) {
    const userIds = await userIdsAfter(session, after, BALANCES_PER_PAGE);
    if (userIds.length === 0) return;
    const balances = await balancesAt(session, userIds, postings.end, lastPosting);
    yield balances.flatMap(({ userId, asset, ...owed }) =>
      Object.entries(owed)
        .filter(([, amount]) => amount !== 0n)
        .map(([side, amount]) =>
          showLine({ account: `user:${userId}:${side}`, asset, balance: -amount }),
        ),
    );
    after = userIds.at(-1) ?? after;
  }
}

function showLine({ account, asset, balance }: Line): z.output<typeof lineSchema> {
  return { account, asset, ...showSides([balance]) };
}

function showTotals(lines: readonly Line[]): object[] {
  return [...new Set(lines.map(({ asset }) => asset))].map((asset) => ({
    asset,
    ...showSides(lines.filter((line) => line.asset === asset).map(({ balance }) => balance)),
  }));
}

function showSides(balances: readonly bigint[]): { debit: string; credit: string } {
  const side = (sign: bigint): string =>
    formatAmount(sum(balances.map((balance) => largest([sign * balance]))));
  return { debit: side(1n), credit: side(-1n) };
}
