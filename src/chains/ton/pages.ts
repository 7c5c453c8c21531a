import type { Address, Transaction } from '@ton/core';
import type { TransactionId } from './executed.ts';
import type { Nodes } from './nodes.ts';
import * as replies from './replies.ts';
import { notFound } from './rpc.ts';

/** Most walks end within the first page. */
const FIRST_PAGE = 10;
const FULL_PAGE = 100;

/**
 * The pages of one walk back through an account's history. Toncenter reads past `floor` to fill a
 * page, and fails all of it if it meets a pruned block. So a page that fails is cut to one
 * transaction, and the next ones grow again.
 */
export class Pages {
  #size = FIRST_PAGE;
  #growth = FULL_PAGE / FIRST_PAGE;
  #archival: true | undefined;

  constructor(
    private readonly nodes: Nodes,
    private readonly address: Address,
    private readonly floor: bigint,
  ) {}

  /** Newest first, from `start` or else from the account's newest. */
  async read(start?: TransactionId): Promise<Transaction[]> {
    const size = this.#size;
    this.#size = Math.min(size * this.#growth, FULL_PAGE);
    const page = await this.#ask(size, start).catch(notFound);
    if (page) return page;

    [this.#size, this.#growth] = [2, 2];
    const single = await this.#ask(1, start).catch(notFound);
    if (single) return single;
    this.#archival = true;
    return this.#ask(1, start);
  }

  /** `archival: false` would rule archival liteservers out, and some endpoints have no other. */
  #ask(limit: number, start: TransactionId | undefined): Promise<Transaction[]> {
    const { address, floor } = this;
    const params = { address: address.toString(), limit, to_lt: String(floor), ...start };
    return this.nodes.read(
      'getTransactions',
      { ...params, archival: this.#archival },
      replies.transactions,
    );
  }
}
