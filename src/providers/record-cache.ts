import { reasonOf } from '../core/errors.ts';
import type { Runtime } from '../core/runtime.ts';
import type { StoredSlot } from '../core/sender.ts';
import { RecordIndex, type TrackedAttempt, trackAttempts } from './attempts.ts';
import { type ProviderClient, requestOf } from './client.ts';
import { inFlight, type ProviderRecord } from './record.ts';

const LOOK_UPS_PER_ROUND = 16;
/** How far the provider's clock may be behind ours without costing extra look-ups. */
const CLOCK_SKEW_MS = 60_000;
const REREAD_ENDED_MS = 30_000;
const FORGET_AFTER_MS = 600_000;

/**
 * A wallet's recent records, kept fresh at a bounded cost. However many slots are live, a round is
 * at most two pages of the listing, which also shows replacements made at the provider, and a few
 * look-ups for what the listing left out.
 */
export class RecordCache {
  readonly #client: ProviderClient;
  readonly #runtime: Runtime;
  readonly #entries = new Map<string, { record: ProviderRecord; usedAt: number }>();
  /** When each attempt was last looked up by itself. */
  readonly #askedAt = new Map<string, number>();
  #index: RecordIndex | undefined;
  #backlog: { since: number; page: string } | null = null;

  constructor(client: ProviderClient, runtime: Runtime) {
    this.#client = client;
    this.#runtime = runtime;
  }

  records(): ProviderRecord[] {
    return [...this.#entries.values()].map(({ record }) => record);
  }

  index(): RecordIndex {
    this.#index ??= new RecordIndex(this.records());
    return this.#index;
  }

  /** Never throws. Gives the keys that the provider was asked for and does not know. */
  async refresh(slots: readonly StoredSlot[]): Promise<Set<string>> {
    const missing = new Set<string>();
    if (slots.length === 0) return missing;
    const listed = await this.#list(slots);
    const index = this.index();
    const due = slots
      .flatMap((slot) =>
        trackAttempts(slot, index).map((entry) => ({ ...entry, asset: slot.payments[0]?.asset })),
      )
      .filter((entry) => this.#isDue(entry, listed))
      .sort((a, b) => (this.#askedAt.get(a.key) ?? 0) - (this.#askedAt.get(b.key) ?? 0));
    await Promise.all(
      due.slice(0, LOOK_UPS_PER_ROUND).map(async ({ key, attempt, record, asset }) => {
        const providerId = record?.id ?? attempt?.providerId ?? null;
        const found = await this.#orUndefined(this.#client.find({ key, providerId, asset }));
        if (found === undefined) return;
        this.#askedAt.set(key, this.#runtime.clock.now());
        if (found) this.#put(found);
        else missing.add(key);
      }),
    );
    return missing;
  }

  /** Forgets what no slot has used for a while. */
  retain(used: Iterable<ProviderRecord>): void {
    const now = this.#runtime.clock.now();
    for (const record of used) this.#entries.set(record.id, { record, usedAt: now });
    for (const [id, { usedAt }] of this.#entries) {
      if (now - usedAt <= FORGET_AFTER_MS) continue;
      this.#entries.delete(id);
      this.#index = undefined;
    }
    for (const [key, askedAt] of this.#askedAt) {
      if (now - askedAt > FORGET_AFTER_MS) this.#askedAt.delete(key);
    }
  }

  /** Reads the newest page, and one more of the older ones in turn. Gives the ids that it saw. */
  async #list(slots: readonly StoredSlot[]): Promise<Set<string>> {
    const index = this.index();
    const since = slots.reduce((earliest, slot) => {
      const createdAt = trackAttempts(slot, index)[0]?.record?.createdAt;
      return Math.min(earliest, createdAt ?? slot.storedAt - CLOCK_SKEW_MS);
    }, Number.POSITIVE_INFINITY);
    const newest = await this.#orUndefined(this.#client.list(since, null));
    const backlog = newest?.next ? (this.#backlog ?? { since, page: newest.next }) : null;
    const older =
      backlog && (await this.#orUndefined(this.#client.list(backlog.since, backlog.page)));
    this.#backlog = backlog && older?.next ? { since: backlog.since, page: older.next } : null;

    const records = [...(newest?.records ?? []), ...(older?.records ?? [])];
    for (const record of records) this.#put(record);
    return new Set(records.map(({ id }) => id));
  }

  #isDue({ key, attempt, record }: TrackedAttempt, listed: ReadonlySet<string>): boolean {
    if (record) {
      const sinceAskedMs = this.#runtime.clock.now() - (this.#askedAt.get(key) ?? 0);
      return !listed.has(record.id) && (inFlight(record) || sinceAskedMs > REREAD_ENDED_MS);
    }
    if (!attempt) return false;
    if (attempt.providerId !== null) return true;
    return attempt.sends > 0 && requestOf(attempt)?.action === 'pay';
  }

  #put(record: ProviderRecord): void {
    this.#index = undefined;
    if (record.formerId) this.#entries.delete(record.formerId);
    this.#entries.set(record.id, { record, usedAt: this.#runtime.clock.now() });
  }

  /** One failed read must not hide what the other reads, and the chain, have to say. */
  #orUndefined<Result>(read: Promise<Result>): Promise<Result | undefined> {
    return read.catch((error: unknown) => {
      this.#runtime.log.debug({ reason: reasonOf(error) }, 'provider look-up failed');
      return undefined;
    });
  }
}
