import { type Plan, RICH } from '../plan.ts';
import { type Bug, has, on } from './bug.ts';

const batching = (plan: Plan) => plan.chains.every(({ batch }) => batch !== null);

export const LANE_BUGS: Bug[] = [
  {
    name: 'send before store',
    needs: [],
    edits: [
      [
        'src/payments/lane/open-slots.ts',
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
        'src/payments/rules/slot-update.ts',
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
        'src/payments/rules/slot-update.ts',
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
        'src/payments/rules/slot-update.ts',
        'observation?.verdicts?.get(withdrawal.id);',
        `observation?.verdicts?.get(withdrawal.id) ?? (observation?.progress === 'included'
          ? { kind: 'delivered', txHash: observation.inclusion.key, transfer: { txHash: observation.inclusion.key, index: seen.withdrawalIds.indexOf(withdrawal.id) }, proof: {} } : undefined);`,
      ],
    ],
  },
  {
    name: 'release when a drop is sent',
    needs: [on('nonce'), has('drop', 'slow inclusion')],
    edits: [
      [
        'src/payments/rules/slot-update.ts',
        'observation?.verdicts?.get(withdrawal.id);',
        `observation?.verdicts?.get(withdrawal.id) ?? (newestAttempt(seen).kind === 'drop'
          ? { kind: 'unpaid', cause: 'dropped', reason: { code: 'dropped' }, proof: {} } : undefined);`,
      ],
    ],
  },
  {
    name: 'no fence',
    needs: [(plan) => plan.processes > 1, has('freeze', 'database clock jump')],
    edits: [['src/payments/queries/lanes.ts', /fence = (\$\d+) for/, '$1::bigint >= 0 for']],
  },
  {
    name: 'no version check',
    needs: [on('nonce'), has('cancel')],
    edits: [
      ['src/payments/queries/changes.ts', ' and withdrawals.version = change.from_version', ''],
      ['src/payments/lane/open-slots.ts', 'found?.version !== fromVersion', '!found'],
    ],
    without: ['withdrawals_outcome_is_final', 'withdrawals_leave_slot_on_proof'],
  },
  {
    name: 'cancel after signing',
    needs: [has('cancel')],
    edits: [
      ['src/withdrawals/rules/cancel.ts', 'if (slotId !== null)', 'if (false)'],
      ['src/payments/rules/withdrawal.ts', 'from.slotId === null ||', 'true ||'],
    ],
    without: ['withdrawals_leave_slot_on_proof'],
  },
  {
    name: 'trust memory after a failed commit',
    needs: [has('lost commit reply')],
    edits: [['src/payments/lane/driver.ts', 'this.#lane = undefined;', '']],
  },
  {
    name: 'resend without counting',
    needs: [on('provider'), has('provider refusal', 'late request')],
    edits: [['src/payments/lane/send.ts', ': sends + 1', ': sends']],
  },
  {
    name: 'skip the nonce of a cancelled withdrawal',
    needs: [on('nonce'), has('cancel')],
    edits: [
      [
        'src/payments/lane/open-slots.ts',
        'nextNonce + slots.length',
        'nextNonce + candidates.length',
      ],
    ],
  },
  {
    name: 'no last look at freezes',
    needs: [has('operator freeze', 'slow statement', 'freeze')],
    edits: [['src/payments/rules/gate.ts', 'if (gateFacts.frozen)', 'if (false)']],
  },
  {
    name: 'resend past a freeze or a pause',
    needs: [has('operator freeze', 'pause', 'lost request')],
    edits: [['src/payments/lane/send.ts', 'obstacles.get(slot.id)', 'undefined']],
  },
  {
    name: 'boost on a paused lane',
    needs: [on('nonce'), has('pause', 'slow inclusion')],
    edits: [
      ['src/payments/rules/permissions.ts', " && !pauses.includes('operator')", ''],
      ['src/payments/rules/gate.ts', 'pausedByOperator && !asked', "$& && kind === 'original'"],
    ],
  },
  {
    name: 'accept without a hold',
    needs: [],
    edits: [['src/payments/rules/admission.ts', 'reason ? [] : holdPostings(terms)', '[]']],
  },
  {
    name: 'sign after a restore without looking',
    needs: [(plan) => plan.restore !== null],
    edits: [['src/payments/lane/reconcile.ts', 'await readHistory(lane, nonces, firstCheck);', '']],
  },
  {
    name: 'wait out a clock that was set back',
    needs: [(plan) => plan.processes === 1, has('clock jump')],
    edits: [['src/payments/lane/schedule.ts', 'setBackMs > 0', 'false']],
  },
  {
    name: "trust a lease from before the database's clock was set back",
    needs: [(plan) => !plan.embedded, has('database clock jump', 'crash')],
    edits: [['src/db/leases.ts', 'where id <> $1 and', 'where false and']],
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
    edits: [['src/payments/rules/routing.ts', 'hasWaitedLong(withdrawal)', 'false']],
  },
  {
    name: 'forget the fee on release',
    needs: [has('cancel')],
    edits: [['src/ledger/rules/postings.ts', 'hold.amount + hold.fee - keptFee', 'hold.amount']],
  },
  {
    name: "judge a batch by its first item's verdict",
    needs: [batching],
    edits: [
      [
        'src/payments/rules/slot-update.ts',
        'observation?.verdicts?.get(withdrawal.id);',
        "observation?.verdicts?.get(seen.withdrawals[0]?.id ?? '');",
      ],
    ],
  },
  {
    name: 'pay a batch again when one item fails',
    needs: [batching],
    edits: [
      [
        'src/payments/rules/slot-update.ts',
        'observation?.verdicts?.get(withdrawal.id);',
        `seen.withdrawals.length > 1 && observation?.progress === 'included' && observation.verdicts?.size > 0 && observation.verdicts.size < seen.withdrawals.length
          ? { kind: 'unpaid', cause: 'lapsed', reason: { code: 'failed_in_batch' }, proof: {} } : $&`,
      ],
    ],
  },
  {
    name: 'drop the neighbours too',
    needs: [batching, has('drop', 'slow inclusion')],
    edits: [
      ['src/payments/rules/replacement.ts', ' && (dropFor ?? withdrawalId) === withdrawalId', ''],
    ],
  },
  {
    name: 'share a fee among those that are left',
    needs: [batching],
    edits: [
      [
        'src/payments/rules/slot-update.ts',
        'seen.withdrawalIds.indexOf(withdrawal.id)',
        'seen.withdrawals.indexOf(withdrawal)',
      ],
    ],
  },
  {
    name: 'forget that a withdrawal asked to go alone',
    needs: [batching],
    edits: [['src/payments/queries/withdrawals.ts', 'row.alone || undefined', 'undefined']],
  },
];
