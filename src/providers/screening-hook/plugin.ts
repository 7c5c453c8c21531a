import { z } from 'zod';
import { formatAmount } from '../../core/amount.ts';
import { interval, text, url } from '../../core/fields.ts';
import type { ScreenerPlugin } from '../../core/plugin.ts';
import type { Finding } from '../../core/screening.ts';
import { callScreener } from '../screening-call.ts';

const keys = {
  url,
  token: text.optional(),
  timeout: interval.refine((ms) => ms <= 30_000, 'must be at most 30s').default(10_000),
};

const reply = z.object({
  verdict: z.enum(['clear', 'hit', 'pending']),
  details: z.json().optional(),
});

/** An in-house system. It gets the same POST until it gives a verdict, so it needs no ticket. */
export const hook: ScreenerPlugin<typeof keys> = {
  type: 'http',
  keys,
  open: async (options) => ({
    register: async ({ id }) => id,
    async poll({ amount, at, ...subject }): Promise<Finding | null> {
      const createdAt = new Date(at).toISOString();
      const { verdict, details = null } = await callScreener(
        {
          url: options.url,
          headers: options.token ? { authorization: `Bearer ${options.token}` } : {},
          body: JSON.stringify({ ...subject, amount: formatAmount(amount), createdAt }),
          timeoutMs: options.timeout,
        },
        reply,
      );
      if (verdict === 'pending') return null;
      if (verdict === 'clear') return { verdict };
      const isObject = details !== null && typeof details === 'object' && !Array.isArray(details);
      return { verdict, details: isObject ? details : { details } };
    },
  }),
};
