import { fromUnits } from '../../core/amount.ts';
import type { AssetSettings, Chain } from '../../core/chain.ts';
import type { Context } from '../../db/context.ts';
import { Alarm, type Job } from '../../db/job.ts';
import { TOPICS } from '../../db/wakeups.ts';
import type { WorkerState } from '../../payments/jobs/lane-pool.ts';
import type { Lane } from '../../payments/rules/lane.ts';
import { admitCoinInTheWay } from '../actions/admit.ts';
import { reviewAddresses, startCollections } from '../actions/collect.ts';
import type { ChainCollector } from '../actions/collector.ts';
import { watchedOn } from '../queries/addresses.ts';
import {
  addressesToReview,
  assetsRunningLow,
  type CollectingLane,
  dueHoldings,
  readCollectingLane,
} from '../queries/collections.ts';
import { findCursor, scanCursorOf } from '../queries/cursors.ts';
import { blockHoldings, saveHoldings } from '../queries/holdings.ts';
import { hasSpendsToBook } from '../queries/spends.ts';
import { SCAN_NEEDED, thresholdOf } from '../rules/collection.ts';
import { COIN, type Holding, keyOf } from '../rules/holding.ts';

const PAGE = 200;
/** The rest wait unplanned, where a later deposit adds to them and costs no second fee. */
const MAX_QUEUED = 200;

const SIGNOFF = { actor: 'sluice:collection', note: null };

/** Turns clean money into collections. Only the process that drives the collecting lane does. */
export class CollectionJob implements Job {
  readonly name: string;
  readonly alarm = new Alarm();

  readonly #context: Context;
  readonly #collector: ChainCollector;
  readonly #chain: Chain;
  readonly #worker: WorkerState;
  /** The lane's latest unexplained transaction, and a height that is not below it. */
  #unexplained: { at: string | null; height: number | null } = { at: null, height: null };

  constructor(context: Context, collector: ChainCollector, worker: WorkerState) {
    this.#chain = collector.setup.chain;
    this.name = `collection ${this.#chain.settings.id}`;
    this.#context = context;
    this.#collector = collector;
    this.#worker = worker;
  }

  async step(): Promise<number> {
    const { collect, pollIntervalMs } = this.#chain.settings;
    const driver = [...this.#worker.drivers.values()].find(
      ({ wallet }) => wallet.chain === this.#chain && wallet.name === collect?.wallet,
    );
    if (!driver) return pollIntervalMs;
    const more = await this.#review();
    if (driver.permissions.accepts === 'all') await this.#collect();
    return more ? 0 : pollIntervalMs;
  }

  async #review(): Promise<boolean> {
    const { database } = this.#context;
    const addresses = await addressesToReview(database, this.#chain.network, PAGE);
    if (addresses.length === 0) return false;
    await database.transaction(async (tx) => {
      const reviewed = await reviewAddresses(this.#context, tx, this.#chain, addresses);
      await saveHoldings(
        tx,
        reviewed.flatMap(({ holdings }) => holdings),
      );
    });
    return addresses.length >= PAGE;
  }

  async #collect(): Promise<void> {
    const { database, clock, wakeups } = this.#context;
    const { network, settings } = this.#chain;
    const symbols = [...settings.assets.keys()];
    const low = await assetsRunningLow(database, { chain: settings.id, network, assets: symbols });
    const query = { network, limit: 1, now: clock.now() };
    // The chain is asked nothing while nothing would be due even for free.
    const ifFree = await this.#thresholds(low, async () => 0n);
    const candidates = await dueHoldings(database, { ...query, thresholds: ifFree });
    if (candidates.length === 0) return;

    const lane = await this.#collector.lane();
    const state = await readCollectingLane(database, lane.id);
    if (state.queued >= MAX_QUEUED) return;
    if (!(await this.#hasSeenUnexplained(state))) {
      // A scan ends this wait by itself. With none, it needs a person.
      if (!settings.scan) await blockHoldings(database, network, candidates, SCAN_NEEDED);
      return;
    }
    const obstacle = await this.#collector.obstacle(lane);
    if (obstacle) return blockHoldings(database, network, candidates, obstacle);

    const thresholds = await this.#thresholds(low, (asset) => this.#quote(lane, asset));
    const limit = MAX_QUEUED - state.queued;
    const due = await dueHoldings(database, { ...query, thresholds, limit });
    if (due.length === 0) return;
    const chosen = new Set(due.map(keyOf));
    const isDue = (holding: Holding): boolean =>
      chosen.has(keyOf(holding)) &&
      (holding.clean ?? 0n) > (thresholds.get(holding.contract) ?? 0n);
    const rules = await this.#collector.rules(lane);
    const { backend } = this.#collector.setup;
    const terms = { chain: this.#chain, lane, backend, rules, isDue, signoff: SIGNOFF };
    const addresses = due.map(({ address }) => address);
    if (rules.coinFirst || this.#collector.of(lane).addressPaysFee) {
      await admitCoinInTheWay(this.#context, this.#chain, addresses);
    }
    await database.transaction(async (tx) => {
      const reviewed = await reviewAddresses(this.#context, tx, this.#chain, addresses);
      await startCollections(this.#context, tx, reviewed, terms);
    });
    wakeups.announce(TOPICS.roster);
  }

  /** By contract, for the assets that may be collected now. */
  async #thresholds(
    low: ReadonlySet<string>,
    quoteOf: (asset: AssetSettings) => Promise<bigint>,
  ): Promise<Map<string, bigint>> {
    const { assets, collect } = this.#chain.settings;
    const faults = await this.#chain.reader?.checkAssets();
    const thresholds = new Map<string, bigint>();
    for (const asset of assets.values()) {
      if (faults?.has(asset.symbol)) continue;
      const terms = { maxFee: collect?.maxFee ?? null, walletsLow: low.has(asset.symbol) };
      const threshold = thresholdOf(asset, { ...terms, quote: await quoteOf(asset) });
      if (threshold !== null) thresholds.set(asset.contract ?? COIN, threshold);
    }
    return thresholds;
  }

  async #quote(lane: Lane, asset: AssetSettings): Promise<bigint> {
    const units = await this.#collector.of(lane).quote(asset);
    return fromUnits(units, this.#chain.settings.coin.decimals);
  }

  /**
   * An unexplained transaction may be a collection that a restore forgot. Until the scan has booked
   * it, the books show clean money that is gone, and collecting that could take a later deposit.
   */
  async #hasSeenUnexplained({ unexplainedAt, booksHeight }: CollectingLane): Promise<boolean> {
    const { database } = this.#context;
    const { network } = this.#chain;
    if (unexplainedAt !== this.#unexplained.at) {
      this.#unexplained = { at: unexplainedAt, height: booksHeight ?? (await this.#finalHeight()) };
    }
    const { height } = this.#unexplained;
    if (height === null) return true;
    const scannedTo = (await findCursor(database, scanCursorOf(network)))?.comparableTo ?? 0;
    return scannedTo > height && !(await hasSpendsToBook(database, network, height + 1));
  }

  /** For a provider's lane, whose books have no height. */
  async #finalHeight(): Promise<number | null> {
    const { network, reader } = this.#chain;
    const watched = watchedOn(this.#context.database, network);
    return (await reader?.scan?.({ cursor: null, watched }))?.finalHeight ?? null;
  }
}
