import type { Chain, Receipt, ReceiptQuery } from '../core/chain.ts';
import type { Payment } from '../core/payment.ts';
import type { Clock, Runtime } from '../core/runtime.ts';
import type { Observation, StoredSlot } from '../core/sender.ts';
import type { ProviderClient } from './client.ts';
import { judge } from './judge.ts';
import { type Link, linksOf, type RecordIndex } from './links.ts';
import { withPatience } from './patience.ts';
import { ReceiptBook } from './receipt-book.ts';
import type { ProviderRecord } from './record.ts';
import { RecordBook } from './record-book.ts';

const POLLS_OF_PATIENCE = 30;

interface Case {
  payment: Payment;
  links: Link[];
  rivals: ProviderRecord[];
  queries: ReceiptQuery[];
}

/** Gathers the evidence on a wallet's slots, from the provider and the chain, for `judge`. */
export class Watcher {
  readonly records: RecordBook;
  readonly #receipts: ReceiptBook | null;
  readonly #chain: Chain;
  readonly #source: string;
  readonly #clock: Clock;

  constructor(client: ProviderClient, chain: Chain, source: string, runtime: Runtime) {
    this.records = new RecordBook(client, runtime);
    this.#receipts = chain.reader ? new ReceiptBook(chain.reader) : null;
    this.#chain = chain;
    this.#source = source;
    this.#clock = runtime.clock;
  }

  async observe(slots: readonly StoredSlot[]): Promise<(Observation | null)[]> {
    const before = this.records.index();
    const open = slots.filter((slot) => !this.#awaitsFinality(this.#caseOf(slot, before)));
    const missing = await this.records.refresh(open);

    const index = this.records.index();
    const cases = slots.map((slot) => this.#caseOf(slot, index));
    await this.#receipts?.refresh(cases.flatMap((one) => one?.queries ?? []));
    const links = cases.flatMap((one) => one?.links ?? []);
    this.records.retain(links.flatMap(({ record }) => record ?? []));
    const { pollIntervalMs, stuckAfterMs } = this.#chain.settings;
    const patienceMs = Math.min(stuckAfterMs, POLLS_OF_PATIENCE * pollIntervalMs);
    return slots.map(({ data }, place) => {
      const observation = cases[place] && this.#judge(cases[place], missing);
      return observation ? withPatience(observation, data, this.#clock.now(), patienceMs) : null;
    });
  }

  #caseOf(slot: StoredSlot, index: RecordIndex): Case | null {
    const [payment] = slot.payments;
    if (!payment) return null;
    const links = linksOf(slot, index);
    const own = links.flatMap(({ record }) => record ?? []);
    const rivals = own
      .flatMap(({ stage, nonce }) => (stage === 'failed' ? index.with('nonce', nonce) : []))
      .filter((record) => !own.includes(record));
    const hashes = new Set([
      ...links.flatMap((link) => link.hashes),
      ...rivals.flatMap(({ txHash }) => txHash ?? []),
    ]);
    const query = { recipient: this.#recipientOf(payment), asset: payment.asset };
    const queries = [...hashes].map((txHash) => ({ ...query, txHash, source: this.#source }));
    return { payment, links, rivals, queries };
  }

  /** Once the payment is in a block, the provider has nothing to add. */
  #awaitsFinality(one: Case | null): boolean {
    return (one?.queries ?? []).some((query) => {
      const receipt = this.#receipts?.get(query);
      return receipt?.state === 'included' && receipt.transfers.length > 0;
    });
  }

  #judge({ payment, links, rivals, queries }: Case, missing: Set<string>): Observation | null {
    const receipts = this.#receipts && new Map<string, Receipt>();
    for (const query of receipts ? queries : []) {
      const receipt = this.#receipts?.get(query);
      if (!receipt) return null;
      receipts?.set(query.txHash, receipt);
    }
    const parties = { source: this.#source, recipient: this.#recipientOf(payment) };
    return judge({ payment, ...parties, links, rivals, missing, receipts });
  }

  #recipientOf({ destination: { address, memo } }: Payment): string {
    return canonicalAddress(this.#chain, address, memo);
  }
}

/** The text itself if the chain does not take it, which then equals no real account. */
export function canonicalAddress(chain: Chain, address: string, memo: string | null): string {
  // The memo rule must not get in the way of reading the address.
  for (const tried of [memo, null, '0']) {
    const parsed = chain.parseDestination(address, tried);
    if (!('refused' in parsed)) return parsed.canonical;
  }
  return address;
}
