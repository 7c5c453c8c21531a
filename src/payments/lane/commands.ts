import type { Reason } from '../../core/errors.ts';
import { TOPICS } from '../../db/wakeups.ts';
import { answerCommand, takeCommands } from '../queries/commands.ts';
import type { Answer, Command } from '../rules/command.ts';
import { refusalToReplace } from '../rules/replacement.ts';
import type { LeasedLane } from './leased-lane.ts';
import { reconcile } from './reconcile.ts';
import { replaceOne } from './replace.ts';
import { resolveInSlot } from './resolve.ts';
import { sync } from './sync.ts';

/** Runs in the lane's own loop, just after a watch, so nothing else touches the wallet meanwhile. */
export type CommandHandler<Handled> = (lane: LeasedLane, command: Handled) => Promise<Answer>;

/** By the command's `type`. Later features add their own. */
export type CommandHandlers = Readonly<Record<string, CommandHandler<never>>>;

const BUILT_IN: { [Type in Command['type']]: CommandHandler<Command & { type: Type }> } = {
  boost: async (lane, command) => ({ refused: await replace(lane, command) }),
  drop: async (lane, command) => ({ refused: await replace(lane, command) }),
  resolve: async (lane, command) => ({ refused: await resolveInSlot(lane, command) }),
  reconcile: async (lane) => ({ findings: (await reconcile(lane)).findings }),
  sync: async (lane, command) => ({ refused: await sync(lane, await reconcile(lane), command) }),
};

const UNKNOWN: Reason = {
  code: 'lane_unavailable',
  message: 'The process that drives the lane does not know that command',
};

/** Takes the commands that wait for a lane, and stores the answer to each. */
export async function answerCommands(
  lane: LeasedLane,
  answer: (command: Command) => Promise<Answer>,
): Promise<void> {
  const { database, wakeups } = lane.context;
  let taken: { id: number; command: Command }[] = [];
  await lane.commit(false, async (tx) => {
    taken = await takeCommands(tx, lane.state.id);
    return {};
  });
  for (const { id, command } of taken) {
    await answerCommand(database, id, await answer(command));
    wakeups.announce(TOPICS.answers);
    if (command.type === 'sync') wakeups.announce(TOPICS.roster);
  }
}

export async function runCommand(
  lane: LeasedLane,
  command: Command,
  added: CommandHandlers,
): Promise<Answer> {
  const handlers: CommandHandlers = { ...added, ...BUILT_IN };
  return handlers[command.type]?.(lane, command as never) ?? { failed: UNKNOWN };
}

async function replace(
  lane: LeasedLane,
  { type, withdrawalId, ceilingUnits, actor, note }: Command & { type: 'boost' | 'drop' },
): Promise<Reason | undefined> {
  const slot = lane.slotOf(withdrawalId);
  if (!slot || slot.progress === 'included' || slot.progress === 'closed') {
    return { code: 'not_replaceable', message: 'It is in a block, or no longer in a slot' };
  }
  const refusal = refusalToReplace(type, slot.attempts, lane.sender.capabilities());
  if (refusal) return refusal;
  const ceiling = ceilingUnits === null ? null : BigInt(ceilingUnits);
  return replaceOne(lane, slot, type, ceiling, { withdrawalId, signoff: { actor, note } });
}
