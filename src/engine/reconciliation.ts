import type { Finding } from '../core/books.ts';
import type { NewEvent, Signoff } from '../core/event.ts';
import { auditLedger, takeTurn } from '../store/books.ts';
import { recordEvents } from '../store/events.ts';
import { listLanes } from '../store/lanes.ts';
import { askLanes } from './ask-lanes.ts';
import type { Context } from './context.ts';
import { Alarm, type Job } from './job.ts';

const HOLDS_EVERY_MS = 300_000;
/** It reads every posting, so it is rare. */
const EVERYTHING_EVERY_MS = 86_400_000;

export function findingEvent(finding: Finding): NewEvent {
  return { type: 'reconciliation.finding', data: finding };
}

/** Compares the ledger with itself, and has every lane compare itself with its chain. */
export async function reconcileNow(context: Context, signoff: Signoff): Promise<Finding[]> {
  const { database, clock } = context;
  const lanes = await listLanes(database);
  const answers = await askLanes(
    context,
    lanes.map(({ id }) => id),
    { type: 'reconcile' },
  );
  const ofLanes = lanes.flatMap(({ id, label }): Finding[] => {
    const { findings = [], failed } = answers.get(id) ?? {};
    return failed ? [{ code: 'lane_unreachable', message: failed.message, lane: label }] : findings;
  });
  const ofLedger = await auditLedger(database, 'everything');
  const findings = [...ofLedger, ...ofLanes];
  const run: NewEvent = {
    type: 'reconciliation.completed',
    ...signoff,
    data: { findings: findings.length },
  };
  await recordEvents(database, [...ofLedger.map(findingEvent), run], clock.now());
  return findings;
}

/** The ledger's audit on a timer. Lanes keep their own. */
export function ledgerAuditor({ database, clock, log }: Context): Job {
  return {
    name: 'ledger-auditor',
    alarm: new Alarm(),
    async step() {
      if (await takeTurn(database, 'audit', HOLDS_EVERY_MS, clock.now())) {
        const full = await takeTurn(database, 'full_audit', EVERYTHING_EVERY_MS, clock.now());
        const findings = await auditLedger(database, full ? 'everything' : 'holds');
        for (const { code } of findings) log.error({ code }, 'the ledger disagrees with itself');
        await recordEvents(database, findings.map(findingEvent), clock.now());
      }
      return HOLDS_EVERY_MS;
    },
  };
}
