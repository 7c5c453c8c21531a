import type { Plan } from '../plan.ts';
import { type Bug, has, lacks, on, quiet, restored } from './bug.ts';

const keepsBalances = (plan: Plan) => plan.balances === 'sluice';

/** A withdrawal that the provider has can then be paid again by another backend. */
const mixesBackends = ({ chains }: Plan) =>
  chains.every(({ wallets }) => new Set(wallets.map(({ backend }) => backend)).size > 1);

export const DECISION_BUGS: Bug[] = [
  {
    name: 'pay on one approval',
    parts: ['policy'],
    needs: [quiet],
    edits: [['src/policy/rules/approval.ts', 'approvals.length < review.required', 'false']],
  },
  {
    name: 'count an approver twice',
    parts: ['policy'],
    needs: [quiet, has('improper vote')],
    edits: [['src/policy/rules/approval.ts', 'approval.actor === actor', 'false']],
  },
  {
    name: 'let a maker approve',
    parts: ['policy'],
    needs: [quiet, has('improper vote')],
    edits: [['src/policy/rules/approval.ts', 'actor === withdrawal.createdBy', 'false']],
  },
  {
    name: "take a screener's outage for a pass",
    parts: ['policy'],
    needs: [quiet],
    edits: [
      [
        'src/core/screening.ts',
        "if (!finding) return { verdict: 'pending', outage, progress };",
        'if (!finding) continue;',
      ],
    ],
  },
  {
    name: 'pay without Travel Rule data',
    parts: ['policy'],
    needs: [quiet],
    edits: [['src/policy/rules/slow.ts', '!facts.hasTravelRule', 'false']],
  },
  {
    name: 'pay inside the cancel window',
    parts: ['policy'],
    needs: [quiet, lacks('clock jump', 'database clock jump', 'freeze')],
    edits: [['src/policy/rules/slow.ts', 'facts.ageMs < window.ms', 'false']],
  },
  {
    name: 'forget what counts towards a daily limit',
    parts: ['policy'],
    needs: [quiet],
    edits: [['src/policy/rules/limits.ts', '.total += charge.amount', '.total += 0n']],
  },
  {
    name: 'look for a block only at intake',
    parts: ['policy'],
    needs: [quiet, has('user block')],
    edits: [['src/payments/queries/gate.ts', "standing = 'blocked'", 'false']],
  },
  {
    name: 'let one transfer resolve two withdrawals',
    parts: ['reviews'],
    needs: [quiet, on('seqno')],
    edits: [
      [
        'src/payments/rules/resolution.ts',
        "resolution.txHash !== null && delivery.shows === 'taken'",
        'false',
      ],
    ],
    without: ['withdrawals_one_per_transfer', 'withdrawals_unnamed_transfer'],
  },
  {
    name: 'release what a provider cancelled after signing',
    parts: ['reviews'],
    needs: [quiet, on('provider'), has('cancelled after signing')],
    edits: [
      [
        'src/payments/rules/verdict.ts',
        "if (verdict.kind === 'unclear') return",
        "if (verdict.mayStillLand) verdict = { kind: 'unpaid', cause: 'cancelled', reason: verdict.reason, proof: {} }; $&",
      ],
    ],
  },
  {
    name: 'let approvers release what can still land',
    parts: ['reviews'],
    needs: [quiet, on('provider'), has('cancelled after signing')],
    edits: [['src/payments/rules/resolution.ts', 'if (recheck.mayStillLand)', 'if (false)']],
  },
  {
    name: "after a restore, overlook a provider's request that shows no destination",
    parts: ['reviews'],
    needs: [quiet, restored, mixesBackends, has('slow approval')],
    edits: [['src/payments/lane/unexplained.ts', 'outgoing.reference ?? null', 'null']],
  },
  {
    name: 'apply a large credit at once',
    parts: ['credits'],
    needs: [quiet, keepsBalances],
    edits: [['src/policy/rules/movements.ts', 'amount > (above.get(asset) ?? amount)', 'false']],
  },
  {
    name: "count a credit's approver twice",
    parts: ['credits'],
    needs: [quiet, keepsBalances, has('improper vote on a credit')],
    edits: [['src/core/approval.ts', 'approval.actor === actor', 'false']],
  },
  {
    name: 'let a maker approve a credit',
    parts: ['credits'],
    needs: [quiet, keepsBalances, has('improper vote on a credit')],
    edits: [['src/ledger/rules/movement.ts', 'actor === movement.createdBy', 'false']],
  },
];
