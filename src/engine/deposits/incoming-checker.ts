import { sum } from '../../core/amount.ts';
import type { Chain } from '../../core/chain.ts';
import { assetOf, type Checked, checkIncoming, type Sighting } from '../../core/sighting.ts';
import { userAt } from '../../store/deposit-addresses.ts';
import { type StoredIncoming, settleIncoming, takeIncoming } from '../../store/incoming.ts';
import { type Context, describe, TOPICS } from '../context.ts';
import type { Directory } from '../directory.ts';
import { Alarm, type Job } from '../job.ts';
import { dispute, recordSighting } from './record.ts';

const PER_STEP = 20;
const MAX_WAIT_MS = 5 * 60_000;
/** A transfer that the chain has not shown by this try is reported, and looked for still. */
const OVERDUE_AT_TRY = 20;

/** Turns what providers say has arrived on a chain into deposits, asking the chain where it can. */
export class IncomingChecker implements Job {
  readonly name: string;
  readonly alarm = new Alarm();
  readonly #context: Context;
  readonly #directory: Directory;
  readonly #chain: Chain;

  constructor(context: Context, directory: Directory, chain: Chain) {
    this.name = `deposits:incoming:${chain.settings.id}`;
    this.#context = context;
    this.#directory = directory;
    this.#chain = chain;
    context.cues.on(TOPICS.incoming(chain.settings.id), () => this.alarm.ring());
  }

  async step(): Promise<number> {
    const { database, clock, log } = this.#context;
    const { id, pollIntervalMs: firstMs } = this.#chain.settings;
    const turn = { now: clock.now(), firstMs, maxMs: MAX_WAIT_MS, limit: PER_STEP };
    const due = await takeIncoming(database, id, turn);
    for (const incoming of due) {
      try {
        if (await this.#check(incoming)) await settleIncoming(database, incoming.id);
      } catch (error) {
        log.warn({ chain: id, txHash: incoming.txHash, ...describe(error) }, 'deposit not checked');
      }
    }
    return due.length === PER_STEP ? 0 : firstMs;
  }

  /** Returns whether there is nothing more to learn about it. */
  async #check({ id: _, provider, tries, ...incoming }: StoredIncoming): Promise<boolean> {
    const chain = this.#chain;
    const asset = assetOf(chain, incoming.contract);
    if (!asset || incoming.units === 0n) return true;
    const witness = { name: provider, chain, asset };
    const doubt = (code: string): Promise<void> => dispute(this.#context, witness, incoming, code);

    const query = { txHash: incoming.txHash, recipient: incoming.to, asset };
    const receipt = await chain.reader?.receipt(query);
    const checked: Checked = receipt
      ? checkIncoming(incoming, receipt)
      : { sightings: [{ ...incoming, confirmed: true }] };
    if ('unseen' in checked) {
      if (tries === OVERDUE_AT_TRY) await doubt(checked.unseen.code);
      return false;
    }
    if ('refuted' in checked) {
      await doubt(checked.refuted.code);
      return true;
    }
    let short = sum(checked.sightings.map(({ units }) => units)) < incoming.units;
    for (const sighting of checked.sightings) {
      if (await this.#isHouseMoney(sighting)) continue;
      const { result } = await recordSighting(this.#context, witness, sighting);
      if (result === 'lookalike') await doubt('possible_duplicate');
      short ||= result === 'other_amount';
    }
    // Until then a reorg could give the transaction other transfers.
    const confirmed = checked.sightings.every((sighting) => sighting.confirmed);
    if (confirmed && short) await doubt('amount_conflict');
    return confirmed;
  }

  /** A top-up or a sweep: it involves one of Sluice's wallets, and nothing marks it as a user's. */
  async #isHouseMoney(sighting: Sighting): Promise<boolean> {
    const { from, to, memo } = sighting;
    if (from === to) return true;
    if (await userAt(this.#context.database, this.#chain.network, sighting)) return false;
    const own = await this.#directory.addressesOn(this.#chain.settings.id);
    return Boolean((memo === null && own?.has(to)) || (from !== null && own?.has(from)));
  }
}
