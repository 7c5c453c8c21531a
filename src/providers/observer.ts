import type { Chain, Receipt, ReceiptQuery } from '../core/chain.ts';
import type { Payment } from '../core/payment.ts';
import type { Clock, Runtime } from '../core/runtime.ts';
import type { Observation, StoredSlot } from '../core/sender.ts';
import { canonicalAddress } from './address.ts';
import { type RecordIndex, type TrackedAttempt, trackAttempts } from './attempts.ts';
import type { ProviderClient } from './client.ts';
import { withGracePeriod } from './grace-period.ts';
import { observationFrom } from './observation.ts';
import { ReceiptCache } from './receipt-cache.ts';
import type { ProviderRecord } from './record.ts';
import { RecordCache } from './record-cache.ts';

const GRACE_POLLS = 30;

type SlotData = {
  /** When its grace period began. */
  doubtedAt?: number;
  /** The provider once showed it as broadcast, with no hash that could be stored as a sign of it. */
  seenBroadcast?: true;
};

interface SlotView {
  payment: Payment;
  tracked: TrackedAttempt[];
  sameNonceRecords: ProviderRecord[];
  queries: ReceiptQuery[];
}

/** Gathers the evidence on a wallet's slots from the provider and the chain. */
export class SlotObserver {
  readonly records: RecordCache;
  readonly #receipts: ReceiptCache | null;
  readonly #chain: Chain;
  readonly #source: string;
  readonly #clock: Clock;

  constructor(client: ProviderClient, chain: Chain, source: string, runtime: Runtime) {
    this.records = new RecordCache(client, runtime);
    this.#receipts = chain.reader ? new ReceiptCache(chain.reader) : null;
    this.#chain = chain;
    this.#source = source;
    this.#clock = runtime.clock;
  }

  async observe(slots: readonly StoredSlot[]): Promise<(Observation | null)[]> {
    const before = this.records.index();
    const open = slots.filter((slot) => !this.#awaitsFinality(this.#viewOf(slot, before)));
    const missing = await this.records.refresh(open);

    const index = this.records.index();
    const views = slots.map((slot) => this.#viewOf(slot, index));
    await this.#receipts?.refresh(views.flatMap((one) => one?.queries ?? []));
    const tracked = views.flatMap((one) => one?.tracked ?? []);
    this.records.retain(tracked.flatMap(({ record }) => record ?? []));
    return views.map((view, place) => {
      const data = (slots[place]?.data ?? {}) as SlotData;
      const observation = view && this.#observationOf(view, data, missing);
      return observation && this.#withData(observation, view, data);
    });
  }

  #withData(seen: Observation, { tracked }: SlotView, data: SlotData): Observation {
    const { pollIntervalMs, stuckAfterMs } = this.#chain.settings;
    const now = this.#clock.now();
    const { observation, doubtedAt } = withGracePeriod(seen, {
      doubtedAt: data.doubtedAt ?? now,
      now,
      graceMs: Math.min(stuckAfterMs, GRACE_POLLS * pollIntervalMs),
    });
    const hashless = tracked.some(
      ({ record, hashes }) => record?.stage === 'broadcast' && hashes.length === 0,
    );
    const seenBroadcast = data.seenBroadcast ?? (hashless || undefined);
    if (doubtedAt === data.doubtedAt && seenBroadcast === data.seenBroadcast) return observation;
    const empty = doubtedAt === undefined && !seenBroadcast;
    return {
      ...observation,
      data: empty ? null : ({ doubtedAt, seenBroadcast } satisfies SlotData),
    };
  }

  #viewOf(slot: StoredSlot, index: RecordIndex): SlotView | null {
    const [payment] = slot.payments;
    if (!payment) return null;
    const tracked = trackAttempts(slot, index);
    const own = tracked.flatMap(({ record }) => record ?? []);
    const sameNonceRecords = own
      .flatMap(({ stage, nonce }) => (stage === 'failed' ? index.with('nonce', nonce) : []))
      .filter((record) => !own.includes(record));
    const hashes = new Set([
      ...tracked.flatMap((entry) => entry.hashes),
      ...sameNonceRecords.flatMap(({ txHash }) => txHash ?? []),
    ]);
    const query = { recipient: this.#recipientOf(payment), asset: payment.asset };
    const source = this.#sourceOf(payment);
    const queries = [...hashes].map((txHash) => ({ ...query, txHash, source }));
    return { payment, tracked, sameNonceRecords, queries };
  }

  /** Once the payment is in a block, the provider has nothing to add. */
  #awaitsFinality(one: SlotView | null): boolean {
    return (one?.queries ?? []).some((query) => {
      const receipt = this.#receipts?.get(query);
      return receipt?.state === 'included' && receipt.transfers.length > 0;
    });
  }

  #observationOf(
    { payment, tracked, sameNonceRecords, queries }: SlotView,
    { seenBroadcast }: SlotData,
    missing: Set<string>,
  ): Observation | null {
    const receipts = this.#receipts && new Map<string, Receipt>();
    for (const query of receipts ? queries : []) {
      const receipt = this.#receipts?.get(query);
      if (!receipt) return null;
      receipts?.set(query.txHash, receipt);
    }
    const parties = { source: this.#sourceOf(payment), recipient: this.#recipientOf(payment) };
    const fromProvider = { tracked, sameNonceRecords, missing, seenBroadcast };
    return observationFrom({ payment, ...parties, ...fromProvider, receipts });
  }

  #sourceOf({ source }: Payment): string {
    return source?.address ?? this.#source;
  }

  #recipientOf({ destination: { address } }: Payment): string {
    return canonicalAddress(this.#chain, address);
  }
}
