import { expect, test } from 'vitest';
import { SUI } from './address.ts';
import type { Checkpointed } from './replies.ts';
import { verdictOf } from './verdict.ts';

const payment = {
  withdrawalId: 'w',
  reference: 'r',
  asset: { symbol: 'SUI', decimals: 9, contract: null },
  units: 100n,
  destination: { address: 'alice', memo: null },
};

function executed(change: Partial<Checkpointed>): Checkpointed {
  const parties = { sender: 'hot', gasOwner: 'hot' };
  const effects = { failure: null, netGas: 5n, objects: [], balances: [], bytes: undefined };
  return { digest: 'd', checkpoint: 1, ...parties, ...effects, ...change };
}

test.each([
  ['in full', { address: 'alice', type: SUI, units: 100n }, { kind: 'delivered' }],
  ['short', { address: 'alice', type: SUI, units: 99n }, { kind: 'unclear', units: 99n }],
  ['to another', { address: 'bob', type: SUI, units: 100n }, { kind: 'unclear', units: 0n }],
  ['in a token', { address: 'alice', type: 'x', units: 100n }, { kind: 'unclear', units: 0n }],
])('a success is judged by its credit: %s', (_, credit, verdict) => {
  expect(verdictOf(payment, 'original', executed({ balances: [credit] }))).toMatchObject(verdict);
});

test.each([
  ['COIN_TYPE_GLOBAL_PAUSE', 'lapsed'],
  ['INSUFFICIENT_GAS', 'insufficient-gas'],
  ['MOVE_ABORT', 'failed'],
])('a failure with %s is %s', (failure, cause) => {
  const verdict = verdictOf(payment, 'original', executed({ failure }));
  expect(verdict).toMatchObject({ kind: 'unpaid', cause });
});
