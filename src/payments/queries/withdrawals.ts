import { and, desc, eq, gte, inArray, lt, type SQL, sql } from 'drizzle-orm';
import { type Search, spellingsOfHash } from '../../core/search.ts';
import { type Outcome, outcomeOf, type Status } from '../../core/status.ts';
import { type Session, timestamp } from '../../db/database.ts';
import { given, type Page, type PageQuery, type Period, pageOfAny } from '../../db/page.ts';
import { PlainRows } from '../../db/plain-rows.ts';
import type { Withdrawal, WithdrawalKind } from '../rules/withdrawal.ts';
import { lanes } from '../tables/lanes.ts';
import { PAID_IN, RECIPIENT, withdrawals } from '../tables/withdrawals.ts';

type Row = typeof withdrawals.$inferSelect;

export function toWithdrawal(row: Row): Withdrawal {
  return {
    id: row.id,
    kind: row.kind,
    requestId: row.requestId,
    userId: row.userId,
    chain: row.chain,
    network: row.network,
    asset: { symbol: row.asset, decimals: row.decimals, contract: row.contract },
    amount: row.amount,
    fee: row.fee,
    destination: { address: row.address, memo: row.memo },
    recipient: row.recipient,
    fundedBy: row.fundedBy,
    sourceLaneId: row.sourceLaneId ?? undefined,
    source: row.source ?? undefined,
    alone: row.alone || undefined,
    metadata: row.metadata ?? {},
    createdBy: row.createdBy,
    createdAt: row.createdAt,
    status: row.status,
    reason: row.reason,
    review: row.review,
    laneId: row.laneId,
    slotId: row.slotId,
    pastSlotIds: row.pastSlotIds ?? [],
    walletFaults: row.walletFaults ?? 0,
    proof: row.proof,
    txHash: row.txHash,
    networkFee: row.networkFee,
    debited: row.debited,
    delivered: row.delivered,
    dueAt: row.dueAt,
    ruledOut: row.ruledOut ?? [],
    version: row.version,
    updatedAt: row.updatedAt,
  };
}

export const WITHDRAWAL_ROWS = new PlainRows(withdrawals);

/** One parameter however many ids there are. */
function idAmong(ids: readonly string[]): SQL {
  return sql`${withdrawals.id} = any(${sql.param(ids)}::uuid[])`;
}

export async function findWithdrawals(
  session: Session,
  ids: readonly string[],
): Promise<Withdrawal[]> {
  if (ids.length === 0) return [];
  const rows = await session.query<Record<string, unknown>>(
    `select ${WITHDRAWAL_ROWS.columns} from withdrawals where id = any($1::uuid[])`,
    [ids],
  );
  return rows.map((row) => toWithdrawal(WITHDRAWAL_ROWS.read(row)));
}

export async function findWithdrawal(
  session: Session,
  id: string,
): Promise<Withdrawal | undefined> {
  return (await findWithdrawals(session, [id]))[0];
}

export interface WithdrawalFilter extends Period {
  ids?: string[];
  kind?: WithdrawalKind;
  userId?: string;
  chain?: string;
  /** A key's limits. */
  chains?: readonly string[];
  assets?: readonly string[];
  lane?: string;
  status?: Status;
  outcome?: Outcome;
  review?: 'open';
  txHash?: string;
  /** The destination is any one of these canonical addresses. */
  recipients?: string[];
  search?: Search;
}

export async function listWithdrawals(
  session: Session,
  filter: WithdrawalFilter,
  page: PageQuery,
): Promise<Page<Withdrawal>> {
  const { createdAt, seq } = withdrawals;
  const laneIds = await given(filter.lane, (label) =>
    session.orm.select({ id: lanes.id }).from(lanes).where(eq(lanes.label, label)),
  );
  const carried = await given(filter.txHash, (txHash) =>
    carriedBy(session, spellingsOfHash(txHash)),
  );
  const read = (match: SQL | undefined) =>
    session.orm
      .select()
      .from(withdrawals)
      .where(
        and(
          match,
          given(
            page.after,
            ([at = 0, last = 0]) => sql`(${createdAt}, ${seq}) < (${timestamp(at)}, ${last})`,
          ),
          given(filter.ids, idAmong),
          given(carried, idAmong),
          given(laneIds, (found) =>
            inArray(
              withdrawals.laneId,
              found.map(({ id }) => id),
            ),
          ),
          given(filter.kind, (kind) => eq(withdrawals.kind, kind)),
          given(filter.userId, (userId) => eq(withdrawals.userId, userId)),
          given(filter.chain, (chain) => eq(withdrawals.chain, chain)),
          given(filter.chains, (chains) => inArray(withdrawals.chain, chains)),
          given(filter.assets, (assets) => inArray(withdrawals.asset, assets)),
          given(filter.outcome, (outcome) => eq(withdrawals.outcome, outcome)),
          // The outcome is implied, but only it has an index.
          given(filter.status, (status) =>
            and(eq(withdrawals.status, status), eq(withdrawals.outcome, outcomeOf(status))),
          ),
          given(filter.review, () => sql`outcome = 'pending' and review is not null`),
          given(filter.from, (from) => gte(createdAt, from)),
          given(filter.to, (to) => lt(createdAt, to)),
        ),
      )
      .orderBy(desc(createdAt), desc(seq))
      .limit(page.limit + 1);
  const matches = await matchesOf(session, filter);
  const { items, next } = await pageOfAny(matches, read, page, (row) => [row.createdAt, row.seq]);
  return { items: items.map(toWithdrawal), next };
}

/** The ways in which a withdrawal can meet the filters that have several. */
async function matchesOf(
  session: Session,
  { search, recipients }: WithdrawalFilter,
): Promise<(SQL | undefined)[]> {
  const paying = (address: string): SQL => sql`${sql.raw(RECIPIENT)} = ${address}`;
  const byRecipient = recipients?.map(paying) ?? [undefined];
  if (!search) return byRecipient;
  const bySearch = [
    idAmong([...search.ids, ...(await carriedBy(session, search.hashes))]),
    eq(withdrawals.userId, search.text),
    ...search.addresses.map(paying),
  ];
  return bySearch.flatMap((found) => byRecipient.map((paid) => and(found, paid)));
}

/** The withdrawals that any attempt with one of these hashes was made for, or that it was found to pay. */
async function carriedBy(session: Session, hashes: string[]): Promise<string[]> {
  const rows = await session.query<{ id: string }>(
    `select unnest(withdrawal_ids) as id from slots join attempts on slot_id = slots.id
     where key = any($1) or (tx_hash = any($1) and tx_hash <> key)
     union select claimed_by from unexplained where tx_id = any($1) and claimed_by is not null
     union select id from withdrawals where outcome = 'paid' and ${PAID_IN} = any($1)`,
    [hashes],
  );
  return rows.map(({ id }) => id);
}
