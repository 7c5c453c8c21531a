import { expect, test } from 'vitest';
import { Coins } from '../assets.ts';
import { requestRecord } from './records.ts';
import { txRequest } from './replies.ts';

// States that BitGo's spec lists and the stand-in never reaches.

const coins = new Coins({ settings: { assets: new Map() } }, 'bitgo');

function recordOf(state, transaction = {}, more = {}, transfer = undefined) {
  const request = txRequest.parse({
    ...{ txRequestId: 'a', createdDate: '2026-01-01T00:00:00Z', state },
    intent: { intentType: 'fillNonce' },
    transactions: [{ state: 'pendingSignature', ...transaction }],
    ...more,
  });
  return requestRecord(coins, request, { hot: true, transfer });
}

const [rShare, gShare] = ['aa', 'bb'].map((share) => ({ from: 'user', share }));

test.each([
  ['initialized', {}, 'awaiting-approval'],
  ['pendingDelivery', { state: 'held' }, 'awaiting-approval'],
  ['pendingDelivery', { state: 'invalidSignature' }, 'awaiting-signature'],
  ['somethingNew', {}, 'queued'],
  ['delivered', { state: 'delivered' }, 'queued'],
  ['delivered', { state: 'rejected', txHash: 'h' }, 'failed'],
  ['failed', {}, 'failed'],
  ['rejected', { state: 'rejected' }, 'stopped'],
  ['rejected', { state: 'rejected', txHash: 'h' }, 'failed'],
  ['rejected', { state: 'rejected', signatureShares: [rShare, gShare] }, 'failed'],
  ['canceled', { signatureShares: [rShare] }, 'stopped'],
  ['canceled', { signatureShares: [rShare, gShare] }, 'failed'],
  ['canceled', { state: 'readyToCombineShares' }, 'failed'],
  ['canceled', { state: 'signed' }, 'failed'],
])('a request that is %s with a transaction of %j is %s', (state, transaction, stage) => {
  expect(recordOf(state, transaction).stage).toBe(stage);
});

test('a hash that is known before signing is not followed', () => {
  for (const state of ['pendingApproval', 'pendingDelivery']) {
    expect(recordOf(state, { txHash: 'h' })).toMatchObject({ txHash: null });
  }
  expect(recordOf('pendingDelivery', { state: 'held', txHash: 'h' }).txHash).toBe('h');
});

test("only Sluice's own cancel has a withdrawal tried again", () => {
  const causeOf = (cancelReason) => recordOf('canceled', {}, { cancelReason }).cause;
  expect(causeOf('Sluice (provider_declined): The fee rose')).toBe('lapsed');
  expect(causeOf('Sluice (paid): The fee rose')).toBe('cancelled');
  expect(causeOf(undefined)).toBe('cancelled');
});

test('a consolidation is a sweep, with its fee', () => {
  const more = { intent: { intentType: 'consolidate' } };
  const transfer = { state: 'confirmed', feeString: 5n };
  expect(recordOf('delivered', {}, more, transfer)).toMatchObject({ sweep: true, networkFee: 5n });
});
