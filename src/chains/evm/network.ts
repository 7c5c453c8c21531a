import type { AssetSettings, ChainSettings } from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import type { Runtime } from '../../core/runtime.ts';
import { TokenProofs } from '../kit/token-proofs.ts';
import { Upkeep } from './batches/upkeep.ts';
import { Blocks } from './blocks.ts';
import { decimalsCall } from './calls.ts';
import type { EvmOptions } from './config.ts';
import { Confirmations } from './confirmations.ts';
import { Deployments } from './contracts/deployments.ts';
import { FeeOracle } from './fee-oracle.ts';
import { Nodes } from './nodes.ts';
import { quantity } from './replies.ts';
import { RpcError } from './rpc.ts';
import { Tracker } from './tracker.ts';

/** All that one chain's lanes and its reader share. */
export class Network {
  readonly nodes: Nodes;
  /** Where transactions are sent. The same as `nodes` unless the config names others. */
  readonly relays: Nodes;
  readonly blocks: Blocks;
  readonly confirmations: Confirmations;
  readonly tracker: Tracker;
  readonly feeOracle: FeeOracle;
  readonly deployments: Deployments;
  readonly upkeep: Upkeep;
  readonly tokens: TokenProofs;

  constructor(
    readonly settings: ChainSettings,
    readonly options: EvmOptions,
    readonly runtime: Runtime,
  ) {
    const { clock } = runtime;
    this.nodes = new Nodes(settings.rpc, options, runtime);
    this.relays = options.sendRpc ? new Nodes(options.sendRpc, options, runtime) : this.nodes;
    const { pollIntervalMs } = settings;
    this.tracker = new Tracker(this.nodes, pollIntervalMs, clock);
    this.blocks = new Blocks(this.nodes, this.tracker, settings, clock);
    this.confirmations = new Confirmations(this.nodes, this.blocks, settings);
    this.feeOracle = new FeeOracle(this.nodes, this.blocks, clock, pollIntervalMs, options.opStack);
    this.deployments = new Deployments(this, pollIntervalMs, clock);
    this.upkeep = new Upkeep(this.nodes, pollIntervalMs, clock);
    this.tokens = new TokenProofs(settings.assets, (asset) => this.#prove(asset), clock);
  }

  code(address: string): Promise<string> {
    return this.nodes.ask((rpc) => rpc.call('eth_getCode', address, 'latest'));
  }

  async #prove({ symbol, contract, decimals }: AssetSettings): Promise<void> {
    if (contract === null) return;
    const answer = await this.nodes
      .ask((rpc) => rpc.call('eth_call', decimalsCall(contract), 'latest'))
      .catch((error: unknown) => {
        if (error instanceof RpcError && error.reverted) return '0x';
        throw error;
      });
    if (answer === '0x') {
      throw new BackendError('unknown_token', `${symbol}: there is no token at ${contract}`);
    }
    const actual = quantity(answer);
    if (actual === BigInt(decimals)) return;
    const message = `${symbol} has ${actual} decimals on chain, and ${decimals} in the config`;
    throw new BackendError('wrong_decimals', message);
  }
}
