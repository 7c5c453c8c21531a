import { LRUCache } from 'lru-cache';
import type { Scan, ScanQuery, WatchedAddresses } from '../../../core/chain.ts';
import { BackendError } from '../../../core/errors.ts';
import { nullIfUnanswered } from '../../kit/unanswered.ts';
import type { Network } from '../network.ts';
import { type Commitment, slot as slotNumber } from '../replies.ts';
import type { ScannedBlock } from './block.ts';
import { BlockSource } from './block-source.ts';
import { type Effects, effectsOf } from './effects.ts';

/** More than a block can hold, so that each try at one adds to the last. */
const REMEMBERED_TRANSACTIONS = 10_000;

/** A block that was searched whole, and what it did to watched addresses. */
interface Searched extends Effects {
  block: ScannedBlock;
}

/**
 * Reads every block for what reached and left watched addresses. A node's list for an address would
 * cost more calls beyond a few dozen of them, would miss a token account that Sluice does not know,
 * and could not show that it was whole. The cursor is the slot of the last final block read.
 */
export class Scanner {
  readonly #network: Network;
  readonly #mints: ReadonlySet<string>;
  readonly #blocks: BlockSource;
  /** Of finalized transactions, by signature. */
  readonly #effects = new LRUCache<string, Effects>({ max: REMEMBERED_TRANSACTIONS });
  /** Whether a block that was given ahead of the cursor had met `finality` then. */
  readonly #previewed = new WeakMap<ScannedBlock, boolean>();

  constructor(network: Network) {
    const assets = [...network.settings.assets.values()];
    this.#network = network;
    this.#mints = new Set(assets.flatMap(({ contract }) => contract ?? []));
    this.#blocks = new BlockSource(network, this.#mints);
  }

  async scan({ cursor, watched }: ScanQuery): Promise<Scan> {
    const finalized = await this.#network.queries.finalizedBlock();
    if (cursor === null) {
      const { slot } = finalized;
      return {
        transfers: [],
        spends: [],
        cursor: slot,
        height: slot,
        finalHeight: slot,
        more: false,
      };
    }
    const after = slotNumber.parse(cursor);
    const { final, confirmed } = await this.#blocks.after(after, finalized);

    const passed = await this.#search(final, watched, 'finalized');
    if (passed.length === 0 && final[0]) {
      const message = `No endpoint will show a transaction of the block in slot ${final[0].slot}`;
      throw new BackendError('history_unavailable', message);
    }
    for (const { block } of passed) this.#blocks.release(block);
    const height = passed.at(-1)?.block.slot ?? after;
    const newest = confirmed.at(-1)?.slot ?? height;
    return {
      transfers: [
        ...passed.flatMap((one) => marked(one, true)),
        ...(await this.#preview(confirmed, watched)),
      ],
      spends: passed.flatMap(({ spends }) => spends),
      cursor: height,
      height,
      finalHeight: Math.max(finalized.slot, height),
      more: newest > after && newest < finalized.slot,
    };
  }

  /** Gives a block's transfers when it is first seen, and again when it meets `finality`. */
  async #preview(
    blocks: readonly ScannedBlock[],
    watched: WatchedAddresses,
  ): Promise<Scan['transfers']> {
    const { finality } = this.#network.settings;
    const meetsFinality = (block: ScannedBlock): boolean =>
      finality !== 'finalized' && blocks.length - 1 - blocks.indexOf(block) >= finality;
    const due = blocks.filter((block) => this.#previewed.get(block) !== meetsFinality(block));
    const searched = await this.#search(due, watched, 'confirmed');
    for (const { block } of searched) this.#previewed.set(block, meetsFinality(block));
    return searched.flatMap((one) => marked(one, meetsFinality(one.block)));
  }

  /** Stops before the first block in which a watched address's transaction cannot be read. */
  async #search(
    blocks: readonly ScannedBlock[],
    watched: WatchedAddresses,
    commitment: Commitment,
  ): Promise<Searched[]> {
    const addresses = new Set<string>();
    for (const { parties } of blocks) for (const { address } of parties) addresses.add(address);
    const ours = addresses.size > 0 ? await watched.among([...addresses]) : new Set<string>();
    const concerns = (address: string, contract: string | null): boolean =>
      ours.has(address) && (contract === null || this.#mints.has(contract));

    const searched: Searched[] = [];
    for (const block of blocks) {
      const own = block.parties.filter(({ address }) => ours.has(address));
      const signatures = [...new Set(own.map(({ signature }) => signature))];
      const effects = await this.#readAll(signatures, block.slot, commitment);
      if (!effects) break;
      const transfers = effects.flatMap((one) => one.transfers);
      const spends = effects.flatMap((one) => one.spends);
      searched.push({
        block,
        transfers: transfers.filter(({ to, contract }) => concerns(to, contract)),
        spends: spends.filter(({ address, contract }) => concerns(address, contract)),
      });
    }
    return searched;
  }

  /** A part at a time, so that a burst of deposits does not crowd out the lanes' calls. */
  async #readAll(
    signatures: readonly string[],
    slot: number,
    commitment: Commitment,
  ): Promise<Effects[] | undefined> {
    const all: Effects[] = [];
    while (all.length < signatures.length) {
      const part = signatures.slice(all.length, all.length + this.#network.lookUps.size);
      const read = await Promise.all(part.map((one) => this.#read(one, slot, commitment)));
      if (!read.every((effects) => effects !== undefined)) return undefined;
      all.push(...read);
    }
    return all;
  }

  /** As a receipt reads it, so that a transfer has one index and memo whoever reports it. */
  async #read(
    signature: string,
    slot: number,
    commitment: Commitment,
  ): Promise<Effects | undefined> {
    const known = this.#effects.get(signature);
    if (known) return known;
    const { queries } = this.#network;
    const landed = await queries.transaction(signature, commitment).catch(nullIfUnanswered);
    if (landed?.slot !== slot) return undefined;
    const effects = effectsOf(landed);
    if (commitment === 'finalized') this.#effects.set(signature, effects);
    return effects;
  }
}

function marked({ transfers }: Searched, confirmed: boolean): Scan['transfers'] {
  return transfers.map((transfer) => ({ confirmed, ...transfer }));
}
