import { parseAmount } from '../../core/amount.ts';
import {
  type Approvals,
  hasQuorum,
  REJECTED_BY_APPROVER,
  withApproval,
} from '../../core/approval.ts';
import type { Decision } from '../../core/decision.ts';
import type { Reason } from '../../core/errors.ts';
import type { AvailableBalances } from './available-balances.ts';
import type { Account, Posting, PostingKind } from './postings.ts';

/** A credit or a debit: how other systems move a user's balance. */
export interface Movement {
  id: string;
  kind: 'credit' | 'debit';
  requestId: string;
  userId: string;
  asset: string;
  amount: bigint;
  note: string | null;
  metadata: Record<string, string> | null;
  /** Null where it needed no approver. */
  review: Approvals | null;
  /** Why it was refused. It is stored anyway, so that a late duplicate gets the same answer. */
  refusal: Reason | null;
  createdBy: string;
  createdAt: number;
}

export const MOVEMENT_STATUSES = ['AWAITING_APPROVAL', 'APPLIED', 'REJECTED'] as const;
export type MovementStatus = (typeof MOVEMENT_STATUSES)[number];

export function statusOf({ refusal, review }: Movement): MovementStatus {
  if (refusal) return 'REJECTED';
  return !review || hasQuorum(review) ? 'APPLIED' : 'AWAITING_APPROVAL';
}

type Line = [PostingKind, debit: Account, credit: Account];

/** A debit that goes to approvers holds its amount, so that it cannot be withdrawn meanwhile. */
const REVIEWED_DEBIT: Record<MovementStatus, Line> = {
  AWAITING_APPROVAL: ['hold', 'available', 'held'],
  APPLIED: ['debit', 'held', 'external'],
  REJECTED: ['release', 'held', 'available'],
};

const APPLIED: Record<Movement['kind'], Line> = {
  credit: ['credit', 'external', 'available'],
  debit: ['debit', 'available', 'external'],
};

/** What it posts on entering its status. */
export function movementPostings(movement: Movement): Posting[] {
  const { id: subject, userId, asset, amount } = movement;
  const status = statusOf(movement);
  const isHeld = movement.kind === 'debit' && movement.review !== null;
  if (!isHeld && status !== 'APPLIED') return [];
  const [kind, debit, credit] = isHeld ? REVIEWED_DEBIT[status] : APPLIED[movement.kind];
  return [{ kind, subject, debit, credit, asset, amount, userId, laneId: null }];
}

export interface MovementRequest {
  kind: Movement['kind'];
  requestId: string;
  actor: string;
  userId: string;
  asset: string;
  amount: string;
  note?: string;
  metadata?: Record<string, string>;
}

/** The policy's say in one commit's new movements. */
export interface MovementControl {
  noteRequired: boolean;
  /** How many must approve it. One that needs nobody is counted towards its maker's day. */
  admit(movement: Movement): number;
}

const NOTE_REQUIRED: Reason = { code: 'note_required', message: 'The policy requires a note' };

/** `amount` is the request's as it was read, or why it could not be. A new one changes `funds`. */
export function decideMovement(
  { id, request, amount }: { id: string; request: MovementRequest; amount: bigint | Reason },
  stored: Movement | undefined,
  { funds, control, now }: { funds: AvailableBalances; control?: MovementControl; now: number },
): Decision<Movement> {
  const { kind, requestId, userId, asset, actor, note = null, metadata = null } = request;
  if (stored) {
    const same =
      stored.userId === userId &&
      stored.asset === asset &&
      stored.amount === parseAmount(request.amount);
    return same ? answer('repeated', stored) : { result: 'conflict', record: stored };
  }
  if (typeof amount !== 'bigint') return { result: 'malformed', reason: amount };
  if (control?.noteRequired && !note?.trim()) return { result: 'malformed', reason: NOTE_REQUIRED };

  const refusal = kind === 'debit' ? funds.take(userId, asset, amount) : null;
  const terms = { id, kind, requestId, userId, asset, amount, note, metadata };
  const movement = { ...terms, review: null, refusal, createdBy: actor, createdAt: now };
  if (refusal) return answer('created', movement);
  const required = control?.admit(movement) ?? 0;
  if (required > 0) return answer('created', { ...movement, review: { required, approvals: [] } });
  if (kind === 'credit') funds.add(userId, asset, amount);
  return answer('created', movement);
}

function answer(result: 'created' | 'repeated', record: Movement): Decision<Movement> {
  return record.refusal
    ? { result: 'refused', record, reason: record.refusal }
    : { result, record };
}

/** It takes the quorum to approve, and one approver to reject. A vote repeated changes nothing. */
export function countMovementVote(
  movement: Movement,
  { ruling, actor }: { ruling: 'approve' | 'reject'; actor: string },
  now: number,
): Movement | { refused: Reason } {
  const { kind, review } = movement;
  const status = statusOf(movement);
  if (actor === movement.createdBy) {
    return {
      refused: { code: 'own_request', message: `The key that made a ${kind} cannot decide it` },
    };
  }
  if (!review || status !== 'AWAITING_APPROVAL') {
    if (review && status === (ruling === 'approve' ? 'APPLIED' : 'REJECTED')) return movement;
    return { refused: { code: 'already_decided', message: `It is ${status}` } };
  }
  if (ruling === 'reject') return { ...movement, refusal: REJECTED_BY_APPROVER };

  const counted = withApproval(review, actor, now);
  return counted === review ? movement : { ...movement, review: counted };
}

/** Those that would count. */
export function possibleVotes(movement: Movement, actor: string): ('approve' | 'reject')[] {
  return (['approve', 'reject'] as const).filter((ruling) => {
    const after = countMovementVote(movement, { ruling, actor }, movement.createdAt);
    return after !== movement && !('refused' in after);
  });
}
