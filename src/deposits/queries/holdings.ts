import { and, asc, desc, eq, gt, isNotNull, lt, or, type SQL, sql } from 'drizzle-orm';
import type { Reason } from '../../core/errors.ts';
import { type Session, type Statement, timestamp } from '../../db/database.ts';
import { given, type Page, type PageQuery, pageOf } from '../../db/page.ts';
import { storableJson } from '../../db/storable.ts';
import { recordEvents } from '../../events/queries/events.ts';
import { post } from '../../ledger/queries/postings.ts';
import { findingEvent } from '../../payments/actions/reconciliation.ts';
import type { Finding } from '../../payments/rules/reconciliation.ts';
import { type Holding, type HoldingChange, keyOf } from '../rules/holding.ts';
import { holdings } from '../tables.ts';

/** True of a deposit whose money is known to have reached its address. */
export const ARRIVED = `status not in ('CONFIRMING', 'VOID')`;

const MAX_FINDINGS = 100;

// Money is `uncollected` only where Sluice will see it leave: at an address that it made, or at one
// whose balance it compares, from the first comparison on. At a hot wallet it is booked as an
// arrival too, which the receipt cancels.
const NOTE: Statement = {
  name: 'note-deposits',
  text: `
    with arrived as (
      select id, network, recipient, coalesce(contract, '') as contract, asset, amount, case
        when exists (select from lanes where lanes.network = deposits.network and address = recipient)
          or exists (
            select from deposit_addresses as made join lanes on (lanes.network, lanes.address) = (made.network, issuer)
            where made.network = deposits.network and made.address = recipient
          ) then 'house:treasury'
        when exists (
          select from deposit_addresses as made
          where made.network = deposits.network and address = recipient and issuer is not null and made.memo is null
        ) or exists (
          select from deposit_balances as read
          where read.network = deposits.network and address = recipient
            and read.contract = coalesce(deposits.contract, '') and deposits.height > coalesce(first_height, -1)
        ) then 'uncollected' end as account
      from deposits where id = any(string_to_array($1, ' ')::uuid[]) and ${ARRIVED}
    ), posted as (
      insert into postings (at, kind, subject, debit, credit, asset, amount, address)
      select $2, 'receipt', id, account, 'external', asset, amount, case account when 'uncollected' then network end
      from arrived where account is not null
      on conflict do nothing returning subject
    )
    insert into holdings (network, address, contract, asset, amount, active_at)
    select network, recipient, contract, min(asset),
      coalesce(sum(amount) filter (where id in (select subject from posted)), 0), $2
    from arrived where account = 'uncollected' group by 1, 2, 3 order by 1, 2, 3
    on conflict (network, address, contract) do update set amount = holdings.amount + excluded.amount,
      surplus = greatest(0, holdings.surplus - excluded.amount), clean = null, active_at = $2`,
};

/** Follows any change to these deposits, in its commit and before its postings. Safe to repeat. */
export async function noteDeposits(
  tx: Session,
  ids: readonly string[],
  now: number,
): Promise<void> {
  if (ids.length > 0) await tx.write(NOTE, [ids.join(' '), timestamp(now)]);
}

/** Makes sure that these addresses have a holding of the asset. */
export async function openHoldings(
  tx: Session,
  { network, contract, asset }: Pick<Holding, 'network' | 'contract' | 'asset'>,
  addresses: readonly string[],
  now: number,
): Promise<void> {
  if (addresses.length === 0) return;
  await tx.query(
    `insert into holdings (network, address, contract, asset, amount, active_at)
     select $1, address, $2, $3, 0, $4 from unnest($5::text[]) as address order by 2 on conflict do nothing`,
    [network, contract, asset, timestamp(now), addresses],
  );
}

/** In every asset. Whoever changes a holding locks it first, and before any balance. */
export async function lockHoldings(
  tx: Session,
  network: string,
  addresses: readonly string[],
): Promise<Holding[]> {
  if (addresses.length === 0) return [];
  const rows = await tx.orm
    .select()
    .from(holdings)
    .where(and(eq(holdings.network, network), sql`address = any(${sql.param(addresses)}::text[])`))
    .orderBy(asc(holdings.address), asc(holdings.contract))
    .for('no key update');
  return rows.map(({ seq: _, ...holding }) => holding);
}

export async function saveHoldings(tx: Session, changed: readonly Holding[]): Promise<void> {
  if (changed.length === 0) return;
  const rows = changed.map((holding) => ({
    ...holding,
    amount: `${holding.amount}`,
    clean: holding.clean?.toString(),
    surplus: `${holding.surplus}`,
    retryAt: holding.retryAt === null ? null : timestamp(holding.retryAt),
    activeAt: timestamp(holding.activeAt),
  }));
  await tx.write(
    `update holdings set amount = saved.amount, clean = saved.clean, waived = saved.waived,
       surplus = saved.surplus, finding = saved.finding, collection_id = "collectionId",
       collected_height = "collectedHeight", failures = saved.failures, obstacle = saved.obstacle,
       retry_at = "retryAt", active_at = "activeAt"
     from json_to_recordset($1) as saved (
       network text, address text, contract text, amount numeric, clean numeric, waived uuid[],
       surplus numeric, finding jsonb, "collectionId" uuid, "collectedHeight" bigint,
       failures integer, obstacle jsonb, "retryAt" timestamptz, "activeAt" timestamptz
     )
     where (holdings.network, holdings.address, holdings.contract) = (saved.network, saved.address, saved.contract)`,
    [storableJson(rows)],
  );
}

/** Commits changes with their postings and findings. Of several to one holding, the last stands. */
export async function saveHoldingChanges(
  tx: Session,
  changes: readonly HoldingChange[],
  now: number,
): Promise<void> {
  const latest = new Map(changes.map(({ holding }) => [keyOf(holding), holding]));
  await saveHoldings(tx, [...latest.values()]);
  await post(
    tx,
    changes.flatMap(({ postings }) => postings),
    now,
  );
  await recordEvents(tx, changes.flatMap(({ finding }) => finding ?? []).map(findingEvent), now);
}

export async function openFindings(session: Session): Promise<Finding[]> {
  const rows = await session.query<{ finding: Finding }>(
    `select finding from holdings where finding is not null limit ${MAX_FINDINGS}`,
  );
  return rows.map(({ finding }) => finding);
}

export interface HoldingFilter {
  network?: string;
  address?: string;
  asset?: string;
  /** Only those with a finding or an obstacle. */
  needsAttention?: boolean;
}

/** Those that hold something, or have a finding. */
export async function listHoldings(
  session: Session,
  filter: HoldingFilter,
  page: PageQuery,
): Promise<Page<Holding>> {
  const hasFinding: SQL = isNotNull(holdings.finding);
  const rows = await session.orm
    .select()
    .from(holdings)
    .where(
      and(
        or(gt(holdings.amount, 0n), gt(holdings.surplus, 0n), hasFinding),
        given(page.after?.[0], (seq) => lt(holdings.seq, seq)),
        given(filter.network, (network) => eq(holdings.network, network)),
        given(filter.address, (address) => eq(holdings.address, address)),
        given(filter.asset, (asset) => eq(holdings.asset, asset)),
        filter.needsAttention ? or(hasFinding, isNotNull(holdings.obstacle)) : undefined,
      ),
    )
    .orderBy(desc(holdings.seq))
    .limit(page.limit + 1);
  return pageOf(rows, page, ({ seq }) => [seq]);
}

export interface HoldingTotal {
  network: string;
  asset: string;
  amount: string;
  obstacles: number;
  findings: number;
}

export function holdingTotals(session: Session): Promise<HoldingTotal[]> {
  return session.query(
    `select network, asset, sum(amount) as amount, count(obstacle)::integer as obstacles,
       count(finding)::integer as findings
     from holdings group by 1, 2 order by 1, 2`,
  );
}

/** Says why these wait, for those who look. They stay due. */
export async function blockHoldings(
  session: Session,
  network: string,
  blocked: readonly Pick<Holding, 'address' | 'contract'>[],
  obstacle: Reason,
): Promise<void> {
  for (const { address, contract } of blocked) {
    await session.query(
      `update holdings set obstacle = $4 where (network, address, contract) = ($1, $2, $3)
         and obstacle is distinct from $4`,
      [network, address, contract, storableJson(obstacle)],
    );
  }
}
