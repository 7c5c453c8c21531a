import type { Decision } from '../../core/decision.ts';
import type { Reason } from '../../core/errors.ts';
import type { Movement, MovementRequest } from '../../ledger/rules/movement.ts';
import type { Account } from '../../ledger/rules/postings.ts';
import type { Withdrawal } from '../../payments/rules/withdrawal.ts';
import type { Validated, WithdrawalInput } from './request.ts';

export interface WithdrawalRequest extends WithdrawalInput {
  requestId: string;
  actor: string;
  metadata?: Record<string, string>;
  payoutId?: string;
  /** Its key may make no withdrawal outside a payout. */
  payoutsOnly?: boolean;
  /** One of Sluice's own transfers, which pays no fee, and the account that it draws on. */
  own?: { kind: 'refund'; fundedBy: Account };
}

/** A request with its id, and the result of the checks that need no database. */
export type IntakeItem =
  | { type: 'withdrawal'; id: string; request: WithdrawalRequest; validated: Validated }
  | { type: 'movement'; id: string; request: MovementRequest; amount: bigint | Reason };

export type AnyDecision = Decision<Withdrawal> | Decision<Movement>;
