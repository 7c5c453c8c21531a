import { Batcher } from '../../db/batcher.ts';
import { type Database, type Statement, timestamp } from '../../db/database.ts';
import type { Posting } from '../../ledger/rules/postings.ts';
import { addressPosting } from '../../ledger/rules/transfers.ts';
import type { LaneState } from '../rules/lane.ts';
import type { Lease } from './lanes.ts';

const LANES_AT_ONCE = 500;

/** A wallet, and the height at which its balance was read. */
interface BooksQuery {
  laneId: number;
  address: string;
  height: number | null;
}

interface WalletBooks {
  balance: Map<string, bigint>;
  /** What slots that ended above the height have taken from it. */
  bookedAbove: Map<string, bigint>;
  /** What such slots have collected into it. */
  collectedAbove: Map<string, bigint>;
  /** These end each transfer from another hot wallet that the balance has in it. */
  transfersEnded: Posting[];
}

/** All that a reconciliation which found nothing leaves behind. */
export type Progress = Pick<LaneState, 'booksHeight' | 'historyCursor'> & { reconciledAt: number };

const READ: Statement = {
  name: 'read-books',
  text: `
    select place::integer - 1 as place, found.*
    from rows from (json_to_recordset($1) as ("laneId" integer, address text, height bigint))
      with ordinality as asked (lane, wallet, read_at, place),
    lateral (
      select 'balance' as part, asset, balance as amount, null::uuid as subject from books where lane_id = lane
      union all
      select case when value::numeric < 0 then 'collectedAbove' else 'bookedAbove' end, key,
        sum(abs(value::numeric)), null::uuid
      from slots, jsonb_each_text(booked)
      where lane_id = lane and ended_at is not null and height > read_at group by 1, 2
      union all
      select 'transfersEnded', sent.asset, sent.amount, sent.subject from postings as sent
      where sent.address = wallet and sent.debit = 'in_transit'
        and not exists (select from postings where address = wallet and subject = sent.subject and kind = 'transfer_end')
        and (select height > read_at from withdrawals join slots on slots.id = slot_id where withdrawals.id = sent.subject) is not true
    ) as found`,
};

// A lane that is locked is left out, so that it holds up no other.
const SAVE: Statement = {
  name: 'save-reconciled',
  text: `
    with held as materialized (
      select saved.* from json_to_recordset($1)
        as saved (id integer, fence bigint, at timestamptz, height bigint, cursor text)
      join lanes using (id, fence) for no key update of lanes skip locked
    )
    update lanes set reconciled_at = at, books_height = height, history_cursor = cursor::jsonb
    from held where lanes.id = held.id returning lanes.id`,
};

/** Lanes that reconcile at one moment share these statements, which are most of an idle lane's cost. */
export class ReconciliationQueries {
  readonly #database: Database;
  readonly #reads = new Batcher(LANES_AT_ONCE, (queries: BooksQuery[]) => this.#read(queries));
  readonly #saves = new Batcher(LANES_AT_ONCE, (saves: (Lease & Progress)[]) => this.#save(saves));

  constructor(database: Database) {
    this.#database = database;
  }

  readBooks(query: BooksQuery): Promise<WalletBooks> {
    return this.#reads.add(query);
  }

  /** False if the lane was locked, or its lease is lost. */
  saveProgress(lease: Lease, progress: Progress): Promise<boolean> {
    return this.#saves.add({ ...lease, ...progress });
  }

  async #read(queries: BooksQuery[]): Promise<WalletBooks[]> {
    type Row = Record<'asset' | 'amount' | 'subject', string> & {
      place: number;
      part: keyof WalletBooks;
    };
    const rows = await this.#database.read<Row>(READ, [JSON.stringify(queries)]);
    const all = queries.map(
      (): WalletBooks => ({
        balance: new Map(),
        bookedAbove: new Map(),
        collectedAbove: new Map(),
        transfersEnded: [],
      }),
    );
    for (const { place, part, asset, subject, ...row } of rows) {
      const [books, { address }] = [all[place] as WalletBooks, queries[place] as BooksQuery];
      const amount = BigInt(row.amount);
      if (part !== 'transfersEnded') books[part].set(asset, amount);
      else books[part].push(addressPosting('reached_hot', { subject, asset, amount, address }));
    }
    return all;
  }

  async #save(saves: (Lease & Progress)[]): Promise<boolean[]> {
    const rows = saves.map(({ laneId, fence, reconciledAt, booksHeight, historyCursor }) => ({
      id: laneId,
      fence,
      at: timestamp(reconciledAt),
      height: booksHeight,
      cursor: JSON.stringify(historyCursor),
    }));
    // In a transaction, so that a statement which arrives after its failure changes nothing.
    const saved = await this.#database.queuedTransaction((tx) =>
      tx.query<{ id: number }>(SAVE, [JSON.stringify(rows)]),
    );
    const ids = new Set(saved.map(({ id }) => id));
    return saves.map(({ laneId }) => ids.has(laneId));
  }
}
