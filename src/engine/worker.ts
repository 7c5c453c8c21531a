import { hasElapsed, timeLeft } from '../core/time.ts';
import type { Wallet } from '../core/wallet.ts';
import {
  endLease,
  type Roster,
  type RosterLane,
  readRoster,
  renewLease,
  takeLanes,
} from '../store/leases.ts';
import { type Context, TOPICS } from './context.ts';
import { Alarm, type Job, type JobHost } from './job.ts';
import { LaneDriver } from './lane/driver.ts';
import { ledgerAuditor } from './reconciliation.ts';
import { type Crew, Router } from './router.ts';

const MAX_TICK_MS = 1000;

interface WorkerOptions {
  /** Unique to this run of the process. */
  id: string;
  leaseMs: number;
  /** By lane id. */
  wallets: ReadonlyMap<number, Wallet>;
}

/** Keeps this process's lease, takes its share of the lanes, and runs a driver for each. */
export class Worker implements Job, Crew {
  readonly name = 'worker';
  readonly alarm = new Alarm();
  readonly id: string;
  readonly wallets: ReadonlyMap<number, Wallet>;
  readonly drivers = new Map<number, LaneDriver>();
  roster: Roster | undefined;

  readonly #context: Context;
  readonly #host: JobHost;
  readonly #leaseMs: number;
  readonly #checkedChains = new Set<string>();
  #renewedAt = 0;
  /** For a while after this, a lane that it handed over is left for another to take. */
  #yieldedAt = 0;
  /** Since when some lane has had no owner. */
  #vacantSince: number | undefined;

  constructor(context: Context, host: JobHost, { id, leaseMs, wallets }: WorkerOptions) {
    this.id = id;
    this.wallets = wallets;
    this.#context = context;
    this.#host = host;
    this.#leaseMs = leaseMs;
  }

  start(): void {
    const { cues, chains } = this.#context;
    cues.on(TOPICS.roster, () => this.alarm.ring());
    for (const backend of new Set([...this.wallets.values()].map((wallet) => wallet.backend))) {
      cues.on(TOPICS.provider(backend), () => {
        for (const driver of this.drivers.values())
          if (driver.wallet.backend === backend) driver.lookSoon();
      });
    }
    for (const chain of chains.values()) {
      const router = new Router(this.#context, chain, this);
      cues.on(TOPICS.queue(chain.settings.id), () => router.alarm.ring());
      this.#host.start(router);
    }
    this.#host.start(ledgerAuditor(this.#context));
    this.#host.start(this);
  }

  /** Once its jobs have stopped, hands every lane over without waiting for the lease to run out. */
  async resign(): Promise<void> {
    await endLease(this.#context.database, this.id);
    this.#context.cues.announce(TOPICS.roster);
  }

  async step(): Promise<number> {
    const { database, clock, cues } = this.#context;
    const tickMs = Math.min(this.#leaseMs / 4, MAX_TICK_MS);
    const now = clock.now();
    if (hasElapsed(tickMs, this.#renewedAt, now)) {
      await renewLease(database, this.id, this.#leaseMs);
      this.#renewedAt = now;
    }
    const roster = await readRoster(database, this.id);
    const lanes = roster.lanes.filter(({ id }) => this.wallets.has(id));
    this.#instruct(roster);
    this.#noteChecks(lanes);
    this.roster = roster;
    cues.alone = roster.workers.length === 1;
    // Its lease has lapsed, so any lane that it took now would be taken from it at once.
    if (!roster.workers.includes(this.id)) {
      this.#renewedAt = 0;
      return 0;
    }
    const took = await this.#rebalance(roster, lanes);
    return took ? 0 : timeLeft(tickMs, this.#renewedAt, clock.now());
  }

  #instruct(roster: Roster): void {
    const lanes = new Map(roster.lanes.map((lane) => [lane.id, lane]));
    for (const [id, driver] of this.drivers) {
      const { orders, lease, wallet } = driver;
      const lane = lanes.get(id);
      if (lane?.fence !== lease.fence) orders.leave = 'lost';
      if (orders.leave === 'lost') this.drivers.delete(id);
      if (roster.commanded.includes(id)) orders.commanded = true;
      if (roster.tied.includes(id)) orders.tied = true;
      if (orders.leave || orders.commanded || orders.tied) driver.alarm.ring();
      if (!lane || orders.pausedByOperator === lane.pausedByOperator) continue;
      orders.pausedByOperator = lane.pausedByOperator;
      this.#context.cues.nudge(TOPICS.queue(wallet.chain.settings.id));
    }
  }

  /** The first time that this process drives a chain, all its lanes are checked before any signs. */
  #noteChecks(lanes: readonly RosterLane[]): void {
    const chainOf = (id: number): string | undefined => this.wallets.get(id)?.chain.settings.id;
    const unchecked = new Set(
      lanes.filter(({ owner, checked }) => !owner || !checked).map(({ id }) => chainOf(id)),
    );
    const begun = new Set(
      lanes.filter(({ owner, checked }) => owner && checked).map(({ id }) => chainOf(id)),
    );
    for (const { wallet, orders } of this.drivers.values()) {
      const chain = wallet.chain.settings.id;
      orders.peerChecked = begun.has(chain);
      if (!unchecked.has(chain)) this.#checkedChains.add(chain);
      if (orders.chainChecked || !this.#checkedChains.has(chain)) continue;
      orders.chainChecked = true;
      this.#context.cues.nudge(TOPICS.queue(chain));
    }
  }

  /** Returns whether it took a lane. */
  async #rebalance({ workers }: Roster, lanes: readonly RosterLane[]): Promise<boolean> {
    const { database, clock } = this.#context;
    const share = Math.ceil(lanes.length / Math.max(workers.length, 1));
    const staying = [...this.drivers.values()].filter(({ orders }) => !orders.leave);
    // One with this process's name and no driver was taken by a statement whose reply was lost.
    const vacant = lanes.filter(
      ({ id, owner }) => !this.drivers.has(id) && (!owner || owner === this.id),
    );
    if (vacant.length === 0) {
      this.#vacantSince = undefined;
      const fewest = Math.min(
        ...workers.map((worker) => lanes.filter(({ owner }) => owner === worker).length),
      );
      if (staying.length > fewest + 1 && staying.length === this.drivers.size) {
        for (const driver of staying.slice(Math.min(share, staying.length - 1))) {
          driver.orders.leave = 'hand-over';
          driver.alarm.ring();
        }
        this.#yieldedAt = clock.now();
      }
      return false;
    }
    const yieldMs = Math.min(this.#leaseMs / 2, 2 * MAX_TICK_MS);
    if (!hasElapsed(yieldMs, this.#yieldedAt, clock.now())) return false;

    // If those with room for them do not take them, more than a fair share is better than none.
    this.#vacantSince ??= clock.now();
    const overdue = hasElapsed(this.#leaseMs, this.#vacantSince, clock.now());
    const wanted = overdue ? vacant : vacant.slice(0, Math.max(0, share - staying.length));
    const leases = await takeLanes(
      database,
      this.id,
      wanted.map(({ id }) => id),
    );
    for (const lease of leases) {
      const driver = new LaneDriver(this.#context, this.wallets.get(lease.laneId) as Wallet, lease);
      this.drivers.set(lease.laneId, driver);
      this.#host.start(driver);
    }
    return leases.length > 0;
  }
}
