import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outcomeOf } from '../../core/status.ts';
import { AvailableBalances } from '../../ledger/rules/available-balances.ts';
import { admit } from './admission.ts';
import { advance, type Change, release, settle, type Withdrawal } from './withdrawal.ts';

const TERMS = {
  id: 'one',
  kind: 'user',
  requestId: 'one',
  userId: 'alice',
  chain: 'main',
  network: 'test',
  asset: { symbol: 'USDC', decimals: 6, contract: null },
  amount: 10n,
  fee: 1n,
  destination: { address: 'bob', memo: null },
  recipient: 'bob',
  fundedBy: 'external',
  metadata: {},
  createdBy: 'test',
  createdAt: 0,
} as const;

const reason = { code: 'test', message: 'A test' };
const proofFor = ({ slotId }: Withdrawal) => ({ slotId });

/** Everything that the engine could try, at a right moment or a wrong one. */
const MOVES: Record<string, (from: Withdrawal) => Change> = {
  sign: (from) => advance(from, ['ROUTED', 'SUBMITTED'], { slotId: `slot-${from.version}` }, 0),
  broadcast: (from) => advance(from, ['BROADCASTED'], {}, 0),
  stick: (from) => advance(from, ['STUCK'], { reason }, 0),
  review: (from) => advance(from, ['NEEDS_REVIEW'], { reason }, 0),
  retry: (from) => advance(from, ['FAILED_RETRYABLE'], { slotId: null, proof: proofFor(from) }, 0),
  settle: (from) => settle(from, { proof: proofFor(from) }, 0),
  drop: (from) => release(from, 'DROPPED', { reason, proof: proofFor(from) }, 0),
  cancel: (from) => release(from, 'CANCELLED', { reason }, 0),
  'fail on old proof': (from) =>
    release(from, 'FAILED_FINAL', { reason, proof: { slotId: '' } }, 0),
};

function attempt(move: string, from: Withdrawal) {
  try {
    return MOVES[move]?.(from);
  } catch (error) {
    expect(String(error)).toContain('Broken invariant');
  }
}

test('whatever is tried, a hold ends once, and a slot is neither left without proof nor doubled', () => {
  const outcomes = new Set<string>();
  const moves = fc.array(fc.constantFrom(...Object.keys(MOVES)), { maxLength: 20 });
  const holds = fc.property(moves, (sequence) => {
    let { withdrawal: before } = admit(TERMS, null, new AvailableBalances([]));
    let endings = 0;
    for (const move of sequence) {
      const change = attempt(move, before);
      if (!change) continue;
      const after = change.withdrawal;
      expect(outcomeOf(before.status)).toBe('pending');
      expect(after.version).toBe(before.version + change.passed.length);
      if (move === 'sign') expect(before.slotId).toBeNull();
      if (outcomeOf(after.status) === 'not_paid' && before.slotId) {
        expect(after.proof?.slotId).toBe(before.slotId);
      }
      endings += change.postings.filter(({ kind }) => ['settle', 'release'].includes(kind)).length;
      before = after;
    }
    expect(endings).toBe(outcomeOf(before.status) === 'pending' ? 0 : 1);
    outcomes.add(outcomeOf(before.status));
  });
  fc.assert(holds, { seed: 8, numRuns: 500 });
  expect([...outcomes].sort()).toEqual(['not_paid', 'paid', 'pending']);
});
