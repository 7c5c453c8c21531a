import { sum } from '../../../core/amount.ts';
import type { BalanceReader, BalanceReading } from '../../../core/chain.ts';
import { BackendError } from '../../../core/errors.ts';
import { withinLimit } from '../../kit/split.ts';
import type { Network } from '../network.ts';
import * as replies from '../replies.ts';
import { noAnswer, type Rpc } from '../rpc.ts';
import { holdingsOf } from './holdings.ts';

/** For a token, each address costs a call. */
const TOKEN_CALLS = 8;

interface Balance {
  address: string;
  units: bigint;
  slot: number;
}

/** A node keeps no past state, so every reading is at its finalized block, whichever that is. */
export function addressBalances({ nodes, mints }: Network): BalanceReader {
  return {
    async read(addresses, minHeight, contract) {
      // A node answers with an error for what is no mint, which would count against it.
      if (contract) await mints.at(contract);
      const balances = await nodes.first(async (rpc) => {
        const reading = contract ? readToken(rpc, addresses, contract) : readCoin(rpc, addresses);
        const read = await reading.catch(noAnswer);
        return read?.every(({ slot }) => slot >= minHeight) ? read : undefined;
      });
      if (balances) return readingOf(balances, minHeight);
      const message = `No endpoint gives balances as of slot ${minHeight} or later`;
      throw new BackendError('endpoint_behind', message);
    },
    standing: async () => 'final',
    // A block shows the balances that a transaction changed, however deep in a program.
    findTransactions: async () => [],
    hasCode: async () => false,
  };
}

async function readCoin(rpc: Rpc, addresses: readonly string[]): Promise<Balance[]> {
  if (addresses.length === 0) return [];
  const config = { commitment: 'finalized', encoding: 'base64' };
  const { size, answer } = await withinLimit(addresses.length, rpc.limits.accounts, (count) =>
    rpc.call('getMultipleAccounts', [addresses.slice(0, count), config], replies.accounts(count)),
  );
  return addresses.slice(0, size).map((address, at) => {
    return { address, units: answer.value[at]?.lamports ?? 0n, slot: answer.context.slot };
  });
}

function readToken(rpc: Rpc, addresses: readonly string[], mint: string): Promise<Balance[]> {
  return Promise.all(
    addresses.slice(0, TOKEN_CALLS).map(async (address) => {
      const { holdings, slot } = await holdingsOf(rpc, address, mint, 'finalized');
      return { address, units: sum(holdings.map(({ units }) => units)), slot };
    }),
  );
}

function readingOf(balances: readonly Balance[], minHeight: number): BalanceReading {
  const slots = balances.map(({ slot }) => slot).sort((a, b) => a - b);
  const [height = minHeight] = slots;
  const throughHeight = slots.at(-1) ?? height;
  return {
    // A finalized slot names one block, so it serves as the hash.
    block: { height, hash: String(height) },
    ...(throughHeight > height && { throughHeight }),
    units: new Map(balances.map(({ address, units }) => [address, units])),
  };
}
