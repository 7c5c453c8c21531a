import { z } from 'zod';
import type { Chain } from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import { deriveId } from '../../core/ids.ts';
import {
  SCREENING_UNAVAILABLE,
  type Screener,
  type ScreenerAnswer,
  type ScreeningSubject,
} from '../../core/screening.ts';
import { callScreener, ErrorStatus } from '../call.ts';
import { ALERT_LEVELS, type KytOptions } from './config.ts';
import { Requests } from './requests.ts';

const COLLECTIONS = { withdrawal: 'withdrawal-attempts', deposit: 'transfers' };
/** Time to mend a wrong name in the config, before approvers are asked instead. */
const REFUSED_BEFORE_REVIEW_MS = 3_600_000;
/** No `externalId` has a space. */
const REFUSED_TICKET = 'not screened';
const CHECK_USER = 'sluice-check';

const registered = z.object({ externalId: z.string().regex(/^[\w-]{1,128}$/) });
const summary = z.object({ updatedAt: z.string().nullish() });
const alerted = z.object({
  alerts: z.array(z.object({ alertLevel: z.string() }).catchall(z.json())),
});

/** Chainalysis KYT v2. */
export function kyt(options: KytOptions, chains: readonly Chain[]): Screener {
  const requests = new Requests(options, chains);
  // A level that is not known here counts as a hit.
  const tolerated: string[] = ALERT_LEVELS.slice(0, ALERT_LEVELS.indexOf(options.hitLevel));

  function call<Reply>(path: string, reply: z.ZodType<Reply>, body?: string): Promise<Reply> {
    const url = `${options.url.replace(/\/$/, '')}/v2/${path}`;
    const headers = { token: options.apiKey };
    return callScreener({ url, headers, body, timeoutMs: options.timeout }, reply);
  }

  /** Null if Chainalysis refuses the request itself, which no retry will change. */
  async function register(subject: ScreeningSubject): Promise<string | null> {
    const path = `users/${segmentOf(subject.userId)}/${COLLECTIONS[subject.direction]}`;
    const body =
      subject.direction === 'deposit'
        ? requests.transfer(subject, subject.txHash)
        : requests.attempt(subject);
    try {
      return (await call(path, registered, body)).externalId;
    } catch (error) {
      if (error instanceof ErrorStatus && [400, 422].includes(error.status)) return null;
      throw error;
    }
  }

  function refusalOf(subject: ScreeningSubject): string {
    const { network, asset } = requests.namesOf(subject);
    return `Chainalysis refuses to screen "${asset}" on "${network}" for this address`;
  }

  return {
    async register(subject): Promise<string> {
      const ticket = await register(subject);
      if (ticket !== null) return ticket;
      if (Date.now() - subject.at >= REFUSED_BEFORE_REVIEW_MS) return REFUSED_TICKET;
      throw new BackendError(SCREENING_UNAVAILABLE, `${refusalOf(subject)}. Run sluice check`);
    },

    async poll(subject, ticket): Promise<ScreenerAnswer | null> {
      if (ticket === REFUSED_TICKET) {
        return { verdict: 'hit', details: { notScreened: refusalOf(subject) } };
      }
      const path = `${COLLECTIONS[subject.direction]}/${ticket}`;
      // Until it has been processed its list of alerts is empty, which must not be read as clean.
      if (!(await call(path, summary)).updatedAt) return null;
      const { alerts } = await call(`${path}/alerts`, alerted);
      if (alerts.every(({ alertLevel }) => tolerated.includes(alertLevel))) {
        return { verdict: 'clear' };
      }
      return { verdict: 'hit', details: { externalId: ticket, alerts } };
    },

    async reportPaid(subject, txHash): Promise<void> {
      const path = `users/${segmentOf(subject.userId)}/transfers`;
      await call(path, registered, requests.transfer(subject, txHash));
    },

    async check({ settings }, address): Promise<void> {
      const refusals: string[] = [];
      for (const asset of settings.assets.keys()) {
        const terms = { userId: CHECK_USER, chain: settings.id, asset, amount: 0n, at: Date.now() };
        const subject = { ...terms, id: '', direction: 'withdrawal', address, memo: null } as const;
        // The same names give the same id, so that repeated checks leave one record.
        const id = deriveId(address, JSON.stringify(requests.namesOf(subject)));
        if ((await register({ ...subject, id })) === null) refusals.push(refusalOf(subject));
      }
      if (refusals.length > 0) throw new BackendError('invalid_config', refusals.join('\n'));
    },
  };
}

/** A URL would resolve "." and ".." away, however they were escaped. */
function segmentOf(userId: string): string {
  return /^\.\.?$/.test(userId) ? `user${userId}` : encodeURIComponent(userId);
}
