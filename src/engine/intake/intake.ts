import { Purse } from '../../core/admission.ts';
import type { Reason } from '../../core/errors.ts';
import { deriveId, withdrawalId } from '../../core/ids.ts';
import type { Movement } from '../../core/movement.ts';
import { faultInTravelRule } from '../../core/policy/travel-rule.ts';
import type { Step } from '../../core/policy/vetting.ts';
import { type Order, readAmount, type Validated, validate } from '../../core/request.ts';
import type { Withdrawal } from '../../core/withdrawal.ts';
import { storeErrorIn } from '../../store/database.ts';
import { balancesOf } from '../../store/postings.ts';
import { Batcher } from '../batcher.ts';
import { type Context, TOPICS } from '../context.ts';
import type { Directory } from '../directory.ts';
import { PolicyDesk } from '../policy/desk.ts';
import { Backlog } from './backlog.ts';
import { commitRequests } from './commit.ts';
import type {
  AnyDecision,
  Decision,
  Item,
  MovementRequest,
  WithdrawalRequest,
} from './requests.ts';

const MAX_PER_COMMIT = 1000;
const MAX_WAITING = 10_000;
const MAX_RACES = 5;

const OVERLOADED: Reason = {
  code: 'overloaded',
  message: 'Too many requests are waiting for the database. Repeat the request later',
};

interface IntakeOptions {
  balances: 'sluice' | 'external';
  /** The most withdrawals that may be open at once. */
  backlog: number;
}

/** Validates and holds. Requests that arrive together share a commit. */
export class Intake {
  readonly #context: Context;
  readonly #directory: Directory;
  readonly #externalBalances: boolean;
  readonly #backlog: Backlog;
  readonly #startedAt: number;
  readonly #batcher = new Batcher(MAX_PER_COMMIT, (items: Item[]) => this.#commit(items));

  constructor(context: Context, directory: Directory, options: IntakeOptions) {
    this.#context = context;
    this.#directory = directory;
    this.#externalBalances = options.balances === 'external';
    this.#backlog = new Backlog(context, options.backlog);
    this.#startedAt = context.clock.now();
  }

  async withdraw(request: WithdrawalRequest): Promise<Decision<Withdrawal>> {
    const kind = request.own?.kind ?? 'user';
    const id = withdrawalId(this.#context.namespace, kind, request.requestId);
    const validated = await this.#validate(request);
    return this.#submit({ type: 'withdrawal', id, request, validated }) as Promise<
      Decision<Withdrawal>
    >;
  }

  move(request: MovementRequest): Promise<Decision<Movement>> {
    const { chains, namespace } = this.#context;
    const id = deriveId(namespace, request.kind, request.requestId);
    const known = [...chains.values()].some(({ settings }) => settings.assets.has(request.asset));
    const amount = known
      ? readAmount(request.amount)
      : { code: 'unknown_asset', message: 'No chain has that asset' };
    return this.#submit({ type: 'movement', id, request, amount }) as Promise<Decision<Movement>>;
  }

  /** What `withdraw` would say now. Stores nothing. */
  async preview(order: Order): Promise<Validated & { step?: Step }> {
    const validated = await this.#validate(order);
    if ('malformed' in validated || validated.refusal) return validated;
    const { database, policy } = this.#context;
    const { priced } = validated;
    const { userId, asset, travelRule } = order;
    const applicant = { ...priced, userId, kind: 'user' as const };
    const desk = policy && (await PolicyDesk.peek(this.#context, policy, applicant));
    let refusal = desk?.breachBy(applicant)?.reason ?? null;
    if (!refusal && !this.#externalBalances) {
      const purse = new Purse(await balancesOf(database, userId));
      refusal = purse.take(userId, asset, priced.amount + priced.fee);
    }
    return { priced, refusal, step: desk?.stepFor(applicant, travelRule !== undefined) };
  }

  async #validate(order: Order): Promise<Validated> {
    if (order.travelRule && this.#context.policy?.travelRuleKeys.length) {
      const fault = faultInTravelRule(order.travelRule);
      if (fault) return { malformed: fault };
    }
    const own = await this.#directory.addressesOn(order.chain);
    return validate(order, this.#context.chains.get(order.chain), own);
  }

  async #submit(item: Item): Promise<AnyDecision> {
    if (this.#batcher.waiting >= MAX_WAITING) return { result: 'overloaded', reason: OVERLOADED };
    return this.#batcher.add(item);
  }

  async #commit(items: Item[], races = 0): Promise<AnyDecision[]> {
    const { database, cues } = this.#context;
    const terms = {
      externalBalances: this.#externalBalances,
      startedAt: this.#startedAt,
      room: await this.#backlog.room(items.length),
    };
    let decisions: AnyDecision[];
    try {
      decisions = await database.transaction((tx) =>
        commitRequests(tx, this.#context, items, terms),
      );
    } catch (error) {
      if (storeErrorIn(error)?.lostRace && races < MAX_RACES) return this.#commit(items, races + 1);
      throw error;
    }
    const accepted = items.flatMap((item, index) =>
      item.type === 'withdrawal' && decisions[index]?.result === 'created'
        ? [item.request.chain]
        : [],
    );
    this.#backlog.grow(accepted.length);
    for (const chain of new Set(accepted)) cues.announce(TOPICS.queue(chain));
    return decisions;
  }
}
