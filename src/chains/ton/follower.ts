import { Address, type Transaction } from '@ton/core';
import { BackendError } from '../../core/errors.ts';
import type { Node } from './node.ts';
import { advance, arrivalKey, type Hop, hopKey, type Leg, type Trace } from './trace.ts';
import { previousOf, type TransactionId } from './transaction.ts';

/** How far back one look goes in one account. The next look carries on from there. */
const TRANSACTIONS_PER_LOOK = 500;
const PAYERS_OWN: Leg[] = ['request', 'restore', 'change'];

/** The hops that one walk of one account can settle. */
interface Search {
  key: string;
  account: Address;
  isPayersOwn: boolean;
  resumeAt: TransactionId | undefined;
  hops: Hop[];
}

type Finding = { transaction: Transaction } | { resumeAt: TransactionId | undefined };

/** Finds the transactions that messages led to, in their recipients' own histories. */
export class Follower {
  /** The searches that found nothing, by when. They go last, so that none can starve the others. */
  #lookedAt = new Map<string, number>();
  #looks = 0;

  constructor(
    private readonly node: Node,
    private readonly accountsPerLook: number,
  ) {}

  /**
   * Takes each trace one hop further where it can, and returns the same object where it cannot.
   * The payer's own accounts are read at `height`, so that balances at that block agree with it.
   */
  async follow(traces: readonly Trace[], height?: number): Promise<Trace[]> {
    const searches = searchesFor(traces);
    const turn = ({ key }: Search) => this.#lookedAt.get(key) ?? 0;
    const chosen = searches.toSorted((a, b) => turn(a) - turn(b)).slice(0, this.accountsPerLook);
    this.#lookedAt = new Map(searches.map((search) => [search.key, turn(search)]));
    this.#looks += 1;

    const findings = new Map<Hop, Finding>();
    await Promise.all(
      chosen.map(async (search) => {
        this.#lookedAt.set(search.key, this.#looks);
        await this.#look(search, height, findings).catch((error: unknown) => {
          // An account that cannot be read now only waits, and keeps nobody else waiting.
          if (!(error instanceof BackendError)) throw error;
        });
      }),
    );
    return traces.map((trace) =>
      trace.hops.reduce((latest, hop) => apply(latest, hop, findings.get(hop)), trace),
    );
  }

  async #look(search: Search, height: number | undefined, findings: Map<Hop, Finding>) {
    const { account, hops } = search;
    const isPinned = search.isPayersOwn && height !== undefined && !search.resumeAt;
    const start = isPinned ? (await this.node.account(account, height)).last : search.resumeAt;
    if (start === null) return;

    const wanted = new Map(hops.map((hop) => [hopKey(hop), hop]));
    const floor = hops.map(({ lt }) => BigInt(lt)).reduce((a, b) => (a < b ? a : b));
    let resumeAt: TransactionId | undefined;
    let read = 0;
    for await (const transaction of this.node.walk(account, floor, start)) {
      const key = arrivalKey(transaction) ?? '';
      const hop = wanted.get(key);
      if (hop) findings.set(hop, { transaction });
      wanted.delete(key);
      read += 1;
      if (read === TRANSACTIONS_PER_LOOK) resumeAt = previousOf(transaction) ?? undefined;
      if (wanted.size === 0 || resumeAt) break;
    }
    for (const hop of wanted.values()) findings.set(hop, { resumeAt });
  }
}

function searchesFor(traces: readonly Trace[]): Search[] {
  const searches = new Map<string, Search>();
  for (const hop of traces.flatMap(({ hops }) => hops)) {
    const { to, resumeAt } = hop;
    const isPayersOwn = PAYERS_OWN.includes(hop.leg);
    const key = `${to} ${isPayersOwn} ${resumeAt?.lt}`;
    const search = searches.get(key);
    if (search) search.hops.push(hop);
    else
      searches.set(key, { key, account: Address.parseRaw(to), isPayersOwn, resumeAt, hops: [hop] });
  }
  return [...searches.values()];
}

function apply(trace: Trace, hop: Hop, finding: Finding | undefined): Trace {
  if (!finding) return trace;
  if ('transaction' in finding) return advance(trace, hop, finding.transaction);
  if (finding.resumeAt === hop.resumeAt) return trace;
  const hops = trace.hops.map((one) => (one === hop ? { ...hop, ...finding } : one));
  return { ...trace, hops };
}
