import { largest } from '../../core/amount.ts';
import { invariant, type Reason } from '../../core/errors.ts';
import type { Payment } from '../../core/payment.ts';
import type { Refusal, StoredSlot } from '../../core/sender.ts';
import { Collections } from './batches/collections.ts';
import { type Group, group } from './batches/group.ts';
import { pack } from './batches/pack.ts';
import { Payouts } from './batches/payouts.ts';
import { simulate } from './batches/simulate.ts';
import { paymentCall } from './calls.ts';
import { collectOptionsOf } from './collector.ts';
import { PAYER } from './contracts/payer.ts';
import type { Prices } from './fees.ts';
import { gasLimits, MAX_GAS } from './gas.ts';
import type { Network } from './network.ts';
import { BUSY, type Planned, refusalsOf } from './plan.ts';
import { gasForRetry } from './retry.ts';

export interface Round {
  payments: readonly Payment[];
  live: readonly StoredSlot[];
  /** How many slots it may take. */
  room: number;
  /** What a batch may cost. */
  budget: bigint;
  prices: Promise<Prices>;
}

/** Each payment is in one of the two. */
export interface Plan {
  slots: Planned[];
  refusals: Refusal[];
}

/** Decides which of one wallet's payments share a slot, and how much gas each slot gets. */
export class Planner {
  readonly #network: Network;
  readonly #wallet: string;
  readonly #payouts: Payouts;
  readonly #collections: Collections | undefined;

  constructor(network: Network, wallet: string) {
    this.#network = network;
    this.#wallet = wallet;
    this.#payouts = new Payouts(network, wallet);
    this.#collections = collectOptionsOf(network.settings) && new Collections(network, wallet);
  }

  get collects(): boolean {
    return this.#collections !== undefined;
  }

  /** The slots are in the order of their first payments, and upkeep comes last. */
  async plan(round: Round): Promise<Plan> {
    const { payments, live } = round;
    const offeredCollections = payments.filter(({ source }) => source);
    invariant(this.collects || offeredCollections.length === 0, 'only a collector collects');
    const [payouts, collections] = await Promise.all([
      this.#payouts.survey(payments),
      this.#collections?.survey(offeredCollections) ?? { refusals: [], upkeep: [] },
    ]);
    const wanted = [...collections.upkeep, ...payouts.upkeep];
    const upkeep = (await this.#network.upkeep.plan(this.#wallet, wanted, live)).slice(
      0,
      round.room,
    );
    const room = round.room - upkeep.length;

    const refused = new Set(collections.refusals.map(({ withdrawalId }) => withdrawalId));
    const groups = group(
      payments.filter(({ withdrawalId }) => !refused.has(withdrawalId)),
      (payment) => (payment.source ? this.#collections?.route : payouts.routeOf(payment)),
    );
    const { slots, refusals } = await this.#planGroups(groups.slice(0, room), round, room);
    const left = [...groups.slice(room), ...slots.slice(room)].flatMap((one) => one.payments);
    return {
      slots: [...slots.slice(0, room), ...upkeep],
      refusals: [...collections.refusals, ...refusals, ...refusalsOf(left, 'next', BUSY)],
    };
  }

  /** Whatever cannot go in a batch is paid singly, so that the chain decides. */
  async #planGroups(groups: readonly Group[], round: Round, room: number): Promise<Plan> {
    const plans = await Promise.all(
      groups.filter(isBatch).map((one) => this.#planBatch(one, round)),
    );
    const batches = plans.flatMap(({ slots }) => slots);
    const refusals = plans.flatMap((plan) => plan.refusals);
    const handled = new Set(
      [...batches.flatMap(({ payments }) => payments), ...refusals].map(
        ({ withdrawalId }) => withdrawalId,
      ),
    );
    const places = new Map(round.payments.map((payment, place) => [payment, place]));
    const byPlace = (a: Payment, b: Payment): number => (places.get(a) ?? 0) - (places.get(b) ?? 0);
    const rest = groups
      .flatMap(({ payments }) => payments)
      .filter(({ withdrawalId }) => !handled.has(withdrawalId))
      .sort(byPlace);
    const singles = await this.#planSingles(rest.slice(0, room));
    return {
      slots: [...batches, ...singles.slots].sort((a, b) =>
        byPlace(a.payments[0] as Payment, b.payments[0] as Payment),
      ),
      refusals: [...refusals, ...singles.refusals, ...refusalsOf(rest.slice(room), 'next', BUSY)],
    };
  }

  /** It leaves out the payments that are better sent singly. A collection cannot be. */
  async #planBatch({ contract, payments }: Required<Group>, round: Round): Promise<Plan> {
    const simulation = await simulate(this.#network.nodes, this.#wallet, contract, payments);
    const slots = simulation ? pack(contract, simulation, await round.prices, round.budget) : [];
    if (contract === PAYER || !this.#collections) {
      this.#payouts.noteFailed(simulation?.failed ?? []);
      return { slots: slots.filter((slot) => slot.payments.length > 1), refusals: [] };
    }
    const refusals = simulation
      ? await this.#collections.refuseFailed(simulation.failed, round.payments, round.live)
      : await this.#collections.refuseAll(payments);
    return { slots, refusals };
  }

  async #planSingles(payments: readonly Payment[]): Promise<Plan> {
    const plan: Plan = { slots: [], refusals: [] };
    const singles = payments.map((payment) => ({ payment, call: paymentCall(payment) }));
    const calls = singles.map(({ call }) => call);
    const limits = await gasLimits(this.#network.nodes, this.#wallet, calls);
    for (const [index, { payment, call }] of singles.entries()) {
      const limit = limits[index] as bigint | Reason;
      if (typeof limit !== 'bigint') {
        plan.refusals.push(...refusalsOf([payment], 'wait', limit));
        continue;
      }
      const gas = largest([limit, gasForRetry(payment)]);
      if (gas > MAX_GAS) plan.refusals.push(...refusalsOf([payment], 'never', tooMuchGas(gas)));
      else plan.slots.push({ payments: [payment], call, gas, batched: false });
    }
    return plan;
  }
}

function isBatch(one: Group): one is Required<Group> {
  return one.contract !== undefined && (one.contract !== PAYER || one.payments.length > 1);
}

function tooMuchGas(gas: bigint): Reason {
  const message = `The transfer needs ${gas} gas, and the limit is ${MAX_GAS}`;
  return { code: 'gas_limit_exceeded', message };
}
