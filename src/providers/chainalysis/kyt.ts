import { z } from 'zod';
import { formatAmount } from '../../core/amount.ts';
import type { Finding, Screener, Subject } from '../../core/screening.ts';
import { callScreener } from '../screening-call.ts';

export const ALERT_LEVELS = ['LOW', 'MEDIUM', 'HIGH', 'SEVERE'] as const;

interface KytOptions {
  apiKey: string;
  url: string;
  /** Chainalysis's names, by chain and by symbol. */
  networks: Record<string, string>;
  assets: Record<string, string>;
  hitLevel: (typeof ALERT_LEVELS)[number];
  timeout: number;
}

const COLLECTIONS = { withdrawal: 'withdrawal-attempts', deposit: 'transfers' };

const registered = z.object({ externalId: z.string().regex(/^[\w-]{1,128}$/) });
const summary = z.object({ updatedAt: z.string().nullish() });
const alerted = z.object({
  alerts: z.array(z.object({ alertLevel: z.string() }).catchall(z.json())),
});

/** Chainalysis KYT v2. */
export function kyt(options: KytOptions): Screener {
  const call = <Reply>(path: string, reply: z.ZodType<Reply>, body?: string): Promise<Reply> => {
    const url = `${options.url.replace(/\/$/, '')}/v2/${path}`;
    const headers = { token: options.apiKey };
    return callScreener({ url, headers, body, timeoutMs: options.timeout }, reply);
  };
  // A level that is not known here counts as a hit.
  const tolerated: string[] = ALERT_LEVELS.slice(0, ALERT_LEVELS.indexOf(options.hitLevel));

  return {
    async register(subject): Promise<string> {
      const path = `users/${segmentOf(subject.userId)}/${COLLECTIONS[subject.direction]}`;
      return (await call(path, registered, bodyOf(subject, options))).externalId;
    },

    async poll({ direction }, ticket): Promise<Finding | null> {
      const path = `${COLLECTIONS[direction]}/${ticket}`;
      // Until it has been processed its list of alerts is empty, which must not be read as clean.
      if (!(await call(path, summary)).updatedAt) return null;
      const { alerts } = await call(`${path}/alerts`, alerted);
      if (alerts.every(({ alertLevel }) => tolerated.includes(alertLevel))) {
        return { verdict: 'clear' };
      }
      return { verdict: 'hit', details: { externalId: ticket, alerts } };
    },
  };
}

function bodyOf(subject: Subject, { networks, assets }: KytOptions): string {
  const what = { network: networks[subject.chain], asset: assets[subject.asset] ?? subject.asset };
  if (subject.direction === 'deposit') {
    const transferReference = `${subject.txHash}:${subject.recipient}`;
    return JSON.stringify({ ...what, transferReference, direction: 'received' });
  }
  const fields = JSON.stringify({
    ...what,
    address: subject.address,
    attemptIdentifier: subject.id,
    attemptTimestamp: new Date(subject.at).toISOString().replace('Z', ''),
  });
  // The amount is a JSON number, and is written as text so that no float rounds it.
  return `${fields.slice(0, -1)},"assetAmount":${formatAmount(subject.amount)}}`;
}

/** A URL would resolve "." and ".." away, however they were escaped. */
function segmentOf(userId: string): string {
  return /^\.\.?$/.test(userId) ? `user${userId}` : encodeURIComponent(userId);
}
