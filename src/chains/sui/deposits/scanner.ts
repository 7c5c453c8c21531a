import type { ChainSettings, Scan, ScanQuery } from '../../../core/chain.ts';
import { BackendError } from '../../../core/errors.ts';
import type { Nodes } from '../nodes.ts';
import type { Checkpointed } from '../replies.ts';
import type { Rpc } from '../rpc.ts';
import { spendsOf, transfersOf } from '../transfers.ts';
import { type Cursor, type Page, readPage } from './checkpoints.ts';

/** A node gives 50 or 100, whatever is asked. */
const MAX_PAGE_CHECKPOINTS = 100;
/** A node's list ends at its index, which may be just short of its newest checkpoint. */
const INDEX_LAG = 8;

/** Reads every certified checkpoint, so its calls do not grow with the number of addresses. */
export class Scanner {
  readonly #nodes: Nodes;
  readonly #contracts: ReadonlySet<string | null>;
  #pageSize = MAX_PAGE_CHECKPOINTS;

  constructor({ assets }: ChainSettings, nodes: Nodes) {
    this.#nodes = nodes;
    this.#contracts = new Set([...assets.values()].map(({ contract }) => contract));
  }

  async scan({ cursor: stored, watched }: ScanQuery): Promise<Scan> {
    const from = stored as Cursor | null;
    const { transactions, cursor, head } = await this.#read(from);
    const found = this.#effectsOf(transactions);
    const parties = new Set([
      ...found.transfers.map(({ to }) => to),
      ...found.spends.map(({ address }) => address),
    ]);
    const ours = parties.size > 0 ? await watched.among([...parties]) : parties;
    return {
      transfers: found.transfers.filter(({ to }) => ours.has(to)),
      spends: found.spends.filter(({ address }) => ours.has(address)),
      cursor,
      height: cursor.height,
      finalHeight: head,
      // A few new checkpoints can wait for the next poll, or the scan would never rest.
      more: !!from && cursor.height > from.height && head - cursor.height > INDEX_LAG,
    };
  }

  /** From the first endpoint that has something new. */
  async #read(from: Cursor | null): Promise<Page> {
    const size = this.#pageSize;
    const { answers, failure } = await this.#nodes.askUntil(
      (rpc) => (from ? readPage(rpc, from, size) : newest(rpc)),
      (page) => page !== null && page.cursor.height !== from?.height,
    );
    const page = answers.findLast((answer) => answer !== null);
    // A failure may be for the size of the answer.
    this.#pageSize = page ? Math.min(size * 2, MAX_PAGE_CHECKPOINTS) : Math.ceil(size / 2);
    if (page) return page;
    const message = from
      ? `No endpoint lists checkpoint ${from.height + 1}. Add one with a longer history`
      : 'No endpoint lists checkpoints';
    throw failure ?? new BackendError('history_unavailable', message);
  }

  #effectsOf(transactions: readonly Checkpointed[]): Pick<Scan, 'transfers' | 'spends'> {
    const isConfigured = ({ contract }: { contract: string | null }) =>
      this.#contracts.has(contract);
    const placeOf = ({ digest, checkpoint }: Checkpointed) => ({
      txHash: digest,
      height: checkpoint,
    });
    const succeeded = transactions.filter(({ failure }) => failure === null);
    return {
      transfers: succeeded.flatMap((executed) =>
        transfersOf(executed)
          .filter(isConfigured)
          .map((transfer) => ({ ...transfer, ...placeOf(executed), confirmed: true })),
      ),
      spends: transactions.flatMap((executed) =>
        spendsOf(executed)
          .filter(isConfigured)
          .map((spend) => ({ ...spend, ...placeOf(executed) })),
      ),
    };
  }
}

/** A page with nothing in it, that ends at the newest checkpoint. */
async function newest(rpc: Rpc): Promise<Page | null> {
  const { height: head, oldest } = await rpc.info();
  const from = Math.max(oldest, head - INDEX_LAG + 1);
  const last = (await rpc.checkpoints(from, INDEX_LAG))?.found.at(-1);
  return last
    ? { transactions: [], cursor: { height: last.height, total: last.total }, head }
    : null;
}
