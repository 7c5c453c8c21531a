import type { Answer, Command } from '../core/command.ts';
import { hasElapsed } from '../core/time.ts';
import { collectAnswers, insertCommands } from '../store/commands.ts';
import { type Context, TOPICS } from './context.ts';
import { Alarm } from './job.ts';

const WAIT_MS = 25_000;
const POLL_MS = 200;

export const UNANSWERED: Answer = {
  failed: { code: 'lane_unavailable', message: 'The process that drives the lane did not answer' },
};

/** Gives a command to each lane's driver, wherever it runs, and waits for the answers. */
export async function askLanes(
  context: Context,
  laneIds: readonly number[],
  command: Command,
): Promise<Map<number, Answer>> {
  const { database, cues, clock } = context;
  const answers = new Map(laneIds.map((laneId) => [laneId, UNANSWERED]));
  const askedAt = clock.now();
  const open = new Set(await insertCommands(database, laneIds, command, WAIT_MS));
  const alarm = new Alarm();
  const stopListening = cues.on(TOPICS.answers, () => alarm.ring());
  try {
    cues.announce(TOPICS.roster);
    while (open.size > 0 && !hasElapsed(WAIT_MS, askedAt, clock.now())) {
      await alarm.wait(POLL_MS);
      for (const { id, laneId, answer } of await collectAnswers(database, [...open])) {
        answers.set(laneId, answer);
        open.delete(id);
      }
    }
  } finally {
    stopListening();
  }
  return answers;
}

export async function askLane(context: Context, laneId: number, command: Command): Promise<Answer> {
  return (await askLanes(context, [laneId], command)).get(laneId) ?? UNANSWERED;
}
