import type { Plan } from '../plan.ts';
import { collectorOf } from '../world/config.ts';
import { type Bug, has, quiet, restored } from './bug.ts';

const collects = (plan: Plan) => collectorOf(plan) !== undefined;

/** A deposit then has time to be refunded between the backup and the restore. */
const long = (plan: Plan) => plan.stormMs >= 20_000;

export const DEPOSIT_BUGS: Bug[] = [
  {
    name: 'book a deposit at its first block',
    parts: ['deposits'],
    needs: [quiet, (plan) => plan.chains.every(({ forks }) => forks)],
    edits: [
      ['src/deposits/rules/sighting.ts', "confirmed ? 'SCREENING' : 'CONFIRMING'", "'SCREENING'"],
    ],
  },
  {
    name: 'move the cursor past what could not be stored',
    parts: ['deposits'],
    needs: [quiet, has('lost statement', 'database outage')],
    edits: [
      ['src/deposits/jobs/chain-watcher.ts', 'await recorder.record(scan)', '$&.catch(() => {})'],
    ],
  },
  {
    name: 'skip the blocks that an endpoint has pruned',
    parts: ['deposits', 'endpoints'],
    needs: [quiet, has('pruned endpoint', 'chain outage')],
    edits: [
      [
        'src/deposits/jobs/chain-watcher.ts',
        'if (pruned) await',
        'if (pruned) return this.#scanAndRecord(null); $&',
      ],
    ],
  },
  {
    name: 'book a report and a scan as two deposits',
    parts: ['deposits'],
    needs: [quiet, has('reported deposit')],
    edits: [
      [
        'src/deposits/actions/record.ts',
        'await lockGroup(tx, groupId)',
        '($&).filter(({ seenBy }) => seenBy.includes(reporter.name))',
      ],
      ['src/deposits/rules/sighting.ts', 'deriveId(groupId, ', '$&name, '],
    ],
  },
  {
    name: 'overlook coin that a contract sent',
    parts: ['deposits'],
    needs: [quiet, (plan) => !restored(plan), has('deposit by a contract')],
    edits: [['src/deposits/actions/compare-balances.ts', 'asset.contract === null &&', 'false &&']],
  },
  {
    name: 'leave small deposits waiting once they add up',
    parts: ['deposits'],
    needs: [quiet],
    edits: [['src/deposits/rules/confirmation.ts', '...waiting.map(', '...[].map(']],
  },
  {
    name: 'credit a deposit that screening flagged',
    parts: ['deposits'],
    needs: [quiet],
    edits: [['src/deposits/rules/deposit.ts', "screening.verdict === 'clear' && ", '']],
  },
  {
    name: 'release from quarantine without the quorum',
    parts: ['deposits'],
    needs: [quiet, (plan) => plan.reviewQuorum > 1],
    edits: [
      ['src/deposits/rules/deposit.ts', 'approvals.length < quorumFor(from, rules)', 'false'],
    ],
  },
  {
    name: 'collect what is not credited',
    parts: ['deposits'],
    needs: [quiet, collects],
    edits: [['src/deposits/rules/collection.ts', 'amount - sum(staying)', 'amount']],
  },
  {
    name: 'collect the same money twice',
    parts: ['deposits'],
    needs: [quiet, collects],
    edits: [
      ['src/deposits/rules/collection.ts', 'amount: from.amount - amount', 'amount: from.amount'],
    ],
  },
  {
    name: 'after a restore, leave a forgotten collection on the books',
    parts: ['deposits'],
    needs: [quiet, collects, restored, long],
    edits: [['src/deposits/actions/book-spends.ts', 'if (!holding) continue;', 'continue;']],
  },
  {
    name: 'refund to a flagged address',
    parts: ['deposits'],
    needs: [quiet],
    edits: [
      [
        'src/deposits/rules/refund.ts',
        "screening.verdict === 'clear' ? 'passed' : 'flagged'",
        "'passed'",
      ],
    ],
  },
  {
    name: 'give up on a refund that is late',
    parts: ['deposits'],
    needs: [quiet],
    edits: [
      ['src/deposits/sagas/refund.ts', "poll(saga, 'readOutcome')", "saga.step('readOutcome')"],
      ['src/deposits/rules/refund.ts', "outcomeOf(status) === 'not_paid'", 'true'],
    ],
  },
  {
    name: "lose a failed refund's money",
    parts: ['deposits'],
    needs: [quiet],
    edits: [['src/deposits/rules/refund.ts', 'postings: [back]', 'postings: []']],
  },
  {
    name: 'after a restore, credit a deposit that was refunded',
    parts: ['deposits'],
    needs: [quiet, restored, long],
    edits: [
      [
        'src/deposits/sagas/steps/screening.ts',
        'await checkForForgottenRefund(context, deposit)',
        'null',
      ],
    ],
  },
  {
    name: 'after a restore, release a deposit that was refunded',
    parts: ['deposits'],
    needs: [quiet, restored, long],
    edits: [
      [
        'src/deposits/actions/service.ts',
        'await refuseIfRefunded(namespace, tx, deposit, { ruledOut })',
        'null',
      ],
    ],
  },
];
