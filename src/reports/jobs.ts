import type { Context } from '../db/context.ts';
import { Alarm, type Job } from '../db/job.ts';
import { claimPeriodicRun } from '../db/leases.ts';
import { recordEvents } from '../events/queries/events.ts';
import { findingEvent } from '../payments/actions/reconciliation.ts';
import { listLanes } from '../payments/queries/lanes.ts';
import { closeBooks } from './actions/close.ts';
import { coverFindings } from './actions/cover.ts';
import { Pace } from './actions/pace.ts';
import { lastClose } from './queries/closes.ts';
import { sumNextPage } from './queries/totals.ts';
import type { CoverRule } from './rules/solvency.ts';

/** No clock that is wrong can misdate a posting by more than this. */
const CLOSE_EVERY_MS = 60_000;

/** While cover stays low, it is a finding this often. */
const FINDING_EVERY_MS = 3_600_000;

/** Closes the books, sums the pages that are complete, and checks the cover. */
export function bookkeeper(context: Context, rule: CoverRule): Job {
  const { database, clock, log } = context;
  const pace = new Pace(context);
  const startedAt = clock.now();

  async function checkCover(at: number): Promise<void> {
    // A new wallet's money is on the books only after its first reconciliation.
    const isOpening = (await listLanes(database)).some(({ reconciledAt }) => reconciledAt === null);
    if (isOpening && clock.now() - startedAt < FINDING_EVERY_MS) return;
    const findings = await coverFindings(database, rule, at);
    if (
      findings.length === 0 ||
      !(await claimPeriodicRun(database, 'low_cover', FINDING_EVERY_MS, clock.now()))
    )
      return;
    for (const { code, message } of findings) log.error({ code }, message);
    await recordEvents(database, findings.map(findingEvent), clock.now());
  }

  return {
    name: 'bookkeeper',
    alarm: new Alarm(),
    async step() {
      const isDue = await claimPeriodicRun(database, 'close', CLOSE_EVERY_MS, clock.now());
      const close = isDue
        ? await closeBooks(database, { everyBlock: false })
        : await lastClose(database);
      if (!close) return CLOSE_EVERY_MS;

      const summingAt = clock.now();
      if (await sumNextPage(database, close.lastPosting))
        return pace.restAfter(clock.now() - summingAt);
      await checkCover(close.at);
      return CLOSE_EVERY_MS;
    },
  };
}
