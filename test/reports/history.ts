import { randomUUID } from 'node:crypto';
import { parseEther } from 'viem';
import type { Database } from '../../src/db/database.ts';
import { closeBooks } from '../../src/reports/actions/close.ts';
import { PAGE } from '../../src/reports/queries/totals.ts';

// A random ledger, written with plain SQL and kept in memory too. What the reports should say is
// worked out from that copy, with none of their code.

export const START = Date.UTC(2025, 0, 25);
export const HOUR = 3_600_000;
export const USERS = ['alice', 'bob', '=carol', 'sluice:house'];

const CHAINS = ['eth', 'eth', 'sol'];

export interface Row {
  id: number;
  at: number;
  /** When it counts: its own time, kept between the closes before and after its commit. */
  bookedAt: number;
  kind: string;
  debit: string;
  credit: string;
  asset: string;
  amount: bigint;
  userId?: string;
  lane?: number;
  address?: string;
  subject?: string;
  isRefund?: boolean;
  requestId?: string;
  txHash?: string;
  /** Of a fee: its chain, and what each part of it was for. */
  fees?: { chain: string; shares: [purpose: string, amount: bigint][] };
}

type Line = Omit<Row, 'id' | 'at' | 'bookedAt'>;

export class History {
  readonly rows: Row[] = [];
  now = START;
  #closedAt = 0;
  #open: Row[] = [];
  #state: number;

  constructor(
    readonly database: Database,
    seed: number,
  ) {
    this.#state = seed;
  }

  below(limit: number) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * limit);
  }

  pick<Item>(items: readonly Item[]) {
    return items[this.below(items.length)] as Item;
  }

  async begin() {
    for (const [index, chain] of CHAINS.entries()) {
      await this.database.query(
        `insert into lanes (network, address, label, chain, backend, condition, funds) values ($1, $2, $3, $1, $4, '{}', '{}')`,
        [chain, `a${index}`, `${chain}:hot-${index + 1}`, index === 1 ? 'vault' : 'self'],
      );
    }
    await this.#setClock();
  }

  /** Some hours of traffic, and then a close. */
  async play(steps: number) {
    for (let step = 0; step < steps; step++) {
      this.now += 1 + this.below(2 * HOUR);
      const skew = this.below(8) === 0 ? (this.below(200) - 100) * HOUR : 0;
      for (const line of await this.#business()) await this.#post(line, this.now + skew);
      // Unused ids make a short history span many pages.
      if (this.below(6) === 0) {
        await this.database.query(
          `select setval('postings_id_seq', nextval('postings_id_seq') + $1)`,
          [this.below(1.5 * PAGE)],
        );
      }
    }
    await this.close();
  }

  async close() {
    this.now += 1 + this.below(HOUR);
    await this.#setClock();
    await closeBooks(this.database, { everyBlock: true });
    for (const row of this.#open)
      row.bookedAt = Math.min(Math.max(row.at, this.#closedAt), this.now - 1);
    [this.#open, this.#closedAt] = [[], this.now];
  }

  between(from: number, to: number) {
    return this.rows.filter(({ bookedAt }) => bookedAt >= from && bookedAt < to);
  }

  async #setClock() {
    await this.database.query(
      `create or replace function database_time() returns timestamptz language sql
       as $$ select timestamptz '${new Date(this.now).toISOString()}' $$`,
    );
  }

  async #post(line: Line, at: number) {
    const { kind, subject, debit, credit, asset, amount, userId, lane, address } = line;
    const [added] = await this.database.query<{ id: string }>(
      `insert into postings (at, kind, subject, debit, credit, asset, amount, user_id, lane_id, address)
       values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) returning id`,
      [new Date(at), kind, subject, debit, credit, asset, `${amount}`, userId, lane, address],
    );
    const row = { ...line, id: Number(added?.id), at, bookedAt: Number.POSITIVE_INFINITY };
    this.rows.push(row);
    this.#open.push(row);
  }

  async #business(): Promise<Line[]> {
    const money = {
      asset: this.pick(['USDC', 'ETH']),
      amount: parseEther(`${1 + this.below(900)}`) + BigInt(this.below(1e9)),
    };
    const lane = 1 + this.below(CHAINS.length);
    const line = (text: string, more: Partial<Line> = {}): Line => {
      const [kind = '', debit = '', credit = ''] = text.split(' ');
      return { kind, debit, credit, ...money, ...more };
    };
    const userId = this.pick(USERS.slice(0, 3));
    const chain = CHAINS[lane - 1] as string;
    const simple = [
      line('credit external available', { userId }),
      line('deposit external quarantine'),
      line('receipt uncollected external', { address: chain }),
      line('network_fee house:network_fees uncollected', {
        address: chain,
        amount: 3n,
        fees: { chain, shares: [['collection', 3n]] },
      }),
      line('arrival wallet house:treasury', { lane, amount: money.amount * 9n }),
      line('transfer cold house:treasury', { address: `${chain}:c${this.below(2)}` }),
      line('transfer in_transit house:treasury', { address: `${chain}:a0` }),
      line('network_fee house:network_fees wallet', {
        lane,
        fees: { chain, shares: [['upkeep', money.amount]] },
      }),
    ];
    if (this.below(2) === 0) return [this.pick(simple)];

    // One slot, with up to three withdrawals.
    const slot = randomUUID();
    const lines: Line[] = [];
    const carried: { id: string; purpose: string }[] = [];
    for (let count = this.below(4); count > 0; count--) {
      const kind = this.pick(['user', 'user', 'refund', 'sweep', 'collection']);
      const outcome = this.pick(['paid', 'paid', 'not_paid', 'pending']);
      const [id, txHash] = [randomUUID(), `0x${randomUUID()}`];
      const own = {
        subject: id,
        userId: kind === 'user' ? userId : 'sluice:house',
        isRefund: kind === 'refund',
        requestId: `r-${id}`,
      };
      await this.database.query(
        `insert into withdrawals (id, kind, request_id, user_id, chain, network, asset, decimals, amount, fee, address,
           recipient, created_by, created_at, status, outcome, due_at, version, updated_at, slot_id, tx_hash)
         values ($1, $2, $3, $4, $5, $5, 'X', 18, 1, 0, 'a', 'a', 'test', now(), 'HELD', $6, now(), 1, now(), $7, $8)`,
        [
          id,
          kind,
          own.requestId,
          own.userId,
          chain,
          outcome,
          outcome === 'pending' ? null : slot,
          txHash,
        ],
      );
      const paidFor = { user: 'withdrawals', refund: 'withdrawals', sweep: 'treasury' }[kind];
      carried.push({ id, purpose: paidFor ? (outcome === 'paid' ? paidFor : 'failures') : kind });

      const [fee, total] = [7n, money.amount + 7n];
      if (kind === 'refund') {
        lines.push(
          line('deposit external quarantine', { amount: total }),
          line('refund quarantine refunding', { amount: total }),
        );
      }
      const funder = { user: 'external', refund: 'refunding' }[kind] ?? 'house:treasury';
      lines.push(
        line(`credit ${funder} available`, { ...own, amount: total }),
        line('hold available held', { ...own, amount: total }),
      );
      if (outcome === 'paid') {
        lines.push(
          line('settle held wallet', { ...own, lane, txHash }),
          line('fee held house:fees', {
            ...own,
            amount: fee,
            txHash,
            fees: { chain, shares: [['charged', fee]] },
          }),
        );
      } else if (outcome === 'not_paid') {
        lines.push(
          line('release held available', { ...own, amount: total, txHash }),
          line(`debit available ${funder}`, { ...own, amount: total }),
        );
      }
    }
    await this.database.query(
      `insert into slots (id, lane_id, backend, withdrawal_ids, stored_at, waiting_since) values ($1, $2, 'self', $3, now(), now())`,
      [slot, lane, carried.map(({ id }) => id)],
    );
    const amount = BigInt(1000 + this.below(1000));
    const purposes = carried.length > 0 ? carried.map(({ purpose }) => purpose) : ['upkeep'];
    const size = BigInt(purposes.length);
    const shares = purposes.map((purpose, place): [string, bigint] => [
      purpose,
      (amount + size - 1n - BigInt(place)) / size,
    ]);
    return [
      ...lines,
      line('network_fee house:network_fees wallet', {
        subject: slot,
        lane,
        asset: 'ETH',
        amount,
        fees: { chain, shares },
      }),
    ];
  }
}
