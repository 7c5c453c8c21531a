import { TransactionStateEnum } from '@fireblocks/ts-sdk';
import { expect, test } from 'vitest';
import { stateOf } from './status.ts';

function read(text: string, more = {}) {
  const [status, subStatus = ''] = text.split('/');
  const standing = stateOf({ status, subStatus, txHash: null, signedBy: [], ...more });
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
  ['FAILED/GAS_LIMIT_TOO_LOW', 'lapsed'],
  ['CANCELLED/CANCELLED_BY_USER_REQUEST', 'failed'],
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

test.each([
  'FAILED/INSUFFICIENT_FUNDS',
  'FAILED/AUTHORIZATION_FAILED',
  'CANCELLED/CANCELLED_BY_USER',
  'CANCELLED/REJECTED_BY_USER',
  'BLOCKED/BLOCKED_BY_POLICY',
  'REJECTED/REJECTED_AML_SCREENING',
])('%s is no proof once it is signed', (text) => {
  expect(read(text, { signedBy: ['cosigner'] })).toBe('failed');
});

test.each([
  'AUTHORIZATION_FAILED',
  'FAILED_AML_SCREENING',
  'INCOMPLETE_USER_SETUP',
  'UNAUTHORISED_USER',
  'UNAUTHORISED__DEVICE',
  'OUT_OF_DATE_SIGNING_KEYS',
  'NO_MORE_PREPROCESSED_INDEXES',
])('an unsigned FAILED/%s is proof, and a fault of the wallet', (subStatus) => {
  expect(stateOf({ status: 'FAILED', subStatus, txHash: null, signedBy: [] })).toMatchObject({
    stage: 'stopped',
    cause: 'lapsed',
    reason: { code: 'wallet_refused' },
  });
});
