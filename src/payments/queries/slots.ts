import { and, asc, eq, gte, isNotNull, isNull, lt, sql } from 'drizzle-orm';
import type { StoredAttempt, StoredSlot } from '../../core/sender.ts';
import { type Session, type Statement, timestamp } from '../../db/database.ts';
import { storableJson } from '../../db/storable.ts';
import {
  assumedProgress,
  isKnownToHaveArrived,
  newestAttempt,
  type Slot,
  type SlotEnding,
} from '../rules/slot.ts';
import { isInLiveSlot, paymentOf } from '../rules/withdrawal.ts';
import { attempts, slots } from '../tables/lanes.ts';
import { findWithdrawals } from './withdrawals.ts';

const ATTEMPT_COLUMNS =
  'slot_id, ordinal, key, kind, tx_hash, provider_id, replaces, payload, max_fee, sends, stored_at, fills_gap, drop_for';

const attemptsIn = (parameter: string): string => `
  insert into attempts (${ATTEMPT_COLUMNS}) select * from json_to_recordset(${parameter}) as attempt (
    "slotId" uuid, ordinal smallint, key text, kind text, "txHash" text, "providerId" text,
    replaces text, payload text, "maxFee" numeric, sends integer, "storedAt" timestamptz,
    "fillsGap" boolean, "dropFor" uuid
  )`;

const INSERT: Statement = {
  name: 'insert-slots',
  text: `
    with stored as (${attemptsIn('$2')})
    insert into slots (id, nonce, withdrawal_ids, data, lane_id, backend, account, stored_at, waiting_since)
    select *, $3, $4, $5, $6, $6
    from json_to_recordset($1) as slot (id uuid, nonce bigint, members uuid[], data jsonb)`,
};

const UPDATE: Statement = {
  name: 'update-slots',
  text: `
    update slots set data = slot.data, waiting_since = slot.since, booked = slot.booked,
      height = slot.height, proof = slot.proof, nonce_unused = slot.unused is true,
      ended_at = case when slot.proof is not null then $2::timestamptz end
    from json_to_recordset($1) as slot (
      id uuid, data jsonb, since timestamptz, booked jsonb, height bigint, proof jsonb, unused boolean
    )
    where slots.id = slot.id`,
};

interface SlotOwner {
  laneId: number;
  backend: string;
  account: string | null;
}

export async function insertSlots(
  tx: Session,
  owner: SlotOwner,
  added: readonly Slot[],
  now: number,
): Promise<void> {
  if (added.length === 0) return;
  const rows = added.map(({ id, nonce, withdrawals, data }) => ({
    id,
    nonce,
    members: withdrawals.map((withdrawal) => withdrawal.id),
    data,
  }));
  const { laneId, backend, account } = owner;
  await tx.write(INSERT, [
    storableJson(rows),
    attemptRows(added),
    laneId,
    backend,
    account,
    timestamp(now),
  ]);
}

export async function updateSlots(
  tx: Session,
  changed: readonly { slot: Slot; ending: SlotEnding | null }[],
  now: number,
): Promise<void> {
  if (changed.length === 0) return;
  const rows = changed.map(({ slot, ending }) => ({
    id: slot.id,
    data: slot.data,
    since: timestamp(slot.waitingSince),
    booked: Object.fromEntries(
      Object.entries(slot.booked).map(([asset, amount]) => [asset, String(amount)]),
    ),
    height: slot.height,
    proof: ending?.proof,
    unused: ending?.nonceUnused,
  }));
  await tx.write(UPDATE, [storableJson(rows), timestamp(now)]);
}

/** Adds new attempts, and what has been learnt of the others. What was signed never changes. */
export async function saveAttempts(tx: Session, changed: readonly StoredSlot[]): Promise<void> {
  if (changed.length === 0) return;
  await tx.write(
    `${attemptsIn('$1')} on conflict (slot_id, ordinal) do update
     set tx_hash = excluded.tx_hash, provider_id = excluded.provider_id, sends = excluded.sends`,
    [attemptRows(changed)],
  );
}

function attemptRows(owners: readonly StoredSlot[]): string {
  const rows = owners.flatMap((slot) =>
    slot.attempts.map((attempt, ordinal) => ({
      slotId: slot.id,
      ordinal,
      ...attempt,
      maxFee: attempt.maxFee.toString(),
      storedAt: timestamp(attempt.storedAt),
      lastSend: undefined,
    })),
  );
  return storableJson(rows);
}

/** Oldest first. */
export async function loadLiveSlots(session: Session, laneId: number): Promise<Slot[]> {
  const rows = await session.orm
    .select()
    .from(slots)
    .where(and(eq(slots.laneId, laneId), isNull(slots.endedAt)))
    .orderBy(asc(slots.nonce), asc(slots.storedAt), asc(slots.id));
  const stored = await attemptsOf(
    session,
    rows.map(({ id }) => id),
  );
  const members = await findWithdrawals(
    session,
    rows.flatMap(({ withdrawalIds }) => withdrawalIds),
  );
  const byId = new Map(
    members.filter(isInLiveSlot).map((withdrawal) => [withdrawal.id, withdrawal]),
  );

  return rows.map(({ id, nonce, data, storedAt, waitingSince, withdrawalIds, booked }) => {
    const withdrawals = withdrawalIds
      .flatMap((member) => byId.get(member) ?? [])
      .filter(({ slotId }) => slotId === id);
    return {
      id,
      nonce,
      data,
      storedAt,
      waitingSince,
      withdrawals,
      payments: withdrawals.map(paymentOf),
      attempts: stored.get(id) ?? [],
      withdrawalIds,
      booked: Object.fromEntries(
        Object.entries(booked ?? {}).map(([asset, amount]) => [asset, BigInt(amount)]),
      ),
      progress: assumedProgress(withdrawals, stored.get(id) ?? []),
      arrived: isKnownToHaveArrived(withdrawals, stored.get(id) ?? []),
      height: null,
      unboostable: null,
    };
  });
}

/** Ended slots in a range of nonces, each with only the attempt that was seen to land. */
export async function loadLandedSlots(
  session: Session,
  laneId: number,
  from: number,
  below: number,
): Promise<StoredSlot[]> {
  const rows = await session.orm
    .select()
    .from(slots)
    .where(
      and(
        eq(slots.laneId, laneId),
        gte(slots.nonce, from),
        lt(slots.nonce, below),
        sql`not nonce_unused`,
        isNotNull(slots.endedAt),
      ),
    )
    .orderBy(asc(slots.nonce))
    .limit(1000);
  const stored = await attemptsOf(
    session,
    rows.map(({ id }) => id),
  );
  return rows
    .map(({ id, nonce, data, storedAt, proof }) => {
      const landed = (stored.get(id) ?? []).filter(({ key }) => key === proof?.key);
      return { id, nonce, data, storedAt, payments: [], attempts: landed };
    })
    .filter((slot) => slot.attempts.length > 0 && newestAttempt(slot).payload !== null);
}

async function attemptsOf(
  session: Session,
  slotIds: string[],
): Promise<Map<string, StoredAttempt[]>> {
  const bySlot = new Map<string, StoredAttempt[]>(slotIds.map((id) => [id, []]));
  if (slotIds.length === 0) return bySlot;
  const rows = await session.orm
    .select()
    .from(attempts)
    .where(sql`${attempts.slotId} = any(${sql.param(slotIds)}::uuid[])`)
    .orderBy(asc(attempts.ordinal));
  for (const { slotId, ordinal: _, fillsGap, dropFor, ...attempt } of rows) {
    const purpose = { fillsGap: fillsGap ?? undefined, dropFor: dropFor ?? undefined };
    bySlot.get(slotId)?.push({ ...attempt, ...purpose, lastSend: null });
  }
  return bySlot;
}

/** An attempt as clients may see it: without what was signed. */
export type AttemptRecord = Pick<
  StoredAttempt,
  'key' | 'kind' | 'txHash' | 'providerId' | 'replaces' | 'storedAt'
> & {
  slotId: string;
  nonce: number | null;
  backend: string;
  /** Those that its slot was stored with, in order. */
  withdrawalIds: string[];
  fillsGap: boolean | null;
  dropFor: string | null;
  /** Its slot has ended with this one in a block. */
  landed: boolean;
};

/** By slot, oldest first. */
export async function attemptRecordsOf(
  session: Session,
  slotIds: string[],
): Promise<Map<string, AttemptRecord[]>> {
  const bySlot = new Map<string, AttemptRecord[]>(slotIds.map((id) => [id, []]));
  if (slotIds.length === 0) return bySlot;
  const { slotId, key, kind, txHash, providerId, replaces, storedAt } = attempts;
  const rows = await session.orm
    .select({
      slotId,
      key,
      kind,
      txHash,
      providerId,
      replaces,
      storedAt,
      nonce: slots.nonce,
      backend: slots.backend,
      withdrawalIds: slots.withdrawalIds,
      dropFor: attempts.dropFor,
      fillsGap: attempts.fillsGap,
      landed: sql<boolean>`(${slots.proof} ->> 'key' = ${key}) is true`,
    })
    .from(attempts)
    .innerJoin(slots, eq(slots.id, slotId))
    .where(sql`${slotId} = any(${sql.param([...bySlot.keys()])}::uuid[])`)
    .orderBy(asc(attempts.ordinal));
  for (const row of rows) bySlot.get(row.slotId)?.push(row);
  return bySlot;
}

/** What a slot now offers. Its `payload` is a secret. */
export async function newestAttemptOf(
  session: Session,
  slotId: string,
): Promise<Pick<StoredAttempt, 'payload' | 'maxFee'> | undefined> {
  return (await attemptsOf(session, [slotId])).get(slotId)?.at(-1);
}

/** Which of these keys, hashes or provider ids belong to a stored attempt. */
export async function knownAttempts(
  session: Session,
  ids: readonly string[],
): Promise<Set<string>> {
  if (ids.length === 0) return new Set();
  const rows = await session.query<{ id: string }>(
    `select key as id from attempts where key = any($1)
     union all select tx_hash from attempts where tx_hash = any($1) and tx_hash <> key
     union all select provider_id from attempts where provider_id = any($1)`,
    [ids],
  );
  return new Set(rows.map(({ id }) => id));
}
