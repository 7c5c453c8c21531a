import { invariant } from '../../core/errors.ts';
import { type Judgement, judge, type Situation } from '../../core/judge.ts';
import type { Observation } from '../../core/sender.ts';
import type { Slot } from '../../core/slot.ts';
import type { Session } from '../../store/database.ts';
import { post } from '../../store/postings.ts';
import { saveAttempts, updateSlots } from '../../store/slots.ts';
import { isRecovering } from '../../store/unexplained.ts';
import { describe } from '../context.ts';
import type { HeldLane, Update } from './held-lane.ts';
import { noteUnexplained } from './unexplained.ts';

/** Settling a whole block at once would hold up every request that waits for the database. */
const SLOTS_PER_COMMIT = 500;

interface Look {
  slot: Slot;
  observation: Observation | null;
}

/**
 * Observes slots and commits what follows. Returns those that ended. While `opening`, the lane is
 * not yet known to be free of forgotten payments, so nothing is released.
 */
export async function watch(
  lane: HeldLane,
  slots: readonly Slot[],
  opening: boolean,
): Promise<Slot[]> {
  const observations = slots.length > 0 ? await observe(lane, slots) : [];
  const intruders = observations.flatMap((observation) => observation?.intruder ?? []);
  await noteUnexplained(lane, intruders, opening);

  const looks = slots.map((slot, index): Look => {
    const observation = observations[index] ?? null;
    return { slot, observation: opening && releases(observation) ? null : observation };
  });
  const situation = situationOf(lane, false);
  const judged = looks.map(({ slot, observation }) => ({
    slot,
    observation,
    judgement: judge(slot, observation, situation),
  }));
  const quiet = judged.filter(({ judgement, observation }) => !isNews(judgement, observation));
  const news = judged.filter(({ judgement, observation }) => isNews(judgement, observation));
  lane.slots = lane.slotsWith(quiet.map(({ judgement }) => judgement.slot));
  if (news.length === 0 && lane.wouldChange(lane.slots)) await lane.commit(false, async () => ({}));

  const ended: Slot[] = [];
  for (let start = 0; start < news.length; start += SLOTS_PER_COMMIT) {
    ended.push(...(await record(lane, news.slice(start, start + SLOTS_PER_COMMIT))));
  }
  return ended;
}

export function situationOf(
  { state, settings, slots, now }: HeldLane,
  recovering: boolean,
): Situation {
  return { laneId: state.id, settings, recovering, liveSlots: slots.length, now };
}

async function observe(lane: HeldLane, slots: readonly Slot[]): Promise<(Observation | null)[]> {
  try {
    return await lane.sender.observe(slots, lane.state.memory);
  } catch (error) {
    lane.log.warn(describe(error), 'could not observe');
    return [];
  }
}

function releases(observation: Observation | null): boolean {
  return [...(observation?.verdicts?.values() ?? [])].some(({ kind }) => kind === 'unpaid');
}

function isNews({ changes, altered }: Judgement, observation: Observation | null): boolean {
  return (
    changes.length > 0 || altered.slot || altered.attempts || observation?.memory !== undefined
  );
}

async function record(lane: HeldLane, news: (Look & { judgement: Judgement })[]): Promise<Slot[]> {
  let judgements = news.map(({ judgement }) => judgement);
  const gated = news.some(({ observation }) => releases(observation));
  await lane.commit(gated, async (tx) => {
    if (gated && (await isRecovering(tx, lane.settings.id))) {
      judgements = news.map(({ slot, observation }) =>
        judge(slot, observation, situationOf(lane, true)),
      );
    }
    const memory = news.findLast(({ observation }) => observation?.memory !== undefined)
      ?.observation?.memory;
    const { slots, state } = await storeJudgements(tx, lane, judgements);
    return { slots, state: memory === undefined ? state : { ...state, memory } };
  });
  return judgements.filter(({ ending }) => ending).map(({ slot }) => slot);
}

export async function storeJudgements(
  tx: Session,
  lane: HeldLane,
  judgements: readonly Judgement[],
): Promise<Update> {
  const { now } = lane;
  await saveAttempts(
    tx,
    judgements.filter(({ altered }) => altered.attempts).map(({ slot }) => slot),
  );
  await updateSlots(
    tx,
    judgements.filter(({ altered }) => altered.slot),
    now,
  );
  await post(
    tx,
    judgements.flatMap(({ postings }) => postings),
    now,
  );
  // Last, because it locks users' balances, which intake is waiting for.
  await lane.apply(
    tx,
    judgements.flatMap(({ changes }) => changes),
  );

  const endings = judgements.filter(({ ending }) => ending);
  const ended = new Set(endings.map(({ slot }) => slot.id));
  const slots = lane
    .slotsWith(judgements.map(({ slot }) => slot))
    .filter(({ id }) => !ended.has(id));
  const unused = endings.find(({ ending }) => ending?.nonceUnused)?.slot.nonce;
  if (typeof unused !== 'number') return { slots };
  invariant(unused + 1 === lane.state.nextNonce, 'only the newest nonce can go unused');
  return { slots, state: { nextNonce: unused } };
}
