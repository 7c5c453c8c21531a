import type { BalanceReader, BalanceReading, BlockRef } from '../../../core/chain.ts';
import { balanceOfCall } from '../calls.ts';
import type { Network } from '../network.ts';
import { blockCall, requireBlock } from '../nodes.ts';
import { idOf, quantity, toQuantity } from '../replies.ts';
import { type Rpc, unlessAnswered } from '../rpc.ts';
import { readEach } from './read-each.ts';
import type { Traces } from './traces.ts';

/** Deep enough that most nodes of a pool have the block, and within the state that any keeps. */
const READING_DEPTH = 6;
const MAX_PER_CALL = 1000;
/** On an endpoint that takes no state override, each address costs a call. */
const MAX_ONE_BY_ONE = 5;
const MAX_SEARCH_CALLS = 64;

/**
 * Never deployed: a state override puts it at `READER` for one call. It answers each word of the
 * call's data with that address's balance:
 *
 *     i = 0; do { mstore(i, balance(calldataload(i))); i += 32 } while (calldatasize() > i); return(0, i)
 */
const READER_CODE = '0x60005b80353181526020018036116002576000f3';
/**
 * The same for a token, whose address is the first word. It reverts unless each call gives a word:
 *
 *     i = 32; do { mstore(i, token.balanceOf(calldataload(i))); i += 32 } while (calldatasize() > i); return(32, i - 32)
 */
const TOKEN_READER_CODE =
  '0x60205b6370a0823160e01b8152803581600401526020816024816000355afa601f3d1116602b57600080fd5b602001803611600257602090036020f3';
const READER = '0x5151515151515151515151515151515151ba1a9c';

/** Reads the balances of deposit addresses, many to a call and near the head. */
export class AddressBalances implements BalanceReader {
  readonly #network: Network;
  readonly #traces: Traces;

  constructor(network: Network, traces: Traces) {
    this.#network = network;
    this.#traces = traces;
  }

  read(
    addresses: readonly string[],
    minHeight: number,
    token: string | null = null,
  ): Promise<BalanceReading> {
    return this.#network.nodes.ask(async (rpc) => {
      const head = Number(quantity(await rpc.call('eth_blockNumber')));
      const readAt = async (depth: number): Promise<BalanceReading> => {
        const height = Math.max(head - depth, minHeight);
        const block = idOf(requireBlock(await rpc.call(...blockCall(height))));
        const units = await this.#readAt(rpc, addresses, block, token);
        return { block, units: new Map(units.map((one, at) => [addresses[at] as string, one])) };
      };
      return (await readAt(READING_DEPTH).catch(unlessAnswered)) ?? readAt(0);
    });
  }

  async standing(block: BlockRef): Promise<'pending' | 'final' | 'orphaned'> {
    const standing = await this.#network.confirmations.statusOf(block, 'final');
    return standing === 'final' || standing === 'orphaned' ? standing : 'pending';
  }

  /** Halves the range wherever the balance changed, and traces the blocks that this comes down to. */
  async findTransactions(address: string, after: number, through: number): Promise<string[]> {
    const found: string[] = [];
    let calls = 0;
    const balanceAt = (height: number): Promise<bigint> => {
      calls += 1;
      return this.#network.nodes.number('eth_getBalance', address, toQuantity(height));
    };
    const search = async (
      low: number,
      before: bigint,
      high: number,
      then: bigint,
    ): Promise<void> => {
      if (before === then || calls >= MAX_SEARCH_CALLS) return;
      if (high - low > 1) {
        const middle = Math.floor((low + high) / 2);
        const between = await balanceAt(middle);
        await search(low, before, middle, between);
        return search(middle, between, high, then);
      }
      for (const [txHash, transfers] of (await this.#traces.ofBlock(high)) ?? []) {
        if (transfers.some(({ to }) => to === address)) found.push(txHash);
      }
    };
    const searchAll = async (): Promise<void> =>
      search(after, await balanceAt(after), through, await balanceAt(through));
    if (this.#traces.mayBeAvailable) await searchAll().catch(unlessAnswered);
    return found;
  }

  async hasCode(address: string): Promise<boolean> {
    return (await this.#network.code(address)) !== '0x';
  }

  /** By the block's hash, so that no node on another fork can answer. */
  async #readAt(
    rpc: Rpc,
    addresses: readonly string[],
    block: BlockRef,
    token: string | null,
  ): Promise<bigint[]> {
    const limit = rpc.sizeLimit('balances in a call', MAX_PER_CALL);
    const pinned = { blockHash: block.hash };
    const many = addresses.slice(0, limit.size);
    if (many.length > 1) {
      const data = `0x${[...(token ? [token] : []), ...many].map(wordOf).join('')}`;
      const override = { [READER]: { code: token ? TOKEN_READER_CODE : READER_CODE } };
      const answer = await rpc
        .call('eth_call', { to: READER, data }, pinned, override)
        .catch(unlessAnswered);
      const words = answer?.length === 2 + 64 * many.length && answer.slice(2).match(/.{64}/g);
      if (words) return words.map((word) => quantity(`0x${word}`));
    }
    const units = await readEach(rpc, addresses.slice(0, MAX_ONE_BY_ONE), {
      method: token ? 'eth_call' : 'eth_getBalance',
      params: (address) => [token ? balanceOfCall(token, address) : address, pinned],
      // Before a token is deployed its address answers nothing, and nobody holds any.
      accept: (result) => (token && result === '0x' ? 0n : quantity(result)),
    });
    // The node has the state, so it was the call that it refused.
    if (many.length > 1) limit.refused(many.length);
    return units;
  }
}

function wordOf(address: string): string {
  return address.slice(2).padStart(64, '0');
}
