import type { ChainSettings } from './chain.ts';
import type { Reason } from './errors.ts';
import type { Json } from './json.ts';
import { isOutstanding, isOverdue, isUnsettled, newestAttempt, type Slot } from './slot.ts';
import { hasElapsed } from './time.ts';

export const HEALTHS = ['NORMAL', 'STUCK', 'BOOSTING', 'DROPPING', 'RECOVERED'] as const;
export type Health = (typeof HEALTHS)[number];

export const PAUSES = ['stuck', 'gap', 'operator', 'reconciliation'] as const;
export type Pause = (typeof PAUSES)[number];

/** Automatic boosts stop here even where there is no fee ceiling to stop them. */
const MAX_ATTEMPTS = 25;

/** What a lane's slots say about it. Stored, so that any process can show it. */
export type Condition = {
  health: Health;
  healthSince: number;
  stuck: boolean;
  gap: boolean;
  inFlight: number;
  /** The highest nonce that is in a block. */
  confirmedNonce: number | null;
  oldestPendingNonce: number | null;
  oldestPendingAt: number | null;
  replacementAttempts: number;
};

export const IDLE: Condition = {
  health: 'NORMAL',
  healthSince: 0,
  stuck: false,
  gap: false,
  inFlight: 0,
  confirmedNonce: null,
  oldestPendingNonce: null,
  oldestPendingAt: null,
  replacementAttempts: 0,
};

/** The part of a lane that only the holder of its lease writes. */
export interface LaneState {
  /** The allocator. Null on an unordered lane, and until a new one has read its chain. */
  nextNonce: number | null;
  condition: Condition;
  /** Decimal amounts by asset: the wallet's balance, and that less what is in flight. */
  funds: Record<string, { balance: string; spendable: string }>;
  /** Something left the wallet without explanation, and no operator has synced it since. */
  unreconciled: boolean;
  reconciledAt: number | null;
  /** Why it could not be checked, or its wallet read, at the latest try. */
  problem: Reason | null;
  /** The books have seen the wallet up to here, so an older balance tells them nothing. */
  booksHeight: number | null;
  /** The sender's own. */
  memory: Json;
  historyCursor: Json;
}

export interface Lane extends LaneState {
  id: number;
  /** `chain:wallet`. */
  label: string;
  chain: string;
  address: string;
  backend: string;
  pausedByOperator: boolean;
}

export function pausesOf(
  lane: Pick<Lane, 'condition' | 'pausedByOperator' | 'unreconciled'>,
): Pause[] {
  const { stuck, gap } = lane.condition;
  const paused = { stuck, gap, operator: lane.pausedByOperator, reconciliation: lane.unreconciled };
  return PAUSES.filter((pause) => paused[pause]);
}

/** `slots` are the live ones, oldest first. */
export function conditionOf(
  slots: readonly Slot[],
  { nextNonce, condition: previous }: Pick<LaneState, 'nextNonce' | 'condition'>,
  stuckAfterMs: number,
  now: number,
): Condition {
  const outstanding = slots.filter(isOutstanding);
  const overdue = outstanding.find((slot) => isOverdue(slot, stuckAfterMs, now));
  const troubled = overdue ?? outstanding.find(({ attempts }) => attempts.length > 1);
  const health = troubled ? troubleOf(troubled) : calmAfter(previous, stuckAfterMs, now);
  const oldest = outstanding[0];
  const firstUnconfirmed = oldest?.nonce ?? nextNonce;
  return {
    health,
    healthSince: health === previous.health ? previous.healthSince : now,
    stuck: overdue !== undefined,
    gap: nextNonce !== null && outstanding.some(isUnsettled),
    inFlight: outstanding.length,
    confirmedNonce: firstUnconfirmed ? firstUnconfirmed - 1 : null,
    oldestPendingNonce: oldest?.nonce ?? null,
    oldestPendingAt: oldest?.storedAt ?? null,
    replacementAttempts: (troubled?.attempts.length ?? 1) - 1,
  };
}

function troubleOf(slot: Slot): Health {
  return ({ original: 'STUCK', boost: 'BOOSTING', drop: 'DROPPING' } as const)[
    newestAttempt(slot).kind
  ];
}

function calmAfter({ health, healthSince }: Condition, stuckAfterMs: number, now: number): Health {
  if (health === 'NORMAL') return health;
  return health === 'RECOVERED' && hasElapsed(stuckAfterMs, healthSince, now)
    ? 'NORMAL'
    : 'RECOVERED';
}

/**
 * The slots to boost now, oldest first. On an ordered lane the lowest nonce decides, and takes the
 * run behind it along: they were priced in the same market, and would each stick in their turn.
 */
export function dueForBoost(
  slots: readonly Slot[],
  { stuckAfterMs }: Pick<ChainSettings, 'stuckAfterMs'>,
  now: number,
): Slot[] {
  const outstanding = slots.filter(isOutstanding);
  const mayBoost = (slot: Slot): boolean => {
    const { kind, storedAt, lastSend } = newestAttempt(slot);
    // A higher fee does nothing for a transaction that cannot reach the network.
    const answered = lastSend !== null && lastSend.result !== 'unknown';
    const unreachable = slot.progress === 'unseen' && !answered;
    const rested = kind === 'original' || hasElapsed(stuckAfterMs, storedAt, now);
    return rested && !unreachable && slot.attempts.length < MAX_ATTEMPTS;
  };
  const isDue = (slot: Slot): boolean => isOverdue(slot, stuckAfterMs, now) && mayBoost(slot);

  const [oldest] = outstanding;
  if (!oldest || oldest.nonce === null) return outstanding.filter(isDue);
  return isDue(oldest) ? outstanding.filter(mayBoost) : [];
}
