import type { Reason } from '../../core/errors.ts';
import type { Context } from '../../db/context.ts';
import type { Session } from '../../db/database.ts';
import { TOPICS } from '../../db/wakeups.ts';
import { applyChanges } from '../queries/changes.ts';
import { lockGateFacts, shareGate } from '../queries/gate.ts';
import { findWithdrawal } from '../queries/withdrawals.ts';
import type { GateFacts } from '../rules/gate.ts';
import type { Change, Withdrawal } from '../rules/withdrawal.ts';

const MAX_TRIES = 10;

export type ChangeResult = { withdrawal: Withdrawal } | { refused: Reason };

/** Null leaves the withdrawal as it is. */
type Decide = (
  withdrawal: Withdrawal,
  gateFacts: GateFacts,
  tx: Session,
) => Promise<Change | { refused: Reason } | null>;

export const NOT_FOUND: Reason = {
  code: 'not_found',
  message: 'There is no withdrawal with that id',
};

/**
 * Changes one withdrawal for a person, with it locked and the gate passed. It is read before
 * the transaction begins, so its events are numbered after those of the version that was read.
 */
export async function changeWithdrawal(
  context: Context,
  id: string,
  decide: Decide,
): Promise<ChangeResult> {
  const { database, clock, wakeups } = context;
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const withdrawal = await findWithdrawal(database, id);
    if (!withdrawal) return { refused: NOT_FOUND };
    const result = await database.transaction(async (tx): Promise<ChangeResult | undefined> => {
      await shareGate(tx);
      const gateFacts = (await lockGateFacts(tx, [id], 'wait')).get(id);
      if (gateFacts?.version !== withdrawal.version) return undefined;
      const change = await decide(withdrawal, gateFacts, tx);
      if (!change || 'refused' in change) return change ?? { withdrawal };
      await applyChanges(tx, [change], clock.now());
      return { withdrawal: change.withdrawal };
    });
    if (!result) continue;
    wakeups.announce(TOPICS.queue(withdrawal.chain));
    return result;
  }
  return { refused: { code: 'busy', message: 'The withdrawal keeps changing. Try again' } };
}
