import { fromUnits } from '../../core/amount.ts';
import type { Chain } from '../../core/chain.ts';
import type { Reason } from '../../core/errors.ts';
import { hasElapsed, timeLeft } from '../../core/time.ts';
import { Alarm, type Job } from '../../db/job.ts';
import type { PaymentContext } from '../context.ts';
import { applyChanges } from '../queries/changes.ts';
import {
  type QueueQuery,
  readReady,
  readSuspected,
  readTied,
  readUnfunded,
  requeueUnfrozen,
  resetFutureDueTimes,
  smallestUnfunded,
} from '../queries/queue.ts';
import type { Roster } from '../queries/roster.ts';
import { gather, NOT_GATHERING } from '../rules/batch-wait.ts';
import { holdBack, type Queued } from '../rules/hold-back.ts';
import { poolOf, type Routes, route, SHORTAGES, worthRetrying } from '../rules/routing.ts';
import { MAX_RETRY_POLLS } from '../rules/verdict.ts';
import { type Change, defer, queueOf, type Withdrawal } from '../rules/withdrawal.ts';
import { LanePool, type WorkerState } from './lane-pool.ts';

const PAGE = 1000;
const TIED_PAGE = 100;
const MAX_PASSED_OVER = 5000;
const STOPPED_ASSET_POLLS = 30;
/** In case a lift was missed. */
const REQUEUE_UNFROZEN_EVERY_MS = 30_000;
/**
 * A round costs each lane a commit and two calls, whatever its size. Waiting in step with the last
 * round's size gathers a heavy load into large rounds, and never delays a withdrawal that came alone.
 */
const ROUND_GAP_MS = { eachOther: 3, most: 500 };

const LANE_PAUSED: Reason = {
  code: 'lane_paused',
  message: 'The only lane that may pay it is paused',
};

/**
 * Hands a chain's queue to the lanes that this process drives. A choice is not stored until its
 * attempt is, so there is nothing to undo when a lane pauses or a process dies.
 */
export class Router implements Job {
  readonly name: string;
  readonly alarm = new Alarm();

  readonly #context: PaymentContext;
  readonly #chain: Chain;
  readonly #worker: WorkerState;
  /** Those that only a lane without room can fund are skipped for a while, to reach the others. */
  readonly #passedOver = new Map<string, number>();
  /** How many the last round took out of the queue to wait, as under a freeze. */
  #setAside = 0;
  #gathering = NOT_GATHERING;
  /** The withdrawals that a wallet is saving up for. */
  #savedFor: Withdrawal[] = [];
  #tiedReadFor: Roster | undefined;
  #polledAt = 0;
  #gap = { ms: 0, since: 0 };
  #requeued = { freezes: '', at: 0 };

  constructor(context: PaymentContext, chain: Chain, worker: WorkerState) {
    this.name = `router ${chain.settings.id}`;
    this.#context = context;
    this.#chain = chain;
    this.#worker = worker;
  }

  async step(): Promise<number> {
    const { id, pollIntervalMs } = this.#chain.settings;
    const { roster } = this.#worker;
    const now = this.#context.clock.now();
    const gapMs = timeLeft(this.#gap.ms, this.#gap.since, now);
    if (gapMs > 0) return gapMs;
    const pool = roster && new LanePool(this.#chain, this.#worker, roster);
    if (!pool?.drivers.length) return pollIntervalMs;

    const polling = hasElapsed(pollIntervalMs, this.#polledAt, now);
    if (polling) {
      this.#polledAt = now;
      await this.#maintainQueue(pool.roster, now);
    }
    if (pool.roster.recovering.includes(id)) return this.#untilPoll();

    const room = pool.roomUpTo(PAGE);
    const skipping = this.#passedOver.size + this.#gathering.ids.size;
    this.#gathering = NOT_GATHERING;
    const query: QueueQuery = {
      chain: this.#chain,
      dueBy: now,
      // Pages grow while it skips, or a lane with room for one would walk the queue row by row.
      limit: Math.min(room + skipping + 2 * this.#setAside, PAGE),
      except: [
        ...pool.drivers.flatMap(({ offers }) => offers.map((offer) => offer.id)),
        ...this.#passedOver.keys(),
      ],
    };
    const tied = await this.#readTied(query, pool);
    const waiting = room > 0 && polling ? await this.#readWaiting(query, pool) : [];
    const ready = room > 0 ? await this.#readReady(query, pool, polling) : [];
    const moved = await this.#route([...tied, ...waiting, ...ready], pool);
    if (ready.length === 0) return this.#untilPoll();
    if (moved && ready.length >= query.limit) return 0;
    const taken = ready.length - this.#gathering.ids.size;
    const ms = Math.min(Math.max(0, taken - 1) * ROUND_GAP_MS.eachOther, ROUND_GAP_MS.most);
    this.#gap = { ms, since: now };
    return Math.min(this.#untilPoll(), this.#gathering.ms);
  }

  #untilPoll(): number {
    const { pollIntervalMs } = this.#chain.settings;
    return timeLeft(pollIntervalMs, this.#polledAt, this.#context.clock.now());
  }

  /** They stay where they are while they wait, so they are read once for each roster and no more. */
  async #readTied(query: QueueQuery, { drivers, roster }: LanePool): Promise<Queued[]> {
    const laneIds = drivers
      .map(({ lease }) => lease.laneId)
      .filter((id) => roster.tied.includes(id));
    if (laneIds.length === 0 || roster === this.#tiedReadFor) return [];
    this.#tiedReadFor = roster;
    return readTied(this.#context.database, { ...query, limit: TIED_PAGE }, laneIds);
  }

  /** Two routers that took the same withdrawal would both sign it, and one would sign in vain. */
  async #readReady(query: QueueQuery, pool: LanePool, polling: boolean): Promise<Queued[]> {
    const { database } = this.#context;
    const routers = pool.routers();
    if (routers.length === 1) return readReady(database, query);

    const own = await readReady(database, {
      ...query,
      part: { index: routers.indexOf(this.#worker.id), of: routers.length },
    });
    if (!polling || own.length === query.limit) return own;
    const overdue = await readReady(database, {
      ...query,
      dueBy: query.dueBy - this.#chain.settings.pollIntervalMs,
      limit: query.limit - own.length,
      except: [...query.except, ...own.map(({ withdrawal }) => withdrawal.id)],
    });
    return [...overdue, ...own];
  }

  /** Of those that wait for funds, the ones that the wallets may now be able to pay. */
  async #readWaiting(query: QueueQuery, pool: LanePool): Promise<Queued[]> {
    const { database } = this.#context;
    const { assets, coin } = this.#chain.settings;
    const smallest = await smallestUnfunded(database, this.#chain);
    const candidates = smallest.size > 0 ? poolOf(pool.candidates(this.#savedFor)) : [];
    const waiting = new Map<string, Queued>();
    this.#savedFor = [];
    for (const { symbol, decimals } of assets.values()) {
      const least = smallest.get(symbol);
      if (least === undefined) continue;
      for (const driver of pool.payers()) driver.readFundsSoon();
      const [oldest] = await readUnfunded(database, { ...query, limit: 1 }, symbol);
      if (oldest && this.#hasWaitedLong(oldest.withdrawal, query.dueBy)) {
        this.#savedFor.push(oldest.withdrawal);
        waiting.set(oldest.withdrawal.id, oldest);
      }
      const upTo = fromUnits(worthRetrying(candidates, symbol, coin.symbol), decimals);
      const affordable = least <= upTo ? await readUnfunded(database, query, symbol, upTo) : [];
      for (const queued of affordable) waiting.set(queued.withdrawal.id, queued);
    }
    return [...waiting.values()];
  }

  #hasWaitedLong({ createdAt }: Withdrawal, now: number): boolean {
    return hasElapsed(this.#chain.settings.saveUpAfterMs, createdAt, now);
  }

  /** Returns whether any of them left the head of the queue. */
  async #route(queued: readonly Queued[], pool: LanePool): Promise<boolean> {
    if (queued.length === 0) return false;
    const now = this.#context.clock.now();
    const changes: Change[] = [];
    const free: Withdrawal[] = [];
    for (const item of queued) {
      const change =
        holdBack(item, this.#context.blocks, now) ?? this.#waitForAsset(item.withdrawal, pool, now);
      if (change) changes.push(change);
      else free.push(item.withdrawal);
    }

    // Lanes have moved on while the queue was being read.
    const candidates = pool.candidates(this.#savedFor);
    const hasWaitedLong = (withdrawal: Withdrawal): boolean => this.#hasWaitedLong(withdrawal, now);
    this.#gathering = gather(free, candidates.find(({ batch }) => batch)?.batch ?? null, now);
    const going = free.filter(({ id }) => !this.#gathering.ids.has(id));
    const routes = route(going, candidates, this.#chain.settings.coin.symbol, hasWaitedLong);
    for (const { laneId, lastTurn } of candidates) {
      const withdrawals = routes.assigned.get(laneId);
      if (withdrawals) this.#worker.drivers.get(laneId)?.offer(withdrawals, lastTurn);
    }

    const { waits, tooEarly } = this.#waitForFunds(routes.unfunded, pool, now);
    const paused = routes.paused.map((one) =>
      defer(one, { status: 'HELD', reason: LANE_PAUSED, dueAt: now }, now),
    );
    const skipped = [...routes.passedOver, ...tooEarly].slice(
      0,
      MAX_PASSED_OVER - this.#passedOver.size,
    );
    for (const { id } of skipped) this.#passedOver.set(id, now);
    // Waiting on for the same cause needs a write only where that takes it out of the ready queue.
    const writes = [...changes, ...waits, ...paused].filter(
      ({ passed, withdrawal }) => passed.length > 0 || queueOf(withdrawal) !== 'tied',
    );
    this.#setAside = writes.length;
    await this.#apply(writes);
    return routes.assigned.size + writes.length + skipped.length > 0;
  }

  #waitForAsset(withdrawal: Withdrawal, pool: LanePool, now: number): Change | undefined {
    const reason = pool.stoppedAssetOf(withdrawal);
    if (!reason) return undefined;
    const dueAt = now + STOPPED_ASSET_POLLS * this.#chain.settings.pollIntervalMs;
    return defer(withdrawal, { status: 'HELD', reason, dueAt }, now);
  }

  /** An idle wallet may have been funded since it was last read, so for some it is `tooEarly` to say. */
  #waitForFunds(
    unfunded: Routes['unfunded'],
    pool: LanePool,
    now: number,
  ): { waits: Change[]; tooEarly: Withdrawal[] } {
    const readAt = new Map<number | undefined, number>();
    for (const laneId of new Set(unfunded.map(({ withdrawal }) => withdrawal.sourceLaneId))) {
      const payers = pool.payers(laneId);
      for (const driver of payers) driver.readFundsSoon();
      readAt.set(laneId, Math.min(now, ...payers.map(({ funds }) => funds.readAt ?? now)));
    }
    const waits: Change[] = [];
    const tooEarly: Withdrawal[] = [];
    for (const { withdrawal, shortage } of unfunded) {
      const { status, code, lacks } = SHORTAGES[shortage];
      const { sourceLaneId, dueAt } = withdrawal;
      if ((readAt.get(sourceLaneId) ?? now) < dueAt - 2 * this.#chain.settings.pollIntervalMs) {
        tooEarly.push(withdrawal);
      } else if (withdrawal.status !== status) {
        const message = `No wallet that ${sourceLaneId ? 'may pay it' : 'is taking work'} can cover ${lacks}`;
        waits.push(defer(withdrawal, { status, reason: { code, message }, dueAt: now }, now));
      }
    }
    return { waits, tooEarly };
  }

  async #maintainQueue(roster: Roster, now: number): Promise<void> {
    const { database } = this.#context;
    const { id, pollIntervalMs } = this.#chain.settings;
    for (const [withdrawalId, since] of this.#passedOver) {
      if (hasElapsed(pollIntervalMs / 2, since, now)) this.#passedOver.delete(withdrawalId);
    }
    if (
      roster.freezes !== this.#requeued.freezes ||
      hasElapsed(REQUEUE_UNFROZEN_EVERY_MS, this.#requeued.at, now)
    ) {
      while ((await requeueUnfrozen(database, id, PAGE)) === PAGE);
      await resetFutureDueTimes(database, id, now + (MAX_RETRY_POLLS + 1) * pollIntervalMs, now);
      this.#requeued = { freezes: roster.freezes, at: now };
    }
    // With every lane paused the queue is not read, yet approvers need to see these.
    if (roster.suspicious.includes(id)) {
      const suspected = await readSuspected(database, id, PAGE);
      await this.#apply(
        suspected.flatMap((item) => holdBack(item, this.#context.blocks, now) ?? []),
      );
    }
  }

  /** One that someone else changed meanwhile is left as they made it. */
  async #apply(changes: readonly Change[]): Promise<void> {
    if (changes.length === 0) return;
    const { database, clock } = this.#context;
    await database.transaction((tx) => applyChanges(tx, changes, clock.now()));
  }
}
