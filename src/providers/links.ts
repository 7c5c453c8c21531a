import type { AttemptKind, AttemptNews, StoredAttempt, StoredSlot } from '../core/sender.ts';
import { requestOf } from './client.ts';
import type { ProviderRecord } from './record.ts';

/** One attempt of a slot: stored, found at the provider, or both. */
export interface Link {
  key: string;
  kind: AttemptKind;
  /** The `key` of the link that it replaces. */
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
export function linksOf(slot: StoredSlot, index: RecordIndex): Link[] {
  const unclaimed = familyOf(slot, index);
  const claim = (test: (record: ProviderRecord) => boolean): ProviderRecord | null => {
    const record = [...unclaimed].find(test) ?? null;
    if (record) unclaimed.delete(record);
    return record;
  };
  const byId = slot.attempts.map(({ providerId }) =>
    claim(({ id, formerId }) => id === providerId || formerId === providerId),
  );
  const links = slot.attempts.map((attempt, place): Link => {
    const record = byId[place] ?? claim((one) => madeBy(attempt, one));
    const { key, kind, replaces } = attempt;
    return { key, kind, replaces, attempt, record, hashes: hashesOf(record, attempt) };
  });
  for (const record of [...unclaimed].sort((a, b) => a.createdAt - b.createdAt)) {
    const replaced = links.find((link) => namesOf(link).includes(record.replaces ?? ''));
    links.push({
      key: record.id,
      kind: kindOf(record),
      replaces: (replaced ?? links[0])?.key ?? null,
      attempt: null,
      record,
      hashes: hashesOf(record, null),
    });
  }
  return links;
}

/** What the store does not know yet. */
export function newsOf(links: readonly Link[]): AttemptNews[] {
  return links.flatMap(({ key, kind, replaces, attempt, record }) => {
    if (!record) return [];
    const news = { key, providerId: record.id, ...(record.txHash && { txHash: record.txHash }) };
    if (!attempt) return [{ ...news, kind, ...(replaces && { replaces }) }];
    const sameHash = record.txHash === null || record.txHash === attempt.txHash;
    return sameHash && record.id === attempt.providerId ? [] : [news];
  });
}

function familyOf(slot: StoredSlot, index: RecordIndex): Set<ProviderRecord> {
  const family = new Set(
    slot.attempts.flatMap(({ key, providerId, txHash }) => [
      ...index.with('id', providerId),
      ...index.with('formerId', providerId),
      ...index.with('key', key),
      ...index.with('replaces', txHash),
    ]),
  );
  // A set's iterator reaches what is added on the way, so this follows chains of any length.
  for (const { id, txHash } of family) {
    for (const next of [...index.with('replaces', id), ...index.with('replaces', txHash)]) {
      family.add(next);
    }
  }
  return family;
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

function namesOf({ record, hashes }: Link): string[] {
  return record ? [record.id, ...hashes] : hashes;
}
