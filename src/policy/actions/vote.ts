import { type ChangeResult, changeWithdrawal } from '../../payments/actions/change-withdrawal.ts';
import type { PolicyContext } from '../context.ts';
import { decideVote, type Vote } from '../rules/approval.ts';

export function vote(context: PolicyContext, id: string, cast: Vote): Promise<ChangeResult> {
  const { policy, clock } = context;
  return changeWithdrawal(context, id, async (withdrawal, gateFacts) =>
    decideVote(policy, withdrawal, gateFacts, cast, clock.now()),
  );
}
