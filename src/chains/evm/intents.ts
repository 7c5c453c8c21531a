import { BaseError } from 'viem';
import { type Intent, intentOf } from './calls.ts';
import { collectionsIn } from './contracts/factory.ts';
import { paymentsIn } from './contracts/payer.ts';
import type { Call } from './transaction.ts';

/** All that a wallet's call moves, going by its own words. Empty if it is of no kind that Sluice makes. */
export function intentsOf(call: Call, wallet: string): Intent[] {
  const plain = intentOf(call);
  return plain ? [plain] : itemsOf(call, wallet);
}

/** Empty if the call is not a batch. */
export function itemsOf(call: Call, wallet: string): Intent[] {
  try {
    return paymentsIn(call) ?? collectionsIn(call, wallet) ?? [];
  } catch (error) {
    if (error instanceof BaseError) return [];
    throw error;
  }
}
