import { sum } from '../../../core/amount.ts';
import type { BatchContract, Item } from '../contracts/items.ts';
import { goingFees, maxFeeOf, type Prices, pricesFor } from '../fees.ts';
import type { Planned } from '../plan.ts';
import type { Simulation } from './simulate.ts';

/** Well under the 16,777,216 of EIP-7825, and under a block of most chains. */
export const MAX_BATCH_GAS = 10_000_000n;

/** What the contracts use outside the items' own limits, with room to spare. */
const OVERHEAD = { gas: 30_000n, gasPerItem: 4000n, bytes: 68, bytesPerItem: 128 };

/** The sum of the items' limits, so that none can take another's gas. */
function gasOf({ intrinsicGas }: Simulation, items: readonly Item[]): bigint {
  const each = items.map(({ gas }) => gas + gas / 31n + OVERHEAD.gasPerItem);
  return intrinsicGas + OVERHEAD.gas + sum(each);
}

/**
 * Splits the items, in order, into as few transactions as cost at most `budget` each at the going
 * fees. An item that is too dear even alone still gets one, for its price to be judged later.
 */
export function pack(
  contract: BatchContract,
  simulation: Simulation,
  prices: Prices,
  budget: bigint,
): Planned[] {
  const fits = (items: readonly Item[]): boolean => {
    const gas = gasOf(simulation, items);
    const sized = pricesFor(prices, OVERHEAD.bytes + OVERHEAD.bytesPerItem * items.length);
    return gas <= MAX_BATCH_GAS && maxFeeOf(goingFees(prices), gas, sized) <= budget;
  };
  const batches: Item[][] = [];
  for (const item of simulation.items) {
    const last = batches.at(-1);
    if (last && fits([...last, item])) last.push(item);
    else batches.push([item]);
  }
  return batches.map((items) => ({
    payments: items.map(({ payment }) => payment),
    call: contract.callFor(items),
    gas: gasOf(simulation, items),
    batched: true,
  }));
}
