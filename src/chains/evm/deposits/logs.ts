import type { FullBlock } from '../blocks.ts';
import { TRANSFER_TOPIC } from '../receipt.ts';
import type { WireLog } from '../replies.ts';
import { type Rpc, unlessAnswered } from '../rpc.ts';
import { bloomTest } from './bloom.ts';
import { chunksOf, readEach } from './read-each.ts';
import { blockReceipts, receiptsIn } from './receipts.ts';
import { mayRunCode } from './trace-formats.ts';

const WIDEST_RANGE = 100;

/**
 * Reads the tokens' `Transfer` logs. A node that is behind answers a range with too few logs and no
 * error, so an absence is never believed: a block whose bloom allows such a log must show one under
 * its own hash, or it is read again by that hash.
 */
export class TransferLogs {
  /** In lower case. */
  readonly #tokens: string[];
  readonly #bloomHasTransfer = bloomTest(TRANSFER_TOPIC);
  readonly #bloomHasToken: ReturnType<typeof bloomTest>[];
  /** Some chains leave every bloom empty, so none is believed before one has shown something. */
  #bloomsAreFilled = false;
  /** Others leave some logs out of them. */
  #bloomsHold = true;

  constructor(tokens: readonly string[]) {
    this.#tokens = tokens.map((token) => token.toLowerCase());
    this.#bloomHasToken = tokens.map(bloomTest);
  }

  /** All that are in a run of consecutive blocks. */
  async read(rpc: Rpc, blocks: readonly FullBlock[]): Promise<WireLog[]> {
    if (this.#tokens.length === 0) return [];
    const lists = chunksOf(blocks, WIDEST_RANGE).map((range) => this.#list(rpc, range));
    const listed = new Map((await Promise.all(lists)).flatMap((list) => [...list]));
    if (blocks.some((block) => listed.has(block.hash) && !this.#bloomAllows(block))) {
      this.#bloomsHold = false;
    }
    this.#bloomsAreFilled ||= blocks.some(({ logsBloom }) => /[1-9a-f]/i.test(logsBloom ?? ''));
    const logs: WireLog[][] = [];
    for (const block of blocks) {
      logs.push(
        listed.get(block.hash) ?? (this.#rulesOut(block) ? [] : await logsByHash(rpc, block)),
      );
    }
    return logs
      .flat()
      .filter(
        (log) =>
          log.topics[0] === TRANSFER_TOPIC && this.#tokens.includes(log.address.toLowerCase()),
      );
  }

  /** By block hash. Any refusal is taken for a limit, of range or of count, and halves the range. */
  async #list(rpc: Rpc, blocks: readonly FullBlock[]): Promise<Map<string, WireLog[]>> {
    const limit = rpc.sizeLimit('blocks in a log query', WIDEST_RANGE);
    const listed = new Map<string, WireLog[]>();
    for (let rest = blocks; !rest.every(isEmpty) && !rpc.lacks('eth_getLogs'); ) {
      rest = rest.slice(rest.findIndex((block) => !isEmpty(block)));
      const range = rest.slice(0, limit.size);
      const bounds = { fromBlock: range[0]?.number, toBlock: range.at(-1)?.number };
      const filter = { ...bounds, address: this.#tokens, topics: [TRANSFER_TOPIC] };
      const logs = await rpc.call<WireLog[]>('eth_getLogs', filter).catch(unlessAnswered);
      if (!Array.isArray(logs) && range.length > 1) {
        limit.refused(range.length);
        continue;
      }
      const whole = Array.isArray(logs) ? withoutCutBlock(logs) : [];
      for (const { hash } of range) {
        const own = whole.filter(({ blockHash }) => blockHash === hash);
        if (own.length > 0) listed.set(hash, own);
      }
      rest = rest.slice(range.length);
    }
    return listed;
  }

  #rulesOut(block: FullBlock): boolean {
    if (isEmpty(block)) return true;
    const believed = this.#bloomsAreFilled || !block.transactions.some(mayRunCode);
    return believed && this.#bloomsHold && !this.#bloomAllows(block);
  }

  #bloomAllows({ logsBloom }: FullBlock): boolean {
    return this.#bloomHasTransfer(logsBloom) && this.#bloomHasToken.some((has) => has(logsBloom));
  }
}

function isEmpty({ transactions }: FullBlock): boolean {
  return transactions.length === 0;
}

/** Some hosts stop at a round number of logs and say nothing, which may be within a block. */
function withoutCutBlock(logs: WireLog[]): WireLog[] {
  if (logs.length % 100 !== 0) return logs;
  return logs.filter(({ blockHash }) => blockHash !== logs.at(-1)?.blockHash);
}

/** Every log of one block, by the cheapest way that the endpoint allows. */
async function logsByHash(rpc: Rpc, block: FullBlock): Promise<WireLog[]> {
  const receipts = await blockReceipts(rpc, block);
  if (receipts) return receipts.flatMap(({ logs }) => logs);
  const unfiltered = await readEach(rpc, [block], {
    method: 'eth_getLogs',
    params: ({ hash }) => [{ blockHash: hash }],
    accept(result) {
      const logs = Array.isArray(result) ? withoutCutBlock(result) : [];
      return logs[0]?.blockHash === block.hash ? logs : undefined;
    },
  }).catch(unlessAnswered);
  if (unfiltered) return unfiltered.flat();
  const txHashes = block.transactions.map(({ hash }) => hash);
  return (await receiptsIn(rpc, [{ block, txHashes }])).flatMap(({ logs }) => logs);
}
