import { parseUnits } from '../../core/amount.ts';
import type { Chain } from '../../core/chain.ts';
import type { Reason } from '../../core/errors.ts';
import type { LaneDriver } from '../lane/driver.ts';
import type { Roster, RosterLane } from '../queries/roster.ts';
import { assetStopped } from '../rules/lane.ts';
import { type Candidate, isPooled, poolOf, saveUp } from '../rules/routing.ts';
import { shareOf, type Wallet } from '../rules/wallet.ts';
import type { Withdrawal } from '../rules/withdrawal.ts';

/** Stands for a balance that a lane's owner has not read, as its config may lack the asset. It is no shortage. */
const UNREAD = 2n ** 128n;

/** What the other jobs of a process may know of its worker. */
export interface WorkerState {
  readonly id: string;
  readonly wallets: ReadonlyMap<number, Wallet>;
  readonly drivers: ReadonlyMap<number, LaneDriver>;
  readonly roster: Roster | undefined;
}

/** One chain's lanes, for one round of its router. */
export class LanePool {
  /** Those that this process drives. */
  readonly drivers: readonly LaneDriver[];
  readonly #chain: Chain;
  readonly #worker: WorkerState;

  constructor(
    chain: Chain,
    worker: WorkerState,
    readonly roster: Roster,
  ) {
    this.drivers = [...worker.drivers.values()].filter(({ wallet }) => wallet.chain === chain);
    this.#chain = chain;
    this.#worker = worker;
  }

  /** This process's lanes that could pay a withdrawal which names this lane, or none. */
  payers(sourceLaneId?: number): LaneDriver[] {
    return this.drivers.filter(({ wallet, lease }) =>
      sourceLaneId === undefined ? shareOf(wallet) > 0 : lease.laneId === sourceLaneId,
    );
  }

  /** Why none of the lanes that may pay it can pay its asset, if that is so. */
  stoppedAssetOf({ asset, sourceLaneId }: Withdrawal): Reason | null {
    if (!this.#hasFaults()) return null;
    const faults = this.payers(sourceLaneId)
      .filter(({ funds }) => funds.readAt !== undefined)
      .map(({ funds }) => funds.faults.get(asset.symbol));
    return faults[0] && faults.every(Boolean) ? assetStopped([faults[0]]) : null;
  }

  /** For withdrawals that name no lane. It stops at `most`, so a large idle pool is cheap to poll. */
  roomUpTo(most: number): number {
    let room = 0;
    for (const driver of this.drivers) {
      const candidate = driver.candidate();
      if (candidate && isPooled(candidate)) room += candidate.room;
      if (room >= most) break;
    }
    return room;
  }

  /** The ids of the processes that share the chain's queue, this one's among them. */
  routers(): (string | null)[] {
    return [...new Set([this.#worker.id, ...this.#othersLanes().map(({ owner }) => owner)])].sort();
  }

  /** Other processes' lanes are there too, with no room: what they can fund is not short of funds. */
  candidates(savedFor: readonly Withdrawal[]): Candidate[] {
    const own = this.drivers.flatMap((driver) => driver.candidate() ?? []);
    const model = own.find(isPooled);
    const others = model ? this.#othersLanes().map((lane) => this.#like(model, lane)) : [];
    const candidates = [...own, ...others].sort((a, b) => a.laneId - b.laneId);
    for (const withdrawal of savedFor) saveUp(poolOf(candidates), withdrawal);
    return candidates;
  }

  #hasFaults(): boolean {
    return this.drivers.some(({ funds }) => funds.faults.size > 0);
  }

  #like(model: Candidate, { id, funds }: RosterLane): Candidate {
    const spendable = [...this.#chain.settings.assets.values()].map(({ symbol, decimals }) => {
      const stored = funds?.[symbol];
      return [symbol, stored ? (parseUnits(stored.spendable, decimals) ?? 0n) : UNREAD] as const;
    });
    return { ...model, laneId: id, room: 0, spendable: new Map(spendable), savingFor: new Map() };
  }

  #othersLanes(): RosterLane[] {
    return this.roster.lanes.filter(({ id, chain, owner, funds, pausedByOperator, pooled }) => {
      if (!funds || !owner || pausedByOperator || chain !== this.#chain.settings.id) return false;
      const wallet = this.#worker.wallets.get(id);
      return pooled ?? (wallet !== undefined && shareOf(wallet) > 0);
    });
  }
}
