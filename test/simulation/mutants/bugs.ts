import { type ChainPlan, FAULTS, type Fault, type Plan, RICH } from '../plan.ts';

/** In `file`, the first match of `find` becomes `put`. */
type Edit = [file: string, find: string | RegExp, put: string];

export interface Bug {
  name: string;
  /** It is hunted with the seeds whose plans give it occasion to show. */
  needs: ((plan: Plan) => boolean)[];
  edits: Edit[];
}

const GUARDS = 'drizzle/0001_guards.sql';

/** Takes away a rule that the database keeps, where it would stop the bug by itself. */
const without = (statement: string): Edit => [GUARDS, /$/, `\n${statement};\n`];

const has =
  (...faults: Fault[]) =>
  (plan: Plan) =>
    faults.every((fault) => plan.rates[fault] === FAULTS[fault]);

const on = (kind: ChainPlan['kind']) => (plan: Plan) =>
  plan.chains.every((chain) => chain.kind === kind);

export const BUGS: Bug[] = [
  {
    name: 'send before store',
    needs: [],
    edits: [
      [
        'src/engine/lane/open.ts',
        'let slots: Slot[] = [];',
        '$& await lane.sender.send(candidates.map(({ slot }) => slot));',
      ],
    ],
  },
  {
    name: 'release on timeout',
    needs: [has('lost reply', 'eviction')],
    edits: [
      [
        'src/core/judge.ts',
        'observation?.verdicts?.get(withdrawal.id);',
        `observation?.verdicts?.get(withdrawal.id) ?? (withdrawal.status === 'PROVIDER_TIMEOUT'
          ? { kind: 'unpaid', cause: 'failed', reason: withdrawal.reason, proof: {} } : undefined);`,
      ],
    ],
  },
  {
    name: 'retry when not found',
    needs: [on('blockhash'), has('eviction')],
    edits: [
      [
        'src/core/judge.ts',
        'observation?.verdicts?.get(withdrawal.id);',
        `observation?.verdicts?.get(withdrawal.id) ?? (observation?.progress === 'unseen' && seen.nonce === null
          ? { kind: 'unpaid', cause: 'lapsed', reason: { code: 'unseen' }, proof: {} } : undefined);`,
      ],
    ],
  },
  {
    name: 'settle at the first block',
    needs: [on('nonce')],
    edits: [
      [
        'src/core/judge.ts',
        'observation?.verdicts?.get(withdrawal.id);',
        `observation?.verdicts?.get(withdrawal.id) ?? (observation?.progress === 'included'
          ? { kind: 'delivered', txHash: observation.inclusion.key, proof: {} } : undefined);`,
      ],
    ],
  },
  {
    name: 'release when a drop is sent',
    needs: [on('nonce'), has('drop', 'slow inclusion')],
    edits: [
      [
        'src/core/judge.ts',
        'observation?.verdicts?.get(withdrawal.id);',
        `observation?.verdicts?.get(withdrawal.id) ?? (newestAttempt(seen).kind === 'drop'
          ? { kind: 'unpaid', cause: 'dropped', reason: { code: 'dropped' }, proof: {} } : undefined);`,
      ],
    ],
  },
  {
    name: 'no fence',
    needs: [(plan) => plan.processes > 1, has('freeze', 'database clock jump')],
    edits: [['src/store/lanes.ts', /fence = (\$\d+) for/, '$1::bigint >= 0 for']],
  },
  {
    name: 'no version check',
    needs: [on('nonce'), has('cancel')],
    edits: [
      ['src/store/changes.ts', ' and withdrawals.version = change.from_version', ''],
      ['src/engine/lane/open.ts', 'found?.version !== fromVersion', '!found'],
      without('drop trigger withdrawals_outcome_is_final on withdrawals'),
      without('drop trigger withdrawals_leave_slot_on_proof on withdrawals'),
    ],
  },
  {
    name: 'cancel after signing',
    needs: [has('cancel')],
    edits: [
      ['src/engine/cancel.ts', 'if (slotId !== null)', 'if (false)'],
      ['src/core/withdrawal.ts', 'from.slotId === null ||', 'true ||'],
      without('drop trigger withdrawals_leave_slot_on_proof on withdrawals'),
    ],
  },
  {
    name: 'trust memory after a failed commit',
    needs: [has('lost commit reply')],
    edits: [['src/engine/lane/driver.ts', 'this.#lane = undefined;', '']],
  },
  {
    name: 'resend without counting',
    needs: [on('provider'), has('provider refusal', 'late request')],
    edits: [['src/engine/lane/send.ts', ': sends + 1', ': sends']],
  },
  {
    name: 'skip the nonce of a cancelled withdrawal',
    needs: [on('nonce'), has('cancel')],
    edits: [
      ['src/engine/lane/open.ts', 'nextNonce + slots.length', 'nextNonce + candidates.length'],
    ],
  },
  {
    name: 'no last look at freezes',
    needs: [has('operator freeze', 'slow statement', 'freeze')],
    edits: [['src/engine/lane/open.ts', '!found.frozen', 'true']],
  },
  {
    name: 'boost on a paused lane',
    needs: [on('nonce'), has('pause', 'slow inclusion')],
    edits: [
      ['src/engine/lane/replace.ts', ' || state.pausedByOperator', ''],
      ['src/engine/lane/replace.ts', 'pausedByOperator && !signoff', 'false'],
    ],
  },
  {
    name: 'accept without a hold',
    needs: [],
    edits: [['src/core/admission.ts', 'reason ? [] : holdPostings(terms)', '[]']],
  },
  {
    name: 'sign after a restore without looking',
    needs: [(plan) => plan.restore !== null],
    edits: [['src/engine/lane/reconcile.ts', 'await readHistory(lane, nonces, opening);', '']],
  },
  {
    name: 'wait out a clock that was set back',
    needs: [(plan) => plan.processes === 1, has('clock jump')],
    edits: [['src/engine/lane/timetable.ts', 'setBackMs > 0', 'false']],
  },
  {
    name: "trust a lease from before the database's clock was set back",
    needs: [(plan) => !plan.embedded, has('database clock jump', 'crash')],
    edits: [['src/store/leases.ts', 'where id <> $1 and', 'where false and']],
  },
  {
    name: 'save up for ever',
    needs: [
      ({ whale, chains }) =>
        whale &&
        chains.every(
          ({ wallets }) => wallets.length > 1 && wallets.every(({ token }) => token < RICH),
        ),
    ],
    edits: [['src/core/routing.ts', 'isStarved(withdrawal)', 'false']],
  },
  {
    name: 'forget the fee on release',
    needs: [has('cancel')],
    edits: [['src/core/ledger.ts', 'hold.amount + hold.fee - keptFee', 'hold.amount']],
  },
];
