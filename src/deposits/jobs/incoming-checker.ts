import { sum } from '../../core/amount.ts';
import type { Chain } from '../../core/chain.ts';
import type { Context } from '../../db/context.ts';
import { describeError } from '../../db/errors.ts';
import { Alarm } from '../../db/job.ts';
import { TOPICS } from '../../db/wakeups.ts';
import type { LaneDirectory } from '../../payments/queries/lane-directory.ts';
import { isHouseTransfer } from '../actions/house-money.ts';
import { recordDispute, recordSighting } from '../actions/record.ts';
import { type StoredIncoming, settleIncoming, takeIncoming } from '../queries/incoming.ts';
import { assetOf, type ChainCheck, checkIncoming, showsTransfer } from '../rules/sighting.ts';
import type { WatcherIdentity } from '../rules/watcher.ts';
import type { Watcher } from './watcher.ts';

const PER_STEP = 20;
const MAX_WAIT_MS = 5 * 60_000;
/** A transfer that the chain has not shown by this try is reported, and looked for still. */
const OVERDUE_AT_TRY = 20;

/** Turns what providers say has arrived on a chain into deposits, asking the chain where it can. */
export class IncomingChecker implements Watcher {
  readonly identity: WatcherIdentity;
  readonly intervalMs: number;
  readonly alarm = new Alarm();
  readonly #context: Context;
  readonly #directory: LaneDirectory;
  readonly #chain: Chain;

  constructor(context: Context, directory: LaneDirectory, chain: Chain) {
    this.identity = { chain: chain.settings.id, kind: 'incoming', provider: null };
    this.intervalMs = chain.settings.pollIntervalMs;
    this.#context = context;
    this.#directory = directory;
    this.#chain = chain;
    context.wakeups.on(TOPICS.incoming(chain.settings.id), () => this.alarm.ring());
  }

  async step(): ReturnType<Watcher['step']> {
    const { database, clock, log } = this.#context;
    const { id, pollIntervalMs: firstMs } = this.#chain.settings;
    const turn = { now: clock.now(), firstMs, maxMs: MAX_WAIT_MS, limit: PER_STEP };
    const due = await takeIncoming(database, id, turn);
    const failures: unknown[] = [];
    for (const incoming of due) {
      try {
        if (await this.#check(incoming)) await settleIncoming(database, incoming.id);
      } catch (error) {
        failures.push(error);
        log.warn(
          { chain: id, txHash: incoming.txHash, ...describeError(error) },
          'deposit not checked',
        );
      }
    }
    if (failures.length > 0) throw failures[0];
    return { progress: due.length > 0 ? 'caught_up' : 'idle', more: due.length === PER_STEP };
  }

  /** Returns whether there is nothing more to learn about it. */
  async #check({ id: _, provider, tries, flagged, ...incoming }: StoredIncoming): Promise<boolean> {
    const chain = this.#chain;
    const asset = assetOf(chain, incoming.contract);
    if (!asset || incoming.units === 0n) return true;
    const reporter = { name: provider, chain, asset };
    const dispute = (code: string): Promise<void> =>
      recordDispute(this.#context, reporter, incoming, code);

    const query = { txHash: incoming.txHash, recipient: incoming.to, asset, internal: true };
    const receipt = await chain.reader?.receipt(query);
    const checked: ChainCheck = receipt
      ? checkIncoming(incoming, receipt)
      : { sightings: [{ ...incoming, confirmed: true }] };
    if ('unseen' in checked) {
      if (tries === OVERDUE_AT_TRY) await dispute(checked.unseen.code);
      return false;
    }
    if ('refuted' in checked) {
      await dispute(checked.refuted.code);
      return true;
    }
    if (flagged && !(receipt && showsTransfer(receipt))) {
      await dispute('flagged_by_provider');
      return true;
    }
    let short = sum(checked.sightings.map(({ units }) => units)) < incoming.units;
    for (const sighting of checked.sightings) {
      if (await isHouseTransfer(this.#context.database, this.#directory, chain, sighting)) continue;
      const { result } = await recordSighting(this.#context, reporter, sighting);
      if (result === 'possible_duplicate') await dispute('possible_duplicate');
      short ||= result === 'other_amount';
    }
    // Until then a reorg could give the transaction other transfers.
    const confirmed = checked.sightings.every((sighting) => sighting.confirmed);
    if (confirmed && short) await dispute('amount_conflict');
    return confirmed;
  }
}
