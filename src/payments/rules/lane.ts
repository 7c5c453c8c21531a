import type { ChainSettings } from '../../core/chain.ts';
import type { Reason } from '../../core/errors.ts';
import type { Json } from '../../core/json.ts';
import { type Capabilities, TOKEN_LOCKED } from '../../core/sender.ts';
import { hasElapsed } from '../../core/time.ts';
import {
  isOutstanding,
  isOverdue,
  leavesNonceGap,
  newestAttempt,
  type Slot,
  withheldBy,
} from './slot.ts';

export const HEALTHS = [
  'NORMAL',
  'STUCK',
  'BOOSTING',
  'DROPPING',
  'RECOVERED',
  'UNAVAILABLE',
  'DEGRADED',
] as const;
export type Health = (typeof HEALTHS)[number];

export const PAUSES = ['stuck', 'gap', 'operator', 'reconciliation', 'issuer'] as const;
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
  /** When one of its slots was last seen in a block. Absent before the first. */
  landedAt?: number;
  /** When the oldest slot was stored that has lapsed, with none landing since. */
  lapsedSince?: number;
  /** Its slots have done nothing but lapse for `stuckAfter`. It goes on trying, so it is not paused. */
  stalled?: boolean;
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

/** What its wallet can do, for processes that have not loaded it. */
export type Abilities = Pick<Capabilities, 'boost' | 'drop' | 'cancel'> & { sweep: boolean };

export type WriteOff = { asset: string; amount: string };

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
  /** What a sync would have written off then. Null if no final balance could be compared. */
  shortfalls: WriteOff[] | null;
  /** Null until a process has driven it. */
  abilities: Abilities | null;
  /** Why it could not be checked, read its wallet or sign, at the latest try. */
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
  /** A live process holds its lease, and has been through its first check. */
  driven: boolean;
  checked: boolean;
  fence: number;
}

const NOT_DRIVEN: Reason = { code: 'not_driven', message: 'No running process drives it' };

const NOT_CHECKED: Reason = {
  code: 'not_checked',
  message: 'It is yet to be compared with its chain, and signs nothing until then',
};

/** Why it cannot work. A lane that no process has ever taken is only yet to be checked. */
export function problemOf({ driven, checked, fence, problem }: Lane): Reason | null {
  if (!driven && fence > 0) return NOT_DRIVEN;
  return problem ?? (driven && checked ? null : NOT_CHECKED);
}

/** Trouble with its slots comes first, as it says more. */
export function healthOf({
  condition: { health },
  problem,
}: Pick<Lane, 'condition' | 'problem'>): Health {
  const failing = problem !== null && problem !== NOT_CHECKED;
  if (!failing || (health !== 'NORMAL' && health !== 'RECOVERED')) return health;
  return problem.code === ASSET_STOPPED ? 'DEGRADED' : 'UNAVAILABLE';
}

/** The code of the one `problem` with which a lane goes on paying, in its other assets. */
export const ASSET_STOPPED = 'asset_stopped';

export function assetStopped(faults: readonly Reason[]): Reason | null {
  if (faults.length === 0) return null;
  return { code: ASSET_STOPPED, message: faults.map(({ message }) => message).join('; ') };
}

export function isSignerFault({ code }: Reason): boolean {
  return /^signer_|^bad_signature$|^signature_mismatch$/.test(code);
}

export function pausesOf(
  lane: Pick<Lane, 'condition' | 'pausedByOperator' | 'unreconciled' | 'problem'>,
): Pause[] {
  const { stuck, gap } = lane.condition;
  const paused = {
    stuck,
    gap,
    operator: lane.pausedByOperator,
    reconciliation: lane.unreconciled,
    issuer: lane.problem?.code === TOKEN_LOCKED,
  };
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
  const health = troubled
    ? healthWhileStuck(troubled)
    : healthOnceClear(previous, stuckAfterMs, now);
  const { landedAt, lapsedSince, stalled } = previous;
  const oldest = outstanding[0];
  const firstUnconfirmed = oldest?.nonce ?? nextNonce;
  return {
    health,
    healthSince: health === previous.health ? previous.healthSince : now,
    stuck: outstanding.some((slot) => isOverdue(slot, stuckAfterMs, now) && holdsUpOthers(slot)),
    gap: nextNonce !== null && outstanding.some(leavesNonceGap),
    inFlight: outstanding.length,
    confirmedNonce: firstUnconfirmed ? firstUnconfirmed - 1 : null,
    oldestPendingNonce: oldest?.nonce ?? null,
    oldestPendingAt: oldest?.storedAt ?? null,
    replacementAttempts: (troubled?.attempts.length ?? 1) - 1,
    landedAt,
    lapsedSince,
    stalled,
  };
}

/** A collection that has no nonce of the wallet's stands in no withdrawal's way. */
function holdsUpOthers({ nonce, payments }: Slot): boolean {
  return nonce !== null || !payments[0]?.source;
}

function healthWhileStuck(slot: Slot): Health {
  return ({ original: 'STUCK', boost: 'BOOSTING', drop: 'DROPPING' } as const)[
    newestAttempt(slot).kind
  ];
}

function healthOnceClear(
  { health, healthSince, stalled }: Condition,
  stuckAfterMs: number,
  now: number,
): Health {
  if (stalled) return 'STUCK';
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
    const answered = lastSend !== null && (lastSend.result !== 'unknown' || lastSend.answered);
    const unreachable = slot.progress === 'unseen' && !answered;
    const waitedEnough = kind === 'original' || hasElapsed(stuckAfterMs, storedAt, now);
    return waitedEnough && !unreachable && !withheldBy(slot) && slot.attempts.length < MAX_ATTEMPTS;
  };
  const isDue = (slot: Slot): boolean => isOverdue(slot, stuckAfterMs, now) && mayBoost(slot);

  const [oldest] = outstanding;
  if (!oldest || oldest.nonce === null) return outstanding.filter(isDue);
  return isDue(oldest) ? outstanding.filter(mayBoost) : [];
}

/**
 * The slots whose request a provider holds unsigned while it is withheld. A cancel costs its
 * approval, so it waits until the obstacle may never end, or another slot cannot get through.
 */
export function dueForCancel(slots: readonly Slot[]): Slot[] {
  const othersWait = slots.some((slot) => slot.progress === 'unseen' && !withheldBy(slot));
  return slots.filter((slot) => {
    const { kind, providerId } = newestAttempt(slot);
    const obstacle = withheldBy(slot);
    if (!obstacle || kind !== 'original' || providerId === null) return false;
    return obstacle.indefinite || othersWait;
  });
}

/** The slots whose withheld attempt has kept every later nonce waiting for `stuckAfter`. */
export function dueForGapFill(
  slots: readonly Slot[],
  { stuckAfterMs }: Pick<ChainSettings, 'stuckAfterMs'>,
  now: number,
): Slot[] {
  return slots.filter(
    (slot) =>
      withheldBy(slot) && newestAttempt(slot).kind !== 'drop' && isOverdue(slot, stuckAfterMs, now),
  );
}
