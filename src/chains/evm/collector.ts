import type { ChainSettings } from '../../core/chain.ts';
import type { Collector } from '../../core/collector.ts';
import { BackendError, invariant, type Reason } from '../../core/errors.ts';
import type { Asset, Destination } from '../../core/payment.ts';
import { addressIn, checksummed, parseAddress, sameAddress } from './address.ts';
import type { CollectOptions } from './config.ts';
import { DEPLOYER } from './contracts/deployer.ts';
import { collectorCall, depositAddress, factoryOf } from './contracts/factory.ts';
import type { BatchContract } from './contracts/items.ts';
import type { Network } from './network.ts';

/** For one address among several. */
const COLLECTION_GAS = { coin: 45_000n, token: 55_000n };

/** The deposit addresses of one factory, as its collector sees them. */
export class EvmCollector implements Collector {
  readonly coinFirst = true;
  readonly factory: BatchContract;

  readonly #network: Network;
  readonly #wallet: string;
  readonly #firstCollector: string;

  constructor(network: Network, wallet: string) {
    const options = collectOptionsOf(network.settings);
    invariant(options, 'only a chain with `collect` has a collector');
    this.#network = network;
    this.#wallet = wallet;
    this.#firstCollector = options.firstCollector ?? wallet;
    this.factory = factoryOf(options.guardian, this.#firstCollector);
  }

  async makeAddresses(salts: readonly string[]): Promise<Destination[]> {
    const { address } = this.factory;
    return salts.map((salt) => ({ address: depositAddress(address, salt), memo: null }));
  }

  async obstacle(): Promise<Reason | null> {
    const { deployments, nodes } = this.#network;
    const factory = checksummed(this.factory.address);
    const state = await deployments.stateOf(this.factory);
    if (state === 'unusable') {
      const message = `The factory cannot be used at ${factory}. The chain needs Cancun's opcodes, SELFDESTRUCT and the deployer at ${DEPLOYER}`;
      return { code: 'factory_unavailable', message };
    }
    const read = () => nodes.ask((rpc) => rpc.call('eth_call', collectorCall(factory), 'latest'));
    const answer = state === 'absent' ? '0x' : await read();
    const collector = answer === '0x' ? this.#firstCollector : checksummed(addressIn(answer));
    if (sameAddress(collector, this.#wallet)) return null;
    const message = `The collector of the factory at ${factory} is ${collector}. Its guardian must name ${this.#wallet}`;
    return { code: 'not_collector', message };
  }

  async quote({ contract }: Asset): Promise<bigint> {
    const { baseFee, tip, extraFee } = await this.#network.feeOracle.forQuote();
    return COLLECTION_GAS[contract ? 'token' : 'coin'] * (baseFee + tip) + extraFee;
  }
}

/** Undefined unless a self-managed wallet collects. A mistyped guardian could never be replaced. */
export function collectOptionsOf({ id, collect }: ChainSettings): CollectOptions | undefined {
  if (!collect?.options.guardian) return undefined;
  for (const [key, address] of Object.entries(collect.options)) {
    const parsed = typeof address === 'string' && parseAddress(address);
    if (!parsed || !('refused' in parsed)) continue;
    const message = `chains.${id}.collect.${key}: ${parsed.refused.message}`;
    throw new BackendError('invalid_config', message);
  }
  return collect.options as CollectOptions;
}
