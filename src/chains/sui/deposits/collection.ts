import type { Payment, Source } from '../../../core/payment.ts';
import type { Refusal } from '../../../core/sender.ts';
import { type CoinPool, MAX_INPUTS } from '../coin-pool.ts';
import type { Plan } from '../slot-data.ts';

/** What one deposit address holds of one coin type. */
export interface Holding {
  pool: CoinPool;
  /** A checkpoint by which all its coins existed. */
  height: number;
  /** The node that listed it has seen all of the lane's own transactions. */
  isCurrent: boolean;
}

type Wait = Omit<Refusal, 'withdrawalId'>;

/** With both, the plan is upkeep at the deposit address, which the collection waits for. */
interface Step {
  plan?: Pick<Plan, 'to'> & Partial<Plan>;
  wait?: Wait;
}

const BUSY: Wait = {
  retry: 'wait',
  reason: { code: 'coins_busy', message: "The deposit address's coins are not ready" },
};

const TOO_LITTLE: Wait = {
  retry: 'never',
  reason: { code: 'insufficient_liquidity', message: 'The deposit address holds too little' },
};

/** The next transaction towards a collection. There is no `holding` while another uses the address. */
export function collectionStep(
  { units, destination }: Payment,
  source: Source,
  holding: Holding | undefined,
  upkeepAllowed: boolean,
): Step {
  if (!holding) return { wait: BUSY };
  const { pool, isCurrent } = holding;
  const exact = { to: destination.address, units, count: 1 };
  const tokens = pool.find(units);
  if (tokens) return { plan: { ...exact, tokens } };
  if (!isCurrent) return { wait: BUSY };
  if (pool.addressBalance >= units) return { plan: { ...exact, redeem: true } };

  const isScattered = pool.free.length > MAX_INPUTS;
  if (!isScattered && pool.inCoins + pool.addressBalance < units) return { wait: TOO_LITTLE };
  if (!upkeepAllowed) return { wait: BUSY };
  const upkeep = isScattered
    ? { tokens: pool.free.slice(0, MAX_INPUTS) }
    : { units: pool.addressBalance, count: 1, redeem: true };
  return { plan: { ...upkeep, to: source.address }, wait: BUSY };
}
