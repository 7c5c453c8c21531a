import type { BalanceReader } from '../../../core/chain.ts';
import { BackendError } from '../../../core/errors.ts';
import { SUI } from '../address.ts';
import type { Nodes } from '../nodes.ts';
import type { Rpc } from '../rpc.ts';

/** Each takes a call. */
const ADDRESSES_PER_READING = 20;

/** A node gives only its latest balances, so a reading is of a short range of checkpoints. */
export function addressBalances(nodes: Nodes): BalanceReader {
  return {
    async read(addresses, minHeight, contract) {
      const some = addresses.slice(0, ADDRESSES_PER_READING);
      const { answers, failure } = await nodes.askUntil(
        (rpc) => readEach(rpc, some, contract ?? SUI),
        ({ block }) => block.height >= minHeight,
      );
      const reading = answers.at(-1);
      if (reading && reading.block.height >= minHeight) return reading;
      const message = `No endpoint has reached checkpoint ${minHeight}`;
      throw failure ?? new BackendError('endpoint_unavailable', message);
    },
    standing: async () => 'final',
    // The scan sees every change of a balance, whatever made it.
    findTransactions: async () => [],
    hasCode: async () => false,
  };
}

async function readEach(rpc: Rpc, addresses: readonly string[], type: string) {
  // First, since a reply's own height may be from just after the balance that it gives.
  const before = await rpc.info();
  const read = await Promise.all(
    addresses.map(async (address) => ({ address, ...(await rpc.balance(address, type)) })),
  );
  const heights = [before.height, ...read.map(({ at }) => at.height)];
  const height = Math.min(...heights);
  return {
    // A certified checkpoint is never replaced, so its number names it.
    block: { height, hash: String(height) },
    throughHeight: Math.max(...heights),
    units: new Map(read.map(({ address, total }) => [address, total])),
  };
}
