import type { DepositServices } from '../deposits/services.ts';
import { routeWith } from '../http/route.ts';
import type { WithdrawalServices } from '../withdrawals/services.ts';
import type { Monitor } from './metrics/collector.ts';

/** What the routes of reports need. */
export type ReportServices = WithdrawalServices & DepositServices & { monitor: Monitor };

export const route = routeWith<ReportServices>();
