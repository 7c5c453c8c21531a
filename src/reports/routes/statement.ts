import { z } from 'zod';
import { formatAmount } from '../../core/amount.ts';
import type { Session } from '../../db/database.ts';
import { amount, name, orNull, period, time, timeOf } from '../../http/fields.ts';
import { LIMITS } from '../../http/limits.ts';
import { type ClosedPeriod, closePeriod } from '../actions/close.ts';
import { balancesAt, movementsOf, type UserMovement } from '../queries/users.ts';
import { sortedBy } from '../rules/total.ts';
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

const text = z.string().nullable();

const lineSchema = z
  .object({
    time: time.nullable(),
    kind: z.string().meta({ description: "A posting's kind, or `opening` or `closing`." }),
    asset: z.string(),
    moneyIn: amount.nullable(),
    moneyOut: amount.nullable(),
    amount: amount
      .nullable()
      .meta({ description: 'Also of a hold or a release, which is neither in nor out.' }),
    available: amount,
    held: amount,
    balance: amount.meta({ description: 'Available and held together, after this line.' }),
    entryId: text,
    subject: text.meta({ description: 'The id of the withdrawal, deposit, credit or debit.' }),
    requestId: text,
    chain: text,
    txHash: text.meta({ description: "A deposit's, or a withdrawal's on the lines that end it." }),
  })
  .meta({ id: 'StatementLine' });

type Line = z.output<typeof lineSchema>;
type Balance = { available: bigint; held: bigint };

const ZERO: Balance = { available: 0n, held: 0n };

export const statementRoute = route({
  method: 'get',
  path: '/v1/reports/statement',
  operationId: 'getStatement',
  tag,
  summary: "List one user's movements, between opening and closing balances",
  access: 'any',
  query: z.strictObject({ userId: name, asset: name.optional(), ...period, format }),
  replies: reportReplies(
    z.object({ userId: z.string(), ...shownPeriod, data: z.array(lineSchema) }),
  ),
  async handle({ services: { context }, query }) {
    const closed = await closePeriod(context.database, periodOf(query));
    return showReport(context, query.format, {
      name: 'statement',
      head: { userId: query.userId, ...showPeriod(closed) },
      data: statement(context.database, query, closed),
      columns: Object.keys(lineSchema.shape).join(' '),
    });
  },
});

/** An asset that had no balance at the start has no opening line. */
async function* statement(
  session: Session,
  { userId, asset }: { userId: string; asset?: string },
  closed: ClosedPeriod,
): AsyncIterable<Line[]> {
  const { postings, lastPosting } = closed;
  const opening = postings.start
    ? await balancesAt(session, [userId], postings.start, lastPosting)
    : [];
  const running = new Map<string, Balance>(
    opening.filter((one) => one.asset === (asset ?? one.asset)).map((one) => [one.asset, one]),
  );
  const balanceLines = (kind: string, at: number | undefined): Line[] =>
    sortedBy(running, ([symbol]) => symbol).map(([symbol, balance]) => ({
      ...NO_MOVEMENT,
      time: orNull(at ?? null, timeOf),
      kind,
      asset: symbol,
      ...showBalance(balance),
    }));

  yield balanceLines('opening', closed.from);
  for (let after: number | undefined = 0; after !== undefined; ) {
    const limit = LIMITS.pageItems;
    const movements: UserMovement[] = await movementsOf(
      session,
      { userId, asset, ...postings },
      { after, limit },
    );
    yield movements.map((movement) => {
      const before = running.get(movement.asset) ?? ZERO;
      const gain = gainOf(movement);
      const balance = {
        available: before.available + gain.available,
        held: before.held + gain.held,
      };
      running.set(movement.asset, balance);
      return showMovement(movement, gain.available + gain.held, balance);
    });
    after = movements[limit - 1]?.id;
  }
  yield balanceLines('closing', closed.to);
}

const NO_MOVEMENT = {
  moneyIn: null,
  moneyOut: null,
  amount: null,
  entryId: null,
  subject: null,
  requestId: null,
  chain: null,
  txHash: null,
};

function gainOf({ debit, credit, amount }: UserMovement): Balance {
  const of = (account: string): bigint =>
    (credit === account ? amount : 0n) - (debit === account ? amount : 0n);
  return { available: of('available'), held: of('held') };
}

function showBalance({ available, held }: Balance): Pick<Line, 'available' | 'held' | 'balance'> {
  return {
    available: formatAmount(available),
    held: formatAmount(held),
    balance: formatAmount(available + held),
  };
}

function showMovement(movement: UserMovement, gain: bigint, balance: Balance): Line {
  const { id, at, kind, asset, subject, requestId, chain, txHash } = movement;
  const amount = formatAmount(movement.amount);
  return {
    time: timeOf(at),
    kind,
    asset,
    moneyIn: gain > 0n ? amount : null,
    moneyOut: gain < 0n ? amount : null,
    amount,
    ...showBalance(balance),
    entryId: String(id),
    subject,
    requestId,
    chain,
    txHash,
  };
}
