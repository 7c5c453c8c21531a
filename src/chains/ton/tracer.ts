import { Address, type Transaction } from '@ton/core';
import { smallest } from '../../core/amount.ts';
import type { LookUpLimit } from '../kit/look-up-limit.ts';
import type { PollBudget } from '../kit/poll-budget.ts';
import { nullIfUnanswered } from '../kit/unanswered.ts';
import { previousOf, received, type TransactionId } from './executed.ts';
import type { Account, Queries } from './queries.ts';
import { afterArrival, arrivalKey, type Hop, hopKey, type Leg, type Trace } from './trace.ts';

/** How far back one search goes in one account. The next round carries on from there. */
const TRANSACTIONS_PER_SEARCH = 500;
/** Until then, a message that is not found is most likely still on its way. */
const USUAL_HOP_SECONDS = 15;
const PAYERS_OWN: Leg[] = ['request', 'restore', 'change'];

/** The hops that one walk of one account can settle. */
interface Search {
  key: string;
  /** Changes with its messages, so that a new one is looked for at once. */
  waitKey: string;
  account: Address;
  resumeAt: TransactionId | undefined;
  hops: Group;
}

type Findings = Map<Hop, { transaction: Transaction } | { resumeAt: TransactionId | undefined }>;

/** What a chain's lanes may spend on searches between them. */
interface Budget {
  lookUps: LookUpLimit;
  searches: PollBudget;
}

/** Finds the transactions that messages led to, in their recipients' own histories. */
export class Tracer {
  /** In which round each open search last ran. The longest ago goes first, so none is starved. */
  #ranIn = new Map<string, number>();
  #round = 0;

  /** With no `budget`, every search runs in every round. */
  constructor(
    private readonly queries: Queries,
    private readonly budget?: Budget,
  ) {}

  /**
   * Takes each trace one hop further where it can, and returns the same object where it cannot.
   * The payer's own accounts are read at `view`'s block, so that balances there agree with it.
   * An account that cannot be read now only waits, and keeps nobody else waiting.
   */
  async advance(
    traces: readonly Trace[],
    view?: Pick<Account, 'height' | 'time'>,
  ): Promise<Trace[]> {
    const searches = groupBy(
      traces.flatMap(({ hops }) => hops),
      searchKey,
    ).map(searchOf);
    const findings: Findings = new Map();
    const started = this.#start(searches, (search) =>
      this.#search(search, view?.height, findings).catch(nullIfUnanswered),
    );
    const lost = (await Promise.all(started)).flatMap((hops) => hops ?? []);

    const bySender = groupBy(lost, ({ from }) => from);
    await Promise.all(
      bySender.map((hops) => this.#findBounces(hops, findings).catch(nullIfUnanswered)),
    );
    const late = lost.filter(({ sentAt }) => !view || view.time - sentAt >= USUAL_HOP_SECONDS);
    const byRecipient = groupBy(late, ({ to }) => to);
    await Promise.all(
      byRecipient.map((hops) => this.#findInBlocks(hops, findings).catch(nullIfUnanswered)),
    );

    for (const {
      waitKey,
      hops: [hop],
    } of searches) {
      if ('transaction' in (findings.get(hop) ?? {})) this.budget?.searches.end(waitKey);
    }
    return traces.map((trace) =>
      trace.hops.reduce((latest, hop) => apply(latest, hop, findings), trace),
    );
  }

  /** Whether one of the trace's messages has been looked for, and not just queued. */
  hasSearched({ hops }: Trace): boolean {
    return hops.some((hop) => (this.#ranIn.get(searchKey(hop)) ?? 0) > 0);
  }

  /** Starts those that the budget has room for. */
  #start<Result>(searches: Search[], run: (search: Search) => Promise<Result>): Promise<Result>[] {
    const { budget } = this;
    if (!budget) return searches.map(run);
    const lastRound = ({ key }: Search) => this.#ranIn.get(key) ?? 0;
    const inTurn = searches.toSorted((a, b) => lastRound(a) - lastRound(b));
    this.#ranIn = new Map(searches.map((search) => [search.key, lastRound(search)]));
    this.#round += 1;
    return inTurn.flatMap((search) => {
      if (budget.lookUps.isFull || !budget.searches.take(search.waitKey)) return [];
      this.#ranIn.set(search.key, this.#round);
      return [budget.lookUps.run(() => run(search))];
    });
  }

  /**
   * Returns the hops that this account's history may have lost. An account that is left with no
   * coin does not exist, and has no history: so it is after a bounce from an unused address.
   */
  async #search(search: Search, height: number | undefined, findings: Findings): Promise<Hop[]> {
    const { account, hops } = search;
    const isOwn = hops.some(isPayersOwn);
    const isPinned = isOwn && height !== undefined && !search.resumeAt;
    const start = isPinned ? (await this.queries.account(account, height)).last : search.resumeAt;
    if (start === null) return hops;

    const wanted = new Map(hops.map((hop) => [hopKey(hop), hop]));
    let earlier: TransactionId | null = null;
    let read = 0;
    for await (const transaction of this.queries.walk(account, floorOf(hops), start)) {
      const key = arrivalKey(transaction) ?? '';
      const hop = wanted.get(key);
      if (hop) findings.set(hop, { transaction });
      wanted.delete(key);
      earlier = previousOf(transaction);
      read += 1;
      if (wanted.size === 0 || read === TRANSACTIONS_PER_SEARCH) break;
    }
    const resumeAt = read === TRANSACTIONS_PER_SEARCH && earlier ? earlier : undefined;
    for (const hop of wanted.values()) findings.set(hop, { resumeAt });
    return earlier || (isOwn && read === 0) ? [] : [...wanted.values()];
  }

  /** A bounce that has reached the sender leads back to the transaction that made it. */
  async #findBounces(hops: Group, findings: Findings): Promise<void> {
    const sender = Address.parseRaw(hops[0].from);
    const wanted = new Map(hops.map((hop) => [hopKey(hop), hop]));
    const recipients = new Set(hops.map(({ to }) => to));
    for await (const arrival of this.queries.walk(sender, floorOf(hops))) {
      const info = received(arrival)?.info;
      if (!info?.bounced || !recipients.has(info.src.toRawString())) continue;
      const transaction = await this.queries.senderOf(info.src, sender, info.createdLt);
      const hop = transaction && wanted.get(arrivalKey(transaction) ?? '');
      if (hop) findings.set(hop, { transaction });
    }
  }

  /** The last resort: it is slow, and the endpoint searches only a few blocks. */
  async #findInBlocks(hops: Group, findings: Findings): Promise<void> {
    for (const hop of hops.filter((one) => !('transaction' in (findings.get(one) ?? {})))) {
      const [from, to] = [Address.parseRaw(hop.from), Address.parseRaw(hop.to)];
      const transaction = await this.queries.receiverOf(from, to, BigInt(hop.lt));
      if (!transaction) return;
      findings.set(hop, { transaction });
    }
  }
}

type Group = [Hop, ...Hop[]];

function groupBy(hops: readonly Hop[], keyOf: (hop: Hop) => string): Group[] {
  const groups = new Map<string, Group>();
  for (const hop of hops) {
    const group = groups.get(keyOf(hop));
    if (group) group.push(hop);
    else groups.set(keyOf(hop), [hop]);
  }
  return [...groups.values()];
}

function searchKey(hop: Hop): string {
  return `${hop.to} ${isPayersOwn(hop)} ${hop.resumeAt?.lt}`;
}

function searchOf(hops: Group): Search {
  const [hop] = hops;
  const key = searchKey(hop);
  const waitKey = `${key} ${hopKey(hop)} ${hops.length}`;
  return { key, waitKey, account: Address.parseRaw(hop.to), resumeAt: hop.resumeAt, hops };
}

function isPayersOwn({ leg }: Hop): boolean {
  return PAYERS_OWN.includes(leg);
}

function floorOf(hops: readonly Hop[]): bigint {
  return smallest(hops.map(({ lt }) => BigInt(lt)));
}

function apply(trace: Trace, hop: Hop, findings: Findings): Trace {
  const finding = findings.get(hop);
  if (!finding) return trace;
  if ('transaction' in finding) return afterArrival(trace, hop, finding.transaction);
  if (finding.resumeAt === hop.resumeAt) return trace;
  return { ...trace, hops: trace.hops.map((one) => (one === hop ? { ...hop, ...finding } : one)) };
}
