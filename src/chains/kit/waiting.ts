import type { Payment } from '../../core/payment.ts';
import type { Clock } from '../../core/runtime.ts';
import type {
  AnySender,
  Balances,
  Observation,
  PrepareContext,
  Prepared,
  Refusal,
  SendResult,
  StoredSlot,
} from '../../core/sender.ts';
import { PollBudget } from './poll-budget.ts';

/** For the whole chain, in each poll. A balance, or a try at signing, takes several calls. */
const PER_POLL = { observations: 2, resends: 1, balances: 0.25, refusals: 0.25 };
const REMEMBERED_REFUSALS = 4096;

/**
 * Keeps down what a chain's lanes spend on waiting. A lane that asks again, when nothing has
 * happened and it is not its turn, gets the last answer, as it might from a node that lags.
 */
export class WaitingBudget {
  readonly #observations: PollBudget;
  readonly #resends: PollBudget;
  readonly #balances: PollBudget;
  readonly #refusals: PollBudget;

  constructor(pollMs: number, clock: Clock) {
    this.#observations = new PollBudget(PER_POLL.observations, pollMs, clock);
    this.#resends = new PollBudget(PER_POLL.resends, pollMs, clock);
    this.#balances = new PollBudget(PER_POLL.balances, pollMs, clock);
    this.#refusals = new PollBudget(PER_POLL.refusals, pollMs, clock);
  }

  /** Paces resends, spendable balances, and offers of payments that were told to wait. */
  pace<Sender extends AnySender>(sender: Sender): Sender {
    let spendable: Balances | undefined;
    const refused = new Map<string, Refusal>();
    const paced: Omit<Partial<AnySender>, 'prepare'> = {
      send: (slots) => this.#send(sender, slots),
      balances: async (view) => {
        if (view === 'final') return sender.balances(view);
        if (this.#balances.take(sender.address)) spendable = undefined;
        spendable ??= await sender.balances(view);
        return spendable;
      },
      // Either may show that money has moved, and the next balance must then be from after it.
      async observe(slots, memory) {
        const observations = await sender.observe(slots, memory);
        if (!observations.some((one) => one?.progress === 'closed')) return observations;
        spendable = undefined;
        refused.clear();
        return observations;
      },
      history(query) {
        spendable = undefined;
        return sender.history(query);
      },
    };
    const prepare = (payments: readonly Payment[], context: PrepareContext, nonce: number) =>
      this.#prepare(sender.address, payments, refused, () =>
        sender.prepare(payments, context, nonce),
      );
    return { ...sender, ...paced, prepare };
  }

  /** For a family whose lanes cannot share one look-up. */
  paceObserving(lane: string, observe: AnySender['observe']): AnySender['observe'] {
    let last: { asked: string; observations: (Observation | null)[] } | undefined;
    return async (slots, memory) => {
      const asked = slots.flatMap(({ attempts }) => attempts.map(({ key }) => key)).join();
      if (last?.asked !== asked) this.#observations.end(lane);
      if (!this.#observations.take(lane) && last) return last.observations;
      last = undefined;
      const observations = await observe(slots, memory);
      if (observations.every(isNoNews)) last = { asked, observations };
      else this.#observations.end(lane);
      return observations;
    };
  }

  /** `refused` holds a `wait` for its payment alone, and a busy lane's `next` for the whole asset. */
  async #prepare(
    lane: string,
    payments: readonly Payment[],
    refused: Map<string, Refusal>,
    prepare: () => Promise<Prepared>,
  ): Promise<Prepared> {
    const known = payments.flatMap(({ withdrawalId, reference, asset }) => {
      const last = refused.get(reference) ?? refused.get(`asset ${asset.symbol}`);
      return last ? [{ ...last, withdrawalId }] : [];
    });
    if (refused.size === 0) this.#refusals.end(lane);
    if (known.length === payments.length && !this.#refusals.take(lane))
      return { drafts: [], refusals: known };

    const prepared = await prepare();
    if (prepared.drafts.length > 0 || refused.size > REMEMBERED_REFUSALS) refused.clear();
    if (prepared.drafts.length > 0) return prepared;
    const refusals = new Map(prepared.refusals.map((one) => [one.withdrawalId, one]));
    for (const { withdrawalId, reference, asset } of payments) {
      const refusal = refusals.get(withdrawalId);
      if (refusal?.retry === 'wait') refused.set(reference, refusal);
      if (refusal?.retry === 'next') refused.set(`asset ${asset.symbol}`, refusal);
    }
    return prepared;
  }

  async #send(sender: AnySender, slots: readonly StoredSlot[]): Promise<SendResult[]> {
    const repeated = slots.map(({ attempts }) => {
      const { key = '', lastSend = null } = attempts.at(-1) ?? {};
      if (!lastSend || this.#resends.take(key)) return undefined;
      const { at: _, ...result } = lastSend;
      return result;
    });
    const results = await sender.send(slots.filter((_, index) => !repeated[index]));
    return repeated.map((last) => last ?? (results.shift() as SendResult));
  }
}

function isNoNews(observation: Observation | null): boolean {
  if (!observation || observation.progress === 'closed') return false;
  return !observation.verdicts?.size && observation.data === undefined;
}
