import { isDeepStrictEqual } from 'node:util';
import type { ChainSettings } from '../../core/chain.ts';
import { BackendError, invariant, type Reason, reasonOf } from '../../core/errors.ts';
import type { Logger } from '../../core/runtime.ts';
import type { AnySender } from '../../core/sender.ts';
import type { Session } from '../../db/database.ts';
import { databaseErrorIn, describeError } from '../../db/errors.ts';
import { recordEvents } from '../../events/queries/events.ts';
import type { PaymentContext } from '../context.ts';
import { applyAllChanges } from '../queries/changes.ts';
import { findLane, type Lease, LeaseLost, lockLane, saveLane } from '../queries/lanes.ts';
import type { Progress, ReconciliationQueries } from '../queries/reconciliation.ts';
import { loadLiveSlots } from '../queries/slots.ts';
import { conditionOf, healthOf, type Lane, type LaneState, pausesOf } from '../rules/lane.ts';
import type { Slot } from '../rules/slot.ts';
import { abilitiesOf, type Wallet } from '../rules/wallet.ts';
import type { Change } from '../rules/withdrawal.ts';
import type { Funds } from './funds.ts';

/** What a commit makes of the lane. */
export interface Update {
  /** All its live slots, oldest first. */
  slots?: readonly Slot[];
  state?: Partial<LaneState>;
}

/**
 * A lane and its live slots, in the memory of the one process that holds its lease. Memory changes
 * only after a commit succeeds. If one fails, this object is thrown away and the lane read again.
 */
export class LeasedLane {
  readonly settings: ChainSettings;
  readonly log: Logger;
  /** When it last had a live slot, as far as this process can tell. */
  busyAt: number;

  private constructor(
    readonly context: PaymentContext,
    readonly wallet: Wallet,
    readonly lease: Lease,
    readonly funds: Funds,
    readonly reconciliations: ReconciliationQueries,
    public state: Lane,
    public slots: readonly Slot[],
  ) {
    this.settings = wallet.chain.settings;
    this.log = context.log.child({ lane: state.label });
    // Unless the lane is new, another process may have ended a slot a moment ago.
    this.busyAt = state.reconciledAt === null ? Number.NEGATIVE_INFINITY : this.now;
  }

  static load(
    context: PaymentContext,
    wallet: Wallet,
    lease: Lease,
    funds: Funds,
    reconciliations: ReconciliationQueries,
  ): Promise<LeasedLane> {
    return context.database.queuedTransaction(async (tx) => {
      // The lock waits out a commit whose reply was lost, so that what is read here includes it.
      await lockLane(tx, lease, false);
      const state = await findLane(tx, lease.laneId);
      invariant(state, 'a leased lane is stored');
      return new LeasedLane(
        context,
        wallet,
        lease,
        funds,
        reconciliations,
        state,
        await loadLiveSlots(tx, lease.laneId),
      );
    });
  }

  get sender(): AnySender {
    return this.wallet.sender;
  }

  get now(): number {
    return this.context.clock.now();
  }

  slotOf(withdrawalId: string): Slot | undefined {
    return this.slots.find(({ withdrawals }) => withdrawals.some(({ id }) => id === withdrawalId));
  }

  /** Puts changed slots in the places of their earlier selves. */
  slotsWith(changed: readonly Slot[]): Slot[] {
    const byId = new Map(changed.map((slot) => [slot.id, slot]));
    return this.slots.map((slot) => byId.get(slot.id) ?? slot);
  }

  /** Whether the stored lane would change if these were its slots. */
  wouldChange(slots: readonly Slot[]): boolean {
    const condition = conditionOf(slots, this.state, this.settings.stuckAfterMs, this.now);
    const stored = this.state.condition;
    return (Object.keys(condition) as (keyof typeof condition)[]).some(
      (key) => condition[key] !== stored[key],
    );
  }

  /** Writes to the lane. One that stores an attempt or releases a hold must be `gated`. */
  commit(gated: boolean, work: (tx: Session, lane: Lane) => Promise<Update>): Promise<void> {
    return this.commitAfter(async () => {}, gated, work);
  }

  /** As `commit`. What `read` asks follows the lane's lock, in the same round trip. */
  async commitAfter<Found>(
    read: (tx: Session) => Promise<Found>,
    gated: boolean,
    work: (tx: Session, lane: Lane, found: Found) => Promise<Update>,
  ): Promise<void> {
    const after = await this.context.database.queuedTransaction(async (tx) => {
      const [locked, found] = await Promise.all([lockLane(tx, this.lease, gated), read(tx)]);
      const before = { ...this.state, ...locked };
      const { slots = this.slots, state } = await work(tx, before, found);
      const lane = { ...before, ...state };
      lane.condition = conditionOf(slots, lane, this.settings.stuckAfterMs, this.now);
      lane.abilities = abilitiesOf(this.wallet);
      await saveLane(tx, lane.id, lane);
      await this.#announce(tx, before, lane);
      return { lane, slots };
    });
    this.state = after.lane;
    this.slots = after.slots;
  }

  /** Returns why the backend could not answer, to be asked again later. Other errors end the step. */
  async catchBackendError(logMessage: string, work: () => Promise<void>): Promise<Reason | null> {
    try {
      await work();
      return null;
    } catch (error) {
      if (!(error instanceof BackendError)) throw error;
      this.log.warn(describeError(error), logMessage);
      return reasonOf(error);
    }
  }

  /** As `catchBackendError`, for an adapter's bugs too. Only the database or a lost lease ends the step. */
  async catchAdapterError(logMessage: string, work: () => Promise<void>): Promise<Reason | null> {
    try {
      return await this.catchBackendError(logMessage, work);
    } catch (error) {
      if (error instanceof LeaseLost || databaseErrorIn(error)) throw error;
      this.log.error(describeError(error), logMessage);
      return reasonOf(error);
    }
  }

  /** Stored, so that any process can show it. */
  async saveProblem(problem: Reason | null): Promise<void> {
    if (problem?.message === this.state.problem?.message) return;
    await this.commit(false, async () => ({ state: { problem } }));
  }

  /** After a reconciliation that found nothing. If that is all the news, lanes share the commit. */
  async saveReconciled(progress: Omit<Progress, 'historyCursor'>): Promise<void> {
    const state = { historyCursor: this.state.historyCursor, ...progress };
    const hasNews =
      this.wouldChange(this.slots) ||
      !isDeepStrictEqual(this.state.abilities, abilitiesOf(this.wallet));
    const shared = !hasNews && (await this.reconciliations.saveProgress(this.lease, state));
    if (shared) this.state = { ...this.state, ...state };
    else await this.commit(false, async () => ({ state }));
  }

  /** For withdrawals in this lane's slots, which nobody else may change. */
  apply(tx: Session, changes: readonly Change[]): Promise<void> {
    return applyAllChanges(tx, changes, this.now);
  }

  async #announce(tx: Session, before: Lane, after: Lane): Promise<void> {
    const health = healthOf(after);
    const pausedBy = pausesOf(after);
    if (health === healthOf(before) && pausedBy.join() === pausesOf(before).join()) return;
    const data = {
      id: after.label,
      status: pausedBy.length > 0 ? ('PAUSED' as const) : ('ACTIVE' as const),
      health,
      pausedBy,
      problem: after.problem,
    };
    await recordEvents(tx, [{ type: 'lane.updated', data }], this.now);
    this.log.info({ health, pausedBy, problem: after.problem?.code }, 'lane changed');
  }
}
