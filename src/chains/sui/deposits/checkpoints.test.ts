import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Checkpoint, Checkpointed } from '../replies.ts';
import { checkUnbroken } from './checkpoints.ts';

const START = { height: 10, total: 500 };

function checkpointsOf(sizes: readonly number[]): Checkpoint[] {
  let { total } = START;
  return sizes.map((length, index) => {
    total += length;
    const transactions = Array.from(
      { length },
      (_, place) => ({ digest: `${index} ${place}` }) as Checkpointed,
    );
    return { height: START.height + 1 + index, total, transactions };
  });
}

test('a list that lacks any transaction or checkpoint, or repeats one in its place, is refused', () => {
  const sizes = fc.array(fc.integer({ min: 2, max: 5 }), { minLength: 2, maxLength: 8 });
  const property = fc.property(sizes, fc.nat(), (given, chosen) => {
    const whole = checkpointsOf(given);
    checkUnbroken(START, whole);
    const at = chosen % (whole.length - 1);
    const one = whole[at] as Checkpoint;
    const rest = one.transactions.slice(1);
    for (const broken of [
      whole.toSpliced(at, 1),
      whole.with(at, { ...one, transactions: rest }),
      whole.with(at, { ...one, transactions: [...rest, ...rest.slice(-1)] }),
    ]) {
      expect(() => checkUnbroken(START, broken)).toThrow(/skipped|did not list all/);
    }
  });
  fc.assert(property, { seed: 1 });
});
