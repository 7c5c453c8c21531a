import { fromUnits, share } from './amount.ts';
import type { ChainSettings } from './chain.ts';
import { invariant, type Reason } from './errors.ts';
import { type Posting, walletPosting } from './ledger.ts';
import type { AttemptNews, Observation, StoredAttempt, Verdict } from './sender.ts';
import { isOverdue, newestAttempt, type Slot, type SlotEnding } from './slot.ts';
import type { Status } from './status.ts';
import { hasElapsed } from './time.ts';
import { applyVerdict } from './verdict.ts';
import { advance, type Change, type Withdrawal } from './withdrawal.ts';

const BROADCAST_LAG_MS = { eachOtherSlot: 200, most: 3000 };

export interface Situation {
  laneId: number;
  settings: Pick<ChainSettings, 'stuckAfterMs' | 'pollIntervalMs' | 'keepFeeOnFailure' | 'coin'>;
  /** In recovery the database may have forgotten an attempt, so nothing is released or retried. */
  recovering: boolean;
  /** The more that the lane has, the more a write for each one counts. */
  liveSlots: number;
  now: number;
}

export interface Judgement {
  /** The slot afterwards. */
  slot: Slot;
  /** Whether the stored slot or its attempts changed. */
  altered: { slot: boolean; attempts: boolean };
  changes: Change[];
  /** The house's own, beside those in `changes`. */
  postings: Posting[];
  ending: SlotEnding | null;
}

/**
 * The one function from a slot and what was observed to what happens next, for every backend.
 * With no observation, only the passing of time and the answers to sends are judged.
 * `rulings` are approvers' decisions, which stand in for a verdict.
 */
export function judge(
  before: Slot,
  observation: Observation | null,
  situation: Situation,
  rulings: readonly Change[] = [],
): Judgement {
  if (isStillWaiting(before, observation)) {
    return { slot: before, altered: UNALTERED, changes: [], postings: [], ending: null };
  }
  const seen = absorb(before, observation, situation.now);
  const { coin } = situation.settings;
  const fee = observation?.networkFee ?? 0n;
  const shares = share(fee, Math.max(seen.size, 1));

  const changes: Change[] = [];
  const staying: Withdrawal[] = [];
  const booked = Object.fromEntries(Object.entries(seen.booked));
  for (const [index, withdrawal] of seen.withdrawals.entries()) {
    const feeShare = fromUnits(shares[index] ?? 0n, coin.decimals);
    const verdict = observation?.verdicts?.get(withdrawal.id);
    const change =
      rulings.find((ruling) => ruling.withdrawal.id === withdrawal.id) ??
      (isActionable(verdict, situation)
        ? applyVerdict(withdrawal, verdict, { slot: seen, feeShare, observation, ...situation })
        : follow(withdrawal, seen, observation, situation));
    if (change) changes.push(change);
    for (const { credit, asset, amount } of change?.postings ?? []) {
      if (credit === 'wallet') booked[asset] = (booked[asset] ?? 0n) + amount;
    }
    const after = change?.withdrawal ?? withdrawal;
    if (after.proof?.slotId !== seen.id) staying.push(after);
  }

  const ends = staying.length === 0 && (observation?.progress === 'closed' || rulings.length > 0);
  const postings: Posting[] = [];
  if (ends && fee > 0n) {
    const amount = fromUnits(fee, coin.decimals);
    const { laneId } = situation;
    postings.push(
      walletPosting('network_fee', { subject: seen.id, asset: coin.symbol, amount, laneId }),
    );
    booked[coin.symbol] = (booked[coin.symbol] ?? 0n) + amount;
  }

  const someLeft = staying.length < seen.withdrawals.length;
  const payments = someLeft
    ? seen.payments.filter(({ withdrawalId }) => staying.some(({ id }) => id === withdrawalId))
    : seen.payments;
  const approved = before.progress === 'awaiting-approval' && seen.progress !== before.progress;
  return {
    slot: { ...seen, withdrawals: staying, payments, booked },
    altered: {
      slot: ends || someLeft || approved || seen.data !== before.data,
      attempts: seen.attempts !== before.attempts,
    },
    changes,
    postings,
    ending: ends ? endingOf(observation, rulings.length > 0) : null,
  };
}

const UNALTERED = { slot: false, attempts: false };

/** In the same block as before with nothing new, as most live slots are at most polls. */
function isStillWaiting({ progress, height }: Slot, observation: Observation | null): boolean {
  if (progress !== 'included' || observation?.progress !== 'included') return false;
  const { inclusion, verdicts, attempts, data } = observation;
  return height !== null && height === inclusion?.height && !verdicts?.size && !attempts && !data;
}

function isActionable(verdict: Verdict | undefined, { recovering }: Situation): verdict is Verdict {
  return verdict !== undefined && !(recovering && verdict.kind === 'unpaid');
}

function endingOf(observation: Observation | null, ruled: boolean): SlotEnding {
  const proof = { by: ruled ? 'review' : 'observation', key: observation?.inclusion?.key };
  return { proof, nonceUnused: observation?.nonceUnused ?? false };
}

function absorb(slot: Slot, observation: Observation | null, now: number): Slot {
  const { key, lastSend } = newestAttempt(slot);
  const fromSend = lastSend?.result === 'sent' ? [{ key, ...lastSend }] : [];
  const news = [...fromSend, ...(observation?.attempts ?? [])];
  const attempts = news.reduce((known, item) => learn(known, item, now), slot.attempts);
  if (!observation) return { ...slot, attempts };

  const { progress, inclusion, networkFee, nonceUnused, data = slot.data } = observation;
  const awaited = progress === 'awaiting-approval' || slot.progress === 'awaiting-approval';
  return {
    ...slot,
    attempts,
    progress,
    height: inclusion?.height ?? null,
    networkFee,
    nonceUnused,
    waitingSince: awaited ? now : slot.waitingSince,
    data:
      data === slot.data || JSON.stringify(data) === JSON.stringify(slot.data) ? slot.data : data,
  };
}

/** Returns the same list when the news is not new. */
function learn(
  attempts: readonly StoredAttempt[],
  news: AttemptNews,
  now: number,
): readonly StoredAttempt[] {
  const known = attempts.find(({ key }) => key === news.key);
  if (!known) {
    const { key, kind = 'boost', txHash = null, providerId = null, replaces = null } = news;
    const foreign = { payload: null, maxFee: 0n, sends: 1, lastSend: null, storedAt: now };
    return [...attempts, { key, kind, txHash, providerId, replaces, ...foreign }];
  }
  const { txHash = known.txHash, providerId = known.providerId } = news;
  if (txHash === known.txHash && providerId === known.providerId) return attempts;
  return attempts.map((attempt) =>
    attempt === known ? { ...known, txHash, providerId } : attempt,
  );
}

/** Keeps a withdrawal that has no verdict in step with its slot. */
function follow(
  withdrawal: Withdrawal,
  slot: Slot,
  observation: Observation | null,
  situation: Situation,
): Change | undefined {
  const landed = slot.attempts.find(({ key }) => key === observation?.inclusion?.key);
  const inBlock = slot.progress === 'included' || slot.progress === 'closed';
  // A review ends with a verdict or a ruling, so that a wavering endpoint cannot undo approvals.
  if (withdrawal.status === 'NEEDS_REVIEW' || (inBlock && !observation)) return undefined;

  const { status, reason } = inBlock
    ? includedStanding(landed, slot, situation)
    : outstandingStanding(withdrawal, slot, observation, situation);
  const payment =
    landed && landed.kind !== 'drop'
      ? landed
      : slot.attempts.findLast(({ kind, txHash }) => kind !== 'drop' && txHash !== null);
  const txHash = payment?.txHash ?? withdrawal.txHash;
  const same = status === withdrawal.status && reason?.code === withdrawal.reason?.code;
  const unhurried = status === 'BROADCASTED' && canWait(withdrawal, slot, situation);
  if ((same || unhurried) && txHash === withdrawal.txHash) return undefined;

  invariant(withdrawal.slotId === slot.id, 'a slot moves only its own withdrawals');
  const unannounced = withdrawal.status === 'SUBMITTED' || withdrawal.status === 'PROVIDER_TIMEOUT';
  const path: Status[] =
    unannounced && status === 'CONFIRMING' ? ['BROADCASTED', status] : [status];
  return advance(withdrawal, path, { reason, txHash }, situation.now);
}

/** On a fast chain the next write is moments away, and puts `BROADCASTED` in the history anyway. */
function canWait({ status, reason }: Withdrawal, slot: Slot, situation: Situation): boolean {
  const { eachOtherSlot, most } = BROADCAST_LAG_MS;
  const lagMs = Math.min((situation.liveSlots - 1) * eachOtherSlot, most);
  const fresh = !hasElapsed(lagMs, slot.storedAt, situation.now);
  return fresh && status === 'SUBMITTED' && reason === null;
}

type Standing = { status: Status; reason: Reason | null };

export const REPLACING: Record<'boost' | 'drop', Reason> = {
  boost: { code: 'boosting', message: 'It is being replaced with a higher fee' },
  drop: {
    code: 'dropping',
    message: 'It is being dropped, and can still land until that is final',
  },
};

function includedStanding(
  landed: StoredAttempt | undefined,
  slot: Slot,
  { recovering }: Situation,
): Standing {
  if (landed?.kind === 'drop') return { status: 'REPLACED', reason: REPLACING.drop };
  if (recovering && slot.progress === 'closed') {
    const message = 'It did not pay, and nothing is released while its chain is in recovery';
    return { status: 'STUCK', reason: { code: 'in_recovery', message } };
  }
  return { status: 'CONFIRMING', reason: null };
}

function outstandingStanding(
  withdrawal: Withdrawal,
  slot: Slot,
  observation: Observation | null,
  { settings: { stuckAfterMs }, now }: Situation,
): Standing {
  const { kind, lastSend, storedAt } = newestAttempt(slot);
  const failedSend = slot.progress === 'unseen' && lastSend?.result !== 'sent' ? lastSend : null;
  const reason = failedSend?.reason ?? observation?.reason ?? null;

  if (kind !== 'original' && !hasElapsed(stuckAfterMs, storedAt, now)) {
    return { status: 'REPLACED', reason: REPLACING[kind] };
  }
  if (isOverdue(slot, stuckAfterMs, now)) {
    const message = 'It has not been included in the time allowed';
    return {
      status: 'STUCK',
      reason: slot.unboostable ?? reason ?? { code: 'not_included', message },
    };
  }
  if (failedSend?.result === 'unknown') return { status: 'PROVIDER_TIMEOUT', reason };
  if (slot.progress === 'pending') return { status: 'BROADCASTED', reason };
  if (slot.progress === 'awaiting-approval') {
    const message = 'It is waiting for approval at the provider';
    return { status: 'SUBMITTED', reason: reason ?? { code: 'provider_approval', message } };
  }
  // Where no pool can be asked, sending it again is the look-up, and is no news.
  if (withdrawal.status === 'BROADCASTED' && slot.progress === 'unseen' && !failedSend) {
    return withdrawal;
  }
  // A silent look-up says nothing new about a send that timed out before a restart.
  if (!observation && !lastSend) return withdrawal;
  return { status: 'SUBMITTED', reason };
}
