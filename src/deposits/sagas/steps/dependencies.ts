import type { Screening } from '../../../core/screening.ts';
import type { Context } from '../../../db/context.ts';
import type { LaneDirectory } from '../../../payments/queries/lane-directory.ts';
import type { Intake } from '../../../withdrawals/actions/intake.ts';
import type { BalanceMode } from '../../rules/deposit.ts';

/** What the steps work with. */
export interface StepDependencies {
  context: Context;
  directory: LaneDirectory;
  intake: Intake;
  screening: Screening;
  balances: BalanceMode;
}
