import type { Payment } from '../../../core/payment.ts';
import { type BatchContract, gasUsedIn, type Item } from '../contracts/items.ts';
import { withMargin } from '../gas.ts';
import type { Nodes } from '../nodes.ts';
import { estimateCall, unusedAddress } from '../plain-transfers.ts';
import { quantity, toQuantity } from '../replies.ts';
import { orThrow, RpcError, unlessAnswered } from '../rpc.ts';

/** An item that needs more is not batched. */
const MAX_ITEM_GAS = 300_000n;

export interface Simulation {
  /** Those that succeeded, each with its gas limit. */
  items: Item[];
  failed: Payment[];
  /** What the chain charges for the transaction and its data, before any code runs. */
  intrinsicGas: bigint;
}

/** Sizes every item in two calls. Undefined if no node will run the batch. */
export function simulate(
  nodes: Nodes,
  from: string,
  contract: BatchContract,
  payments: readonly Payment[],
): Promise<Simulation | undefined> {
  const { to, value, data } = contract.callFor(
    payments.map((payment) => ({ payment, gas: MAX_ITEM_GAS })),
  );
  const nowhere = unusedAddress();
  return nodes
    .ask(async (rpc) => {
      const answers = await rpc.batch([
        ['eth_call', { from, to, value: toQuantity(value), data }, 'latest'],
        // Some rollups take their data fee as gas, which only an estimate shows.
        estimateCall(from, { to: nowhere, value: 0n, data }),
      ]);
      const [result = '0x', intrinsic] = answers.map(orThrow);
      const used = gasUsedIn(result, payments.length);
      if (!used) throw new RpcError('The node does not have the contract');
      return {
        items: payments.flatMap((payment, index) =>
          used[index] ? [{ payment, gas: withMargin(used[index]) }] : [],
        ),
        failed: payments.filter((_, index) => !used[index]),
        intrinsicGas: withMargin(quantity(intrinsic)),
      };
    })
    .catch(unlessAnswered);
}
