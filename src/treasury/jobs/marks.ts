import { formatAmount, fromUnits, largest } from '../../core/amount.ts';
import type { AssetSettings, Chain } from '../../core/chain.ts';
import { invariant } from '../../core/errors.ts';
import type { Context } from '../../db/context.ts';
import { Alarm, type Job } from '../../db/job.ts';
import { recordEvents } from '../../events/queries/events.ts';
import type { NewEvent } from '../../events/rules/event.ts';
import type { WorkerState } from '../../payments/jobs/lane-pool.ts';
import type { LaneDriver } from '../../payments/lane/driver.ts';
import { smallestUnfunded } from '../../payments/queries/queue.ts';
import { cancelUnfundedSkims, skim } from '../actions/skim.ts';
import { cancelUnwantedTopUps, topUp } from '../actions/top-up.ts';
import { listShortages, type Shortage, setShortages } from '../queries/transfers.ts';
import { isLow, type Marks, needsTopUp, type Treasury } from '../rules.ts';

const EVERY_POLLS = 3;

interface WatchedBalance {
  driver: LaneDriver;
  asset: AssetSettings;
  marks: Marks;
}

/** Compares the wallets that this process drives with their marks. Only it has fresh balances. */
export class TreasuryJob implements Job {
  readonly name: string;
  readonly alarm = new Alarm();

  readonly #context: Context;
  readonly #treasury: Treasury;
  readonly #chain: Chain;
  readonly #worker: WorkerState;

  constructor(context: Context, treasury: Treasury, worker: WorkerState) {
    const chain = context.chains.get(treasury.chain);
    invariant(chain, "a treasury's chain is configured");
    this.name = `treasury ${treasury.chain}`;
    this.#context = context;
    this.#treasury = treasury;
    this.#chain = chain;
    this.#worker = worker;
  }

  async step(): Promise<number> {
    const { database } = this.#context;
    const { id, assets, pollIntervalMs } = this.#chain.settings;
    const drivers = [...this.#worker.drivers.values()].filter(
      ({ wallet, permissions }) => wallet.chain === this.#chain && permissions.sendNew,
    );
    if (drivers.length === 0) return pollIntervalMs;

    await cancelUnwantedTopUps(this.#context, id);
    await cancelUnfundedSkims(this.#context, id);
    const shortages = await listShortages(database);
    const unfunded = await smallestUnfunded(database, this.#chain);
    for (const driver of drivers) {
      const { name } = driver.wallet;
      // Money from outside is the only thing that refills the source, and nothing announces it.
      if (name === this.#treasury.source && shortages.length > 0) driver.readFundsSoon();
      for (const asset of assets.values()) {
        const marks = this.#treasury.marks.get(name)?.get(asset.symbol);
        const before = shortages
          .filter((one) => one.laneId === driver.lease.laneId && one.asset === asset.symbol)
          .map(({ kind }) => kind);
        if (marks) await this.#checkBalance({ driver, asset, marks }, before, unfunded);
        else if (before.length > 0) await this.#clearShortages(driver, asset);
      }
    }
    return EVERY_POLLS * pollIntervalMs;
  }

  async #checkBalance(
    watched: WatchedBalance,
    before: Shortage['kind'][],
    unfunded: ReadonlyMap<string, bigint>,
  ): Promise<void> {
    const { driver, asset, marks } = watched;
    const { readAt, height } = driver.funds;
    if (readAt === undefined) return;
    // What is spendable counts a payment twice until its lane sees it land, and would overfill.
    const balance = fromUnits(driver.funds.balances.get(asset.symbol) ?? 0n, asset.decimals);
    const spendable = fromUnits(driver.funds.spendable.get(asset.symbol) ?? 0n, asset.decimals);
    const wallet = { address: driver.wallet.sender.address, balance, readAt, height };

    const after: Shortage['kind'][] = isLow(balance, marks, before.includes('low')) ? ['low'] : [];
    const wantsTopUp = needsTopUp(balance, marks, this.#neededToUnblock(watched, unfunded));
    if (wantsTopUp && marks.high !== null) {
      const need = { asset, wallet, high: marks.high };
      const obstacle = await topUp(this.#context, this.#treasury, driver, need);
      if (obstacle) after.push(obstacle);
    }
    // Money that was sent to a wallet for a withdrawal which waits must stay there.
    if (marks.skim && spendable > marks.skim.ceiling && !unfunded.has(asset.symbol)) {
      await skim(this.#context, driver, { asset, wallet, marks: marks.skim });
    }
    if (wantsTopUp || after.length > 0 || spendable < marks.low) driver.readFundsSoon();
    if (after.toSorted().join() !== before.toSorted().join()) {
      await this.#saveShortages(watched, balance, after);
    }
  }

  /** How much of the asset it takes to get the withdrawals that wait for funds moving again. */
  #neededToUnblock(
    { driver, asset, marks }: WatchedBalance,
    unfunded: ReadonlyMap<string, bigint>,
  ): bigint {
    if (asset.contract !== null) return unfunded.get(asset.symbol) ?? 0n;
    const costs = [...unfunded].map(([symbol, amount]) => {
      const quote = fromUnits(driver.funds.quotes.get(symbol) ?? 0n, asset.decimals);
      return symbol === asset.symbol ? amount + quote : quote;
    });
    return largest(costs.filter((cost) => cost <= (marks.high ?? 0n)));
  }

  async #saveShortages(
    { driver, asset: { symbol }, marks }: WatchedBalance,
    balance: bigint,
    kinds: Shortage['kind'][],
  ): Promise<void> {
    const { database, clock } = this.#context;
    const data = {
      lane: `${this.#chain.settings.id}:${driver.wallet.name}`,
      asset: symbol,
      balance: formatAmount(balance),
      low: formatAmount(marks.low),
    };
    await database.transaction(async (tx) => {
      const subject = { laneId: driver.lease.laneId, asset: symbol };
      const { began, ended } = await setShortages(tx, subject, kinds);
      const events = began.map(
        (cause): NewEvent =>
          cause === 'low'
            ? { type: 'balance.low', data }
            : { type: 'top_up.blocked', data: { ...data, cause } },
      );
      if (ended.includes('low')) events.push({ type: 'balance.restored', data });
      await recordEvents(tx, events, clock.now());
    });
  }

  /** Its marks were taken out of the config. */
  async #clearShortages(
    { lease: { laneId } }: LaneDriver,
    { symbol }: AssetSettings,
  ): Promise<void> {
    await setShortages(this.#context.database, { laneId, asset: symbol }, []);
  }
}
