import { admit, type Purse } from '../../core/admission.ts';
import { sum } from '../../core/amount.ts';
import type { Reason } from '../../core/errors.ts';
import type { JsonObject } from '../../core/json.ts';
import { type Breach, breachAtDoor } from '../../core/policy/instant.ts';
import { Allowance, type Draw, type Usage, usageKey, usagesOf } from '../../core/policy/limits.ts';
import { decided, type Policy } from '../../core/policy/policy.ts';
import { addressId, type SavedAddress, type User } from '../../core/policy/user.ts';
import { nextStep, type Step, takeStep } from '../../core/policy/vetting.ts';
import type { Priced } from '../../core/request.ts';
import { type Change, queueOf, type WithdrawalTerms } from '../../core/withdrawal.ts';
import type { Session } from '../../store/database.ts';
import { findAddresses } from '../../store/policy/address-book.ts';
import { saveScreenings } from '../../store/policy/screenings.ts';
import { insertTravelRules } from '../../store/policy/travel-rules.ts';
import { countUsages, lockUsages, saveUsages } from '../../store/policy/usages.ts';
import { findUsers } from '../../store/policy/users.ts';
import type { Context } from '../context.ts';
import { seal } from './seal.ts';

const RECOUNT_MS = 60_000;

export type Applicant = Priced & Pick<WithdrawalTerms, 'kind' | 'userId'>;

/** What one commit knows of its users, their address books and their limits. */
interface Records {
  userOf(id: string): User;
  book: ReadonlyMap<string, SavedAddress>;
  allowance: Allowance;
  /** The usages that were counted afresh. */
  counted: ReadonlySet<string>;
}

/** The policy's part in accepting one commit's requests. */
export class PolicyDesk {
  readonly #sealed: { withdrawalId: string; sealed: string }[] = [];
  readonly #toScreen: string[] = [];

  private constructor(
    private readonly context: Context,
    private readonly policy: Policy,
    private readonly records: Records,
    private readonly now: number,
  ) {}

  /**
   * Locks the limits that `applicants` draw on, and so comes before any balance is locked. A total
   * that is older than this process may have missed what one without that limit accepted.
   */
  static async open(
    tx: Session,
    context: Context,
    policy: Policy,
    applicants: readonly Applicant[],
    startedAt: number,
  ): Promise<PolicyDesk> {
    const { userOf, book, draws } = await lookUp(tx, policy, applicants);
    const demands = demandsOf(policy, draws);
    const locked = await lockUsages(tx, [...demands.values()]);
    const now = context.clock.now();
    const trustedFrom = Math.max(startedAt, now - RECOUNT_MS);
    const doubtful = locked.filter((usage) => {
      const { limit = null, amounts = [] } = demands.get(usageKey(usage)) ?? {};
      return (
        usage.countedAt <= trustedFrom || (limit !== null && usage.total + sum(amounts) > limit)
      );
    });
    const fresh = await countUsages(tx, doubtful, now);
    const allowance = new Allowance(policy, [...locked, ...fresh]);
    const counted = new Set(fresh.map(usageKey));
    return new PolicyDesk(context, policy, { userOf, book, allowance, counted }, now);
  }

  /** For a preview: it takes no lock, and is never closed. */
  static async peek(context: Context, policy: Policy, applicant: Applicant): Promise<PolicyDesk> {
    const { database, clock } = context;
    const { userOf, book, draws } = await lookUp(database, policy, [applicant]);
    const usages = await countUsages(database, [...demandsOf(policy, draws).values()], clock.now());
    const allowance = new Allowance(policy, usages);
    return new PolicyDesk(
      context,
      policy,
      { userOf, book, allowance, counted: new Set() },
      clock.now(),
    );
  }

  breachBy(applicant: Applicant): Breach | null {
    const { userOf, book, allowance } = this.records;
    const user = userOf(applicant.userId);
    const saved = book.size > 0 ? book.get(addressId(applicant.userId, applicant)) : undefined;
    const breach = breachAtDoor(this.policy, applicant, user, saved, this.now);
    if (breach || applicant.kind !== 'user') return breach;
    return allowance.breachBy(drawOf(applicant, user));
  }

  stepFor(applicant: Applicant, hasTravelRule: boolean): Step {
    const { standing } = this.records.userOf(applicant.userId);
    const readable = this.context.chains.get(applicant.chain)?.reader !== undefined;
    return nextStep(this.policy, applicant, { standing, hasTravelRule, readable });
  }

  admit(
    terms: WithdrawalTerms,
    refusal: Reason | null,
    purse: Purse,
    travelRule: JsonObject | undefined,
  ): Change {
    const { policy, records } = this;
    const breach = refusal ? null : this.breachBy(terms);
    if (breach) {
      const events = [decided(policy, terms.id, 'refuse', [breach.rule])];
      return { ...admit(terms, breach.reason, purse), events };
    }
    const kept = policy.travelRuleKeys.length > 0 ? travelRule : undefined;
    const change = admit(terms, refusal, purse, (held) =>
      takeStep(policy, held, this.stepFor(terms, kept !== undefined), terms.createdAt),
    );
    if (change.withdrawal.status === 'REJECTED') return change;

    const { id, kind, userId } = terms;
    if (kind === 'user') records.allowance.take(drawOf(terms, records.userOf(userId)));
    if (kept)
      this.#sealed.push({ withdrawalId: id, sealed: seal(policy.travelRuleKeys, id, kept) });
    if (queueOf(change.withdrawal) === 'screening') this.#toScreen.push(id);
    return change;
  }

  async close(tx: Session): Promise<void> {
    const { allowance, counted } = this.records;
    const usages = allowance.usages.map((usage) => ({
      ...usage,
      countedAt: counted.has(usageKey(usage)) ? this.now : null,
    }));
    await saveUsages(tx, usages);
    await insertTravelRules(tx, this.#sealed);
    const screenings = this.#toScreen.map((id) => ({ id, progress: {} }));
    await saveScreenings(tx, this.policy.version, screenings);
  }
}

function drawOf({ userId, asset, amount }: Applicant, { tier }: User): Draw {
  return { userId, tier, asset: asset.symbol, amount };
}

async function lookUp(
  session: Session,
  policy: Policy,
  applicants: readonly Applicant[],
): Promise<Pick<Records, 'userOf' | 'book'> & { draws: Draw[] }> {
  const theirs = applicants.filter(({ kind }) => kind === 'user');
  const userIds = applicants.map(({ userId }) => userId);
  const userOf = await findUsers(session, userIds);
  const ids = policy.addressBook.required ? theirs.map((one) => addressId(one.userId, one)) : [];
  const book = await findAddresses(session, ids);
  return { userOf, book, draws: theirs.map((one) => drawOf(one, userOf(one.userId))) };
}

type Demand = Omit<Usage, 'total'> & { limit: bigint | null; amounts: bigint[] };

/** What the draws would add to each usage if all of them were accepted. */
function demandsOf(policy: Policy, draws: readonly Draw[]): Map<string, Demand> {
  const demands = new Map<string, Demand>();
  for (const draw of draws) {
    for (const usage of usagesOf(policy, draw)) {
      const demand = demands.get(usageKey(usage)) ?? { ...usage, amounts: [] };
      demand.amounts.push(draw.amount);
      demands.set(usageKey(usage), demand);
    }
  }
  return demands;
}
