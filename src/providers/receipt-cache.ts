import type { ChainReader, Receipt, ReceiptQuery } from '../core/chain.ts';

const BATCH = 16;

interface Entry {
  receipt: Receipt;
  round: number;
}

/** Receipts for a lane's transactions, read so that those which only await finality cost little. */
export class ReceiptCache {
  readonly #reader: ChainReader;
  #entries = new Map<string, Entry>();
  #round = 0;

  constructor(reader: ChainReader) {
    this.#reader = reader;
  }

  /** As of the last `refresh`. Undefined if it could not be read. */
  get(query: ReceiptQuery): Receipt | undefined {
    return this.#entries.get(nameOf(query))?.receipt;
  }

  /** Never throws. Forgets every receipt that is not asked for. */
  async refresh(queries: readonly ReceiptQuery[]): Promise<void> {
    this.#round += 1;
    const before = this.#entries;
    this.#entries = new Map();
    const open: ReceiptQuery[] = [];
    const included: { query: ReceiptQuery; height: number; round: number }[] = [];
    for (const query of queries) {
      const entry = before.get(nameOf(query));
      if (entry?.receipt.state === 'included') {
        included.push({ query, height: entry.receipt.height, round: entry.round });
      } else if (entry?.receipt.state !== 'final') {
        open.push(query);
        continue;
      }
      this.#entries.set(nameOf(query), entry);
    }

    // Finality comes in order of height, so reading stops at the first block that still lacks it.
    included.sort((a, b) => a.height - b.height);
    while (included.length > 0) {
      const batch = included.splice(0, BATCH).map(({ query }) => query);
      await this.#read(batch);
      if (batch.some((query) => this.get(query)?.state === 'included')) break;
    }
    // The others take turns, which notices a reorg. A stale `included` decides nothing.
    included.sort((a, b) => a.round - b.round);
    open.push(...included.slice(0, BATCH).map(({ query }) => query));
    while (open.length > 0) await this.#read(open.splice(0, BATCH));
  }

  async #read(queries: readonly ReceiptQuery[]): Promise<void> {
    await Promise.allSettled(
      queries.map(async (query) => {
        const receipt = await this.#reader.receipt(query);
        this.#entries.set(nameOf(query), { receipt, round: this.#round });
      }),
    );
  }
}

function nameOf({ txHash, recipient, asset }: ReceiptQuery): string {
  return `${txHash} ${recipient} ${asset.symbol}`;
}
