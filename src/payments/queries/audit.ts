import { formatAmount } from '../../core/amount.ts';
import type { Session } from '../../db/database.ts';
import { AWAITED } from '../../ledger/queries/movements.ts';
import type { Finding } from '../rules/reconciliation.ts';

const MAX_FINDINGS = 100;

/** Balances as the ledger has them, against what they should come to by other records. */
export interface Audit {
  code: Finding['code'];
  /** Those records, as a finding names them. */
  source: string;
  /** Gives rows of (account, asset, stored, derived), which are summed by account and asset. */
  sql: string;
}

export const HOLDS_AUDIT: Audit = {
  code: 'hold_mismatch',
  source: 'open withdrawals',
  sql: `
    select 'user:' || user_id || ':held', asset, held, 0 from balances where held <> 0
    union all
    select 'user:' || user_id || ':held', asset, 0, amount + fee from withdrawals where outcome = 'pending'
    union all
    select 'user:' || user_id || ':held', asset, 0, amount from movements
    where kind = 'debit' and refusal is null and ${AWAITED}`,
};

export const BALANCES_AUDIT: Audit = {
  code: 'balance_mismatch',
  source: 'postings',
  sql: `
    select 'user:' || user_id || ':available', asset, available, 0 from balances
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
};

/** Compares the ledger with itself. Each statement sees one instant, so traffic cannot upset it. */
export async function auditLedger(session: Session, audits: readonly Audit[]): Promise<Finding[]> {
  type Row = { account: string; asset: string; stored: string; derived: string };
  const findings: Finding[] = [];
  for (const { code, source, sql } of audits) {
    const rows = await session.query<Row>(
      `select account, asset, sum(stored) as stored, sum(derived) as derived from (${sql}) as sides (account, asset, stored, derived)
       group by 1, 2 having sum(stored) <> sum(derived) limit ${MAX_FINDINGS}`,
    );
    for (const { account, asset, stored, derived } of rows) {
      const message = `${account} has ${formatAmount(BigInt(stored))} ${asset}, and its ${source} come to ${formatAmount(BigInt(derived))}`;
      findings.push({ code, message });
    }
  }
  return findings;
}
