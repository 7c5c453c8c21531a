import { expect, test } from 'vitest';
import { type Attempt, replacementsFor } from './replacement.ts';

const EVM = { boost: true, drop: true, cancel: false };
const SUI = { boost: false, drop: true, cancel: false };
const TON = { boost: false, drop: false, cancel: false };
const BITGO = { boost: true, drop: false, cancel: true };

const sent: Attempt = { kind: 'original', txHash: '0x1' };
const unsent: Attempt = { kind: 'original', txHash: null };
const drop: Attempt = { kind: 'drop', txHash: '0x2', dropFor: 'this' };

test.for([
  ['EVM', EVM, [sent], ['boost', 'drop']],
  ['EVM, once it is being dropped', EVM, [sent, drop], ['boost']],
  [
    'EVM, while another of its batch is',
    EVM,
    [sent, { ...drop, dropFor: 'other' }],
    ['boost', 'drop'],
  ],
  [
    'EVM, while a drop only fills its gap',
    EVM,
    [sent, { ...drop, fillsGap: true }],
    ['boost', 'drop'],
  ],
  ['Sui', SUI, [sent], ['drop']],
  ['Sui, once it is being dropped', SUI, [sent, drop], []],
  ['TON', TON, [sent], []],
  ['BitGo, before its broadcast', BITGO, [unsent], ['drop']],
  ['BitGo, after it', BITGO, [sent], ['boost']],
] as const)('what can be done to a withdrawal on %s', ([, able, attempts, expected]) => {
  expect(replacementsFor('this', attempts, able)).toEqual(expected);
});
