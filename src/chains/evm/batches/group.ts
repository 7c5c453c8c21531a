import type { Payment } from '../../../core/payment.ts';
import type { BatchContract } from '../contracts/items.ts';

/** Payments that could share a slot. Without a contract there is one, which is sent by itself. */
export interface Group {
  contract?: BatchContract;
  payments: Payment[];
}

/** The contract that a payment may go through now, and how many may go together. */
export type Route = { contract: BatchContract; size: number } | undefined;

/** In the order of their first payments, so that nothing waits behind later batches for ever. */
export function group(payments: readonly Payment[], routeOf: (payment: Payment) => Route): Group[] {
  const groups: Group[] = [];
  for (const payment of payments) {
    const route = routeOf(payment);
    const open = route && groups.find((one) => hasRoom(one, payment, route));
    if (open) open.payments.push(payment);
    else groups.push({ contract: route?.contract, payments: [payment] });
  }
  return groups;
}

/** A deposit address can be in a transaction only once. */
function hasRoom(
  { contract, payments }: Group,
  { source }: Payment,
  route: NonNullable<Route>,
): boolean {
  if (contract !== route.contract || payments.length >= route.size) return false;
  return !source || payments.every((other) => other.source?.address !== source.address);
}
