import { type BaseServices, routeWith } from '../http/route.ts';
import type { DepositService } from './actions/service.ts';

/** What the routes of deposits need. */
export interface DepositServices extends BaseServices {
  /** Null unless the config turns deposits on. */
  deposits: DepositService | null;
}

export const route = routeWith<DepositServices>();
