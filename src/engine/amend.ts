import type { Reason } from '../core/errors.ts';
import type { Change, Withdrawal } from '../core/withdrawal.ts';
import { applyChanges } from '../store/changes.ts';
import type { Session } from '../store/database.ts';
import { type Clearance, inspect, passGate } from '../store/gate.ts';
import { findWithdrawal } from '../store/withdrawals.ts';
import { type Context, TOPICS } from './context.ts';

const MAX_RACES = 10;

export type Amendment = { withdrawal: Withdrawal } | { refused: Reason };

/** Null leaves the withdrawal as it is. */
type Amender = (
  withdrawal: Withdrawal,
  clearance: Clearance,
  tx: Session,
) => Promise<Change | { refused: Reason } | null>;

export const NOT_FOUND: Reason = {
  code: 'not_found',
  message: 'There is no withdrawal with that id',
};

/**
 * Changes one withdrawal on a person's word, with it locked and the gate passed. It is read before
 * the transaction begins, so its events are numbered after those of the version that was read.
 */
export async function amend(context: Context, id: string, amender: Amender): Promise<Amendment> {
  const { database, clock, cues } = context;
  for (let races = 0; races < MAX_RACES; races++) {
    const withdrawal = await findWithdrawal(database, id);
    if (!withdrawal) return { refused: NOT_FOUND };
    const amendment = await database.transaction(async (tx): Promise<Amendment | undefined> => {
      await passGate(tx);
      const clearance = (await inspect(tx, [id], 'wait')).get(id);
      if (clearance?.version !== withdrawal.version) return undefined;
      const change = await amender(withdrawal, clearance, tx);
      if (!change || 'refused' in change) return change ?? { withdrawal };
      await applyChanges(tx, [change], clock.now());
      return { withdrawal: change.withdrawal };
    });
    if (!amendment) continue;
    cues.announce(TOPICS.queue(withdrawal.chain));
    return amendment;
  }
  return { refused: { code: 'busy', message: 'The withdrawal keeps changing. Try again' } };
}
