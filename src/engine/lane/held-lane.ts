import type { ChainSettings } from '../../core/chain.ts';
import { BackendError, invariant, type Reason, reasonOf } from '../../core/errors.ts';
import { conditionOf, type Lane, type LaneState, pausesOf } from '../../core/lane.ts';
import type { Logger } from '../../core/runtime.ts';
import type { AnySender } from '../../core/sender.ts';
import type { Slot } from '../../core/slot.ts';
import type { Wallet } from '../../core/wallet.ts';
import type { Change } from '../../core/withdrawal.ts';
import { applyAllChanges } from '../../store/changes.ts';
import { type Session, storeErrorIn } from '../../store/database.ts';
import { recordEvents } from '../../store/events.ts';
import { findLane, type Lease, LeaseLost, lockLane, saveLane } from '../../store/lanes.ts';
import { loadLiveSlots } from '../../store/slots.ts';
import { type Context, describe } from '../context.ts';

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
export class HeldLane {
  readonly settings: ChainSettings;
  readonly sender: AnySender;
  readonly log: Logger;

  private constructor(
    readonly context: Context,
    readonly wallet: Wallet,
    readonly lease: Lease,
    public state: Lane,
    public slots: readonly Slot[],
  ) {
    this.settings = wallet.chain.settings;
    this.sender = wallet.sender;
    this.log = context.log.child({ lane: state.label });
  }

  static load(context: Context, wallet: Wallet, lease: Lease): Promise<HeldLane> {
    return context.database.patientTransaction(async (tx) => {
      // The lock waits out a commit whose reply was lost, so that what is read here includes it.
      await lockLane(tx, lease, false);
      const state = await findLane(tx, lease.laneId);
      invariant(state, 'a leased lane is stored');
      return new HeldLane(context, wallet, lease, state, await loadLiveSlots(tx, lease.laneId));
    });
  }

  get now(): number {
    return this.context.clock.now();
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

  /** Every write to the lane. One that stores an attempt or releases a hold must be `gated`. */
  async commit(gated: boolean, work: (tx: Session, lane: Lane) => Promise<Update>): Promise<void> {
    const after = await this.context.database.patientTransaction(async (tx) => {
      const before = { ...this.state, ...(await lockLane(tx, this.lease, gated)) };
      const { slots = this.slots, state } = await work(tx, before);
      const lane = { ...before, ...state };
      lane.condition = conditionOf(slots, lane, this.settings.stuckAfterMs, this.now);
      await saveLane(tx, lane.id, lane);
      await this.#announce(tx, before, lane);
      return { lane, slots };
    });
    this.state = after.lane;
    this.slots = after.slots;
  }

  /** Returns why the backend could not answer, to be asked again later. Other errors end the step. */
  async tolerate(complaint: string, work: () => Promise<void>): Promise<Reason | null> {
    try {
      await work();
      return null;
    } catch (error) {
      if (!(error instanceof BackendError)) throw error;
      this.log.warn(describe(error), complaint);
      return reasonOf(error);
    }
  }

  /** As `tolerate`, and a bug is a problem too. Only the store or a lost lease ends the step. */
  async survive(complaint: string, work: () => Promise<void>): Promise<Reason | null> {
    try {
      return await this.tolerate(complaint, work);
    } catch (error) {
      if (error instanceof LeaseLost || storeErrorIn(error)) throw error;
      this.log.error(describe(error), complaint);
      return reasonOf(error);
    }
  }

  /** Stored, so that any process can show it. */
  async noteProblem(problem: Reason | null): Promise<void> {
    if (problem?.message === this.state.problem?.message) return;
    await this.commit(false, async () => ({ state: { problem } }));
  }

  /** For withdrawals in this lane's slots, which nobody else may change. */
  apply(tx: Session, changes: readonly Change[]): Promise<void> {
    return applyAllChanges(tx, changes, this.now);
  }

  async #announce(tx: Session, before: Lane, after: Lane): Promise<void> {
    const { health } = after.condition;
    const pausedBy = pausesOf(after);
    if (health === before.condition.health && pausedBy.join() === pausesOf(before).join()) return;
    const data = {
      id: after.label,
      status: pausedBy.length > 0 ? 'PAUSED' : 'ACTIVE',
      health,
      pausedBy,
    };
    await recordEvents(tx, [{ type: 'lane.updated', data }], this.now);
    this.log.info({ health, pausedBy }, 'lane changed');
  }
}
