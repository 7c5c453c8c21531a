import { expect, test } from 'vitest';
import { mayResend, permissionsOf } from './permissions.ts';

const assignment = { chainChecked: true, surplus: false };
const working = { assignment, check: 'passed', pauses: [], fundsKnown: true, signerOpen: true };

test.each([
  ['working', {}, 'keep watch sendNew replace all'],
  ['stuck', { pauses: ['stuck'] }, 'keep watch sendNew replace urgent'],
  ['behind a gap', { pauses: ['stuck', 'gap'] }, 'keep watch sendNew replace none'],
  ['paused by an operator', { pauses: ['operator'] }, 'keep watch sendNew urgent'],
  ['without balances', { fundsKnown: false }, 'keep watch sendNew replace'],
  ['without its signer', { signerOpen: false }, 'keep watch sendNew'],
  ['ahead of its chain', { assignment: { ...assignment, chainChecked: false } }, 'keep watch'],
  ['unchecked', { check: 'pending' }, 'keep'],
  ['excused', { check: 'excused' }, 'keep'],
  ['surplus', { assignment: { ...assignment, surplus: true } }, 'hand-over'],
  ['lost', { assignment: undefined }, 'lost'],
])('what a lane that is %s may do', (_, facts, expected) => {
  const granted = Object.entries(permissionsOf({ ...working, ...facts })).flatMap(
    ([name, value]) => (value === true ? name : value || []),
  );
  expect(granted.join(' ')).toBe(expected);
});

test('until its chain is checked, a lane resends only what has arrived and needs no signature', () => {
  const may = (sendNew, arrived, signsAtSend) =>
    mayResend({ arrived }, { sendNew }, { signsAtSend });
  expect(may(false, true, false)).toBe(true);
  expect(may(false, true, true)).toBe(false);
  expect(may(false, false, false)).toBe(false);
  expect(may(true, false, true)).toBe(true);
});
