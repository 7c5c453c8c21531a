import type { Chain, Scan, ScannedTransfer } from '../../core/chain.ts';
import type { Context } from '../../db/context.ts';
import { storableText } from '../../db/storable.ts';
import type { LaneDirectory } from '../../payments/queries/lane-directory.ts';
import { storeSpends } from '../queries/spends.ts';
import { assetOf } from '../rules/sighting.ts';
import { isHouseTransfer } from './house-money.ts';
import { recordDispute, recordSighting } from './record.ts';

/** Stores what one cursor's scans find. All of it is safe to repeat. */
export class ScanRecorder {
  readonly #context: Context;
  readonly #directory: LaneDirectory;
  readonly #chain: Chain;
  /** What the last scan gave. A transfer ahead of the cursor is given again at every poll. */
  #recorded = new Set<string>();

  constructor(context: Context, directory: LaneDirectory, chain: Chain) {
    this.#context = context;
    this.#directory = directory;
    this.#chain = chain;
  }

  async record({ transfers, spends }: Scan): Promise<void> {
    const given = new Map(transfers.map((transfer) => [keyOf(transfer), transfer]));
    for (const [key, transfer] of given) {
      if (!this.#recorded.has(key)) await this.#recordTransfer(transfer);
    }
    this.#recorded = new Set(given.keys());
    await storeSpends(this.#context.database, this.#chain, spends);
  }

  async #recordTransfer(transfer: ScannedTransfer): Promise<void> {
    const chain = this.#chain;
    // By its contract alone: a token's name and symbol are whatever its maker likes.
    const asset = assetOf(chain, transfer.contract);
    const sighting = { ...transfer, memo: transfer.memo && storableText(transfer.memo) };
    if (!asset || sighting.units === 0n) return;
    if (await isHouseTransfer(this.#context.database, this.#directory, chain, sighting)) return;
    const reporter = { name: 'chain', chain, asset };
    const { result } = await recordSighting(this.#context, reporter, sighting);
    if (result === 'other_amount' && sighting.confirmed) {
      await recordDispute(this.#context, reporter, sighting, 'amount_conflict');
    }
  }
}

/** A message that is run twice makes two transactions with one `txHash`. */
function keyOf(transfer: ScannedTransfer): string {
  const { txHash, canonicalHash, index, to, contract, units, height, confirmed } = transfer;
  return [canonicalHash ?? txHash, index, to, contract, units, height, confirmed].join();
}
