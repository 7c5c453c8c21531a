import { formatAmount, fromUnits, largest } from '../../core/amount.ts';
import type { AssetSettings, ChainSettings } from '../../core/chain.ts';
import { invariant } from '../../core/errors.ts';
import type { NewEvent } from '../../core/event.ts';
import { isLow, type Marks, needsTopUp, type Treasury } from '../../core/treasury.ts';
import { recordEvents } from '../../store/events.ts';
import { smallestUnfunded } from '../../store/queue.ts';
import { listShortages, type Shortage, setShortages } from '../../store/treasury.ts';
import type { Context } from '../context.ts';
import { Alarm, type Job } from '../job.ts';
import type { LaneDriver } from '../lane/driver.ts';
import type { Crew } from '../router.ts';
import { topUp } from './top-up.ts';

const EVERY_POLLS = 3;

interface Gauge {
  driver: LaneDriver;
  asset: AssetSettings;
  marks: Marks;
}

/** Holds the wallets that this process drives against their marks. Only it has fresh balances. */
export class Treasurer implements Job {
  readonly name: string;
  readonly alarm = new Alarm();

  readonly #context: Context;
  readonly #treasury: Treasury;
  readonly #settings: ChainSettings;
  readonly #crew: Crew;

  constructor(context: Context, treasury: Treasury, crew: Crew) {
    const chain = context.chains.get(treasury.chain);
    invariant(chain, "a treasury's chain is configured");
    this.name = `treasurer ${treasury.chain}`;
    this.#context = context;
    this.#treasury = treasury;
    this.#settings = chain.settings;
    this.#crew = crew;
  }

  async step(): Promise<number> {
    const { database } = this.#context;
    const { id, assets, pollIntervalMs } = this.#settings;
    const drivers = [...this.#crew.drivers.values()].filter(
      ({ wallet, orders }) => wallet.chain.settings.id === id && orders.chainChecked,
    );
    if (drivers.length === 0) return pollIntervalMs;

    const standing = await listShortages(database);
    const unfunded = await smallestUnfunded(database, id, [...assets.keys()]);
    for (const driver of drivers) {
      const { name } = driver.wallet;
      // Money from outside is the only thing that refills the source, and nothing announces it.
      if (name === this.#treasury.source && standing.length > 0) driver.wantFunds();
      for (const asset of assets.values()) {
        const marks = this.#treasury.marks.get(name)?.get(asset.symbol);
        const before = standing
          .filter((one) => one.laneId === driver.lease.laneId && one.asset === asset.symbol)
          .map(({ kind }) => kind);
        if (marks) await this.#tend({ driver, asset, marks }, before, unfunded);
        else if (before.length > 0) await this.#forget(driver, asset);
      }
    }
    return EVERY_POLLS * pollIntervalMs;
  }

  async #tend(
    gauge: Gauge,
    before: Shortage['kind'][],
    unfunded: ReadonlyMap<string, bigint>,
  ): Promise<void> {
    const { driver, asset, marks } = gauge;
    const { readAt, height } = driver.funds;
    if (readAt === undefined) return;
    // What is spendable counts a payment twice until its lane sees it land, and would overfill.
    const balance = fromUnits(driver.funds.balances.get(asset.symbol) ?? 0n, asset.decimals);
    const spendable = fromUnits(driver.funds.spendable.get(asset.symbol) ?? 0n, asset.decimals);
    const level = { address: driver.wallet.sender.address, balance, readAt, height };

    const after: Shortage['kind'][] = isLow(balance, marks, before.includes('low')) ? ['low'] : [];
    const needy = needsTopUp(balance, marks, this.#waiting(gauge, unfunded));
    if (needy && marks.high !== null) {
      const need = { asset, level, high: marks.high };
      const obstacle = await topUp(this.#context, this.#treasury, driver, need);
      if (obstacle) after.push(obstacle);
    }
    if (needy || after.length > 0 || spendable < marks.low) driver.wantFunds();
    if (after.toSorted().join() !== before.toSorted().join()) {
      await this.#announce(gauge, balance, after);
    }
  }

  /** How much of the asset it takes to get the withdrawals that wait for funds moving again. */
  #waiting({ driver, asset, marks }: Gauge, unfunded: ReadonlyMap<string, bigint>): bigint {
    if (asset.contract !== null) return unfunded.get(asset.symbol) ?? 0n;
    const costs = [...unfunded].map(([symbol, amount]) => {
      const quote = fromUnits(driver.funds.quotes.get(symbol) ?? 0n, asset.decimals);
      return symbol === asset.symbol ? amount + quote : quote;
    });
    return largest(costs.filter((cost) => cost <= (marks.high ?? 0n)));
  }

  async #announce(
    { driver, asset: { symbol }, marks }: Gauge,
    balance: bigint,
    kinds: Shortage['kind'][],
  ): Promise<void> {
    const { database, clock } = this.#context;
    const data = {
      lane: `${this.#settings.id}:${driver.wallet.name}`,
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
  async #forget({ lease: { laneId } }: LaneDriver, { symbol }: AssetSettings): Promise<void> {
    await setShortages(this.#context.database, { laneId, asset: symbol }, []);
  }
}
