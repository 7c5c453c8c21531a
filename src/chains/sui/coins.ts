import { z } from 'zod';
import { sum } from '../../core/amount.ts';

export const unitsSchema = z.codec(z.string().regex(/^\d+$/), z.bigint(), {
  decode: (text) => BigInt(text),
  encode: (units) => String(units),
});

export const coinSchema = z.object({
  id: z.string(),
  version: z.number(),
  digest: z.string(),
  type: z.string(),
  balance: unitsSchema,
});

/** A coin object at one version. Every transaction that names it moves it to a higher one. */
export type Coin = z.output<typeof coinSchema>;

export function totalOf(coins: readonly Coin[]): bigint {
  return sum(coins.map((coin) => coin.balance));
}
