import { formatUnits } from '../../../core/amount.ts';
import type { Reason } from '../../../core/errors.ts';
import type { Payment } from '../../../core/payment.ts';
import type { Refusal, StoredSlot } from '../../../core/sender.ts';
import { sameAddress } from '../address.ts';
import { EvmCollector } from '../collector.ts';
import { depositAddress } from '../contracts/factory.ts';
import type { Network } from '../network.ts';
import { refusalsOf } from '../plan.ts';
import { quantity } from '../replies.ts';
import { orThrow, type RpcCall } from '../rpc.ts';
import type { Call } from '../transaction.ts';
import type { Route } from './group.ts';

export const COLLECTIONS_PER_SLOT = 100;

const REASONS = {
  mismatch: {
    code: 'address_mismatch',
    message: "The address is not one of the factory that the chain's `collect` describes",
  },
  pending: {
    code: 'factory_pending',
    message: 'It waits for the factory to be deployed and final',
  },
  coinFirst: {
    code: 'coin_in_the_way',
    message: "It waits for the address's coin to be collected",
  },
  unsimulated: { code: 'gas_estimate_failed', message: 'No endpoint would simulate it' },
  fails: {
    code: 'not_collectable',
    message: 'The address holds too little, or the token refuses the transfer',
  },
};

/** Says which of one wallet's collections can go through its factory, and why the others cannot. */
export class Collections {
  readonly #network: Network;
  readonly #wallet: string;
  readonly #collector: EvmCollector;

  constructor(network: Network, wallet: string) {
    this.#network = network;
    this.#wallet = wallet;
    this.#collector = new EvmCollector(network, wallet);
  }

  get route(): Route {
    return { contract: this.#collector.factory, size: COLLECTIONS_PER_SLOT };
  }

  /** Those that it does not refuse can take the `route`. */
  async survey(collections: readonly Payment[]): Promise<{ refusals: Refusal[]; upkeep: Call[] }> {
    const { factory } = this.#collector;
    const isOurs = ({ source, destination }: Payment): boolean =>
      sameAddress(destination.address, this.#wallet) &&
      sameAddress(source?.address, source && depositAddress(factory.address, source.salt));
    const foreign = collections.filter((one) => !isOurs(one));
    const ours = collections.filter((one) => !foreign.includes(one));
    const refusals = refusalsOf(foreign, 'never', REASONS.mismatch);
    const state = ours.length > 0 ? await this.#network.deployments.stateOf(factory) : 'ready';
    if (state === 'ready') return { refusals, upkeep: [] };

    refusals.push(
      ...refusalsOf(ours, 'wait', (await this.#collector.obstacle()) ?? REASONS.pending),
    );
    return { refusals, upkeep: state === 'absent' ? [factory.deployment] : [] };
  }

  /** For a batch that no node would run at all. */
  async refuseAll(collections: readonly Payment[]): Promise<Refusal[]> {
    const reason = (await this.#collector.obstacle()) ?? REASONS.unsimulated;
    return refusalsOf(collections, 'wait', reason);
  }

  /** For those that failed in simulation. `offered` and `live` may hold their addresses' coin. */
  async refuseFailed(
    failed: readonly Payment[],
    offered: readonly Payment[],
    live: readonly StoredSlot[],
  ): Promise<Refusal[]> {
    if (failed.length === 0) return [];
    const { nodes, settings } = this.#network;
    const calls = failed.map(
      ({ source }): RpcCall => ['eth_getBalance', source?.address, 'latest'],
    );
    const balances = await nodes.ask(async (rpc) => (await rpc.batch(calls)).map(orThrow));
    const coinLeaves = new Set(
      [...offered, ...live.flatMap(({ payments }) => payments)]
        .filter(({ asset }) => asset.contract === null)
        .map(({ source }) => source?.address),
    );
    return failed.flatMap((payment, index) => {
      const isCoin = payment.asset.contract === null;
      if (!isCoin && coinLeaves.has(payment.source?.address)) {
        return refusalsOf([payment], 'wait', REASONS.coinFirst);
      }
      const unasked = quantity(balances[index]) - (isCoin ? payment.units : 0n);
      const reason = unasked > 0n ? coinInTheWay(unasked, settings.coin) : REASONS.fails;
      return refusalsOf([payment], 'never', reason);
    });
  }
}

function coinInTheWay(units: bigint, { symbol, decimals }: Payment['asset']): Reason {
  const message = `The address also holds ${formatUnits(units, decimals)} ${symbol}, which cannot stay there during a collection`;
  return { code: 'coin_in_the_way', message };
}
