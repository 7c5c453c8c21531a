import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RecordIndex, trackAttempts } from './attempts.ts';
import { observationFrom } from './observation.ts';

const payment = {
  withdrawalId: 'w',
  asset: { contract: null },
  units: 5n,
  destination: { address: 'alice', memo: null },
};
const transfer = { from: 'vault', to: 'alice', contract: null, units: 5n, memo: null };
const reason = { code: 'provider_rejected', message: 'no' };

const original = (stage, more = {}) => ({
  ...{ id: 'a', key: 'ref', txHash: 'A', nonce: 3, replaces: null, transfer, createdAt: 1 },
  ...{ stage, status: stage, cause: 'rejected', reason, networkFee: null, ...more },
});
const boost = (stage, more = {}) =>
  original(stage, { id: 'b', key: null, txHash: 'B', replaces: 'A', createdAt: 2, ...more });
const drop = (stage, more = {}) =>
  boost(stage, { transfer: { ...transfer, to: 'vault', units: 0n }, ...more });
const mined = (state, more = {}) => ({
  ...{ state, height: 9, succeeded: true, feePayer: 'vault', networkFee: 2n, nonce: 3 },
  ...{ transfers: [transfer], ...more },
});
const empty = (state, more = {}) => mined(state, { transfers: [], ...more });
const reverted = (state) => empty(state, { succeeded: false });

function observe(
  records,
  receipts,
  { attempt = {}, later = [], sameNonceRecords = [], missing = ['ref'] } = {},
) {
  const blank = { txHash: null, providerId: null, replaces: null, lastSend: null, payload: '{}' };
  const slot = {
    attempts: [
      { key: 'ref', kind: 'original', sends: 1, ...blank, ...attempt },
      ...later.map((one) => ({ ...blank, ...one })),
    ],
  };
  return observationFrom({
    ...{
      payment,
      source: 'vault',
      recipient: 'alice',
      sameNonceRecords,
      missing: new Set(missing),
    },
    tracked: trackAttempts(slot, new RecordIndex(records)),
    receipts: receipts && new Map(Object.entries(receipts)),
  });
}

function outcome(...given) {
  const seen = observe(...given);
  const verdict = seen?.verdicts?.get('w');
  return verdict?.cause ?? verdict?.kind ?? seen?.progress ?? null;
}

const failed = original('failed');
const replaced = original('failed', { replacedBy: 'B' });
const relayedRevert = { ...reverted('final'), feePayer: 'relayer' };

test.each([
  ['delivered', 'confirmed is enough', [original('broadcast')], { A: mined('confirmed') }],
  ['delivered', 'the chain outranks a failure', [failed], { A: mined('final') }],
  ['included', 'completed is not final', [original('completed')], { A: mined('included') }],
  ['included', 'a revert is not final', [failed], { A: reverted('confirmed') }],
  ['included', 'the provider may sign again', [original('broadcast')], { A: reverted('final') }],
  ['failed', 'a revert is final', [failed], { A: reverted('final') }],
  ['failed', "a relayer's revert is final", [failed], { A: relayedRevert }],
  ['included', 'what replaced a relayed revert is unread', [replaced], { A: relayedRevert }],
  ['failed', 'what replaced a revert has its nonce', [replaced], { A: reverted('final') }],
  ['included', 'a drop is not final', [failed, drop('completed')], { B: empty('confirmed') }],
  ['dropped', 'a drop is final', [failed, drop('completed')], { B: empty('final') }],
  [
    'unclear',
    'a drop has another nonce',
    [failed, drop('completed')],
    { B: empty('final', { nonce: 4 }) },
  ],
  [
    'unclear',
    'the chain has no nonces',
    [failed, drop('completed')],
    { B: empty('final', { nonce: null }) },
  ],
  ['unclear', 'a drop cannot be checked', [failed, drop('completed')], null],
  ['unclear', 'both paid', [failed, boost('completed')], { A: mined('final'), B: mined('final') }],
  [
    'pending',
    'only a boost was stopped',
    [original('broadcast'), boost('stopped', { txHash: null })],
    {},
  ],
  [
    'unclear',
    'a stopped boost follows a failure',
    [failed, boost('stopped', { txHash: null })],
    {},
  ],
  [
    'pending',
    'a boost awaits approval',
    [original('broadcast'), boost('awaiting-approval', { txHash: null })],
    {},
  ],
])('%s when %s', (expected, _, records, receipts) => {
  expect(outcome(records, receipts)).toBe(expected);
});

test('a stopped record is no proof once a hash has been seen', () => {
  const records = [original('stopped', { txHash: null })];
  const attempt = { providerId: 'a' };
  expect(outcome(records, {}, { attempt })).toBe('rejected');
  expect(outcome(records, {}, { attempt: { ...attempt, txHash: 'A' } })).toBe('unclear');
});

test('a revert is no proof against a later hash that the provider calls completed', () => {
  const records = [original('completed', { txHash: 'B', nonce: null })];
  const receipts = { A: reverted('final'), B: { state: 'unseen' } };
  expect(outcome(records, receipts, { attempt: { providerId: 'a', txHash: 'A' } })).toBe('unclear');
});

test("a revert under a relayer's nonce rules out no other transaction", () => {
  const records = [original('failed', { nonce: null }), boost('failed', { nonce: null })];
  const relayed = { ...reverted('final'), feePayer: 'relayer' };
  expect(outcome(records, { A: { state: 'pending' }, B: relayed })).toBe('unclear');
  expect(outcome(records, { A: { state: 'unseen' }, B: reverted('final') })).toBe('failed');
  expect(outcome(records.slice(0, 1), { A: relayed })).toBe('failed');
});

test('a refusal is proof only of the only send, and only with an empty look-up', () => {
  const attempt = { lastSend: { result: 'not-sent', reason } };
  expect(outcome([], null, { attempt })).toBe('rejected');
  expect(outcome([], null, { attempt, missing: [] })).toBeNull();
  expect(outcome([], null, { attempt: { ...attempt, sends: 2 } })).toBe('unclear');
  expect(outcome([], null, { attempt: { lastSend: { result: 'unknown', reason } } })).toBe(
    'unseen',
  );
});

test('a rival frees the slot only if it is final and pays someone else', () => {
  const rival = (to) => ({ sameNonceRecords: [{ txHash: 'R', transfer: { ...transfer, to } }] });
  expect(outcome([failed], { R: empty('final') }, rival('bob'))).toBe('lapsed');
  expect(outcome([failed], { R: empty('confirmed') }, rival('bob'))).toBe('unclear');
  expect(outcome([failed], { R: mined('final') }, rival('alice'))).toBe('unclear');
});

test('the network fee is only what the wallet itself paid', () => {
  const feeOf = (feePayer) => observe([failed], { A: mined('final', { feePayer }) }).networkFee;
  expect([feeOf('vault'), feeOf('relayer')]).toEqual([2n, 0n]);
});

test('whatever the provider says of a broadcast payment, only the chain decides it', () => {
  const stage = fc.constantFrom('queued', 'broadcast', 'completed', 'stopped', 'failed');
  const depth = fc.constantFrom('included', 'confirmed', 'final');
  const receipt = fc.oneof(
    fc.constantFrom({ state: 'unseen' }, { state: 'pending' }),
    ...[mined, empty, reverted].map((make) => depth.map((state) => make(state))),
  );
  const replacement = fc.constantFrom(boost, drop);
  const kinds = new Set();
  fc.assert(
    fc.property(stage, stage, replacement, receipt, receipt, (first, second, make, A, B) => {
      const verdict = observe([original(first), make(second)], { A, B })?.verdicts?.get('w');
      const paying = [A, B].filter(({ transfers }) => transfers?.length);
      kinds.add(verdict?.kind);
      if (verdict?.kind === 'delivered') {
        expect(paying).toMatchObject([{ state: expect.stringMatching(/confirmed|final/) }]);
      } else if (verdict?.kind === 'unpaid') {
        expect(paying).toEqual([]);
        expect([A.state, B.state]).toContain('final');
      }
    }),
    { seed: 1, numRuns: 3000 },
  );
  expect(kinds).toEqual(new Set([undefined, 'delivered', 'unpaid', 'unclear']));
});

test.each([
  ['unclear', 'sent', relayedRevert],
  ['unclear', 'unknown', relayedRevert],
  ['failed', 'not-sent', relayedRevert],
  ['failed', 'sent', reverted('final')],
])(
  'a revert is %s beside a boost with no record, whose send was %s (%#)',
  (expected, result, A) => {
    const later = [{ key: 'boost', kind: 'boost', sends: 1, lastSend: { result, reason } }];
    expect(outcome([failed], { A }, { later })).toBe(expected);
  },
);
