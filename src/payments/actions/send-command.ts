import { hasElapsed } from '../../core/time.ts';
import type { Context } from '../../db/context.ts';
import { Alarm } from '../../db/job.ts';
import { TOPICS } from '../../db/wakeups.ts';
import { collectAnswers, insertCommands } from '../queries/commands.ts';
import type { Answer, Command } from '../rules/command.ts';

const WAIT_MS = 25_000;
const POLL_MS = 200;

export const UNANSWERED: Answer = {
  failed: { code: 'lane_unavailable', message: 'The process that drives the lane did not answer' },
};

/** Gives a command to each lane's driver, wherever it runs, and waits for the answers. */
export async function sendCommandToLanes<Sent extends { type: string } = Command>(
  context: Context,
  laneIds: readonly number[],
  command: NoInfer<Sent>,
): Promise<Map<number, Answer>> {
  const { database, wakeups, clock } = context;
  const answers = new Map(laneIds.map((laneId) => [laneId, UNANSWERED]));
  const askedAt = clock.now();
  const open = new Set(await insertCommands(database, laneIds, command, WAIT_MS));
  const alarm = new Alarm();
  const stopListening = wakeups.on(TOPICS.answers, () => alarm.ring());
  try {
    wakeups.announce(TOPICS.roster);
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

export async function sendCommand<Sent extends { type: string } = Command>(
  context: Context,
  laneId: number,
  command: NoInfer<Sent>,
): Promise<Answer> {
  return (await sendCommandToLanes<Sent>(context, [laneId], command)).get(laneId) ?? UNANSWERED;
}
