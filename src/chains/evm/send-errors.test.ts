import { expect, test } from 'vitest';
import { readSendError } from './send-errors.ts';

test.each(['already known', 'AlreadyKnown', 'Known transaction', 'transaction already imported'])(
  '"%s" means that the node has it',
  (message) => expect(readSendError(message)).toEqual({ result: 'sent' }),
);

test.each([
  ['Replacement transaction underpriced', 'replacement_underpriced'],
  ['could not replace existing tx', 'replacement_underpriced'],
  ['transaction underpriced: tip needed 1, tip permitted 0', 'underpriced'],
  ['FeeTooLow', 'underpriced'],
  ['max fee per gas less than block base fee', 'underpriced'],
  ['OldNonce, Current nonce: 8', 'nonce_too_low'],
  ['Transaction nonce is too distant from current sender nonce', 'nonce_too_high'],
  ['Upfront cost exceeds account balance', 'insufficient_funds'],
  ['queued sub-pool is full', 'pool_full'],
  ['gapped-nonce tx from delegated accounts', 'delegated_limit'],
  ['tx fee (1.20 ether) exceeds the configured cap (1.00 ether)', 'fee_above_node_cap'],
])('"%s" is a refusal', (message, code) => {
  expect(readSendError(message)).toMatchObject({ result: 'not-sent', reason: { code } });
});

test.each(['unknown transaction type', 'context deadline exceeded', 'internal error', ''])(
  '"%s" is unknown',
  (message) => expect(readSendError(message).result).toBe('unknown'),
);
