import { and, desc, eq, isNull, lt, or } from 'drizzle-orm';
import type { Session } from './database.ts';
import { given, type Page, type PageQuery, pageOf } from './page.ts';
import { depositAddresses as addresses } from './schema/deposits.ts';

export type DepositAddress = Omit<typeof addresses.$inferSelect, 'seq'>;

/** Answers with the stored one, which may be older and another user's. */
export async function addDepositAddress(
  session: Session,
  address: DepositAddress,
): Promise<{ stored: DepositAddress; created: boolean }> {
  const [added] = await session.orm
    .insert(addresses)
    .values(address)
    .onConflictDoNothing()
    .returning();
  if (added) return { stored: added, created: true };
  const [stored] = await session.orm.select().from(addresses).where(eq(addresses.id, address.id));
  return { stored: stored as DepositAddress, created: false };
}

/** The user of that memo, or else of the whole address. */
export async function userAt(
  session: Session,
  network: string,
  { to, memo }: { to: string; memo: string | null },
): Promise<string | null> {
  const rows = await session.orm
    .select()
    .from(addresses)
    .where(
      and(
        eq(addresses.network, network),
        eq(addresses.address, to),
        or(isNull(addresses.memo), memo === null ? undefined : eq(addresses.memo, memo)),
      ),
    );
  return (rows.find((row) => row.memo === memo) ?? rows[0])?.userId ?? null;
}

export async function registeredAmong(
  session: Session,
  network: string,
  candidates: readonly string[],
): Promise<Set<string>> {
  const rows = await session.query<{ address: string }>(
    'select distinct address from deposit_addresses where network = $1 and address = any($2)',
    [network, candidates],
  );
  return new Set(rows.map(({ address }) => address));
}

export async function listDepositAddresses(
  session: Session,
  filter: { chain?: string; userId?: string },
  page: PageQuery,
): Promise<Page<DepositAddress>> {
  const rows = await session.orm
    .select()
    .from(addresses)
    .where(
      and(
        given(page.after?.[0], (seq) => lt(addresses.seq, seq)),
        given(filter.chain, (chain) => eq(addresses.chain, chain)),
        given(filter.userId, (userId) => eq(addresses.userId, userId)),
      ),
    )
    .orderBy(desc(addresses.seq))
    .limit(page.limit + 1);
  return pageOf(rows, page, ({ seq }) => [seq]);
}
