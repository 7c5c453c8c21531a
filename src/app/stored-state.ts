import type { Config } from '../config/index.ts';
import type { Session } from '../db/database.ts';
import { refuseOrphanedDeposits } from '../deposits/queries/deposits.ts';
import { registerReceivers } from '../events/queries/webhooks.ts';
import { refuseOrphanedWithdrawals } from '../payments/queries/orphans.ts';
import { checkLanes, registerLanes } from '../payments/queries/registry.ts';
import { describeFunds } from '../payments/rules/removal.ts';
import type { Wallet } from '../payments/rules/wallet.ts';
import { findRevocations, type Revocation } from '../policy/queries/revocations.ts';
import { storedTravelRuleKey } from '../policy/queries/travel-rules.ts';
import { recordPolicy } from '../policy/queries/version.ts';
import { snapshotOf } from '../processes/actions/snapshot.ts';
import { recordSnapshot, snapshotSecret } from '../processes/queries/snapshots.ts';
import type { Snapshot } from '../processes/rules/difference.ts';
import type { Adapters } from './adapters.ts';
import type { Backends } from './backends.ts';
import type { Host } from './host.ts';
import { refuseOrphanedSagas } from './sagas.ts';

/** A config with its adapters open. */
export interface Candidate {
  config: Config;
  adapters: Adapters;
  snapshot: Snapshot;
}

export async function takeSnapshot(session: Session, { values }: Config): Promise<Snapshot> {
  return snapshotOf(values, await snapshotSecret(session));
}

/**
 * Throws if the config does not fit what is stored, and returns warnings. It only reads, so
 * `sluice check` runs it too. Lanes are checked only with `keys`, without which there are no wallets.
 */
export async function checkStoredState(
  session: Session,
  config: Config,
  { chains, wallets }: Backends,
  { keys }: { keys: boolean },
): Promise<string[]> {
  await refuseOrphanedWithdrawals(session, chains);
  await refuseOrphanedDeposits(session, chains);
  await refuseOrphanedSagas(session, config);
  return (keys ? await checkLanes(session, wallets) : [])
    .filter(({ funds }) => describeFunds(funds))
    .map(
      ({ label, address, funds }) =>
        `${label} (${address}) holds ${describeFunds(funds)}, which this config does not watch`,
    );
}

/** What the database adds to a config. */
export interface Registration {
  /** By lane id. Undefined in a process that serves only the API. */
  lanes: ReadonlyMap<number, Wallet> | undefined;
  travelRuleKey: Uint8Array;
  revocations: readonly Revocation[];
}

/** Stores what a config declares, once it has passed its checks. Safe to repeat. */
export async function registerConfig(
  { id, role, database, runtime }: Host,
  { config, adapters: { wallets, policy }, snapshot }: Candidate,
  cause: 'start' | 'reload',
  rejoining = false,
): Promise<Registration> {
  const now = runtime.clock.now();
  const worker = { id, leaseMs: config.leaseMs, rejoining };
  const lanes = role === 'api' ? undefined : await registerLanes(database, wallets, worker, now);
  await registerReceivers(
    database,
    config.webhooks.map(({ name }) => name),
  );
  await recordPolicy(database, policy, now);
  await recordSnapshot(database, snapshot, { process: id, cause }, now);
  const travelRuleKey = await storedTravelRuleKey(database);
  return { lanes, travelRuleKey, revocations: await findRevocations(database) };
}
