import { sum } from '../../core/amount.ts';
import { isSameSubaccount } from '../../core/chain.ts';
import type { Reason } from '../../core/errors.ts';
import type { Context } from '../../db/context.ts';
import type { Session } from '../../db/database.ts';
import type { AvailableBalances } from '../../ledger/rules/available-balances.ts';
import { admit } from '../../payments/rules/admission.ts';
import { type Change, queueOf, type WithdrawalTerms } from '../../payments/rules/withdrawal.ts';
import { findAddresses } from '../queries/address-book.ts';
import { saveScreenings } from '../queries/screenings.ts';
import { countUsages, lockUsages, saveUsages } from '../queries/usages.ts';
import { findUsers } from '../queries/users.ts';
import { instantViolation, type Violation } from '../rules/instant.ts';
import { type LimitCharge, LimitTracker, type Usage, usageKey, usagesOf } from '../rules/limits.ts';
import { decisionEvent, type Policy } from '../rules/policy.ts';
import {
  applyPolicyStep,
  nextPolicyStep,
  type PolicyFacts,
  type PolicyStep,
} from '../rules/slow.ts';
import { addressId, type SavedAddress, type User } from '../rules/user.ts';

const RECOUNT_MS = 60_000;

export type RequestedWithdrawal = Pick<
  WithdrawalTerms,
  'kind' | 'userId' | 'chain' | 'network' | 'asset' | 'amount' | 'fee' | 'destination' | 'recipient'
>;

/** What the request itself says. */
type GivenFacts = Pick<PolicyFacts, 'hasTravelRule' | 'payout'>;

/** What one commit knows of its users, their address books and their limits. */
interface Records {
  userOf(id: string): User;
  book: ReadonlyMap<string, SavedAddress>;
  tracker: LimitTracker;
  /** The usages that were counted afresh. */
  counted: ReadonlySet<string>;
}

/** The policy's part in accepting one commit's requests. */
export class IntakePolicy {
  readonly #toScreen: string[] = [];

  private constructor(
    private readonly context: Context,
    private readonly policy: Policy,
    private readonly records: Records,
    private readonly now: number,
  ) {}

  /**
   * Locks the limits that `requests` draw on, and so comes before any balance is locked. A total
   * that is older than this process may have missed what one without that limit accepted.
   */
  static async lock(
    tx: Session,
    context: Context,
    policy: Policy,
    requests: readonly RequestedWithdrawal[],
    startedAt: number,
  ): Promise<IntakePolicy> {
    const { userOf, book, charges } = await lookUp(tx, policy, requests);
    const demands = demandsOf(policy, charges);
    const locked = await lockUsages(tx, [...demands.values()]);
    const now = context.clock.now();
    const trustedFrom = Math.max(startedAt, now - RECOUNT_MS);
    const toRecount = locked.filter((usage) => {
      const { limit = null, amounts = [] } = demands.get(usageKey(usage)) ?? {};
      return (
        usage.countedAt <= trustedFrom || (limit !== null && usage.total + sum(amounts) > limit)
      );
    });
    const fresh = await countUsages(tx, toRecount, now);
    const tracker = new LimitTracker(policy, [...locked, ...fresh]);
    const counted = new Set(fresh.map(usageKey));
    return new IntakePolicy(context, policy, { userOf, book, tracker, counted }, now);
  }

  /** For a preview: it takes no lock, and is never saved. */
  static async preview(
    context: Context,
    policy: Policy,
    requests: readonly RequestedWithdrawal[],
  ): Promise<IntakePolicy> {
    const { database, clock } = context;
    const { userOf, book, charges } = await lookUp(database, policy, requests);
    const usages = await countUsages(
      database,
      [...demandsOf(policy, charges).values()],
      clock.now(),
    );
    const tracker = new LimitTracker(policy, usages);
    return new IntakePolicy(
      context,
      policy,
      { userOf, book, tracker, counted: new Set() },
      clock.now(),
    );
  }

  violationBy(requested: RequestedWithdrawal): Violation | null {
    const { userOf, tracker } = this.records;
    const user = userOf(requested.userId);
    const saved = this.#savedFor(requested);
    const violation = instantViolation(this.policy, requested, user, saved, this.now);
    if (violation || requested.kind !== 'user') return violation;
    return tracker.violationBy(chargeOf(requested, user));
  }

  #savedFor(requested: RequestedWithdrawal): SavedAddress | undefined {
    const { book } = this.records;
    const saved = book.size > 0 ? book.get(addressId(requested.userId, requested)) : undefined;
    const chain = this.context.chains.get(requested.chain);
    return saved && isSameSubaccount(chain, saved.address, requested.destination.address)
      ? saved
      : undefined;
  }

  stepFor(requested: RequestedWithdrawal, given: GivenFacts): PolicyStep {
    const { standing } = this.records.userOf(requested.userId);
    const readable = this.context.chains.get(requested.chain)?.reader !== undefined;
    return nextPolicyStep(this.policy, requested, { standing, readable, ageMs: 0, ...given });
  }

  admit(
    terms: WithdrawalTerms,
    refusal: Reason | null,
    funds: AvailableBalances,
    given: GivenFacts,
  ): Change {
    const { policy, records } = this;
    const violation = refusal ? null : this.violationBy(terms);
    if (violation) {
      const events = [decisionEvent(policy, terms.id, 'refuse', [violation.rule])];
      return { ...admit(terms, violation.reason, funds), events };
    }
    const change = admit(terms, refusal, funds, (held) =>
      applyPolicyStep(policy, held, this.stepFor(terms, given), terms.createdAt),
    );
    if (change.withdrawal.status === 'REJECTED') return change;

    const { id, kind, userId } = terms;
    if (kind === 'user') records.tracker.take(chargeOf(terms, records.userOf(userId)));
    if (queueOf(change.withdrawal) === 'screening') this.#toScreen.push(id);
    return change;
  }

  async save(tx: Session): Promise<void> {
    const { tracker, counted } = this.records;
    const usages = tracker.usages.map((usage) => ({
      ...usage,
      countedAt: counted.has(usageKey(usage)) ? this.now : null,
    }));
    await saveUsages(tx, usages);
    const screenings = this.#toScreen.map((id) => ({ id, progress: {} }));
    await saveScreenings(tx, this.policy.version, screenings);
  }
}

function chargeOf({ userId, asset, amount }: RequestedWithdrawal, { tier }: User): LimitCharge {
  return { userId, tier, asset: asset.symbol, amount };
}

async function lookUp(
  session: Session,
  policy: Policy,
  requests: readonly RequestedWithdrawal[],
): Promise<Pick<Records, 'userOf' | 'book'> & { charges: LimitCharge[] }> {
  const theirs = requests.filter(({ kind }) => kind === 'user');
  const userIds = requests.map(({ userId }) => userId);
  const userOf = await findUsers(session, userIds);
  const ids = policy.addressBook.required ? theirs.map((one) => addressId(one.userId, one)) : [];
  const book = await findAddresses(session, ids);
  return { userOf, book, charges: theirs.map((one) => chargeOf(one, userOf(one.userId))) };
}

type Demand = Omit<Usage, 'total'> & { limit: bigint | null; amounts: bigint[] };

/** What the charges would add to each usage if all of them were accepted. */
function demandsOf(policy: Policy, charges: readonly LimitCharge[]): Map<string, Demand> {
  const demands = new Map<string, Demand>();
  for (const charge of charges) {
    for (const usage of usagesOf(policy, charge)) {
      const demand = demands.get(usageKey(usage)) ?? { ...usage, amounts: [] };
      demand.amounts.push(charge.amount);
      demands.set(usageKey(usage), demand);
    }
  }
  return demands;
}
