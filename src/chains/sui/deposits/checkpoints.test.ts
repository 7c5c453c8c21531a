import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Checkpoint, Checkpointed } from '../replies.ts';
import { checkUnbroken, readPage } from './checkpoints.ts';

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

test('a second blank answer counts only from a node whose index is past it', async () => {
  const listed = (digest, balances) => ({ digest, sender: 'alice', balances });
  const found = [
    { height: 11, total: 502, transactions: [listed('a', []), listed('b', [])] },
    { height: 12, total: 503, transactions: [listed('c', ['gas'])] },
  ];
  const behindBalancer = (...answers: object[]) => ({
    batchLimit: { size: 2 },
    checkpoints: async () => ({ found, at: { height: 12 } }),
    async transactions(digests) {
      const index = answers.shift();
      return { found: new Map(digests.map((one) => [one, listed(one, index[one] ?? [])])) };
    },
  });
  const indexed = { b: ['deposit'], c: ['gas'] };
  await expect(readPage(behindBalancer(indexed, {}), START, 9)).rejects.toThrow('index went back');
  const page = await readPage(behindBalancer(indexed, indexed), START, 9);
  expect(page.transactions.map(({ balances }) => balances)).toEqual([[], ['deposit'], ['gas']]);
});
