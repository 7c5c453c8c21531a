import type { Decision } from '../core/decision.ts';
import { type BaseServices, routeWith } from '../http/route.ts';
import type { Movement, MovementRequest } from './rules/movement.ts';

/** What the ledger's routes need. */
export interface LedgerServices extends BaseServices {
  /** Credits and debits share their commits with withdrawals, which draw on the same balances. */
  intake: { move(request: MovementRequest): Promise<Decision<Movement>> };
}

export const route = routeWith<LedgerServices>();
