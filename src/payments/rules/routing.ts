import { largest, toUnits } from '../../core/amount.ts';
import { type BatchSettings, isBatchable } from '../../core/batch.ts';
import type { Status } from '../../core/status.ts';
import { type Accepts, isAccepted } from './permissions.ts';
import type { Withdrawal } from './withdrawal.ts';

/** What the router knows of a lane that can sign. Money is in base units, by asset. */
export interface Candidate {
  laneId: number;
  accepts: Accepts;
  /** How many more withdrawals it can take now. Zero for a lane that another process drives. */
  room: number;
  /** The same for collections, of which a slot may hold more. Absent if it cannot collect. */
  collectionRoom?: number;
  /** Its chain's, with the size that its backend can put in a slot. Null if that is one. */
  batch?: BatchSettings | null;
  /** Its share of the withdrawals that name no lane. With none, it pays only those that name it. */
  weight: number;
  /** Withdrawals that it has taken and that are not in a block yet. */
  depth: number;
  /** Above 1 for a lane that is slow or was stuck a moment ago. */
  penalty: number;
  /** When it was last chosen, so that idle lanes take turns. */
  lastTurn: number;
  spendable: Map<string, bigint>;
  /** The native coin that one payment of each asset takes. */
  quotes: ReadonlyMap<string, bigint>;
  /** By asset: the withdrawal for which it is saving up. */
  savingFor: Map<string, string>;
}

export type Shortage = 'gas' | 'liquidity';

export const SHORTAGES: Record<Shortage, { status: Status; code: string; lacks: string }> = {
  gas: { status: 'WAITING_FOR_GAS', code: 'insufficient_gas', lacks: 'the network fee' },
  liquidity: {
    status: 'WAITING_FOR_LIQUIDITY',
    code: 'insufficient_liquidity',
    lacks: 'the amount',
  },
};

export interface Routes {
  assigned: Map<number, Withdrawal[]>;
  /** No wallet can fund these. */
  unfunded: { withdrawal: Withdrawal; shortage: Shortage }[];
  /** Only a lane with no room here can fund these. */
  passedOver: Withdrawal[];
  /** These name a lane that is paused. */
  paused: Withdrawal[];
}

/**
 * Gives each withdrawal, in order, to the best lane that may pay it and can fund it. Uses up the
 * candidates. One that `hasWaitedLong` draws on a wallet's savings if nothing else can fund it, or a
 * withdrawal that no wallet will ever afford would hold up the rest for good.
 */
export function route(
  withdrawals: readonly Withdrawal[],
  candidates: readonly Candidate[],
  coin: string,
  hasWaitedLong = (_: Withdrawal): boolean => false,
): Routes {
  const routes: Routes = { assigned: new Map(), unfunded: [], passedOver: [], paused: [] };
  let turn = candidates.reduce((latest, { lastTurn }) => Math.max(latest, lastTurn), 0);
  const pool = poolOf(candidates);
  let room = pool.reduce((total, lane) => total + lane.room, 0);
  // Each lane that is given anything makes a commit, so one that is busy already takes several in a row.
  const runs = new Map(candidates.map((lane) => [lane, Math.floor(lane.depth / 2)]));
  const current: Record<'batched' | 'single', { lane?: Candidate; left: number }> = {
    batched: { left: 0 },
    single: { left: 0 },
  };

  for (const withdrawal of withdrawals) {
    const { sourceLaneId } = withdrawal;
    if (sourceLaneId === undefined && room === 0) continue;
    const allowed =
      sourceLaneId === undefined
        ? pool
        : candidates.filter(({ laneId }) => laneId === sourceLaneId);
    if (!allowed.some(({ accepts }) => isAccepted(withdrawal, accepts))) {
      if (allowed.length > 0) routes.paused.push(withdrawal);
      continue;
    }
    const { symbol, decimals } = withdrawal.asset;
    if (withdrawal.source) {
      routeCollection(withdrawal, allowed[0] as Candidate, coin, routes);
      continue;
    }
    const units = toUnits(withdrawal.amount, decimals);
    const canPay = (lane: Candidate): boolean => units <= largestPayment(lane, symbol, coin);
    const free = allowed.filter(
      (lane) => (lane.savingFor.get(symbol) ?? withdrawal.id) === withdrawal.id,
    );
    const willing = hasWaitedLong(withdrawal) && !free.some(canPay) ? allowed : free;
    const able = willing.filter(canPay);
    const sizeAt = ({ batch = null }: Candidate): number =>
      batch && isBatchable(withdrawal, batch) ? batch.size : 1;
    const run = able.some((lane) => sizeAt(lane) > 1) ? current.batched : current.single;
    const continuing = run.left > 0 && able.some((lane) => lane === run.lane && lane.room > 0);
    const best = continuing ? run.lane : able.reduce<Candidate | undefined>(better, undefined);
    if (best) {
      // A run is of whole batches, since half-empty ones on many lanes would cost more gas.
      if (!continuing) run.left = roundUp(1 + (runs.get(best) ?? 0), sizeAt(best));
      run.lane = best;
      run.left -= 1;
      spend(best, symbol, units);
      spend(best, coin, best.quotes.get(symbol) ?? 0n);
      turn += 1;
      if (isPooled(best)) room -= 1;
      Object.assign(best, { room: best.room - 1, depth: best.depth + 1, lastTurn: turn });
      assign(routes, best, withdrawal);
    } else if (able.length > 0) {
      routes.passedOver.push(withdrawal);
    } else {
      const hasAmount = willing.some((lane) => spendableOf(lane, symbol) >= units);
      routes.unfunded.push({ withdrawal, shortage: hasAmount ? 'gas' : 'liquidity' });
    }
  }
  return routes;
}

function roundUp(count: number, multiple: number): number {
  return Math.ceil(count / multiple) * multiple;
}

/** Its lane needs only the fee. */
function routeCollection(
  collection: Withdrawal,
  lane: Candidate,
  coin: string,
  routes: Routes,
): void {
  const quote = lane.quotes.get(collection.asset.symbol) ?? 0n;
  if (spendableOf(lane, coin) < quote) {
    routes.unfunded.push({ withdrawal: collection, shortage: 'gas' });
  } else if (lane.collectionRoom) {
    spend(lane, coin, quote);
    lane.collectionRoom -= 1;
    assign(routes, lane, collection);
  } else routes.passedOver.push(collection);
}

function assign(routes: Routes, { laneId }: Candidate, withdrawal: Withdrawal): void {
  const assigned = routes.assigned.get(laneId) ?? [];
  assigned.push(withdrawal);
  routes.assigned.set(laneId, assigned);
}

/**
 * Waiting withdrawals above this are not worth a look. With no gas anywhere it is the largest
 * balance, so that those which lacked liquidity come to say that they lack gas.
 */
export function worthRetrying(
  candidates: readonly Candidate[],
  symbol: string,
  coin: string,
): bigint {
  const payable = largest(candidates.map((lane) => largestPayment(lane, symbol, coin)));
  return payable > 0n ? payable : largest(candidates.map((lane) => spendableOf(lane, symbol)));
}

/**
 * Sets the richest wallet aside for a withdrawal that smaller ones would otherwise starve. A lone
 * wallet never saves, because that would stop every payment in the asset.
 */
export function saveUp(
  candidates: readonly Candidate[],
  { id, asset: { symbol } }: Withdrawal,
): void {
  const funded = candidates.filter((lane) => spendableOf(lane, symbol) > 0n);
  if (funded.length < 2) return;
  const most = largest(funded.map((lane) => spendableOf(lane, symbol)));
  funded.find((lane) => spendableOf(lane, symbol) === most)?.savingFor.set(symbol, id);
}

/** The lanes that may pay a withdrawal which names none. */
export function poolOf(candidates: readonly Candidate[]): Candidate[] {
  return candidates.filter(isPooled);
}

export function isPooled({ accepts, weight }: Candidate): boolean {
  return accepts === 'all' && weight > 0;
}

function better(best: Candidate | undefined, lane: Candidate): Candidate | undefined {
  if (lane.room <= 0) return best;
  if (!best) return lane;
  return (loadOf(lane) - loadOf(best) || lane.lastTurn - best.lastTurn) < 0 ? lane : best;
}

function loadOf({ depth, penalty, weight }: Candidate): number {
  return ((depth + 1) * penalty) / weight;
}

function largestPayment(lane: Candidate, symbol: string, coin: string): bigint {
  const coinLeft = spendableOf(lane, coin) - (lane.quotes.get(symbol) ?? 0n);
  if (coinLeft < 0n) return 0n;
  return symbol === coin ? coinLeft : spendableOf(lane, symbol);
}

function spendableOf(lane: Candidate, symbol: string): bigint {
  return lane.spendable.get(symbol) ?? 0n;
}

function spend(lane: Candidate, symbol: string, units: bigint): void {
  lane.spendable.set(symbol, spendableOf(lane, symbol) - units);
}
