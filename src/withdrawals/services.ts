import { routeWith } from '../http/route.ts';
import type { LaneDirectory } from '../payments/queries/lane-directory.ts';
import type { PolicyContext } from '../policy/context.ts';
import type { Intake } from './actions/intake.ts';

/** What the routes of withdrawals need. */
export interface WithdrawalServices {
  context: PolicyContext;
  intake: Intake;
  directory: LaneDirectory;
}

export const route = routeWith<WithdrawalServices>();
