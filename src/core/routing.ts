import { largest, toUnits } from './amount.ts';
import type { Withdrawal } from './withdrawal.ts';

/** What the router knows of a lane that is taking work. Money is in base units, by asset. */
export interface Candidate {
  laneId: number;
  /** How many more withdrawals it can take now. Zero for a lane that another process drives. */
  room: number;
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

export type Lack = 'gas' | 'liquidity';

export interface Routes {
  assigned: Map<number, Withdrawal[]>;
  /** No wallet can fund these. */
  unfunded: { withdrawal: Withdrawal; lack: Lack }[];
  /** Only a lane with no room here can fund these. */
  passedOver: Withdrawal[];
}

/**
 * Gives each withdrawal, in order, to the best lane that can fund it. Uses up the candidates.
 * One that `isStarved` draws on a wallet's savings if nothing else can fund it, or a
 * withdrawal that no wallet will ever afford would hold up the rest for good.
 */
export function route(
  withdrawals: readonly Withdrawal[],
  candidates: readonly Candidate[],
  coin: string,
  isStarved = (_: Withdrawal): boolean => false,
): Routes {
  const routes: Routes = { assigned: new Map(), unfunded: [], passedOver: [] };
  let turn = candidates.reduce((latest, { lastTurn }) => Math.max(latest, lastTurn), 0);
  let room = candidates.reduce((total, lane) => total + lane.room, 0);
  // Each lane that is given anything makes a commit, so one that is busy already takes several in a row.
  const runs = new Map(candidates.map((lane) => [lane, Math.floor(lane.depth / 2)]));
  let run: { lane?: Candidate; left: number } = { left: 0 };

  for (const withdrawal of withdrawals) {
    if (room === 0) break;
    const { symbol, decimals } = withdrawal.asset;
    const units = toUnits(withdrawal.amount, decimals);
    const canPay = (lane: Candidate): boolean => units <= largestPayment(lane, symbol, coin);
    const free = candidates.filter(
      (lane) => (lane.savingFor.get(symbol) ?? withdrawal.id) === withdrawal.id,
    );
    const willing = isStarved(withdrawal) && !free.some(canPay) ? candidates : free;
    const able = willing.filter(canPay);
    const continuing: boolean =
      run.left > 0 && able.some((lane) => lane === run.lane && lane.room > 0);
    const best = continuing ? run.lane : able.reduce<Candidate | undefined>(better, undefined);
    if (best) {
      run = { lane: best, left: continuing ? run.left - 1 : (runs.get(best) ?? 0) };
      spend(best, symbol, units);
      spend(best, coin, best.quotes.get(symbol) ?? 0n);
      turn += 1;
      room -= 1;
      Object.assign(best, { room: best.room - 1, depth: best.depth + 1, lastTurn: turn });
      const assigned = routes.assigned.get(best.laneId) ?? [];
      assigned.push(withdrawal);
      routes.assigned.set(best.laneId, assigned);
    } else if (able.length > 0) {
      routes.passedOver.push(withdrawal);
    } else {
      const hasAmount = willing.some((lane) => spendableOf(lane, symbol) >= units);
      routes.unfunded.push({ withdrawal, lack: hasAmount ? 'gas' : 'liquidity' });
    }
  }
  return routes;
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
