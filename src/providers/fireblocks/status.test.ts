import { TransactionStateEnum } from '@fireblocks/ts-sdk';
import { expect, test } from 'vitest';
import { standingOf } from './status.ts';

function read(text: string, more = {}) {
  const [status, subStatus = ''] = text.split('/');
  const standing = standingOf({ status, subStatus, txHash: null, signedBy: [], ...more });
  return standing.cause ?? standing.stage;
}

test.each([
  ['SUBMITTED', 'queued'],
  ['PENDING_ENRICHMENT', 'queued'],
  ['CANCELLING', 'queued'],
  ['TIMEOUT', 'queued'],
  ['PENDING_AUTHORIZATION', 'awaiting-approval'],
  ['BROADCASTING', 'broadcast'],
  ['COMPLETED/COMPLETED_BUT_3RD_PARTY_FAILED', 'completed'],
  ['BLOCKED/BLOCKED_BY_POLICY', 'rejected'],
  ['REJECTED/REJECTED_AML_SCREENING', 'rejected'],
  ['CANCELLED/REJECTED_BY_USER', 'rejected'],
  ['CANCELLED/CANCELLED_BY_USER', 'cancelled'],
  ['FAILED/INSUFFICIENT_FUNDS_FOR_FEE', 'insufficient-gas'],
  ['FAILED/INSUFFICIENT_FUNDS', 'insufficient-liquidity'],
  ['FAILED/INVALID_TAG_OR_MEMO', 'rejected'],
  ['FAILED/MAX_FEE_EXCEEDED', 'lapsed'],
  ['FAILED/TIMEOUT', 'failed'],
  ['FAILED/DROPPED_BY_BLOCKCHAIN', 'failed'],
  ['FAILED/NEVER_HEARD_OF', 'failed'],
])('%s is %s', (text, expected) => expect(read(text)).toBe(expected));

test('no status is proof once there is a hash', () => {
  for (const status of Object.values(TransactionStateEnum)) {
    const stage = read(`${status}/INSUFFICIENT_FUNDS`, { txHash: '0x1' });
    expect(['broadcast', 'completed', 'failed']).toContain(stage);
  }
});

test('a failure after signing is no proof, whatever its sub-status', () => {
  expect(read('FAILED/INSUFFICIENT_FUNDS', { signedBy: ['cosigner'] })).toBe('failed');
});
