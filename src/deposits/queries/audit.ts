import type { Audit } from '../../payments/queries/audit.ts';

/**
 * A refund's amount is in `refunding` from its move until its withdrawal is held, and again from
 * a release of that hold until the move is reversed.
 */
export const QUARANTINE_AUDIT: Audit = {
  code: 'balance_mismatch',
  source: 'deposits',
  sql: `
    select side, asset, credited, 0 from postings
    cross join lateral (values (debit, -amount), (credit, amount)) as entry (side, credited)
    where side in ('quarantine', 'refunding')
    union all
    select case when refunds.id is null then 'quarantine' else 'refunding' end, deposits.asset, 0, deposits.amount
    from deposits
    left join refunds on deposit_id = deposits.id and refunds.status in ('FUNDED', 'SENT')
    left join withdrawals on withdrawals.id = withdrawal_id
    where deposits.status in ('QUARANTINED', 'REFUNDING') and coalesce(outcome, 'not_paid') = 'not_paid'`,
};

/** A holding learns of its collection's end a moment after the ledger does. */
export const UNCOLLECTED_AUDIT: Audit = {
  code: 'balance_mismatch',
  source: 'holdings',
  sql: `
    select 'uncollected', asset, case 'uncollected' when debit then amount else -amount end, 0
    from postings where 'uncollected' in (debit, credit)
    union all
    select 'uncollected', holdings.asset, 0, holdings.amount - coalesce(withdrawals.amount, 0)
    from holdings left join withdrawals on withdrawals.id = collection_id and outcome = 'paid'`,
};
