import type { Reason } from '../../core/errors.ts';
import { countVote, type Vote } from '../../core/policy/approval.ts';
import { blockOn } from '../../core/policy/instant.ts';
import { IN_RECOVERY } from '../../core/recovery.ts';
import { type Amendment, amend } from '../amend.ts';
import type { Context } from '../context.ts';

const POSSIBLY_PAID: Reason = {
  code: 'possibly_paid',
  message: 'It resembles an unexplained payment, and is about to go to NEEDS_REVIEW',
};

export function vote(context: Context, id: string, cast: Vote): Promise<Amendment> {
  const { policy, clock } = context;
  return amend(context, id, async (withdrawal, { recovering, suspect, userBlocked }) => {
    const change = countVote(policy, withdrawal, cast, clock.now());
    if (!change || 'refused' in change) return change;
    if (cast.ruling === 'reject') {
      if (recovering) return { refused: IN_RECOVERY };
      return suspect ? { refused: POSSIBLY_PAID } : change;
    }
    const block = blockOn(policy, withdrawal, userBlocked);
    if (!block) return change;
    const message = `${block.reason.message}. No approval overrides a block: lift it first`;
    return { refused: { code: block.reason.code, message } };
  });
}
