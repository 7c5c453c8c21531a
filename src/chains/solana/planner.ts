import { largest, smallest, sum } from '../../core/amount.ts';
import { isBatchable } from '../../core/batch.ts';
import type { Payment } from '../../core/payment.ts';
import type { PrepareContext } from '../../core/sender.ts';
import type { ChainView } from './chain-view.ts';
import { isSuspect } from './failure.ts';
import { choosePrice, raisedAfterExpiry, SIGNATURE_FEE, transactionFee } from './fees.ts';
import type { Lane } from './lane.ts';
import { encodeUnsigned, MAX_TRANSACTION_BYTES } from './message.ts';
import { LANE_BUSY, type Obstacle, obstacle, sol } from './refusals.ts';
import { expiredPriceOf } from './slot-data.ts';
import { build, computeLimitOf, type Item, type Plan } from './transaction.ts';

/** Prices items, spends the wallet's balances on them once, and packs them into transactions. */
export class Planner {
  readonly plans: Plan[] = [];
  readonly #lane: Lane;
  readonly #view: ChainView;
  readonly #room: number;
  /** What may still be spent. Each item is counted as if it went alone, which costs the most. */
  #lamports: bigint;
  /** By mint. */
  readonly #spent = new Map<string | null, bigint>();

  constructor(lane: Lane, view: ChainView, { room, spareCoin }: PrepareContext) {
    this.#lane = lane;
    this.#view = view;
    this.#room = room;
    const free = (view.accounts.get(lane.address)?.lamports ?? 0n) - view.rentMinimum;
    this.#lamports = smallest([free, spareCoin]);
  }

  /** Returns what keeps it out, if anything does. */
  add(item: Item): Obstacle | undefined {
    const { payment, token, computeLimit: limit } = item;
    const { asset } = payment;
    const { market, rentMinimum, blockhash, tokens } = this.#view;
    const extras = (token?.rent ?? 0n) + (item.cosigner ? SIGNATURE_FEE : 0n);
    const ceiling = this.#lane.ceiling - extras;
    const marketPrice = choosePrice(market, limit, ceiling);
    if (marketPrice === undefined) {
      const cost = sol(transactionFee(limit, market.needed) + extras);
      return obstacle('wait', 'fee_above_ceiling', `It would cost ${cost}, over maxNetworkFee`);
    }

    const units = payment.source ? 0n : payment.units;
    const spent = (this.#spent.get(asset.contract) ?? 0n) + units;
    if (token && units > 0n && spent > (tokens.get(payment)?.holdings[0]?.units ?? 0n)) {
      const message = `The wallet has too little ${asset.symbol}`;
      return obstacle('wait', 'insufficient_liquidity', message);
    }
    const coin = token ? 0n : units;
    const feeBudget = smallest([ceiling, this.#lamports - extras - coin]);
    const price = largest([marketPrice, this.#retryPrice(item, feeBudget) ?? 0n]);
    const lamports = transactionFee(limit, price) + extras + coin;
    if (lamports > this.#lamports) {
      const message = `The wallet needs ${sol(lamports)} beyond its rent minimum of ${sol(rentMinimum)}`;
      return obstacle('wait', coin > 0n ? 'insufficient_liquidity' : 'insufficient_gas', message);
    }

    const batch = this.#mayShare(payment)
      ? this.plans.findLast((plan) => plan.price === price && this.#hasPlace(plan, item))
      : undefined;
    if (batch) batch.items.push(item);
    else if (this.plans.length >= this.#room) return LANE_BUSY;
    else this.plans.push({ wallet: this.#lane.address, items: [item], blockhash, price });
    this.#lamports -= lamports;
    this.#spent.set(asset.contract, spent);
    return undefined;
  }

  /** After an expiry: as much of the higher bid as `budget` covers. */
  #retryPrice({ payment, computeLimit }: Item, budget: bigint): bigint | undefined {
    const expired = expiredPriceOf(payment);
    if (expired === undefined) return undefined;
    return choosePrice(raisedAfterExpiry(this.#view.market, expired), computeLimit, budget);
  }

  /** A memo belongs to its whole transaction, so every recipient in that would read it as theirs. */
  #mayShare(payment: Payment): boolean {
    const { batch } = this.#lane.network.settings;
    return isBatchable(payment, batch) && payment.destination.memo === null && !isSuspect(payment);
  }

  #hasPlace(plan: Plan, item: Item): boolean {
    const { asset, destination } = item.payment;
    if (plan.items.length >= (this.#lane.network.settings.batch?.size ?? 1)) return false;
    // Delivery is read from balances, by Sluice and by recipients, so each must rise only once.
    const suits = ({ payment }: Item): boolean =>
      payment.asset.contract === asset.contract &&
      payment.destination.address !== destination.address &&
      this.#mayShare(payment);
    if (!plan.items.every(suits)) return false;

    const items = [...plan.items, item];
    const rent = sum(items.map(({ token }) => token?.rent ?? 0n));
    if (transactionFee(computeLimitOf(items), plan.price) + rent > this.#lane.ceiling) return false;
    const bytes = encodeUnsigned(build({ ...plan, items }), plan.blockhash);
    return bytes.length <= MAX_TRANSACTION_BYTES;
  }
}
