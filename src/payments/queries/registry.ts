import { eq, ne, sql } from 'drizzle-orm';
import type { Database, Session } from '../../db/database.ts';
import { renewLease } from '../../db/leases.ts';
import { workers } from '../../db/tables.ts';
import { recordEvents } from '../../events/queries/events.ts';
import { IDLE, type Lane } from '../rules/lane.ts';
import { isUnknownAddress, UNKNOWN_ADDRESS, type Wallet } from '../rules/wallet.ts';
import { lanes } from '../tables/lanes.ts';
import { refuseOrphanedSlots } from './orphans.ts';
import { claimedLanes, lockRegistry, retireLanes } from './retirement.ts';
import { laneGroupsOf } from './roster.ts';

type Row = Pick<Lane, 'id' | 'address' | 'label' | 'chain' | 'backend' | 'funds'> & {
  network: string;
  retired: boolean;
};

interface Registrant {
  /** The worker's id. */
  id: string;
  leaseMs: number;
  /** Its config is not new, so it may lack a busy lane that another worker has. */
  rejoining?: boolean;
}

/** The stored lanes, and each wallet with its own if it has one. */
async function matchLanes(
  session: Session,
  wallets: readonly Wallet[],
): Promise<{ stored: Row[]; matches: [Wallet, Row | undefined][] }> {
  const stored = await session.query<Row>(
    'select id, network, address, label, chain, backend, funds, retired from lanes order by id',
  );
  const byAddress = new Map(stored.map((row) => [`${row.network} ${row.address}`, row]));
  const rowAt = ({ chain }: Wallet, address: string): Row | undefined =>
    byAddress.get(`${chain.network} ${address}`);
  const matches = wallets
    .map((wallet) => withStoredAddress(wallet, stored, wallets))
    .map((wallet): [Wallet, Row | undefined] => [
      wallet,
      rowAt(wallet, wallet.sender.address) ?? rowAt(wallet, UNKNOWN_ADDRESS + wallet.name),
    ]);
  return { stored, matches };
}

/** Refuses what `registerLanes` would, and writes nothing. Returns the money that would go unwatched. */
export async function checkLanes(
  session: Session,
  wallets: readonly Wallet[],
): Promise<Pick<Lane, 'label' | 'address' | 'funds'>[]> {
  const { stored, matches } = await matchLanes(session, wallets);
  const kept = new Map(
    matches.flatMap(([wallet, row]) => (row ? [[row.id, wallet] as const] : [])),
  );
  await refuseOrphanedSlots(session, kept);
  return stored
    .filter(({ retired }) => !retired)
    .map(({ id, label, address, funds }) => {
      const assets = kept.get(id)?.chain.settings.assets;
      const unwatched = Object.entries(funds).filter(([symbol]) => !assets?.has(symbol));
      return { label, address, funds: Object.fromEntries(unwatched) };
    });
}

/**
 * Stores a worker's lanes, retires those that no running worker has, and returns each wallet by its
 * lane's id. Refuses a config that would leave unfinished work with nobody to finish it.
 */
export function registerLanes(
  database: Database,
  wallets: readonly Wallet[],
  { id: worker, leaseMs, rejoining }: Registrant,
  now: number,
): Promise<Map<number, Wallet>> {
  return database.transaction(async (tx) => {
    await lockRegistry(tx);
    // Any other that held a lease on an embedded database is dead, or this one could not have it open.
    if (database.exclusive) await tx.orm.delete(workers).where(ne(workers.id, worker));

    const { stored, matches } = await matchLanes(tx, wallets);
    const registered = new Map<number, Wallet>();
    for (const [wallet, row] of matches) registered.set(await register(tx, wallet, row), wallet);
    await renewLease(tx, worker, leaseMs, laneGroupsOf(registered));
    const added = matches
      .filter(([, row]) => stored.length > 0 && (!row || row.retired))
      .map(([wallet]) => ({ id: labelOf(wallet), address: wallet.sender.address }));
    await recordEvents(
      tx,
      added.map((data) => ({ type: 'lane.added', data })),
      now,
    );

    // A label names one lane, so a wallet that has given its name to another goes whoever has it.
    const claimed = await claimedLanes(tx);
    const labels = new Set(wallets.map(labelOf));
    const absent = stored.filter(({ id, retired }) => !retired && !registered.has(id));
    const left = new Set(
      absent.filter(({ id, label }) => claimed.has(id) && !labels.has(label)).map(({ id }) => id),
    );
    await retireLanes(
      tx,
      absent.flatMap(({ id }) => (left.has(id) ? [] : id)),
      now,
    );
    await refuseOrphanedSlots(tx, registered, rejoining ? left : undefined);
    return registered;
  });
}

function labelOf({ chain, name }: Wallet): string {
  return `${chain.settings.id}:${name}`;
}

/** A wallet whose signer cannot say its address is taken to be the lane that has its name. */
function withStoredAddress(wallet: Wallet, stored: readonly Row[], all: readonly Wallet[]): Wallet {
  const { unopened, sender, chain, name, backend } = wallet;
  if (!unopened || !isUnknownAddress(sender.address)) return wallet;
  const row = stored.find(
    (one) =>
      !one.retired &&
      one.network === chain.network &&
      one.label === `${one.chain}:${name}` &&
      one.backend === backend,
  );
  if (!row || all.some((other) => other.chain === chain && other.sender.address === row.address)) {
    return wallet;
  }
  return { ...wallet, sender: unopened.watch(row.address) };
}

async function register(tx: Session, wallet: Wallet, row: Row | undefined): Promise<number> {
  const { chain, backend, sender } = wallet;
  const label = labelOf(wallet);
  const names = { label, chain: chain.settings.id, backend, address: sender.address };
  if (!row) {
    const fresh = {
      ...names,
      network: chain.network,
      condition: IDLE,
      funds: {},
    };
    const [{ id }] = (await tx.orm.insert(lanes).values(fresh).returning({ id: lanes.id })) as [
      { id: number },
    ];
    return id;
  }
  if (
    row.retired ||
    row.label !== label ||
    row.backend !== backend ||
    row.address !== sender.address
  ) {
    // What one backend remembered means nothing to another, which starts from the chain as it is.
    const forgotten = { nextNonce: null, memory: null, historyCursor: null, booksHeight: null };
    // Under the old name, its holder would miss the chain's freezes and its recovery.
    const fenced = { fence: sql`fence + 1`, owner: null };
    const changes = {
      ...names,
      retired: false,
      ...(row.backend !== backend && forgotten),
      ...((row.backend !== backend || row.chain !== names.chain) && fenced),
    };
    await tx.orm.update(lanes).set(changes).where(eq(lanes.id, row.id));
  }
  if (row.chain !== names.chain) await renameChain(tx, row, names.chain);
  return row.id;
}

/** These hold withdrawals back by their chain's name, and a new name must not lift them. */
async function renameChain(tx: Session, { chain, network }: Row, name: string): Promise<void> {
  await tx.query(
    `with its as (select id from lanes where network = $3),
     recovering as (update recoveries set chain = $2 where lane_id in (select id from its)),
     suspected as (update unexplained set chain = $2 where lane_id in (select id from its))
     update freezes set chain = $2 where chain = $1 and lifted_at is null`,
    [chain, name, network],
  );
}

export async function beginRecoveryEverywhere(session: Session): Promise<void> {
  // Readers hold cursors from the history that was lost, and new events must come after those.
  await session.query(
    `update settings set value = value::bigint + 1000000000 where key = 'commit_offset'`,
  );
  // The pause shows an operator which lanes are still to be synced. One that has no address
  // has no history to read.
  await session.query(
    `with paused as (update lanes set unreconciled = true where not retired and not starts_with(address, $1) returning id, chain)
     insert into recoveries (lane_id, chain) select id, chain from paused on conflict do nothing`,
    [UNKNOWN_ADDRESS],
  );
}
