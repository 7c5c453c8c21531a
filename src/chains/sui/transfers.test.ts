import { expect, test } from 'vitest';
import { UNTRACED } from '../../core/chain.ts';
import { SUI } from './address.ts';
import type { Executed } from './replies.ts';
import { spendsOf } from './transfers.ts';

test('coin that a contract took is not taken for gas', () => {
  const balances = [{ address: '0xa', type: SUI, units: -1007n }];
  const executed = { balances, gasOwner: '0xa', netGas: 7n } as Executed;
  expect(spendsOf(executed).map(({ units, to }) => [units, to])).toEqual([
    [1000n, UNTRACED],
    [7n, null],
  ]);
});

test('a rebate that exceeds the gas is accounted for', () => {
  const balances = [
    { address: '0xa', type: SUI, units: -993n },
    { address: '0xb', type: SUI, units: 1000n },
  ];
  const executed = { balances, gasOwner: '0xa', netGas: -7n } as Executed;
  expect(spendsOf(executed).map(({ units, to }) => [units, to])).toEqual([
    [1000n, '0xb'],
    [-7n, null],
  ]);
});
