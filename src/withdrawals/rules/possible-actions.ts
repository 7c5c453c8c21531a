import type { Chain } from '../../core/chain.ts';
import type { Role } from '../../http/roles.ts';
import { type GateFacts, obstacleTo } from '../../payments/rules/gate.ts';
import type { Lane } from '../../payments/rules/lane.ts';
import { isAwaited, signsOnCommand } from '../../payments/rules/lane-actions.ts';
import {
  type Attempt,
  kindAfter,
  type ReplacementKind,
  replacementsFor,
} from '../../payments/rules/replacement.ts';
import { reviewToResolve } from '../../payments/rules/resolution.ts';
import type { Withdrawal, WithdrawalKind } from '../../payments/rules/withdrawal.ts';
import { decideVote } from '../../policy/rules/approval.ts';
import { blocksOf } from '../../policy/rules/blocks.ts';
import type { Policy } from '../../policy/rules/policy.ts';
import { refusalToCancel } from './cancel.ts';

// Each answer here comes from the rule that the action's own route applies.

export const WITHDRAWAL_ACTIONS = [
  'cancel',
  'boost',
  'drop',
  'approve',
  'reject',
  'resolve',
] as const;
export type WithdrawalAction = (typeof WITHDRAWAL_ACTIONS)[number];

export const ROLES_FOR: Record<WithdrawalAction, readonly Role[]> = {
  cancel: ['service', 'operator'],
  boost: ['operator'],
  drop: ['operator'],
  approve: ['approver'],
  reject: ['approver'],
  resolve: ['approver'],
};

/** No service made one of Sluice's own transfers, so none may cancel it. */
export function rolesFor(action: WithdrawalAction, kind: WithdrawalKind): readonly Role[] {
  return action === 'cancel' && kind !== 'user' ? ['operator'] : ROLES_FOR[action];
}

export interface AtGate {
  withdrawal: Withdrawal;
  gateFacts: GateFacts;
}

export interface LiveSlot {
  chain: Chain;
  lane: Lane;
  attempts: readonly (Attempt & { nonce: number | null; storedAt: number })[];
  /** Any one of them can hold it back. */
  members: readonly AtGate[];
}

/** Whether this actor's request would be taken, and would change something. Roles aside. */
export function isPossible(
  action: WithdrawalAction,
  { withdrawal, gateFacts }: AtGate,
  { actor, policy, slot }: { actor: string; policy?: Policy; slot?: LiveSlot },
): boolean {
  const reviewId = withdrawal.review?.id ?? '';
  switch (action) {
    case 'cancel':
      return refusalToCancel(withdrawal, gateFacts) === null;
    case 'resolve':
      return !('refused' in reviewToResolve(withdrawal, { reviewId, actor }));
    case 'approve':
    case 'reject': {
      const vote = { ruling: action, reviewId, actor, note: null };
      const decided = decideVote(policy, withdrawal, gateFacts, vote, withdrawal.updatedAt);
      return decided !== null && !('refused' in decided);
    }
    default:
      return (
        slot !== undefined &&
        mayBeOutOfBlock(withdrawal) &&
        canReplace(action, withdrawal, slot, policy)
      );
  }
}

export function mayBeOutOfBlock({ status }: Withdrawal): boolean {
  return ['SUBMITTED', 'PROVIDER_TIMEOUT', 'BROADCASTED', 'STUCK', 'REPLACED'].includes(status);
}

function canReplace(
  asked: ReplacementKind,
  { id }: Withdrawal,
  { chain, lane, attempts, members }: LiveSlot,
  policy: Policy | undefined,
): boolean {
  const [original] = attempts;
  if (!original || !lane.abilities || !signsOnCommand(lane)) return false;
  const attempt = { kind: kindAfter(attempts, asked), byOperator: true };
  const gate = { chain, blocks: blocksOf(policy), pausedByOperator: lane.pausedByOperator };
  return (
    isAwaited(original, lane.condition) &&
    replacementsFor(id, attempts, lane.abilities).includes(asked) &&
    !members.some(({ withdrawal, gateFacts }) => obstacleTo(attempt, withdrawal, gateFacts, gate))
  );
}
