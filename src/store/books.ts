import { formatAmount } from '../core/amount.ts';
import type { Finding } from '../core/books.ts';
import { type Session, timestamp } from './database.ts';

const MAX_FINDINGS = 100;

interface WalletBooks {
  balance: Map<string, bigint>;
  /** What slots that ended above the height have taken from it. */
  bookedAbove: Map<string, bigint>;
}

export async function readBooks(
  session: Session,
  laneId: number,
  height: number | null,
): Promise<WalletBooks> {
  const rows = await session.query<{ part: keyof WalletBooks; asset: string; amount: string }>(
    `select 'balance' as part, asset, balance as amount from books where lane_id = $1
     union all
     select 'bookedAbove', key, sum(value::numeric) from slots, jsonb_each_text(booked)
     where lane_id = $1 and ended_at is not null and height > $2 group by key`,
    [laneId, height],
  );
  const books: WalletBooks = { balance: new Map(), bookedAbove: new Map() };
  for (const { part, asset, amount } of rows) books[part].set(asset, BigInt(amount));
  return books;
}

/** Compares the ledger with itself. Each statement sees one instant, so traffic cannot upset it. */
export async function auditLedger(
  session: Session,
  depth: 'holds' | 'everything',
): Promise<Finding[]> {
  type Row = { account: string; asset: string; stored: string; derived: string };
  const differences = async (
    code: Finding['code'],
    source: string,
    text: string,
  ): Promise<Finding[]> => {
    const rows = await session.query<Row>(
      `select account, asset, sum(stored) as stored, sum(derived) as derived from (${text}) as sides (account, asset, stored, derived)
       group by 1, 2 having sum(stored) <> sum(derived) limit ${MAX_FINDINGS}`,
    );
    return rows.map(({ account, asset, stored, derived }) => ({
      code,
      message: `${account} has ${formatAmount(BigInt(stored))} ${asset}, and its ${source} come to ${formatAmount(BigInt(derived))}`,
    }));
  };

  const holds = await differences(
    'hold_mismatch',
    'open withdrawals',
    `select 'user:' || user_id || ':held', asset, held, 0 from balances where held <> 0
     union all
     select 'user:' || user_id || ':held', asset, 0, amount + fee from withdrawals where outcome = 'pending'`,
  );
  if (depth === 'holds') return holds;

  const totals = await differences(
    'balance_mismatch',
    'postings',
    `select 'user:' || user_id || ':available', asset, available, 0 from balances
     union all select 'user:' || user_id || ':held', asset, held, 0 from balances
     union all select 'wallet:' || label, asset, balance, 0 from books join lanes on id = lane_id
     union all
     select case side when 'wallet' then 'wallet:' || label else 'user:' || user_id || ':' || side end,
       asset, 0, case side when 'wallet' then -credited else credited end
     from (
       select debit, credit, user_id, lane_id, asset, sum(amount) as amount from postings group by 1, 2, 3, 4, 5
     ) as totals
     cross join lateral (values (debit, -amount), (credit, amount)) as entry (side, credited)
     left join lanes on id = lane_id
     where side in ('available', 'held', 'wallet')`,
  );

  // A refund's amount is in `refunding` from its move until its withdrawal is held, and again from
  // a release of that hold until the move is reversed.
  const quarantined = await differences(
    'balance_mismatch',
    'deposits',
    `select side, asset, credited, 0 from postings
     cross join lateral (values (debit, -amount), (credit, amount)) as entry (side, credited)
     where side in ('quarantine', 'refunding')
     union all
     select case when refunds.id is null then 'quarantine' else 'refunding' end, deposits.asset, 0, deposits.amount
     from deposits
     left join refunds on deposit_id = deposits.id and refunds.status in ('FUNDED', 'SENT')
     left join withdrawals on withdrawals.id = withdrawal_id
     where deposits.status in ('QUARANTINED', 'REFUNDING') and coalesce(outcome, 'not_paid') = 'not_paid'`,
  );
  return [...holds, ...totals, ...quarantined];
}

/** True for one caller in each period, whichever process it is in. */
export async function takeTurn(
  session: Session,
  chore: string,
  periodMs: number,
  now: number,
): Promise<boolean> {
  const rows = await session.query(
    `insert into settings values ($1, $2) on conflict (key) do update set value = excluded.value
     where settings.value <= $3 returning key`,
    [`last_${chore}`, timestamp(now), timestamp(now - periodMs)],
  );
  return rows.length > 0;
}
