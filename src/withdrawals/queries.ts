import { anyOf, type Session, type Statement } from '../db/database.ts';

const OPEN: Statement = {
  name: 'open-intake',
  writesNothing: true,
  text: `
    with locked as (
      select user_id, asset, available::text from balances
      where (user_id, asset) in (select * from json_to_recordset($1) as wanted ("userId" text, asset text))
      order by user_id, asset for no key update
    )
    select
      (select json_agg(json_build_array(user_id, asset, available)) from locked) as balances,
      array(select id::text from withdrawals where id = ${anyOf('$2', 'uuid')}) as seen,
      array(select distinct chain from recoveries) as recovering`,
};

interface IntakeView {
  balances: { userId: string; asset: string; available: bigint }[];
  /** The withdrawal ids that are already stored. */
  seen: string[];
  /** The chains that are in recovery. */
  recovering: string[];
}

/**
 * Locks the balances that a commit will draw on. If another process stores the same request while
 * this waits for a lock, `seen` misses it and the insert loses the race on the primary key.
 */
export async function lockForIntake(
  tx: Session,
  accounts: readonly { userId: string; asset: string }[],
  withdrawalIds: readonly string[],
): Promise<IntakeView> {
  type Row = Omit<IntakeView, 'balances'> & { balances: [string, string, string][] | null };
  const [row] = await tx.query<Row>(OPEN, [JSON.stringify(accounts), withdrawalIds]);
  const balances = (row?.balances ?? []).map(([userId, asset, available]) => ({
    userId,
    asset,
    available: BigInt(available),
  }));
  return { balances, seen: row?.seen ?? [], recovering: row?.recovering ?? [] };
}

export async function countPending(session: Session): Promise<number> {
  const [row] = await session.query<{ count: number }>(
    `select count(*)::integer from withdrawals where outcome = 'pending'`,
  );
  return row?.count ?? 0;
}
