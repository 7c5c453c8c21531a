import { Address, type Transaction } from '@ton/core';
import { smallest } from '../../core/amount.ts';
import { BackendError } from '../../core/errors.ts';
import type { Account, Node } from './node.ts';
import { advance, arrivalKey, type Hop, hopKey, type Leg, type Trace } from './trace.ts';
import { previousOf, received, type TransactionId } from './transaction.ts';

/** How far back one look goes in one account. The next look carries on from there. */
const TRANSACTIONS_PER_LOOK = 500;
/** Until then, a message that is not found is most likely still on its way. */
const USUAL_HOP_SECONDS = 15;
const PAYERS_OWN: Leg[] = ['request', 'restore', 'change'];

/** The hops that one walk of one account can settle. */
interface Search {
  key: string;
  account: Address;
  resumeAt: TransactionId | undefined;
  hops: Hop[];
}

type Findings = Map<Hop, { transaction: Transaction } | { resumeAt: TransactionId | undefined }>;

/** Finds the transactions that messages led to, in their recipients' own histories. */
export class Follower {
  /** When each open search last ran. The longest ago goes first, so none can starve the others. */
  #lookedAt = new Map<string, number>();
  #looks = 0;

  constructor(
    private readonly node: Node,
    private readonly accountsPerLook: number,
  ) {}

  /**
   * Takes each trace one hop further where it can, and returns the same object where it cannot.
   * The payer's own accounts are read at `view`'s block, so that balances there agree with it.
   */
  async follow(
    traces: readonly Trace[],
    view?: Pick<Account, 'height' | 'time'>,
  ): Promise<Trace[]> {
    const searches = groupBy(
      traces.flatMap(({ hops }) => hops),
      searchKey,
    ).map(searchOf);
    const turn = ({ key }: Search) => this.#lookedAt.get(key) ?? 0;
    const chosen = searches.toSorted((a, b) => turn(a) - turn(b)).slice(0, this.accountsPerLook);
    this.#lookedAt = new Map(searches.map((search) => [search.key, turn(search)]));
    this.#looks += 1;
    for (const { key } of chosen) this.#lookedAt.set(key, this.#looks);

    const findings: Findings = new Map();
    const looks = chosen.map((search) => patiently(this.#look(search, view?.height, findings)));
    const lost = (await Promise.all(looks)).flatMap((hops) => hops ?? []);
    const bySender = groupBy(lost, ({ from }) => from);
    await Promise.all(bySender.map((hops) => patiently(this.#findBounces(hops, findings))));
    const late = lost.filter(({ sentAt }) => !view || view.time - sentAt >= USUAL_HOP_SECONDS);
    const byRecipient = groupBy(late, ({ to }) => to);
    await Promise.all(byRecipient.map((hops) => patiently(this.#findInBlocks(hops, findings))));

    return traces.map((trace) =>
      trace.hops.reduce((latest, hop) => apply(latest, hop, findings), trace),
    );
  }

  /** Whether this follower has looked for one of the trace's messages, and not just queued it. */
  hasSought({ hops }: Trace): boolean {
    return hops.some((hop) => (this.#lookedAt.get(searchKey(hop)) ?? 0) > 0);
  }

  /**
   * Returns the hops that this account's history may have lost. An account that is left with no
   * coin does not exist, and has no history: so it is after a bounce from an unused address.
   */
  async #look(search: Search, height: number | undefined, findings: Findings): Promise<Hop[]> {
    const { account, hops } = search;
    const isOwn = hops.some(isPayersOwn);
    const isPinned = isOwn && height !== undefined && !search.resumeAt;
    const start = isPinned ? (await this.node.account(account, height)).last : search.resumeAt;
    if (start === null) return hops;

    const wanted = new Map(hops.map((hop) => [hopKey(hop), hop]));
    let earlier: TransactionId | null = null;
    let read = 0;
    for await (const transaction of this.node.walk(account, floorOf(hops), start)) {
      const key = arrivalKey(transaction) ?? '';
      const hop = wanted.get(key);
      if (hop) findings.set(hop, { transaction });
      wanted.delete(key);
      earlier = previousOf(transaction);
      read += 1;
      if (wanted.size === 0 || read === TRANSACTIONS_PER_LOOK) break;
    }
    const resumeAt = read === TRANSACTIONS_PER_LOOK && earlier ? earlier : undefined;
    for (const hop of wanted.values()) findings.set(hop, { resumeAt });
    return earlier || (isOwn && read === 0) ? [] : [...wanted.values()];
  }

  /** A bounce that has reached the sender leads back to the transaction that made it. */
  async #findBounces(hops: Group, findings: Findings): Promise<void> {
    const sender = Address.parseRaw(hops[0].from);
    const wanted = new Map(hops.map((hop) => [hopKey(hop), hop]));
    const recipients = new Set(hops.map(({ to }) => to));
    for await (const arrival of this.node.walk(sender, floorOf(hops))) {
      const info = received(arrival)?.info;
      if (!info?.bounced || !recipients.has(info.src.toRawString())) continue;
      const transaction = await this.node.senderOf(info.src, sender, info.createdLt);
      const hop = transaction && wanted.get(arrivalKey(transaction) ?? '');
      if (hop) findings.set(hop, { transaction });
    }
  }

  /** The last resort: it is slow, and the endpoint searches only a few blocks. */
  async #findInBlocks(hops: Group, findings: Findings): Promise<void> {
    for (const hop of hops.filter((one) => !('transaction' in (findings.get(one) ?? {})))) {
      const [from, to] = [Address.parseRaw(hop.from), Address.parseRaw(hop.to)];
      const transaction = await this.node.receiverOf(from, to, BigInt(hop.lt));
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
  return { key: searchKey(hop), account: Address.parseRaw(hop.to), resumeAt: hop.resumeAt, hops };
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
  if ('transaction' in finding) return advance(trace, hop, finding.transaction);
  if (finding.resumeAt === hop.resumeAt) return trace;
  return { ...trace, hops: trace.hops.map((one) => (one === hop ? { ...hop, ...finding } : one)) };
}

/** An account that cannot be read now only waits, and keeps nobody else waiting. */
async function patiently<Result>(work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof BackendError) return undefined;
    throw error;
  }
}
