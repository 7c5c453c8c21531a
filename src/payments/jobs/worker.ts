import { isDeepStrictEqual } from 'node:util';
import { hasElapsed, timeLeft } from '../../core/time.ts';
import { Alarm, type Job, type JobHost } from '../../db/job.ts';
import { endLease, renewLease } from '../../db/leases.ts';
import { TOPICS } from '../../db/wakeups.ts';
import { ledgerAuditor } from '../actions/reconciliation.ts';
import type { PaymentContext } from '../context.ts';
import type { CommandHandlers } from '../lane/commands.ts';
import { LaneDriver, type LaneHolder } from '../lane/driver.ts';
import type { Lease } from '../queries/lanes.ts';
import { ReconciliationQueries } from '../queries/reconciliation.ts';
import {
  giveUpLane,
  laneGroupsOf,
  type Roster,
  type RosterLane,
  readRoster,
  takeLanes,
} from '../queries/roster.ts';
import type { Assignment } from '../rules/permissions.ts';
import { type LaneGroup, rebalance, type SharedLane } from '../rules/sharing.ts';
import type { Wallet } from '../rules/wallet.ts';
import type { WorkerState } from './lane-pool.ts';
import { Router } from './router.ts';

const MAX_TICK_MS = 1000;

interface WorkerOptions {
  /** Unique to this run of the process. */
  id: string;
  leaseMs: number;
  /** By lane id. */
  wallets: ReadonlyMap<number, Wallet>;
  /** Those that later features add to a lane's own. */
  commands?: CommandHandlers;
  /** The one that had this id until a reload. */
  predecessor?: WorkerState;
}

/** Keeps this process's lease, takes its share of the lanes, and runs a driver for each. */
export class Worker implements Job, WorkerState, LaneHolder {
  readonly name = 'worker';
  readonly alarm = new Alarm();
  readonly id: string;
  readonly wallets: ReadonlyMap<number, Wallet>;
  readonly commands: CommandHandlers;
  readonly reconciliations: ReconciliationQueries;
  readonly drivers = new Map<number, LaneDriver>();
  roster: Roster | undefined;

  readonly #context: PaymentContext;
  readonly #host: JobHost;
  readonly #leaseMs: number;
  /** The first time that this process drives a chain, all its lanes are checked before any signs. */
  readonly #checkedChains = new Set<string>();
  readonly #surplus = new WeakSet<Lease>();
  readonly #stranded = new WeakSet<Lease>();
  readonly #groups: LaneGroup[];
  /** The fences of the lanes that its predecessor had checked, by lane id. */
  readonly #inherited: ReadonlyMap<number, number>;
  #groupsStored = false;
  #assignments = new Map<Lease, Assignment>();
  /** The version of a roster that left nothing to do, so the same again needs no work for each lane. */
  #settledVersion: string | undefined;
  #renewedAt = 0;
  /** For a while after this, a lane that it handed over is left for another to take. */
  #yieldedAt = 0;
  /** Since when some lane has had no owner. */
  #vacantSince: number | undefined;

  constructor(
    context: PaymentContext,
    host: JobHost,
    { id, leaseMs, wallets, commands = {}, predecessor }: WorkerOptions,
  ) {
    this.id = id;
    this.wallets = wallets;
    this.commands = commands;
    this.reconciliations = new ReconciliationQueries(context.database);
    this.#context = context;
    this.#host = host;
    this.#leaseMs = leaseMs;
    this.#groups = laneGroupsOf(wallets);
    this.#inherited = new Map(
      [...(predecessor?.drivers.values() ?? [])]
        .filter(({ permissions }) => permissions.sendNew)
        .map(({ lease }) => [lease.laneId, lease.fence]),
    );
  }

  start(): void {
    const { wakeups, chains } = this.#context;
    wakeups.on(TOPICS.roster, () => this.alarm.ring());
    for (const backend of new Set([...this.wallets.values()].map((wallet) => wallet.backend))) {
      wakeups.on(TOPICS.provider(backend), () => {
        for (const driver of this.drivers.values())
          if (driver.wallet.backend === backend) driver.watchSoon();
      });
    }
    for (const chain of chains.values()) {
      const router = new Router(this.#context, chain, this);
      wakeups.on(TOPICS.queue(chain.settings.id), () => router.alarm.ring());
      this.#host.start(router);
    }
    this.#host.start(ledgerAuditor(this.#context));
    this.#host.start(this);
  }

  assignmentOf(lease: Lease): Assignment | undefined {
    return this.#assignments.get(lease);
  }

  /** Once its jobs have stopped, hands every lane over without waiting for the lease to run out. */
  async resign(): Promise<void> {
    await endLease(this.#context.database, this.id);
    this.#context.wakeups.announce(TOPICS.roster);
  }

  async step(): Promise<number> {
    const { database, clock, wakeups } = this.#context;
    const tickMs = Math.min(this.#leaseMs / 4, MAX_TICK_MS);
    const now = clock.now();
    if (hasElapsed(tickMs, this.#renewedAt, now)) {
      await renewLease(
        database,
        this.id,
        this.#leaseMs,
        this.#groupsStored ? undefined : this.#groups,
      );
      this.#renewedAt = now;
    }
    const roster = await readRoster(database, this.id, this.roster);
    this.roster = roster;
    const hasErrands = roster.commanded.length + roster.tied.length > 0;
    if (roster.version === this.#settledVersion && !hasErrands) {
      return timeLeft(tickMs, this.#renewedAt, clock.now());
    }
    this.#settledVersion = undefined;
    const lanes = roster.lanes.filter(({ id, chain, backend }) => {
      const wallet = this.wallets.get(id);
      return wallet?.chain.settings.id === chain && wallet.backend === backend;
    });
    this.#groupsStored = isDeepStrictEqual(roster.configured[this.id], this.#groups);
    this.#forgetLostLanes(roster);
    this.#assign(roster, lanes);
    wakeups.alone = roster.workers.length === 1;
    // Its lease has lapsed, so any lane that it took now would be taken from it at once.
    if (!roster.workers.includes(this.id)) {
      this.#renewedAt = 0;
      return 0;
    }
    const changed = await this.#rebalance(roster, lanes);
    const settled = !changed && !hasErrands && lanes.every(({ owner }) => owner !== null);
    if (settled) this.#settledVersion = roster.version;
    return changed ? 0 : timeLeft(tickMs, this.#renewedAt, clock.now());
  }

  #forgetLostLanes({ lanes }: Roster): void {
    const fences = new Map(lanes.map(({ id, fence }) => [id, fence]));
    for (const [id, driver] of this.drivers) {
      if (fences.get(id) === driver.lease.fence && driver.permissions.lease !== 'lost') continue;
      this.drivers.delete(id);
      driver.alarm.ring();
    }
  }

  /** Works out each driver's assignment afresh, and wakes whoever has something new to do. */
  #assign(roster: Roster, lanes: readonly RosterLane[]): void {
    const chainsWith = (isChecked: boolean): Set<string> =>
      new Set(
        lanes
          .filter(({ owner, checked }) => (owner !== null && checked) === isChecked)
          .map(({ chain }) => chain),
      );
    const [begun, unfinished] = [chainsWith(true), chainsWith(false)];
    const paused = new Set(lanes.filter((lane) => lane.pausedByOperator).map(({ id }) => id));
    const earlier = this.#assignments;
    this.#assignments = new Map();
    for (const [id, { wallet, lease, alarm }] of this.drivers) {
      const chain = wallet.chain.settings.id;
      if (!unfinished.has(chain)) this.#checkedChains.add(chain);
      const now: Assignment = {
        pausedByOperator: paused.has(id),
        hasCommands: roster.commanded.includes(id),
        peerChecked: begun.has(chain),
        chainChecked: this.#checkedChains.has(chain),
        surplus: this.#surplus.has(lease),
      };
      this.#assignments.set(lease, now);
      if (now.hasCommands || now.surplus) alarm.ring();
      const { pausedByOperator, chainChecked } = earlier.get(lease) ?? {};
      const changed =
        now.pausedByOperator !== pausedByOperator || now.chainChecked !== chainChecked;
      if (changed || roster.tied.includes(id))
        this.#context.wakeups.announceLocally(TOPICS.queue(chain));
    }
  }

  /** Returns whether it took a lane, or chose some to give up. */
  async #rebalance(roster: Roster, lanes: readonly RosterLane[]): Promise<boolean> {
    const { database, clock, wakeups } = this.#context;
    // Its predecessor's, or taken by a statement whose reply was lost.
    const undriven = roster.lanes.filter(
      ({ id, owner }) => owner === this.id && !this.drivers.has(id),
    );
    if (
      await this.#take(
        roster,
        lanes,
        lanes.filter((lane) => undriven.includes(lane)),
      )
    )
      return true;
    for (const { id, fence } of undriven) await giveUpLane(database, { laneId: id, fence });
    if (undriven.length > 0) wakeups.announce(TOPICS.roster);

    const shared = lanes.map((lane) => ({ ...lane, state: this.#stateOf(lane) }));
    const { take, giveUp } = rebalance(this.id, shared);
    for (const { id } of giveUp) this.#surplus.add((this.drivers.get(id) as LaneDriver).lease);
    if (giveUp.length > 0) {
      this.#yieldedAt = clock.now();
      return true;
    }
    const vacant = shared.filter(({ state }) => state === 'vacant');
    if (vacant.length === 0) {
      this.#vacantSince = undefined;
      return false;
    }
    const yieldMs = Math.min(this.#leaseMs / 2, 2 * MAX_TICK_MS);
    if (!hasElapsed(yieldMs, this.#yieldedAt, clock.now())) return false;

    // If those with room for them do not take them, more than a fair share is better than none.
    this.#vacantSince ??= clock.now();
    const overdue = hasElapsed(this.#leaseMs, this.#vacantSince, clock.now());
    return this.#take(roster, lanes, overdue ? vacant : take);
  }

  #stateOf({ id, owner }: RosterLane): SharedLane['state'] {
    const lease = this.drivers.get(id)?.lease;
    if (!lease) return owner === null ? 'vacant' : 'elsewhere';
    if (this.#surplus.has(lease)) return 'leaving';
    return this.#stranded.has(lease) ? 'stranded' : 'held';
  }

  /** Returns whether it got any of those `wanted`. */
  async #take(
    roster: Roster,
    lanes: readonly RosterLane[],
    wanted: readonly Pick<SharedLane, 'id' | 'owner' | 'contenders'>[],
  ): Promise<boolean> {
    const walletOf = (id: number): Wallet => this.wallets.get(id) as Wallet;
    const leases = await takeLanes(
      this.#context.database,
      this.id,
      wanted.map(({ id }) => [id, walletOf(id)]),
    );
    const others = wanted.filter(
      ({ owner, contenders }) => !owner && !contenders.includes(this.id),
    );
    const taken = leases.map((lease) => {
      const wallet = walletOf(lease.laneId);
      // Nobody else has had it since this process checked it, so no restore can have come between.
      const resumed = this.#inherited.get(lease.laneId) === lease.fence - 1;
      if (resumed) this.#checkedChains.add(wallet.chain.settings.id);
      if (others.some(({ id }) => id === lease.laneId)) this.#stranded.add(lease);
      return new LaneDriver(this.#context, this, wallet, lease, resumed);
    });
    for (const driver of taken) this.drivers.set(driver.lease.laneId, driver);
    if (taken.length > 0) this.#assign(roster, lanes);
    for (const driver of taken) this.#host.start(driver);
    return taken.length > 0;
  }
}
