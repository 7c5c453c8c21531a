import type { Clock } from '../../../core/runtime.ts';
import { Cached } from '../../kit/cached.ts';
import { sameAddress } from '../address.ts';
import type { Blocks } from '../blocks.ts';
import type { Confirmations } from '../confirmations.ts';
import type { Nodes } from '../nodes.ts';
import { type BlockId, toQuantity } from '../replies.ts';
import { unlessAnswered } from '../rpc.ts';
import type { OwnContract } from './deployer.ts';

/**
 * `ready`: the right code is there for good. `unconfirmed`: a reorg could still remove it, and coin
 * that was then sent to its address would be lost. `absent`: it can be deployed. `unusable`: it cannot
 * be, or other code is there.
 */
export type Deployment = 'ready' | 'unconfirmed' | 'absent' | 'unusable';

const POLLS_KEPT = { unconfirmed: 1, absent: 1, unusable: 60, ready: Number.POSITIVE_INFINITY };

/**
 * A constructor that uses what the contracts need and some chains lack: TSTORE, MCOPY and
 * SELFDESTRUCT. A deployment alone would pass without them.
 */
const OPCODE_TEST = '0x5f5f5d5f5f5f5e33ff';

interface Chain {
  nodes: Nodes;
  blocks: Blocks;
  confirmations: Confirmations;
}

/** Whether Sluice's contracts are on one chain. */
export class Deployments {
  readonly #chain: Chain;
  readonly #pollMs: number;
  readonly #clock: Clock;
  readonly #states = new Map<string, Cached<Deployment>>();
  /** By address: a block that has the code, for nodes with no state at the finalized one. */
  readonly #seenAt = new Map<string, BlockId>();

  constructor(chain: Chain, pollMs: number, clock: Clock) {
    this.#chain = chain;
    this.#pollMs = pollMs;
    this.#clock = clock;
  }

  stateOf(contract: OwnContract): Promise<Deployment> {
    const state =
      this.#states.get(contract.address) ?? new Cached(() => this.#read(contract), this.#clock);
    this.#states.set(contract.address, state);
    const last = state.peek(Number.POSITIVE_INFINITY) ?? 'absent';
    return state.get(POLLS_KEPT[last] * this.#pollMs);
  }

  async #read(contract: OwnContract): Promise<Deployment> {
    const head = await this.#chain.blocks.head();
    const [code, runs] = await Promise.all([
      this.#codeAt(contract, head),
      this.#simulate({ data: OPCODE_TEST }),
    ]);
    if (runs === undefined) return 'unusable';
    if (code === contract.code) {
      return (await this.#isFinal(contract, head)) ? 'ready' : 'unconfirmed';
    }
    if (code !== '0x') return 'unusable';
    const { to, data } = contract.deployment;
    const created = await this.#simulate({ to, data }, toQuantity(head.height));
    return sameAddress(created, contract.address) ? 'absent' : 'unusable';
  }

  async #isFinal(contract: OwnContract, head: BlockId): Promise<boolean> {
    const { blocks, confirmations } = this.#chain;
    const code = await this.#codeAt(contract, await blocks.finalized()).catch(unlessAnswered);
    if (code !== undefined) return code === contract.code;

    const seenAt = this.#seenAt.get(contract.address) ?? head;
    const status = await confirmations.statusOf(seenAt, 'final');
    this.#seenAt.set(contract.address, status === 'orphaned' ? head : seenAt);
    return status === 'final';
  }

  #codeAt({ address }: OwnContract, { height }: BlockId): Promise<string> {
    return this.#chain.nodes.ask((rpc) => rpc.call('eth_getCode', address, toQuantity(height)));
  }

  #simulate(call: object, block = 'latest'): Promise<string | undefined> {
    return this.#chain.nodes.ask((rpc) => rpc.call('eth_call', call, block)).catch(unlessAnswered);
  }
}
