import type { Decision } from '../../core/decision.ts';
import type { Reason } from '../../core/errors.ts';
import { deriveId, withdrawalId } from '../../core/ids.ts';
import { Batcher } from '../../db/batcher.ts';
import { databaseErrorIn } from '../../db/errors.ts';
import { TOPICS } from '../../db/wakeups.ts';
import type { Movement, MovementRequest } from '../../ledger/rules/movement.ts';
import type { LaneDirectory } from '../../payments/queries/lane-directory.ts';
import type { Withdrawal } from '../../payments/rules/withdrawal.ts';
import type { PolicyContext } from '../../policy/context.ts';
import { validateTravelRule } from '../../policy/rules/travel-rule.ts';
import type { AnyDecision, IntakeItem, WithdrawalRequest } from '../rules/intake.ts';
import {
  readAmount,
  type Validated,
  validateWithdrawal,
  type WithdrawalInput,
} from '../rules/request.ts';
import { Backlog } from './backlog.ts';
import { commitRequests } from './commit-requests.ts';
import { type Preview, type PreviewOrder, previewRequests } from './preview-requests.ts';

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
  feeExempt?: readonly string[];
}

/** Validates and holds. Requests that arrive together share a commit. */
export class Intake {
  readonly #context: PolicyContext;
  readonly #directory: LaneDirectory;
  readonly #externalBalances: boolean;
  readonly #feeExempt: ReadonlySet<string>;
  readonly #backlog: Backlog;
  readonly #startedAt: number;
  readonly #batcher = new Batcher(MAX_PER_COMMIT, (items: IntakeItem[]) => this.#commit(items));

  constructor(context: PolicyContext, directory: LaneDirectory, options: IntakeOptions) {
    this.#context = context;
    this.#directory = directory;
    this.#externalBalances = options.balances === 'external';
    this.#feeExempt = new Set(options.feeExempt);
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

  /** What `withdraw` would say to each now. Stores nothing. */
  async preview(orders: readonly PreviewOrder[]): Promise<Preview[]> {
    const items = await Promise.all(
      orders.map(async (order) => ({ order, validated: await this.#validate(order) })),
    );
    return previewRequests(this.#context, items, this.#externalBalances);
  }

  async #validate(order: WithdrawalInput): Promise<Validated> {
    if (order.travelRule && this.#context.policy?.checksTravelRule) {
      const fault = validateTravelRule(order.travelRule);
      if (fault) return { malformed: fault };
    }
    const own = await this.#directory.addressesOn(order.chain);
    return validateWithdrawal(order, this.#context.chains.get(order.chain), own, this.#feeExempt);
  }

  async #submit(item: IntakeItem): Promise<AnyDecision> {
    if (this.#batcher.waiting >= MAX_WAITING) return { result: 'overloaded', reason: OVERLOADED };
    return this.#batcher.add(item);
  }

  async #commit(items: IntakeItem[], races = 0): Promise<AnyDecision[]> {
    const { database, wakeups } = this.#context;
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
      if (databaseErrorIn(error)?.lostRace && races < MAX_RACES)
        return this.#commit(items, races + 1);
      throw error;
    }
    const accepted = items.flatMap((item, index) =>
      item.type === 'withdrawal' && decisions[index]?.result === 'created'
        ? [item.request.chain]
        : [],
    );
    this.#backlog.grow(accepted.length);
    for (const chain of new Set(accepted)) wakeups.announce(TOPICS.queue(chain));
    return decisions;
  }
}
