import { invariant } from '../../core/errors.ts';
import type { Observation } from '../../core/sender.ts';
import type { Session } from '../../db/database.ts';
import { post } from '../../ledger/queries/postings.ts';
import { saveAttempts, updateSlots } from '../queries/slots.ts';
import { isRecovering } from '../queries/unexplained.ts';
import type { Slot } from '../rules/slot.ts';
import type { SlotContext } from '../rules/slot-context.ts';
import { nextSlotState, type SlotUpdate } from '../rules/slot-update.ts';
import { conditionAfter } from '../rules/stall.ts';
import type { LeasedLane, Update } from './leased-lane.ts';
import { observe } from './observe.ts';
import { saveUnexplained } from './unexplained.ts';

/** Settling a whole block at once would hold up every request that waits for the database. */
const SLOTS_PER_COMMIT = 500;

interface ObservedSlot {
  slot: Slot;
  observation: Observation | null;
}

/**
 * Observes slots and commits what follows. Returns those that ended. At its `firstCheck`, the lane is
 * not yet known to be free of forgotten payments, so nothing is released.
 */
export async function watch(
  lane: LeasedLane,
  slots: readonly Slot[],
  firstCheck: boolean,
): Promise<Slot[]> {
  const observations = await observe(lane, slots);
  const foreignTxs = observations.flatMap((observation) => observation?.foreignTx ?? []);
  await saveUnexplained(lane, foreignTxs, firstCheck);

  const observed = slots.map((slot, index): ObservedSlot => {
    const observation = observations[index] ?? null;
    return { slot, observation: firstCheck && hasUnpaidVerdict(observation) ? null : observation };
  });
  const context = slotContextOf(lane, false);
  const results = observed.map(({ slot, observation }) => ({
    slot,
    observation,
    update: nextSlotState(slot, observation, context),
  }));
  const unchanged = results.filter(({ update, observation }) => !needsCommit(update, observation));
  const changed = results.filter(({ update, observation }) => needsCommit(update, observation));
  lane.slots = lane.slotsWith(unchanged.map(({ update }) => update.slot));
  if (changed.length === 0 && lane.wouldChange(lane.slots))
    await lane.commit(false, async () => ({}));

  const ended: Slot[] = [];
  for (let start = 0; start < changed.length; start += SLOTS_PER_COMMIT) {
    ended.push(...(await commitUpdates(lane, changed.slice(start, start + SLOTS_PER_COMMIT))));
  }
  return ended;
}

export function slotContextOf(
  { state, settings, slots, now }: LeasedLane,
  recovering: boolean,
): SlotContext {
  return { laneId: state.id, settings, recovering, liveSlots: slots.length, now };
}

function hasUnpaidVerdict(observation: Observation | null): boolean {
  return [...(observation?.verdicts?.values() ?? [])].some(({ kind }) => kind === 'unpaid');
}

function needsCommit({ changes, altered }: SlotUpdate, observation: Observation | null): boolean {
  return (
    changes.length > 0 || altered.slot || altered.attempts || observation?.memory !== undefined
  );
}

async function commitUpdates(
  lane: LeasedLane,
  changed: (ObservedSlot & { update: SlotUpdate })[],
): Promise<Slot[]> {
  let updates = changed.map(({ update }) => update);
  const gated = changed.some(({ observation }) => hasUnpaidVerdict(observation));
  await lane.commit(gated, async (tx) => {
    if (gated && (await isRecovering(tx, lane.settings.id))) {
      updates = changed.map(({ slot, observation }) =>
        nextSlotState(slot, observation, slotContextOf(lane, true)),
      );
    }
    const memory = changed.findLast(({ observation }) => observation?.memory !== undefined)
      ?.observation?.memory;
    const { slots, state } = await saveSlotUpdates(tx, lane, updates);
    return { slots, state: memory === undefined ? state : { ...state, memory } };
  });
  return updates.filter(({ ending }) => ending).map(({ slot }) => slot);
}

export async function saveSlotUpdates(
  tx: Session,
  lane: LeasedLane,
  updates: readonly SlotUpdate[],
): Promise<Update> {
  const { now } = lane;
  await saveAttempts(
    tx,
    updates.filter(({ altered }) => altered.attempts).map(({ slot }) => slot),
  );
  await updateSlots(
    tx,
    updates.filter(({ altered }) => altered.slot),
    now,
  );
  await post(
    tx,
    updates.flatMap(({ postings }) => postings),
    now,
  );
  // Last, because it locks users' balances, which intake is waiting for.
  await lane.apply(
    tx,
    updates.flatMap(({ changes }) => changes),
  );

  const endings = updates.filter(({ ending }) => ending);
  const ended = new Set(endings.map(({ slot }) => slot.id));
  const slots = lane.slotsWith(updates.map(({ slot }) => slot)).filter(({ id }) => !ended.has(id));
  const unused = endings.find(({ ending }) => ending?.nonceUnused)?.slot.nonce;
  const condition = conditionAfter(lane.state.condition, updates, lane.settings.stuckAfterMs, now);
  if (typeof unused !== 'number') return { slots, state: { condition } };
  invariant(unused + 1 === lane.state.nextNonce, 'only the newest nonce can go unused');
  return { slots, state: { condition, nextNonce: unused } };
}
