import { z } from 'zod';
import type { Catalog } from '../http/catalog.ts';
import { amount } from '../http/fields.ts';

const text = z.string();
const balance = z.object({ lane: text, asset: text, balance: amount, low: amount });

export const treasuryCatalog = {
  events: {
    'lane.swept': {
      summary: 'An operator started a sweep',
      data: z.object({ id: text, to: text, amounts: z.array(z.object({ asset: text, amount })) }),
    },
    'cold.changed': {
      summary: "A cold address's balance changed by other means than Sluice's transfers",
      data: z.object({
        chain: text,
        address: text,
        asset: text,
        before: amount,
        balance: amount,
        height: z.int().nullable(),
      }),
    },
    'balance.low': {
      summary: 'A wallet fell under its low mark',
      data: balance,
    },
    'balance.restored': {
      summary: 'A wallet is above its low mark again',
      data: balance,
    },
    'top_up.blocked': {
      summary: 'A top-up is needed and cannot start',
      data: balance.extend({ cause: z.enum(['daily_cap', 'source_empty', 'source_paused']) }),
    },
  },
  errors: {
    insufficient_liquidity: 'The wallet cannot send that much',
    no_cold_address: 'The wallet has no `cold` address in the config',
    stale_balance: "The wallet's balance was out of date. Repeat it",
  },
} satisfies Catalog;

declare module '../events/rules/event.ts' {
  interface Catalogs {
    treasury: typeof treasuryCatalog;
  }
}
