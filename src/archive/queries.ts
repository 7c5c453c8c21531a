import { and, asc, inArray, notInArray, sql } from 'drizzle-orm';
import { type Session, timestamp } from '../db/database.ts';
import { UNREAD_OWN_PAYMENT } from '../deposits/queries/own-payments.ts';
import { expandEvent, HISTORY_ARCHIVED } from '../events/queries/events.ts';
import { endOfEvents } from '../events/queries/horizon.ts';
import { events } from '../events/tables/events.ts';
import { receivers } from '../events/tables/webhooks.ts';
import { showEvent } from '../events/views.ts';

/** The rows that one statement looks through, which bounds its time however few of them are old. */
const WINDOW = 5000;

/** Findings, what cleared them and who paused a lane are stored only as events. The last is the archive's own index. */
const KEPT_TYPES = [
  'reconciliation.finding',
  'reconciliation.completed',
  'lane.synced',
  'lane.paused',
  HISTORY_ARCHIVED,
];

/** A row that may go, and what the archive keeps of it. */
export interface OldRow {
  key: object;
  records: object[];
}

export interface History {
  kind: 'events' | 'attempts';
  /** Walks the table once. */
  read(session: Session, before: number): AsyncIterable<OldRow[]>;
  remove(tx: Session, keys: readonly object[]): Promise<void>;
}

/** It leaves those of open withdrawals, and those that a receiver or the deposits have yet to get. */
export function oldEvents(receiverNames: readonly string[]): History {
  return {
    kind: 'events',
    async *read(session, before) {
      const [endCommit, endId] = await firstUnsent(session, receiverNames);
      for (let after = ['0', '0']; ; ) {
        const [last] = await session.query<{ commit: string; id: string }>(
          `select * from (
             select commit, id from events where (commit, id) > ($1, $2) and (commit, id) < ($3, $4)
             order by commit, id limit ${WINDOW}
           ) as page order by commit desc, id desc limit 1`,
          [...after, endCommit, endId],
        );
        if (!last) return;
        yield await eventsBetween(session, after, [last.commit, last.id], before);
        after = [last.commit, last.id];
      }
    },
    async remove(tx, keys) {
      await tx.write(`set local sluice.archiving = on`, []);
      await tx.write(
        `delete from events using json_to_recordset($1) as archived (commit bigint, id bigint)
         where events.commit = archived.commit and events.id = archived.id`,
        [JSON.stringify(keys)],
      );
    },
  };
}

async function firstUnsent(session: Session, names: readonly string[]): Promise<number[]> {
  const [slowest] = await session.orm
    .select({ position: receivers.position })
    .from(receivers)
    .where(inArray(receivers.name, [...names]))
    .orderBy(asc(receivers.position))
    .limit(1);
  return slowest?.position ?? endOfEvents(session);
}

async function eventsBetween(
  session: Session,
  after: string[],
  through: string[],
  before: number,
): Promise<OldRow[]> {
  const key = sql`(${events.commit}, ${events.id})`;
  const rows = await session.orm
    .select({
      event: events,
      requestId: sql<string | null>`withdrawals.request_id`,
      userId: sql<string | null>`withdrawals.user_id`,
    })
    .from(events)
    .leftJoin(sql`withdrawals`, sql`withdrawals.id = ${events.withdrawalId}`)
    .where(
      and(
        sql`${key} > (${after[0]}, ${after[1]}) and ${key} <= (${through[0]}, ${through[1]})`,
        sql`greatest(${events.at}, withdrawals.updated_at) < ${timestamp(before)}`,
        sql`withdrawals.outcome is distinct from 'pending'`,
        sql.raw(`not ${UNREAD_OWN_PAYMENT}`),
        notInArray(events.type, KEPT_TYPES),
      ),
    )
    .orderBy(asc(events.commit), asc(events.id));
  return rows.map(({ event, requestId, userId }) => {
    const { commit, id, withdrawalId } = event;
    const steps = expandEvent(event, { id: withdrawalId, requestId, userId });
    return {
      key: { commit, id },
      records: steps.map((step) => ({ ...showEvent(step), withdrawalId })),
    };
  });
}

/** A reorg can still undo a slot above its lane's final height, and only the same bytes put it back. */
const MAY_BE_RESENT = `nonce is not null and height > (select books_height from lanes where lanes.id = lane_id)`;

/** The signed bytes of attempts whose slot has ended. Their hashes and the slot's proof stay. */
export const oldAttempts: History = {
  kind: 'attempts',
  async *read(session, before) {
    for (let after = ''; ; ) {
      const [{ last }] = (await session.query(
        `select max(key) as last from (select key from attempts where key > $1 order by key limit ${WINDOW}) as page`,
        [after],
      )) as [{ last: string | null }];
      if (last === null) return;
      const rows = await session.query<{ key: string }>(
        `select key, slot_id as "slotId", ordinal, withdrawal_ids as "withdrawalIds", kind,
           tx_hash as "txHash", attempts.stored_at as "storedAt", payload
         from attempts join slots on slots.id = slot_id
         where key > $1 and key <= $2 and payload is not null and ended_at < $3
           and (${MAY_BE_RESENT}) is not true order by key`,
        [after, last, timestamp(before)],
      );
      yield rows.map((row) => ({ key: { key: row.key }, records: [row] }));
      after = last;
    }
  },
  async remove(tx, keys) {
    await tx.write(
      `update attempts set payload = null from json_to_recordset($1) as archived (key text)
       where attempts.key = archived.key`,
      [JSON.stringify(keys)],
    );
  },
};
