import type { AttemptKind, AttemptUpdate, StoredAttempt, StoredSlot } from '../core/sender.ts';
import { requestOf } from './client.ts';
import type { ProviderRecord } from './record.ts';

/** One attempt of a slot: stored, found at the provider, or both. */
export interface TrackedAttempt {
  key: string;
  kind: AttemptKind;
  /** The `key` of the attempt that it replaces. */
  replaces: string | null;
  attempt: StoredAttempt | null;
  record: ProviderRecord | null;
  /** The provider's current hash first, then the stored one if that differs. */
  hashes: string[];
}

/** Records by every name that can tie them to a slot. */
export class RecordIndex {
  readonly #byName = new Map<string, ProviderRecord[]>();

  constructor(records: Iterable<ProviderRecord>) {
    for (const record of records) {
      for (const field of ['id', 'formerId', 'key', 'txHash', 'replaces', 'nonce'] as const) {
        const value = record[field] ?? null;
        if (value === null) continue;
        const name = `${field}:${value}`;
        this.#byName.set(name, [...(this.#byName.get(name) ?? []), record]);
      }
    }
  }

  with(field: keyof ProviderRecord, value: string | number | null | undefined): ProviderRecord[] {
    if (value === null || value === undefined) return [];
    return this.#byName.get(`${field}:${value}`) ?? [];
  }
}

/** A slot's stored attempts, oldest first, then whatever else the provider made of them. */
export function trackAttempts(slot: StoredSlot, index: RecordIndex): TrackedAttempt[] {
  const unclaimed = relatedRecords(slot, index);
  const claim = (test: (record: ProviderRecord) => boolean): ProviderRecord | null => {
    const record = [...unclaimed].find(test) ?? null;
    if (record) unclaimed.delete(record);
    return record;
  };
  const byId = slot.attempts.map(({ providerId }) =>
    claim(({ id, formerId }) => id === providerId || formerId === providerId),
  );
  const tracked = slot.attempts.map((attempt, place): TrackedAttempt => {
    const record = byId[place] ?? claim((one) => madeBy(attempt, one));
    const { key, kind, replaces } = attempt;
    return { key, kind, replaces, attempt, record, hashes: hashesOf(record, attempt) };
  });
  for (const record of [...unclaimed].sort((a, b) => a.createdAt - b.createdAt)) {
    const replaced = tracked.find((entry) => namesOf(entry).includes(record.replaces ?? ''));
    tracked.push({
      key: record.id,
      kind: kindOf(record),
      replaces: (replaced ?? tracked[0])?.key ?? null,
      attempt: null,
      record,
      hashes: hashesOf(record, null),
    });
  }
  return tracked;
}

/** What the database does not know yet. */
export function attemptUpdates(tracked: readonly TrackedAttempt[]): AttemptUpdate[] {
  return tracked.flatMap(({ key, kind, replaces, attempt, record }) => {
    if (!record) return [];
    const news = { key, providerId: record.id, ...(record.txHash && { txHash: record.txHash }) };
    if (!attempt) return [{ ...news, kind, ...(replaces && { replaces }) }];
    const sameHash = record.txHash === null || record.txHash === attempt.txHash;
    return sameHash && record.id === attempt.providerId ? [] : [news];
  });
}

function relatedRecords(slot: StoredSlot, index: RecordIndex): Set<ProviderRecord> {
  const related = new Set(
    slot.attempts.flatMap(({ key, providerId, txHash }) => [
      ...index.with('id', providerId),
      ...index.with('formerId', providerId),
      ...index.with('key', key),
      ...index.with('replaces', txHash),
    ]),
  );
  // A set's iterator reaches what is added on the way, so this follows chains of any length.
  for (const { id, txHash } of related) {
    for (const next of [...index.with('replaces', id), ...index.with('replaces', txHash)]) {
      related.add(next);
    }
  }
  return related;
}

function madeBy(attempt: StoredAttempt, record: ProviderRecord): boolean {
  // A replacement may inherit the idempotency id of what it replaces.
  if (attempt.kind === 'original') return record.key === attempt.key && record.replaces === null;
  if (attempt.providerId !== null) return false;
  if (record.key === attempt.key) return true;
  // Some replacements take no idempotency id, so one whose reply was lost is known by its target.
  const request = requestOf(attempt);
  if (!request?.target || request.action !== kindOf(record) || record.replaces === null) {
    return false;
  }
  return record.replaces === request.target.id || record.replaces === request.target.txHash;
}

function kindOf({ transfer }: ProviderRecord): AttemptKind {
  return transfer?.units === 0n ? 'drop' : 'boost';
}

function hashesOf(record: ProviderRecord | null, attempt: StoredAttempt | null): string[] {
  return [...new Set([record?.txHash, attempt?.txHash])].filter((hash) => typeof hash === 'string');
}

function namesOf({ record, hashes }: TrackedAttempt): string[] {
  return record ? [record.id, ...hashes] : hashes;
}

/** An attempt that is known to exist and has not been read may be the one that pays. */
export function hasUnreadAttempt(tracked: readonly TrackedAttempt[]): boolean {
  const isRead = (name: string): boolean =>
    tracked.some(({ record }) => record?.id === name || record?.txHash === name);
  return tracked.some(({ record, attempt }) =>
    record ? record.replacedBy && !isRead(record.replacedBy) : attempt?.providerId,
  );
}

/** Whether the provider may have an attempt that it has shown no record of. */
export function mayHaveArrived(attempt: StoredAttempt | null): boolean {
  if (!attempt || attempt.sends === 0) return false;
  return attempt.sends > 1 || attempt.lastSend?.result !== 'not-sent';
}
