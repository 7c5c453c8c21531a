import type { Route } from '../route.ts';
import { addressBookRoutes } from './address-book.ts';
import { chainRoutes } from './chains.ts';
import { createWithdrawalRoutes } from './create-withdrawals.ts';
import { decideDepositRoutes } from './decide-deposits.ts';
import { depositAddressRoutes } from './deposit-addresses.ts';
import { depositRoutes } from './deposits.ts';
import { eventRoutes } from './events.ts';
import { exportRoutes } from './exports.ts';
import { findingRoutes } from './findings.ts';
import { freezeRoutes } from './freezes.ts';
import { healthRoutes } from './health.ts';
import { laneRoutes } from './lanes.ts';
import { ledgerRoutes } from './ledger.ts';
import { metricsRoute } from './metrics.ts';
import { providerRoutes } from './providers.ts';
import { readWithdrawalRoutes } from './read-withdrawals.ts';
import { referenceRoutes } from './reference.ts';
import { reviewRoutes } from './reviews.ts';
import { slotRoutes } from './slots.ts';
import { statisticsRoutes } from './statistics.ts';
import { steerWithdrawalRoutes } from './steer-withdrawals.ts';
import { sweepRoute } from './sweep.ts';
import { userRoutes } from './users.ts';
import { webhookRoutes } from './webhooks.ts';

/** All that a process serves when it only drives lanes. */
export const probeRoutes: readonly Route[] = [...healthRoutes, metricsRoute];

export const routes: readonly Route[] = [
  ...createWithdrawalRoutes,
  ...readWithdrawalRoutes,
  ...steerWithdrawalRoutes,
  ...ledgerRoutes,
  ...depositRoutes,
  ...decideDepositRoutes,
  ...depositAddressRoutes,
  ...eventRoutes,
  ...webhookRoutes,
  ...exportRoutes,
  ...chainRoutes,
  ...laneRoutes,
  sweepRoute,
  ...slotRoutes,
  ...findingRoutes,
  ...statisticsRoutes,
  ...freezeRoutes,
  ...reviewRoutes,
  ...userRoutes,
  ...addressBookRoutes,
  ...providerRoutes,
  ...probeRoutes,
  ...referenceRoutes(() => routes),
];
