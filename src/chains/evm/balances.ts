import type { Balances } from '../../core/sender.ts';
import { balanceOfCall } from './calls.ts';
import type { Network } from './network.ts';
import { blockCall, requireBlock } from './nodes.ts';
import { type BlockId, quantity, toQuantity } from './replies.ts';
import { orThrow, type Rpc, type RpcCall, RpcError, unlessAnswered } from './rpc.ts';

/** A day's worth, at one reconciliation a minute. */
const MAX_WAITING = 1440;
/** After this many refusals in a row, the state at the finalized block is asked for only seldom. */
const PRUNED = { refusals: 3, retryMs: 600_000 };

interface Reading {
  block: BlockId;
  balances: Balances;
}

/** One wallet's balances, on nodes that may keep state only for their newest blocks. */
export class WalletBalances {
  readonly #network: Network;
  readonly #wallet: string;
  /** The endpoints that have answered for a block named by its hash. */
  readonly #takeHashes = new WeakSet<Rpc>();
  #newest: Reading | undefined;
  /** Taken at the head, oldest first, to be used when their blocks are final. */
  #waiting: Reading[] = [];
  #refusals = { count: 0, at: 0 };

  constructor(network: Network, wallet: string) {
    this.#network = network;
    this.#wallet = wallet;
  }

  async spendable(): Promise<Balances> {
    return (await this.#atHead(await this.#network.blocks.recentHead())).balances;
  }

  async final(): Promise<Balances> {
    const { blocks, confirmations } = this.#network;
    const head = await blocks.head();
    const finalized = await blocks.finalized();
    const direct = await this.#atFinalized(finalized);
    if (direct) return direct;

    const current = await this.#atHead(head);
    if (this.#waiting.length < MAX_WAITING && this.#waiting.at(-1) !== current) {
      this.#waiting.push(current);
    }
    for (const reading of this.#waiting.toReversed()) {
      if (reading.block.height > finalized.height) continue;
      if ((await confirmations.statusOf(reading.block, 'final')) !== 'final') continue;
      this.#waiting = this.#waiting.slice(this.#waiting.indexOf(reading));
      return reading.balances;
    }
    return { provisional: true, ...current.balances };
  }

  /** Undefined if no node has that state. */
  async #atFinalized(finalized: BlockId): Promise<Balances | undefined> {
    const now = this.#network.runtime.clock.now();
    const { count, at } = this.#refusals;
    if (count >= PRUNED.refusals && Math.abs(now - at) < PRUNED.retryMs) return undefined;
    const balances = await this.#read(finalized).catch(unlessAnswered);
    this.#refusals = { count: balances ? 0 : count + 1, at: now };
    if (balances) this.#waiting = [];
    return balances;
  }

  async #atHead(block: BlockId): Promise<Reading> {
    if (this.#newest?.block.hash !== block.hash) {
      this.#newest = { block, balances: await this.#read(block) };
    }
    return this.#newest;
  }

  /** By hash, so that a node on another fork cannot answer. Some chains take only a number. */
  async #read({ height, hash }: BlockId): Promise<Balances> {
    const { proved: assets, faults } = await this.#network.tokens.sorted();
    const callsAt = (block: unknown): RpcCall[] =>
      assets.map(({ contract }) =>
        contract === null
          ? ['eth_getBalance', this.#wallet, block]
          : ['eth_call', balanceOfCall(contract, this.#wallet), block],
      );
    return this.#network.nodes.ask(async (rpc) => {
      let answers = await rpc.pooled(callsAt({ blockHash: hash }));
      if (!answers.every((answer) => answer instanceof RpcError)) this.#takeHashes.add(rpc);
      if (!this.#takeHashes.has(rpc)) {
        const [block, ...rest] = await rpc.batch([
          blockCall(height),
          ...callsAt(toQuantity(height)),
        ]);
        if (requireBlock(block).hash === hash) answers = rest;
      }
      // A token that is newer than the block answers nothing at all.
      const amounts = answers.map((one) => (one === '0x' ? 0n : quantity(orThrow(one))));
      const units = new Map(assets.map(({ symbol }, index) => [symbol, amounts[index] as bigint]));
      return { units, height, faults };
    });
  }
}
