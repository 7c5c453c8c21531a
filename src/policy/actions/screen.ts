import { type Reason, reasonOf } from '../../core/errors.ts';
import {
  combineAnswers,
  SCREENING_UNAVAILABLE,
  type Screened,
  type Screening,
  type ScreeningProgress,
  type ScreeningSubject,
} from '../../core/screening.ts';

/**
 * One round: looks at the blocked list, then asks each screener that has not answered yet. It never
 * throws. While the verdict is pending, call it again after `intervalMs` with the `progress` it gave.
 */
export async function screen(
  { screeners, blocked }: Screening,
  subject: ScreeningSubject,
  earlier: ScreeningProgress = {},
): Promise<Screened> {
  if (subject.address !== null && blocked?.has(subject.chain, subject.address)) {
    const hit = { screener: 'blockedList', details: { listVersion: blocked.version } };
    return { verdict: 'hit', hits: [hit], progress: earlier };
  }
  const asked = screeners.filter(({ chains }) => chains.includes(subject.chain));
  const progress: ScreeningProgress = { ...earlier };
  const outages = await Promise.all(
    asked.map(async ({ name, screener }): Promise<Reason | null> => {
      if (progress[name]?.finding) return null;
      try {
        const ticket = progress[name]?.ticket ?? (await screener.register(subject));
        progress[name] = { ticket, finding: null };
        progress[name] = { ticket, finding: await screener.poll(subject, ticket) };
        return null;
      } catch (error) {
        return { code: SCREENING_UNAVAILABLE, message: `${name}: ${reasonOf(error).message}` };
      }
    }),
  );
  const names = asked.map(({ name }) => name);
  return combineAnswers(names, progress, outages.find((outage) => outage !== null) ?? null);
}
