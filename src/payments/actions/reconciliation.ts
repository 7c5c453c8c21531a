import { Alarm, type Job } from '../../db/job.ts';
import { claimPeriodicRun } from '../../db/leases.ts';
import { recordEvents } from '../../events/queries/events.ts';
import type { NewEvent, Signoff } from '../../events/rules/event.ts';
import type { PaymentContext } from '../context.ts';
import { type Audit, auditLedger, BALANCES_AUDIT, HOLDS_AUDIT } from '../queries/audit.ts';
import { listLanes } from '../queries/lanes.ts';
import { listRemovals } from '../queries/retirement.ts';
import type { Finding } from '../rules/reconciliation.ts';
import { removalFindings } from '../rules/removal.ts';
import { sendCommandToLanes } from './send-command.ts';

const HOLDS_EVERY_MS = 300_000;
/** It reads every posting, so it is rare. */
const EVERYTHING_EVERY_MS = 86_400_000;

export function findingEvent(finding: Finding): NewEvent {
  return { type: 'reconciliation.finding', data: finding };
}

/** Compares the ledger with itself, and has every lane compare itself with its chain. */
export async function reconcileNow(context: PaymentContext, signoff: Signoff): Promise<Finding[]> {
  const { database, clock } = context;
  const lanes = await listLanes(database);
  const answers = await sendCommandToLanes(
    context,
    lanes.map(({ id }) => id),
    { type: 'reconcile' },
  );
  const ofLanes = lanes.flatMap(({ id, label }): Finding[] => {
    const { findings = [], failed } = answers.get(id) ?? {};
    return failed ? [{ code: 'lane_unreachable', message: failed.message, lane: label }] : findings;
  });
  const ofLedger = [
    ...(await auditLedger(database, allAudits(context))),
    ...((await context.checkSolvency?.()) ?? []),
  ];
  const findings = [
    ...ofLedger,
    ...ofLanes,
    ...(await listRemovals(database)).flatMap(removalFindings),
    ...((await context.openFindings?.(database)) ?? []),
  ];
  const run: NewEvent = {
    type: 'reconciliation.completed',
    ...signoff,
    data: { findings: findings.length },
  };
  await recordEvents(database, [...ofLedger.map(findingEvent), run], clock.now());
  return findings;
}

/** The ledger's audit on a timer. Lanes keep their own. */
export function ledgerAuditor(context: PaymentContext): Job {
  const { database, clock, log } = context;
  return {
    name: 'ledger-auditor',
    alarm: new Alarm(),
    async step() {
      if (await claimPeriodicRun(database, 'audit', HOLDS_EVERY_MS, clock.now())) {
        const full = await claimPeriodicRun(
          database,
          'full_audit',
          EVERYTHING_EVERY_MS,
          clock.now(),
        );
        const findings = await auditLedger(database, full ? allAudits(context) : [HOLDS_AUDIT]);
        for (const { code } of findings) log.error({ code }, 'the ledger disagrees with itself');
        await recordEvents(database, findings.map(findingEvent), clock.now());
      }
      return HOLDS_EVERY_MS;
    },
  };
}

function allAudits({ audits }: PaymentContext): Audit[] {
  return [HOLDS_AUDIT, BALANCES_AUDIT, ...audits];
}
