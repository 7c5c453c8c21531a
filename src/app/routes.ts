import { catalog } from '../config/catalog.ts';
import { depositAddressRoutes } from '../deposits/routes/addresses.ts';
import { collectionRoutes } from '../deposits/routes/collections.ts';
import { decideDepositRoutes } from '../deposits/routes/decide.ts';
import { depositRoutes } from '../deposits/routes/deposits.ts';
import { holdingRoutes } from '../deposits/routes/holdings.ts';
import { depositWatcherRoute } from '../deposits/routes/watchers.ts';
import { decisionsRoute } from '../events/routes/decisions.ts';
import { eventRoutes } from '../events/routes/events.ts';
import { webhookRoutes } from '../events/routes/webhooks.ts';
import type { Route } from '../http/route.ts';
import { healthRoutes } from '../http/routes/health.ts';
import { referenceRoutes } from '../http/routes/reference.ts';
import { ledgerRoutes } from '../ledger/routes/entries.ts';
import { movementRoutes } from '../ledger/routes/movements.ts';
import { chainRoutes } from '../payments/routes/chains.ts';
import { findingRoutes } from '../payments/routes/findings.ts';
import { freezeRoutes } from '../payments/routes/freezes.ts';
import { laneRoutes } from '../payments/routes/lanes.ts';
import { providerRoutes } from '../payments/routes/providers.ts';
import { acceptRemovalRoute } from '../payments/routes/removals.ts';
import { slotRoutes } from '../payments/routes/slots.ts';
import { addressBookRoutes } from '../policy/routes/address-book.ts';
import { keyRoutes } from '../policy/routes/keys.ts';
import { userRoutes } from '../policy/routes/users.ts';
import { processRoutes } from '../processes/routes.ts';
import { auditRoute } from '../reports/routes/audit.ts';
import { exportRoutes } from '../reports/routes/exports.ts';
import { feesRoute } from '../reports/routes/fees.ts';
import { metricsRoute } from '../reports/routes/metrics.ts';
import { solvencyRoute } from '../reports/routes/solvency.ts';
import { statementRoute } from '../reports/routes/statement.ts';
import { statisticsRoutes } from '../reports/routes/statistics.ts';
import { trialBalanceRoute } from '../reports/routes/trial-balance.ts';
import { sweepRoute } from '../treasury/routes/sweep.ts';
import { transferRoute } from '../treasury/routes/transfer.ts';
import { createWithdrawalRoutes } from '../withdrawals/routes/create.ts';
import { networkFeesRoute } from '../withdrawals/routes/fees.ts';
import { interveneRoutes } from '../withdrawals/routes/intervene.ts';
import { payoutRoutes } from '../withdrawals/routes/payouts.ts';
import { previewRoutes } from '../withdrawals/routes/preview.ts';
import { readWithdrawalRoutes } from '../withdrawals/routes/read.ts';
import { reviewRoutes } from '../withdrawals/routes/reviews.ts';
import type { Services } from './services.ts';

/** All that a process serves when it only drives lanes. */
export const probeRoutes: readonly Route<Services>[] = [...healthRoutes, metricsRoute];

export const routes: readonly Route<Services>[] = [
  ...createWithdrawalRoutes,
  ...previewRoutes,
  ...readWithdrawalRoutes,
  networkFeesRoute,
  ...interveneRoutes,
  ...payoutRoutes,
  ...movementRoutes,
  ...ledgerRoutes,
  ...depositRoutes,
  ...decideDepositRoutes,
  ...depositAddressRoutes,
  ...holdingRoutes,
  ...collectionRoutes,
  depositWatcherRoute,
  ...eventRoutes,
  ...webhookRoutes,
  solvencyRoute,
  trialBalanceRoute,
  statementRoute,
  feesRoute,
  auditRoute,
  ...exportRoutes,
  ...chainRoutes,
  ...laneRoutes,
  sweepRoute,
  transferRoute,
  acceptRemovalRoute,
  ...processRoutes,
  ...slotRoutes,
  ...findingRoutes,
  ...statisticsRoutes,
  ...freezeRoutes,
  ...reviewRoutes,
  decisionsRoute,
  ...userRoutes,
  ...addressBookRoutes,
  ...keyRoutes,
  ...providerRoutes,
  ...probeRoutes,
  ...referenceRoutes(() => routes, catalog),
];
