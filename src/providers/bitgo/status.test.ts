import { expect, test } from 'vitest';
import { approvalState } from './status.ts';

test.each([
  ['pendingBitGoAdminApproval', 'awaiting-approval'],
  ['awaitingSignature', 'awaiting-approval'],
  ['approved', 'queued'],
  ['rejected', 'stopped'],
  ['expired', 'queued'],
  ['unreadable', 'queued'],
])('an approval that is %s is %s', (state, stage) => {
  expect(approvalState({ state }).stage).toBe(stage);
});
