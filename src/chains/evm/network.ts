import type { ChainSettings } from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import type { Runtime } from '../../core/runtime.ts';
import { Blocks } from './blocks.ts';
import { callData } from './calls.ts';
import { Market } from './market.ts';
import { Nodes } from './nodes.ts';
import type { EvmOptions } from './plugin.ts';
import { Shared } from './shared.ts';
import { Tracker } from './tracker.ts';
import { quantity } from './wire.ts';

/** All that one chain's lanes and its reader share. */
export class Network {
  readonly nodes: Nodes;
  /** Where transactions are sent. The same as `nodes` unless the config names others. */
  readonly relays: Nodes;
  readonly blocks: Blocks;
  readonly tracker: Tracker;
  readonly market: Market;
  readonly #proof: Shared<boolean>;

  constructor(
    readonly settings: ChainSettings,
    readonly options: EvmOptions,
    readonly runtime: Runtime,
  ) {
    const { clock } = runtime;
    this.nodes = new Nodes(settings.rpc, options, runtime);
    this.relays = options.sendRpc ? new Nodes(options.sendRpc, options, runtime) : this.nodes;
    this.blocks = new Blocks(this.nodes, settings, clock);
    this.tracker = new Tracker(this.nodes, clock);
    this.blocks.listener = this.tracker;
    const { pollIntervalMs } = settings;
    this.market = new Market(this.nodes, this.blocks, clock, pollIntervalMs, options.opStack);
    this.#proof = new Shared(() => this.#proveTokens().then(() => true), clock);
  }

  /** Wrong decimals would pay a wrong amount, so no lane starts before this has passed once. */
  async checkTokens(): Promise<void> {
    await this.#proof.get();
  }

  code(address: string): Promise<string> {
    return this.nodes.ask((rpc) => rpc.call('eth_getCode', address, 'latest'));
  }

  async #proveTokens(): Promise<void> {
    for (const { symbol, contract, decimals } of this.settings.assets.values()) {
      if (contract === null) continue;
      const call = { to: contract, data: callData('decimals') };
      const answer = await this.nodes.ask((rpc) => rpc.call('eth_call', call, 'latest'));
      if (answer === '0x') {
        throw new BackendError('unknown_token', `${symbol}: there is no token at ${contract}`);
      }
      const actual = quantity(answer);
      if (actual === BigInt(decimals)) continue;
      const message = `${symbol} has ${actual} decimals on chain, and ${decimals} in the config`;
      throw new BackendError('wrong_decimals', message);
    }
  }
}
