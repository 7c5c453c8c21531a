import { and, desc, eq, inArray, isNull, lt, min, or, sql } from 'drizzle-orm';
import type { WatchedAddresses } from '../../core/chain.ts';
import { type Session, timestamp } from '../../db/database.ts';
import { given, type Page, type PageQuery, pageOf } from '../../db/page.ts';
import { depositAddresses as addresses } from '../tables.ts';

export type DepositAddress = Omit<typeof addresses.$inferSelect, 'seq'>;

/**
 * `stored` has each by its id, and one may be older and another user's. An address that its user
 * had registered becomes one that Sluice made, as when a restored database was given a list of them.
 */
export async function addDepositAddresses(
  tx: Session,
  wanted: readonly DepositAddress[],
): Promise<{ stored: Map<string, DepositAddress>; created: Set<string> }> {
  const firsts = new Map(wanted.toReversed().map((one) => [one.id, one]));
  const rows = [...firsts.values()].reverse();
  const added = await tx.query<{ id: string }>(
    `insert into deposit_addresses (id, chain, network, address, memo, user_id, issuer, salt, created_by, created_at)
     select * from json_to_recordset($1) as wanted (
       id uuid, chain text, network text, address text, memo text, "userId" text, issuer text, salt text,
       "createdBy" text, "createdAt" timestamptz
     ) on conflict do nothing returning id`,
    [JSON.stringify(rows.map((one) => ({ ...one, createdAt: timestamp(one.createdAt) })))],
  );
  const created = new Set(added.map(({ id }) => id));
  const stored = new Map(firsts);
  const older = rows.filter(({ id }) => !created.has(id)).map(({ id }) => id);
  if (older.length === 0) return { stored, created };

  for (const row of await tx.orm.select().from(addresses).where(inArray(addresses.id, older))) {
    const { userId, issuer, salt } = firsts.get(row.id) as DepositAddress;
    const adopted = row.userId === userId && row.issuer === null && issuer !== null;
    if (adopted)
      await tx.orm.update(addresses).set({ issuer, salt }).where(eq(addresses.id, row.id));
    stored.set(row.id, adopted ? { ...row, issuer, salt } : row);
  }
  return { stored, created };
}

/** By user. */
export async function madeAddressesOf(
  session: Session,
  network: string,
  issuer: string,
  userIds: readonly string[],
): Promise<Map<string, DepositAddress>> {
  // Filtered here, so that the planner cannot choose to read all that the issuer has made.
  const rows = await session.orm
    .select()
    .from(addresses)
    .where(sql`user_id = any(${sql.param(userIds)}::text[])`);
  const made = rows.filter((row) => row.network === network && row.issuer === issuer);
  return new Map(made.map((row) => [row.userId, row]));
}

/** An address that Sluice can collect from, through the backend that is its `issuer`. */
export type MadeAddress = Record<'address' | 'issuer' | 'salt', string>;

export async function madeAmong(
  session: Session,
  network: string,
  candidates: readonly string[],
): Promise<Map<string, MadeAddress>> {
  const rows = await session.query<MadeAddress>(
    `select address, issuer, salt from deposit_addresses
     where network = $1 and address = any($2) and salt is not null and memo is null`,
    [network, candidates],
  );
  return new Map(rows.map((row) => [row.address, row]));
}

export async function newestMadeAddress(
  session: Session,
  network: string,
  issuer: string,
): Promise<MadeAddress | undefined> {
  const [row] = await session.query<MadeAddress>(
    `select address, issuer, salt from deposit_addresses where network = $1 and issuer = $2
     order by seq desc limit 1`,
    [network, issuer],
  );
  return row;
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
    `select distinct candidate as address from unnest($2::text[]) as candidate,
       lateral (select from deposit_addresses where network = $1 and address = candidate limit 1) as found`,
    [network, candidates],
  );
  return new Set(rows.map(({ address }) => address));
}

export function watchedOn(session: Session, network: string): WatchedAddresses {
  return {
    among: (candidates) => registeredAmong(session, network, candidates),
    async list({ after, limit }) {
      // Steps from one address to the next in the index, so a wallet's memos are not read.
      const rows = await session.query<{ address: string }>(
        `with recursive walk (address) as (
           select min(address) from deposit_addresses where network = $1 and address > $2
           union all
           select (select min(address) from deposit_addresses where network = $1 and address > walk.address)
           from walk where walk.address is not null)
         select address from walk where address is not null limit $3`,
        [network, after ?? '', limit],
      );
      return rows.map(({ address }) => address);
    },
    async since(address) {
      const [first] = await session.orm
        .select({ at: min(addresses.createdAt) })
        .from(addresses)
        .where(and(eq(addresses.network, network), eq(addresses.address, address)));
      return first?.at ?? 0;
    },
  };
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
