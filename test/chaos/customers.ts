import { setTimeout as sleep } from 'node:timers/promises';
import { formatUnits } from '../../src/core/amount.ts';
import type { Dice } from '../simulation/machine/dice.ts';
import type { TestApi } from '../support/api.ts';
import type { Cluster } from './cluster.ts';
import type { Tally } from './tally.ts';
import type { Network } from './world.ts';

export const USERS = Array.from({ length: 8 }, (_, index) => `user-${index}`);
export const CREDIT = 1_000_000n;

const REPLY_MS = 10_000;
const MAX_TRIES = 1000;

/** Out of each hundred. Solana's, TON's and Sui's sandboxes cost far more for each payment. */
const MIX = { ethereum: 85, solana: 6, ton: 4, sui: 5 };

/** Each pays an address of its own, so that the chain can count its payments. */
export interface Order {
  requestId: string;
  userId: string;
  network: Network;
  asset: string;
  units: bigint;
  to: string;
  /** Every id that a gateway acknowledged it with. */
  ids: Set<string>;
}

export function decimalsOf({ local }: Network, asset: string) {
  return Number(local.config.assets[asset].decimals);
}

/** The exchange's own services. They repeat a request until some gateway answers it. */
export class Customers {
  readonly orders: Order[] = [];
  readonly #turns: Network[];

  constructor(
    readonly networks: Network[],
    readonly cluster: Cluster,
    readonly dice: Dice,
    readonly tally: Tally,
  ) {
    this.#turns = networks.flatMap((network) => Array(MIX[network.name]).fill(network));
  }

  get assets() {
    return [...new Set(this.networks.flatMap(({ local }) => [local.coin, local.token]))];
  }

  async credit() {
    const credits = USERS.flatMap((userId) => this.assets.map((asset) => ({ userId, asset })));
    await Promise.all(
      credits.map(({ userId, asset }) => {
        const body = { requestId: `${userId} ${asset}`, userId, asset, amount: `${CREDIT}` };
        return this.#insist(async (api, signal) => {
          const { response } = await api.as('ledger').POST('/v1/credits', { body, signal });
          return [response.status];
        });
      }),
    );
  }

  /** Some batches go to two gateways at once. */
  async order(count: number) {
    const orders = Array.from({ length: count }, () => this.#next());
    const twice = this.dice.chance(0.2);
    if (twice) this.tally.add('requests: sent twice at once', count);
    await Promise.all([this.#submit(orders), twice && this.#submit(orders)]);
  }

  #next(): Order {
    const { dice, orders } = this;
    // A stride that is prime to a hundred keeps the mix exact, and spreads it out.
    const network = this.#turns[(orders.length * 37) % this.#turns.length];
    const asset = dice.chance(0.3) ? network.local.token : network.local.coin;
    const tenth = 10n ** BigInt(decimalsOf(network, asset) - 1);
    const order = {
      requestId: `order-${orders.length}`,
      userId: dice.pick(USERS),
      network,
      asset,
      units: tenth + BigInt(dice.between(0, 9999)),
      to: network.local.newAddress(),
      ids: new Set<string>(),
    };
    orders.push(order);
    return order;
  }

  #submit(orders: Order[]) {
    const items = orders.map(({ requestId, userId, network, asset, units, to }) => {
      const amount = formatUnits(units, decimalsOf(network, asset));
      return {
        requestId,
        userId,
        chain: network.name,
        asset,
        amount,
        destination: { address: to },
      };
    });
    return this.#insist(async (api, signal) => {
      const request = { body: { items }, signal };
      const { data, response } = await api.as('service').POST('/v1/withdrawals/batch', request);
      for (const [index, { status, body }] of data?.results.entries() ?? []) {
        if (status < 300) orders[index].ids.add(body.id);
      }
      return data?.results.map(({ status }) => status) ?? [response.status];
    });
  }

  /** Only silence, a 429 and a 503 are reasons to ask again. Any other failure ends the run. */
  async #insist(ask: (api: TestApi, signal: AbortSignal) => Promise<number[]>) {
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const { api } = await this.cluster.any();
      const statuses = await ask(api, AbortSignal.timeout(REPLY_MS)).catch(() => [503]);
      const failures = statuses.filter((status) => status >= 300);
      if (failures.length === 0) return;
      const wrong = failures.find((status) => status !== 429 && status !== 503);
      if (wrong) throw new Error(`A sound request was answered with ${wrong}`);
      this.tally.add('requests: batches repeated');
      await sleep(250);
    }
    throw new Error(`A request was not accepted in ${MAX_TRIES} tries`);
  }
}
