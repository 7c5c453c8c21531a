import type { Answer, Command } from '../../core/command.ts';
import { BackendError, type Reason } from '../../core/errors.ts';
import { judge } from '../../core/judge.ts';
import { IN_RECOVERY } from '../../core/recovery.ts';
import type { Resolution } from '../../core/resolution.ts';
import type { Slot } from '../../core/slot.ts';
import { outcomeOf } from '../../core/status.ts';
import { answerCommand, takeCommands } from '../../store/commands.ts';
import { isRecovering } from '../../store/unexplained.ts';
import { findWithdrawal } from '../../store/withdrawals.ts';
import { TOPICS } from '../context.ts';
import { receiptFor, rule, transactionIn } from '../review.ts';
import { sweep } from '../treasury/sweep.ts';
import type { Funds } from './funds.ts';
import type { HeldLane } from './held-lane.ts';
import { type Occasion, reconcile } from './reconcile.ts';
import { replaceOne } from './replace.ts';
import { sync } from './sync.ts';
import { situationOf, storeJudgements } from './watch.ts';

/** Takes the commands that wait for a lane, and stores the answer to each. */
export async function answerCommands(
  lane: HeldLane,
  carryOut: (command: Command) => Promise<Answer>,
): Promise<void> {
  const { database, cues } = lane.context;
  let taken: { id: number; command: Command }[] = [];
  await lane.commit(false, async (tx) => {
    taken = await takeCommands(tx, lane.state.id);
    return {};
  });
  for (const { id, command } of taken) {
    await answerCommand(database, id, await carryOut(command));
    cues.announce(TOPICS.answers);
    if (command.type === 'sync') cues.announce(TOPICS.roster);
  }
}

/** Carries out a command on a lane that has just been watched. */
export async function obey(
  lane: HeldLane,
  funds: Funds,
  command: Command,
  occasion: Occasion,
): Promise<Answer> {
  switch (command.type) {
    case 'reconcile':
      return { findings: (await reconcile(lane, occasion)).findings };
    case 'sync': {
      const { expectedNonce, actor, note } = command;
      return {
        refused: await sync(lane, await reconcile(lane, occasion), expectedNonce, { actor, note }),
      };
    }
    case 'sweep':
      return sweep(lane, funds, command, occasion);
    case 'resolve':
      return { refused: await resolveInSlot(lane, command) };
    default:
      return { refused: await replace(lane, funds, command) };
  }
}

function slotOf(lane: HeldLane, withdrawalId: string): Slot | undefined {
  return lane.slots.find(({ withdrawals }) => withdrawals.some(({ id }) => id === withdrawalId));
}

async function replace(
  lane: HeldLane,
  funds: Funds,
  command: Command & { type: 'boost' | 'drop' },
): Promise<Reason | undefined> {
  const { type, withdrawalId, ceilingUnits, actor, note } = command;
  const slot = slotOf(lane, withdrawalId);
  if (!slot || slot.progress === 'included' || slot.progress === 'closed') {
    return { code: 'not_replaceable', message: 'It is in a block, or no longer in a slot' };
  }
  const able = lane.sender.capabilities();
  if (!able[type] && !(type === 'drop' && able.cancel)) {
    return { code: 'not_replaceable', message: `Its backend cannot ${type}` };
  }
  return replaceOne(lane, funds, slot, type, ceilingUnits === null ? null : BigInt(ceilingUnits), {
    actor,
    note,
  });
}

async function resolveInSlot(lane: HeldLane, resolution: Resolution): Promise<Reason | undefined> {
  const slot = slotOf(lane, resolution.withdrawalId);
  const withdrawal = slot?.withdrawals.find(({ id }) => id === resolution.withdrawalId);
  if (!slot || !withdrawal) {
    // Looking again gave proof, and the withdrawal has moved on by itself.
    const { status = 'HELD' } =
      (await findWithdrawal(lane.context.database, resolution.withdrawalId)) ?? {};
    if (outcomeOf(status) === resolution.outcome) return undefined;
    return {
      code: 'review_changed',
      message: `Sluice looked again and found proof. It is now ${status}`,
    };
  }

  const [observation] = await lane.sender.observe([slot], lane.state.memory);
  if (!observation)
    throw new BackendError('backend_unavailable', 'Sluice could not look at it again');
  const verdict = observation.verdicts?.get(withdrawal.id);
  const txHash = transactionIn(withdrawal, resolution);
  const look = {
    // With any other answer the watcher is about to decide it, or it is in flight once more.
    mayStillLand: verdict?.kind !== 'unclear' || verdict.mayStillLand,
    units: verdict?.kind === 'unclear' ? verdict.units : undefined,
    receipt: await receiptFor(lane.wallet.chain, withdrawal, txHash, lane.sender.address),
    own: slot.attempts.some((attempt) => attempt.txHash === txHash),
  };

  let refusal: Reason | undefined;
  await lane.commit(true, async (tx) => {
    const recovering = await isRecovering(tx, lane.settings.id);
    const ruling =
      recovering && resolution.outcome !== 'paid'
        ? { refused: IN_RECOVERY }
        : await rule(tx, withdrawal, { ...resolution, txHash }, look, lane.now);
    if (!('refused' in ruling)) {
      return storeJudgements(tx, lane, [
        judge(slot, observation, situationOf(lane, recovering), [ruling]),
      ]);
    }
    refusal = ruling.refused;
    return {};
  });
  return refusal;
}
