/** In `file`, the first match of `find` becomes `put`. */
export type Edit = [file: string, find: string | RegExp, put: string];

export interface Bug {
  name: string;
  /** A seed that is known to catch it, tried first. */
  seed: number;
  edits: Edit[];
}

const GUARDS = 'drizzle/0001_guards.sql';

/** Takes away a rule that the database keeps, where it would stop the bug by itself. */
const without = (statement: string): Edit => [GUARDS, /$/, `\n${statement};\n`];

export const BUGS: Bug[] = [
  {
    name: 'send before store',
    seed: 1,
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
    seed: 1,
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
    seed: 1,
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
    seed: 1,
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
    seed: 1,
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
    seed: 1,
    edits: [['src/store/lanes.ts', /fence = (\$\d+) for/, '$1::bigint >= 0 for']],
  },
  {
    name: 'no version check',
    seed: 1,
    edits: [
      ['src/store/changes.ts', ' and withdrawals.version = change.from_version', ''],
      ['src/engine/lane/open.ts', 'found?.version !== fromVersion', '!found'],
      without('drop trigger withdrawals_outcome_is_final on withdrawals'),
      without('drop trigger withdrawals_leave_slot_on_proof on withdrawals'),
    ],
  },
  {
    name: 'cancel after signing',
    seed: 1,
    edits: [
      ['src/engine/cancel.ts', 'if (slotId !== null)', 'if (false)'],
      ['src/core/withdrawal.ts', 'from.slotId === null ||', 'true ||'],
      without('drop trigger withdrawals_leave_slot_on_proof on withdrawals'),
    ],
  },
  {
    name: 'trust memory after a failed commit',
    seed: 1,
    edits: [['src/engine/lane/driver.ts', 'this.#lane = undefined;', '']],
  },
  {
    name: 'resend without counting',
    seed: 1,
    edits: [['src/engine/lane/send.ts', ': sends + 1', ': sends']],
  },
  {
    name: 'skip the nonce of a cancelled withdrawal',
    seed: 1,
    edits: [
      ['src/engine/lane/open.ts', 'nextNonce + slots.length', 'nextNonce + candidates.length'],
    ],
  },
  {
    name: 'no last look at freezes',
    seed: 1,
    edits: [['src/engine/lane/open.ts', '!found.frozen', 'true']],
  },
  {
    name: 'sign after a restore without looking',
    seed: 1,
    edits: [['src/engine/lane/reconcile.ts', 'await readHistory(lane, opening);', '']],
  },
  {
    name: 'wait out a clock that was set back',
    seed: 13,
    edits: [['src/engine/lane/timetable.ts', 'setBackMs > 0', 'false']],
  },
  {
    name: 'save up for ever',
    seed: 75,
    edits: [['src/core/routing.ts', 'withdrawal.createdAt <= starvedBy', 'false']],
  },
  {
    name: 'keep the fee on release',
    seed: 1,
    edits: [['src/core/ledger.ts', 'hold.amount + hold.fee - keptFee', 'hold.amount']],
  },
];
