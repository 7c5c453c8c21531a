import { formatUnits, sum } from '../../core/amount.ts';
import { invariant, type Reason } from '../../core/errors.ts';
import type { Payment, Source } from '../../core/payment.ts';
import type { Refusal } from '../../core/sender.ts';
import { coinTypeOf, SUI } from './address.ts';
import { type CoinPool, MAX_INPUTS } from './coin-pool.ts';
import { totalOf } from './coins.ts';
import { collectionStep, type Holding } from './deposits/collection.ts';
import { budgetFor, collectionBudget, type Terms } from './fees.ts';
import type { Plan } from './slot-data.ts';

/** A new gas coin should outlast a few payments, or splitting costs more than it saves. */
const PAYMENTS_PER_GAS_COIN = 10n;

export interface PlanningState {
  wallet: string;
  terms: Terms;
  since: number;
  /** By coin type: SUI, and the token of every payment. Planning leases from them. */
  pools: ReadonlyMap<string, CoinPool>;
  /** By a collection's withdrawal id: what its address holds. */
  holdings: ReadonlyMap<string, Holding>;
  /** The coin types that a live upkeep slot is working on. */
  upkeepLive: ReadonlySet<string>;
  /** False for the rest of an epoch in which upkeep failed, so that it cannot burn gas in a loop. */
  upkeepAllowed: boolean;
  /** How many coins of each type are worth having. */
  poolSize: number;
  ceiling: bigint;
  room: number;
  spareCoin: bigint;
}

export interface Round {
  /** One without a payment is upkeep. Where a deposit address sends it, it serves a `collection`. */
  plans: { plan: Plan; payment: Payment | null; collection?: Payment }[];
  refusals: Refusal[];
}

type Wait = Omit<Refusal, 'withdrawalId'>;
type Shape = Pick<Plan, 'type' | 'budget'> & Partial<Plan>;

const BUSY: Wait = {
  retry: 'next',
  reason: { code: 'coins_busy', message: "The wallet's coins are in use by other transactions" },
};

/** Chooses the coins of each payment, and any upkeep that they need. No coin is in two plans. */
export function planRound(payments: readonly Payment[], state: PlanningState): Round {
  return new Planner(state).plan(payments);
}

class Planner {
  readonly #round: Round = { plans: [], refusals: [] };
  readonly #upkeep: Set<string>;
  /** Later payments leave these types alone, so that small ones cannot starve a large one. */
  readonly #awaited = new Set<string>();

  constructor(readonly state: PlanningState) {
    this.#upkeep = new Set(state.upkeepLive);
  }

  plan(payments: readonly Payment[]): Round {
    const affordable = payments.filter((payment) => this.#budget(payment) <= this.state.ceiling);
    // Redeeming takes a gas coin, so it must come before payments have used those up.
    const gas = this.#pool(SUI);
    if (gas.addressBalance > gas.inCoins) this.#redeem(SUI);
    // Splitting goes first, or a payment would always take the coin that should be split.
    const own = affordable.filter(({ source }) => !source);
    for (const type of new Set([SUI, ...own.map(({ asset }) => coinTypeOf(asset))])) {
      this.#split(type, affordable);
    }
    for (const payment of payments) {
      const wait = this.#pay(payment);
      if (wait) this.#round.refusals.push({ withdrawalId: payment.withdrawalId, ...wait });
    }
    return this.#round;
  }

  #pay(payment: Payment): Wait | undefined {
    const { ceiling, poolSize } = this.state;
    const type = coinTypeOf(payment.asset);
    const budget = this.#budget(payment);
    if (budget > ceiling) return { retry: 'wait', reason: overCeiling(budget, ceiling) };
    if (this.#full() || this.#awaited.has(SUI)) return BUSY;
    if (payment.source) return this.#collect(payment, payment.source, budget);
    if (this.#awaited.has(type)) return BUSY;

    const tokens = type === SUI ? [] : this.#pool(type).find(payment.units);
    if (!tokens) return this.#shortOf(type, payment.units);
    const gas = this.#pool(SUI).find(this.#needed(payment, SUI));
    if (!gas) return this.#shortOf(SUI, this.#needed(payment, SUI));

    const keep = 2 * poolSize;
    const shape = {
      gas: this.#pool(SUI).withDust(gas, budget, keep),
      tokens: type === SUI ? [] : this.#pool(type).withDust(tokens, 1n, keep),
      to: payment.destination.address,
      units: payment.units,
    };
    this.#add({ ...shape, type, budget, count: 1 }, payment);
    return undefined;
  }

  #collect(collection: Payment, source: Source, budget: bigint): Wait | undefined {
    const holding = this.state.holdings.get(collection.withdrawalId);
    const step = collectionStep(collection, source, holding, this.state.upkeepAllowed);
    if (!step.plan) return step.wait;
    const gas = this.#pool(SUI).find(budget);
    if (!gas) return this.#shortOf(SUI, budget);
    const shape = { ...step.plan, source: source.address, type: coinTypeOf(collection.asset) };
    this.#add({ ...shape, gas, budget }, step.wait ? null : collection, collection);
    return step.wait;
  }

  /** No free coins are enough. Starts whatever would make them so, and says how long to wait. */
  #shortOf(type: string, needed: bigint): Wait {
    const pool = this.#pool(type);
    const { inCoins } = pool;
    const returning = pool.leases.length > 0 && inCoins >= needed;
    const scattered = pool.free.length > MAX_INPUTS;
    const redeemable = inCoins < needed && inCoins + pool.addressBalance >= needed;

    if (scattered && !returning) this.#merge(type);
    else if (redeemable) this.#redeem(type);
    // Upkeep that could not start for want of a gas coin can once one comes back.
    const gasReturning = (scattered || redeemable) && this.#pool(SUI).leases.length > 0;
    if (returning || gasReturning || this.#upkeep.has(type)) {
      this.#awaited.add(type);
      return BUSY;
    }
    const [code, what] =
      type === SUI ? ['insufficient_gas', 'SUI'] : ['insufficient_liquidity', 'the token'];
    return {
      retry: 'wait',
      reason: { code, message: `The wallet's coins hold too little ${what}` },
    };
  }

  /** Splits the largest free coin when more payments want this type than there are coins. */
  #split(type: string, payments: readonly Payment[]): void {
    const { terms, poolSize, ceiling, spareCoin } = this.state;
    const pool = this.#pool(type);
    const needs = payments
      .map((payment) => this.#needed(payment, type))
      .filter((units) => units > 0n);
    const typical = needs.sort((a, b) => Number(a - b))[needs.length >> 1];
    const [largest] = pool.free;
    if (!largest || typical === undefined) return;
    const useful = pool.leases.length + pool.free.filter((coin) => coin.balance >= typical).length;
    if (useful >= Math.min(poolSize, pool.leases.length + needs.length)) return;

    const least =
      type === SUI ? typical + PAYMENTS_PER_GAS_COIN * budgetFor(terms, SUI, 1) : typical;
    const spare = spareCoin - sum(payments.map((payment) => this.#needed(payment, SUI)));
    for (let count = poolSize - useful; count > 0; count -= 1) {
      const budget = budgetFor(terms, type, count);
      const units = (largest.balance - (type === SUI ? budget : 0n)) / BigInt(count + 1);
      if (units < least || budget > ceiling || budget > spare) continue;
      const coins = type === SUI ? { gas: [largest] } : { tokens: [largest] };
      if (this.#startUpkeep({ ...coins, type, budget, units, count })) return;
    }
  }

  #merge(type: string): void {
    const coins = this.#pool(type).free.slice(0, MAX_INPUTS);
    const budget = budgetFor(this.state.terms, type, 0);
    if (type !== SUI) this.#startUpkeep({ type, budget, tokens: coins });
    else if (totalOf(coins) >= budget) this.#startUpkeep({ type, budget, gas: coins });
  }

  #redeem(type: string): void {
    const budget = budgetFor(this.state.terms, type, 1);
    this.#startUpkeep({
      type,
      budget,
      units: this.#pool(type).addressBalance,
      count: 1,
      redeem: true,
    });
  }

  #startUpkeep(shape: Shape): boolean {
    if (!this.state.upkeepAllowed || this.#full() || this.#upkeep.has(shape.type)) return false;
    if (shape.budget > this.state.ceiling) return false;
    const gas = shape.gas ?? this.#pool(SUI).find(shape.budget);
    if (!gas) return false;
    this.#upkeep.add(shape.type);
    this.#add({ ...shape, gas }, null);
    return true;
  }

  #add(shape: Shape, payment: Payment | null, collection?: Payment): void {
    const { wallet, terms, since } = this.state;
    const nothing = { gas: [], tokens: [], to: wallet, units: 0n, count: 0, redeem: false };
    // The gas price holds for one epoch, so a plan that outlived its epoch could be underpriced.
    const plan: Plan = {
      ...nothing,
      gasPrice: terms.gasPrice,
      epoch: terms.epoch,
      since,
      ...shape,
    };
    this.#pool(SUI).lease(plan.gas);
    if (!plan.source) this.#pool(plan.type).lease(plan.tokens);
    this.#round.plans.push({ plan, payment, collection });
  }

  #needed(payment: Payment, type: string): bigint {
    const amount = !payment.source && coinTypeOf(payment.asset) === type ? payment.units : 0n;
    return amount + (type === SUI ? this.#budget(payment) : 0n);
  }

  #budget({ asset, source }: Payment): bigint {
    const [{ terms }, type] = [this.state, coinTypeOf(asset)];
    return source ? collectionBudget(terms, type) : budgetFor(terms, type, 1);
  }

  #full(): boolean {
    return this.#round.plans.length >= this.state.room;
  }

  #pool(type: string): CoinPool {
    const pool = this.state.pools.get(type);
    invariant(pool, 'every coin type of a round has a pool');
    return pool;
  }
}

export function overCeiling(budget: bigint, ceiling: bigint): Reason {
  const [needs, most] = [formatUnits(budget, 9), formatUnits(ceiling, 9)];
  return {
    code: 'fee_above_ceiling',
    message: `The gas budget of ${needs} SUI is above the ceiling of ${most}`,
  };
}
