import type { Reason } from '../../core/errors.ts';
import type { Account } from '../../core/ledger.ts';
import type { Movement } from '../../core/movement.ts';
import type { Order, Validated } from '../../core/request.ts';
import type { Withdrawal } from '../../core/withdrawal.ts';

export interface WithdrawalRequest extends Order {
  requestId: string;
  actor: string;
  metadata?: Record<string, string>;
  /** One of Sluice's own transfers, which pays no fee, and the account that it draws on. */
  own?: { kind: 'refund'; fundedBy: Account };
}

export interface MovementRequest {
  kind: Movement['kind'];
  requestId: string;
  actor: string;
  userId: string;
  asset: string;
  amount: string;
}

/** The contract's table for creating a resource. Only `created` and `refused` store anything. */
export type Decision<Record> =
  | { result: 'created' | 'repeated' | 'conflict'; record: Record }
  | { result: 'refused'; record: Record; reason: Reason }
  | { result: 'malformed' | 'overloaded' | 'unavailable'; reason: Reason };

/** A request with its id, and the result of the checks that need no database. */
export type Item =
  | { type: 'withdrawal'; id: string; request: WithdrawalRequest; validated: Validated }
  | { type: 'movement'; id: string; request: MovementRequest; amount: bigint | Reason };

export type AnyDecision = Decision<Withdrawal> | Decision<Movement>;
