import { eq, inArray, sql } from 'drizzle-orm';
import type { Chain } from '../core/chain.ts';
import { IDLE } from '../core/lane.ts';
import type { Wallet } from '../core/wallet.ts';
import { type Database, LOCKS, type Session } from './database.ts';
import { SetupError } from './migrate.ts';
import { lanes, workers } from './schema/lanes.ts';

type Row = typeof lanes.$inferSelect;

/**
 * Makes the stored lanes those of the config, and returns each wallet by its lane's id.
 * Refuses a config that would leave unfinished work with nobody to finish it.
 */
export function registerLanes(
  database: Database,
  wallets: readonly Wallet[],
): Promise<Map<number, Wallet>> {
  return database.transaction(async (tx) => {
    await tx.query('select pg_advisory_xact_lock($1)', [LOCKS.registry]);
    // Whoever held a lease on an embedded database is dead, or this process could not have it open.
    if (database.exclusive) await tx.orm.delete(workers);

    const stored = await tx.orm.select().from(lanes);
    const byAddress = new Map(stored.map((row) => [`${row.network} ${row.address}`, row]));
    const registered = new Map<number, Wallet>();
    for (const wallet of wallets) {
      const row = byAddress.get(`${wallet.chain.network} ${wallet.sender.address}`);
      registered.set(await register(tx, wallet, row), wallet);
    }

    const gone = stored
      .filter(({ id, retired }) => !retired && !registered.has(id))
      .map(({ id }) => id);
    // Fenced first, or a process with the older config could still give one a slot.
    const retirement = { retired: true, owner: null, fence: sql`fence + 1` };
    if (gone.length > 0) await tx.orm.update(lanes).set(retirement).where(inArray(lanes.id, gone));
    await refuseOrphanedSlots(tx, registered);
    return registered;
  });
}

async function register(tx: Session, wallet: Wallet, row: Row | undefined): Promise<number> {
  const { chain, backend, sender } = wallet;
  const names = { label: `${chain.settings.id}:${wallet.name}`, chain: chain.settings.id, backend };
  if (!row) {
    const fresh = {
      ...names,
      network: chain.network,
      address: sender.address,
      condition: IDLE,
      funds: {},
    };
    const [{ id }] = (await tx.orm.insert(lanes).values(fresh).returning()) as [Row];
    return id;
  }
  if (row.retired || row.label !== names.label || row.backend !== backend) {
    // What one backend remembered means nothing to another, which starts from the chain as it is.
    const forgotten = {
      nextNonce: null,
      memory: null,
      historyCursor: null,
      booksHeight: null,
      fence: row.fence + 1,
      owner: null,
    };
    const changes = { ...names, retired: false, ...(row.backend === backend ? {} : forgotten) };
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

async function refuseOrphanedSlots(
  tx: Session,
  registered: ReadonlyMap<number, Wallet>,
): Promise<void> {
  const busy = await tx.query<{
    id: number;
    label: string;
    address: string;
    backend: string | null;
    account: string | null;
  }>(
    `select distinct lanes.id, label, address, slots.backend, account
     from slots join lanes on lanes.id = lane_id where ended_at is null
     union all
     select id, label, address, null, null from recoveries join lanes on id = lane_id
     union all
     select lanes.id, label, lanes.address, null, null
     from withdrawals join lanes on lanes.id = source_lane_id where outcome = 'pending'`,
  );
  for (const { id, label, address, backend, account } of busy) {
    const wallet = registered.get(id);
    if (
      wallet &&
      (backend === null || (wallet.backend === backend && wallet.sender.account === account))
    )
      continue;
    const change = wallet ? 'moves it to another backend or account' : 'no longer has it';
    throw new SetupError(
      `Lane ${label} (${address}) has unfinished work, and the config ${change}. Keep it as it was, with weight 0, until it is done`,
    );
  }
}

/** A withdrawal froze its network and asset, and must be able to finish on them. */
export async function refuseOrphanedWithdrawals(
  session: Session,
  chains: ReadonlyMap<string, Chain>,
): Promise<void> {
  const open = await session.query<{
    chain: string;
    network: string;
    asset: string;
    contract: string | null;
    decimals: number;
  }>(
    `select distinct chain, network, asset, contract, decimals from withdrawals where outcome = 'pending'`,
  );
  for (const { chain, network, asset, contract, decimals } of open) {
    const configured = chains.get(chain);
    const now = configured?.settings.assets.get(asset);
    if (configured?.network === network && now?.contract === contract && now.decimals === decimals)
      continue;
    throw new SetupError(
      `There are unfinished withdrawals of ${asset} on ${chain} (${network}), and the config removes or changes that chain or asset. Keep it as it was until they end`,
    );
  }
}

/** Under its chain's old name a deposit could not be refunded, and no recovery would hold it. */
export async function refuseOrphanedDeposits(
  session: Session,
  chains: ReadonlyMap<string, Chain>,
): Promise<void> {
  const open = await session.query<{ chain: string; network: string }>(
    `select distinct chain, network from deposits
     where status in ('CONFIRMING', 'SCREENING', 'QUARANTINED', 'REFUNDING')`,
  );
  for (const { chain, network } of open) {
    const renamed = [...chains.values()].find((one) => one.network === network);
    if (!renamed || chains.get(chain)?.network === network) continue;
    throw new SetupError(
      `There are unfinished or quarantined deposits on ${chain} (${network}), and the config renames that chain to ${renamed.settings.id}. Keep its name until they are credited or refunded`,
    );
  }
}

export async function beginRecoveryEverywhere(session: Session): Promise<void> {
  // Readers hold cursors from the history that was lost, and new events must come after those.
  await session.query(
    `update settings set value = value::bigint + 1000000000 where key = 'commit_offset'`,
  );
  // The pause shows an operator which lanes are still to be synced.
  await session.query(
    `with paused as (update lanes set unreconciled = true where not retired returning id, chain)
     insert into recoveries (lane_id, chain) select id, chain from paused on conflict do nothing`,
  );
}
