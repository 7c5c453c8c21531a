import type { WatchedAddresses } from '../../../core/chain.ts';
import type { FullBlock } from '../blocks.ts';
import type { Network } from '../network.ts';
import { type BlockId, idOf, type WireLog } from '../replies.ts';
import { type Effects, effectsOf, partiesIn } from './effects.ts';
import { type Range, readLinkedBlocks } from './linked-blocks.ts';
import type { TransferLogs } from './logs.ts';
import { receiptsIn } from './receipts.ts';
import { Traces } from './traces.ts';

const FIRST_PAGE_BLOCKS = 10;
const MAX_PAGE_BLOCKS = 800;
/** What a page holds in memory goes by its transactions, of which a block has 2 or 2,000. */
const PAGE_TRANSACTIONS = 8000;
/** On a metered endpoint, a longer page would keep the lanes' calls waiting. */
const PAGE_MS = 2000;

/** What one whole block did to the addresses that were watched when it was read. */
export interface ScannedBlock extends BlockId, Effects {
  parentHash: string;
  /** Its other parties. One may be registered before the block is final. */
  unwatched: string[];
}

/** Reads consecutive blocks a page at a time. */
export class BlockReader {
  readonly #network: Network;
  readonly #logs: TransferLogs;
  readonly #traces: Traces;
  readonly #contracts: Set<string | null>;
  #pageBlocks = FIRST_PAGE_BLOCKS;

  constructor(network: Network, logs: TransferLogs) {
    this.#network = network;
    this.#logs = logs;
    this.#traces = new Traces(network);
    this.#contracts = new Set([...network.settings.assets.values()].map((one) => one.contract));
  }

  /** The first blocks of the range, at least one. `check` is given the last, and may throw. */
  async read(
    range: Range,
    watched: WatchedAddresses,
    check?: (last: BlockId) => Promise<void>,
  ): Promise<ScannedBlock[]> {
    const { clock } = this.#network.runtime;
    const allowed = this.#pageBlocks;
    const count = Math.min(allowed, range.to - range.from + 1);
    const startedAt = clock.now();
    // Stays so if the page fails, which may be for its size, or for a node that lacks its end.
    this.#pageBlocks = Math.ceil(count / 2);
    const page = await readLinkedBlocks(this.#network, { ...range, to: range.from + count - 1 });
    const checked = check?.(idOf(page.at(-1) as FullBlock));
    // The check's failure is told first: a fork would explain the other.
    const [proof, found] = await Promise.allSettled([checked, this.#search(page, watched)]);
    if (proof.status === 'rejected') throw proof.reason;
    if (found.status === 'rejected') throw found.reason;

    const transactions = page.reduce((total, block) => total + block.transactions.length, 1);
    const elapsedMs = Math.max(1, clock.now() - startedAt);
    const room = Math.min(PAGE_TRANSACTIONS / transactions, PAGE_MS / elapsedMs);
    this.#pageBlocks = Math.min(Math.ceil(count * room), allowed * 4, MAX_PAGE_BLOCKS);
    return found.value;
  }

  async #search(page: readonly FullBlock[], watched: WatchedAddresses): Promise<ScannedBlock[]> {
    const { nodes } = this.#network;
    const [logs, internal] = await Promise.all([
      nodes.ask((rpc) => this.#logs.read(rpc, page)),
      this.#traces.ofScanned(page),
    ]);
    const logsOf = new Map(page.map(({ hash }): [string, WireLog[]] => [hash, []]));
    for (const log of logs) logsOf.get(log.blockHash)?.push(log);
    const listed = page.map((block) => ({
      block,
      parties: partiesIn(block, logsOf.get(block.hash) ?? [], internal),
    }));
    const all = new Set(listed.flatMap(({ parties }) => parties.map(({ address }) => address)));
    const ours = all.size > 0 ? await watched.among([...all]) : all;

    const scanned = new Map<string, ScannedBlock>();
    const wanted = listed.map(({ block, parties }) => {
      const { hash, parentHash } = block;
      const addresses = [...new Set(parties.map(({ address }) => address))];
      const unwatched = addresses.filter((address) => !ours.has(address));
      scanned.set(hash, { ...idOf(block), parentHash, unwatched, transfers: [], spends: [] });
      const involved = parties.filter(({ address }) => ours.has(address));
      return { block, txHashes: [...new Set(involved.map(({ txHash }) => txHash))] };
    });
    const byHash = new Map(
      page.flatMap((block) => block.transactions.map((one) => [one.hash, one])),
    );
    const counts = (address: string, contract: string | null): boolean =>
      ours.has(address) && this.#contracts.has(contract);
    for (const receipt of await nodes.ask((rpc) => receiptsIn(rpc, wanted))) {
      const { transfers, spends } = effectsOf(
        byHash.get(receipt.transactionHash),
        receipt,
        internal,
      );
      const block = scanned.get(receipt.blockHash) as ScannedBlock;
      block.transfers.push(...transfers.filter(({ to, contract }) => counts(to, contract)));
      block.spends.push(...spends.filter(({ address, contract }) => counts(address, contract)));
    }
    return [...scanned.values()];
  }
}
