import { z } from 'zod';
import { invariant } from '../../core/errors.ts';
import type { Json } from '../../core/json.ts';
import type { StoredSlot } from '../../core/sender.ts';
import { SUI } from './address.ts';
import { type Coin, coinSchema, unitsSchema } from './coins.ts';

const planSchema = z.object({
  /** The deposit address that sends it, and owns `tokens`. The wallet then pays only the gas. */
  source: z.string().optional(),
  /** Merged into the first, which pays the gas and any SUI that is sent. */
  gas: z.array(coinSchema),
  /** Merged into the first, which pays the token. Empty for the wallet's own SUI. */
  tokens: z.array(coinSchema),
  /** `count` new coins of `units` each go to `to`. With none, the inputs are only merged. */
  type: z.string(),
  to: z.string(),
  units: unitsSchema,
  count: z.number(),
  /** The new coin comes out of the sender's address balance, and not out of its coins. */
  redeem: z.boolean(),
  gasPrice: unitsSchema,
  budget: unitsSchema,
  /** The last epoch in which it can run. */
  epoch: z.number(),
  /** A checkpoint by which all its coins existed. */
  since: z.number(),
});

/** All that one transaction does. It is the slot's `data`, and so the lease on its coins. */
export type Plan = z.output<typeof planSchema>;

export function dataOf(plan: Plan): Json {
  return planSchema.encode(plan);
}

export function planOf(slot: StoredSlot): Plan {
  const parsed = planSchema.safeParse(slot.data);
  invariant(parsed.success, 'a Sui slot holds its plan');
  return parsed.data;
}

export function inputsOf(plan: Plan): Coin[] {
  return [...plan.gas, ...plan.tokens];
}

/** It only rearranges its sender's coins. */
export function isUpkeep(plan: Plan, wallet: string): boolean {
  return plan.to === (plan.source ?? wallet);
}

/**
 * Spends the same gas coins on nothing, so that it and the original cannot both run. It leaves the
 * token alone, since a token's deny list may be why the original is stuck.
 */
export function dropOf({ source: _, ...plan }: Plan, wallet: string): Plan {
  return { ...plan, tokens: [], type: SUI, to: wallet, units: 0n, count: 0, redeem: false };
}
