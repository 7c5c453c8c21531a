import { fromUnits, parseUnits } from '../core/amount.ts';
import type { Chain } from '../core/chain.ts';
import { type Candidate, route, saveUp, worthRetrying } from '../core/routing.ts';
import { hasElapsed, timeLeft } from '../core/time.ts';
import { MAX_RETRY_POLLS } from '../core/verdict.ts';
import type { Wallet } from '../core/wallet.ts';
import { type Change, defer, type Withdrawal } from '../core/withdrawal.ts';
import { applyChanges } from '../store/changes.ts';
import type { Roster } from '../store/leases.ts';
import {
  bringForward,
  type Queued,
  type QueueQuery,
  readReady,
  readSuspected,
  readUnfunded,
  smallestUnfunded,
  thaw,
} from '../store/queue.ts';
import type { Context } from './context.ts';
import { Alarm, type Job } from './job.ts';
import type { LaneDriver } from './lane/driver.ts';
import { detain, SHORTAGES } from './waits.ts';

const PAGE = 1000;
const MAX_PASSED_OVER = 5000;
/** In case a lift was missed. */
const THAW_EVERY_MS = 30_000;
/**
 * A round costs each lane a commit and two calls, whatever its size. Resting in step with the last
 * round's size delays a light load little, and gathers a heavy one into large rounds.
 */
const REST_MS = { least: 14, each: 3, most: 500 };

/** What the router needs to know of its process. */
export interface Crew {
  readonly id: string;
  readonly wallets: ReadonlyMap<number, Wallet>;
  readonly drivers: ReadonlyMap<number, LaneDriver>;
  readonly roster: Roster | undefined;
}

/**
 * Hands a chain's queue to the lanes that this process drives. A choice is not stored until its
 * attempt is, so there is nothing to undo when a lane pauses or a process dies.
 */
export class Router implements Job {
  readonly name: string;
  readonly alarm = new Alarm();

  readonly #context: Context;
  readonly #chain: Chain;
  readonly #crew: Crew;
  /** Those that only a lane without room can fund are skipped for a while, to reach the others. */
  readonly #passedOver = new Map<string, number>();
  /** How many the last round took out of the queue to wait, as under a freeze. */
  #setAside = 0;
  /** The withdrawals that a wallet is saving up for. */
  #starved: Withdrawal[] = [];
  #polledAt = 0;
  #rest = { ms: 0, since: 0 };
  #thawed = { freezes: '', at: 0 };

  constructor(context: Context, chain: Chain, crew: Crew) {
    this.name = `router ${chain.settings.id}`;
    this.#context = context;
    this.#chain = chain;
    this.#crew = crew;
  }

  async step(): Promise<number> {
    const { id, pollIntervalMs } = this.#chain.settings;
    const { roster } = this.#crew;
    const now = this.#context.clock.now();
    const restMs = timeLeft(this.#rest.ms, this.#rest.since, now);
    if (restMs > 0) return restMs;
    const drivers = [...this.#crew.drivers.values()].filter(
      ({ wallet }) => wallet.chain === this.#chain,
    );
    if (!roster || drivers.length === 0) return pollIntervalMs;

    const polling = hasElapsed(pollIntervalMs, this.#polledAt, now);
    if (polling) {
      this.#polledAt = now;
      await this.#tidy(roster, now);
    }
    const takers = drivers.filter(
      ({ wallet, orders }) => this.#takesWork(wallet) && orders.chainChecked,
    );
    const room = roster.recovering.includes(id) ? 0 : roomUpTo(PAGE, takers);
    if (room === 0) return this.#untilPoll();

    const query: QueueQuery = {
      chain: id,
      dueBy: now,
      // Pages grow while it skips, or a lane with room for one would walk the queue row by row.
      limit: Math.min(room + this.#passedOver.size + 2 * this.#setAside, PAGE),
      except: [
        ...drivers.flatMap(({ offers }) => offers.map((offer) => offer.id)),
        ...this.#passedOver.keys(),
      ],
    };
    const waiting = polling ? await this.#readWaiting(query, takers, roster) : [];
    const ready = await this.#readReady(query, roster, polling);
    const moved = await this.#route([...waiting, ...ready], takers, roster);
    if (moved && ready.length >= query.limit) return 0;
    if (ready.length > 0) {
      const ms = Math.min(REST_MS.least + ready.length * REST_MS.each, REST_MS.most);
      this.#rest = { ms, since: now };
    }
    return this.#untilPoll();
  }

  #untilPoll(): number {
    const { pollIntervalMs } = this.#chain.settings;
    return timeLeft(pollIntervalMs, this.#polledAt, this.#context.clock.now());
  }

  #takesWork({ backend, weight }: Wallet): boolean {
    return weight > 0 && this.#chain.settings.backend.includes(backend);
  }

  /** Other processes' lanes are there too, with no room: what they can fund is not short of funds. */
  #candidates(takers: readonly LaneDriver[], roster: Roster): Candidate[] {
    const { assets } = this.#chain.settings;
    const own = takers.flatMap((driver) => driver.candidate() ?? []);
    const [model] = own;
    const others = this.#othersLanes(roster).flatMap(({ id, funds }): Candidate[] => {
      if (!model) return [];
      const spendable = [...assets.values()].map(
        ({ symbol, decimals }) =>
          [symbol, parseUnits(funds?.[symbol]?.spendable ?? '0', decimals) ?? 0n] as const,
      );
      return [
        { ...model, laneId: id, room: 0, spendable: new Map(spendable), savingFor: new Map() },
      ];
    });
    const candidates = [...own, ...others].sort((a, b) => a.laneId - b.laneId);
    for (const withdrawal of this.#starved) saveUp(candidates, withdrawal);
    return candidates;
  }

  #othersLanes({ lanes }: Roster): Roster['lanes'] {
    return lanes.filter(({ id, owner, funds, pausedByOperator }) => {
      if (!funds || !owner || pausedByOperator) return false;
      const wallet = this.#crew.wallets.get(id);
      return wallet?.chain === this.#chain && this.#takesWork(wallet);
    });
  }

  /** Two routers that took the same withdrawal would both sign it, and one would sign in vain. */
  async #readReady(query: QueueQuery, roster: Roster, polling: boolean): Promise<Queued[]> {
    const { database } = this.#context;
    const routers = [
      ...new Set([this.#crew.id, ...this.#othersLanes(roster).map(({ owner }) => owner)]),
    ].sort();
    if (routers.length === 1) return readReady(database, query);

    const own = await readReady(database, {
      ...query,
      part: { index: routers.indexOf(this.#crew.id), of: routers.length },
    });
    if (!polling || own.length === query.limit) return own;
    const neglected = await readReady(database, {
      ...query,
      dueBy: query.dueBy - this.#chain.settings.pollIntervalMs,
      limit: query.limit - own.length,
      except: [...query.except, ...own.map(({ withdrawal }) => withdrawal.id)],
    });
    return [...neglected, ...own];
  }

  /** Of those that wait for funds, the ones that the wallets may now be able to pay. */
  async #readWaiting(
    query: QueueQuery,
    takers: readonly LaneDriver[],
    roster: Roster,
  ): Promise<Queued[]> {
    const { database } = this.#context;
    const { id, assets, coin } = this.#chain.settings;
    const smallest = await smallestUnfunded(database, id, [...assets.keys()]);
    const candidates = smallest.size > 0 ? this.#candidates(takers, roster) : [];
    const waiting = new Map<string, Queued>();
    this.#starved = [];
    for (const { symbol, decimals } of assets.values()) {
      const least = smallest.get(symbol);
      if (least === undefined) continue;
      for (const driver of takers) driver.wantFunds();
      const [oldest] = await readUnfunded(database, { ...query, limit: 1 }, symbol);
      if (oldest && this.#isStarved(oldest.withdrawal, query.dueBy)) {
        this.#starved.push(oldest.withdrawal);
        waiting.set(oldest.withdrawal.id, oldest);
      }
      const upTo = fromUnits(worthRetrying(candidates, symbol, coin.symbol), decimals);
      const affordable = least <= upTo ? await readUnfunded(database, query, symbol, upTo) : [];
      for (const queued of affordable) waiting.set(queued.withdrawal.id, queued);
    }
    return [...waiting.values()];
  }

  #isStarved({ createdAt }: Withdrawal, now: number): boolean {
    return hasElapsed(this.#chain.settings.saveUpAfterMs, createdAt, now);
  }

  /** Returns whether any of them left the head of the queue. */
  async #route(
    queued: readonly Queued[],
    takers: readonly LaneDriver[],
    roster: Roster,
  ): Promise<boolean> {
    if (queued.length === 0) return false;
    const { coin, pollIntervalMs } = this.#chain.settings;
    const now = this.#context.clock.now();
    const changes: Change[] = [];
    const free: Withdrawal[] = [];
    for (const item of queued) {
      const change = detain(this.#context, item, now);
      if (change) changes.push(change);
      else free.push(item.withdrawal);
    }

    // Lanes have moved on while the queue was being read.
    const candidates = this.#candidates(takers, roster);
    const isStarved = (withdrawal: Withdrawal): boolean => this.#isStarved(withdrawal, now);
    const { assigned, unfunded, passedOver } = route(free, candidates, coin.symbol, isStarved);
    for (const { laneId, lastTurn } of candidates) {
      const withdrawals = assigned.get(laneId);
      if (withdrawals) this.#crew.drivers.get(laneId)?.offer(withdrawals, lastTurn);
    }

    const readAt = takers.reduce(
      (oldest, { funds }) => Math.min(oldest, funds.readAt ?? oldest),
      now,
    );
    if (unfunded.length > 0) for (const driver of takers) driver.wantFunds();
    for (const { withdrawal, lack } of unfunded) {
      const { status, code, lacks } = SHORTAGES[lack];
      // An idle wallet may have been funded since it was last read.
      if (readAt < withdrawal.dueAt - 2 * pollIntervalMs) passedOver.push(withdrawal);
      else if (withdrawal.status !== status) {
        const reason = { code, message: `No wallet that is taking work can cover ${lacks}` };
        changes.push(defer(withdrawal, { status, reason, dueAt: now }, now));
      }
    }
    const skipped = passedOver.slice(0, MAX_PASSED_OVER - this.#passedOver.size);
    for (const { id } of skipped) this.#passedOver.set(id, now);
    this.#setAside = changes.length;
    await this.#apply(changes);
    return assigned.size + changes.length + skipped.length > 0;
  }

  async #tidy(roster: Roster, now: number): Promise<void> {
    const { database } = this.#context;
    const { id, pollIntervalMs } = this.#chain.settings;
    for (const [withdrawalId, since] of this.#passedOver) {
      if (hasElapsed(pollIntervalMs / 2, since, now)) this.#passedOver.delete(withdrawalId);
    }
    if (
      roster.freezes !== this.#thawed.freezes ||
      hasElapsed(THAW_EVERY_MS, this.#thawed.at, now)
    ) {
      while ((await thaw(database, id, PAGE)) === PAGE);
      await bringForward(database, id, now + (MAX_RETRY_POLLS + 1) * pollIntervalMs, now);
      this.#thawed = { freezes: roster.freezes, at: now };
    }
    // With every lane paused the queue is not read, yet approvers need to see these.
    if (roster.suspicious.includes(id)) {
      const suspected = await readSuspected(database, id, PAGE);
      await this.#apply(suspected.flatMap((item) => detain(this.#context, item, now) ?? []));
    }
  }

  /** One that someone else changed meanwhile is left as they made it. */
  async #apply(changes: readonly Change[]): Promise<void> {
    if (changes.length === 0) return;
    const { database, clock } = this.#context;
    await database.transaction((tx) => applyChanges(tx, changes, clock.now()));
  }
}

/** Counts no further than it must, so that a large idle pool costs little to poll. */
function roomUpTo(most: number, drivers: readonly LaneDriver[]): number {
  let room = 0;
  for (const driver of drivers) {
    room += driver.candidate()?.room ?? 0;
    if (room >= most) break;
  }
  return room;
}
