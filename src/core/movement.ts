import type { Reason } from './errors.ts';
import type { Posting } from './ledger.ts';

/** A credit or a debit: how other systems move a user's balance. */
export interface Movement {
  id: string;
  kind: 'credit' | 'debit';
  requestId: string;
  userId: string;
  asset: string;
  amount: bigint;
  /** Why it was refused. It is stored anyway, so that a late duplicate gets the same answer. */
  refusal: Reason | null;
  createdBy: string;
  createdAt: number;
}

export function movementPosting({ id, kind, userId, asset, amount }: Movement): Posting {
  const debit = kind === 'credit' ? 'external' : 'available';
  const credit = kind === 'credit' ? 'available' : 'external';
  return { kind, subject: id, debit, credit, asset, amount, userId, laneId: null };
}
