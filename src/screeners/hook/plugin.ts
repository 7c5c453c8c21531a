import { z } from 'zod';
import { formatAmount } from '../../core/amount.ts';
import type { ScreenerPlugin } from '../../core/plugin.ts';
import type { ScreenerAnswer } from '../../core/screening.ts';
import { callScreener, screenerKeys, screenerUrl } from '../call.ts';

const keys = {
  url: screenerUrl.describe('Gets a POST for each transfer'),
  token: screenerKeys.credential.optional().describe('Sent as a bearer token'),
  timeout: screenerKeys.timeout,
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
    async poll({ amount, at, ...subject }): Promise<ScreenerAnswer | null> {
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
