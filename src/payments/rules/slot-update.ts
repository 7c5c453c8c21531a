import { fromUnits, splitEvenly } from '../../core/amount.ts';
import type { AttemptUpdate, Observation, StoredAttempt, Verdict } from '../../core/sender.ts';
import { type Posting, walletPosting } from '../../ledger/rules/postings.ts';
import { newestAttempt, type Slot, type SlotEnding, withheldBy } from './slot.ts';
import type { SlotContext } from './slot-context.ts';
import { followSlot } from './slot-status.ts';
import { applyVerdict } from './verdict.ts';
import type { Change, Withdrawal } from './withdrawal.ts';

export interface SlotUpdate {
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
 * With no observation, it goes by the passing of time and the answers to sends.
 * `resolutions` are approvers' decisions, which stand in for a verdict.
 */
export function nextSlotState(
  before: Slot,
  observation: Observation | null,
  context: SlotContext,
  resolutions: readonly Change[] = [],
): SlotUpdate {
  if (isUnchanged(before, observation)) {
    return { slot: before, altered: UNALTERED, changes: [], postings: [], ending: null };
  }
  const seen = withObservation(before, observation, context.now);
  const { coin } = context.settings;
  const fee = observation?.networkFee ?? 0n;
  const shares = splitEvenly(fee, seen.withdrawalIds.length);

  const changes: Change[] = [];
  const staying: Withdrawal[] = [];
  const booked = Object.fromEntries(Object.entries(seen.booked));
  for (const withdrawal of seen.withdrawals) {
    const verdict = observation?.verdicts?.get(withdrawal.id);
    let change =
      resolutions.find((resolved) => resolved.withdrawal.id === withdrawal.id) ??
      (isActionable(verdict, context)
        ? applyVerdict(withdrawal, verdict, { slot: seen, observation, ...context })
        : followSlot(withdrawal, seen, observation, context));
    if (change?.withdrawal.proof?.slotId === seen.id && observation?.networkFee !== undefined) {
      // By its first place, so that the shares add up in whatever order they leave.
      const share = shares[seen.withdrawalIds.indexOf(withdrawal.id)] ?? 0n;
      change = withFeeShare(change, fromUnits(share, coin.decimals));
    }
    if (change) changes.push(change);
    for (const { debit, credit, asset, amount } of change?.postings ?? []) {
      if (credit === 'wallet') booked[asset] = (booked[asset] ?? 0n) + amount;
      if (debit === 'wallet') booked[asset] = (booked[asset] ?? 0n) - amount;
    }
    const after = change?.withdrawal ?? withdrawal;
    if (after.proof?.slotId !== seen.id) staying.push(after);
  }

  const ends =
    staying.length === 0 && (observation?.progress === 'closed' || resolutions.length > 0);
  const postings: Posting[] = [];
  if (ends && fee > 0n) {
    const amount = fromUnits(fee, coin.decimals);
    const { laneId } = context;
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
    ending: ends ? endingOf(observation, resolutions.length > 0) : null,
  };
}

function withFeeShare(change: Change, share: bigint): Change {
  const { withdrawal } = change;
  const networkFee = (withdrawal.networkFee ?? 0n) + share;
  return { ...change, withdrawal: { ...withdrawal, networkFee } };
}

const UNALTERED = { slot: false, attempts: false };

/** In the same block as before with nothing new, as most live slots are at most polls. */
function isUnchanged(slot: Slot, observation: Observation | null): boolean {
  const { progress, height } = slot;
  if (progress !== 'included' || observation?.progress !== 'included') return false;
  if (slot.verdictsDue !== observation.verdictsDue) return false;
  const { inclusion, verdicts, attempts, data } = observation;
  return height !== null && height === inclusion?.height && !verdicts?.size && !attempts && !data;
}

function isActionable(
  verdict: Verdict | undefined,
  { recovering }: SlotContext,
): verdict is Verdict {
  return verdict !== undefined && !(recovering && verdict.kind === 'unpaid');
}

function endingOf(observation: Observation | null, byReview: boolean): SlotEnding {
  const proof = { by: byReview ? 'review' : 'observation', key: observation?.inclusion?.key };
  return { proof, nonceUnused: observation?.nonceUnused ?? false };
}

function withObservation(slot: Slot, observation: Observation | null, now: number): Slot {
  const { key, lastSend } = newestAttempt(slot);
  const fromSend = lastSend?.result === 'sent' ? [{ key, ...lastSend }] : [];
  const updates = [...fromSend, ...(observation?.attempts ?? [])];
  const attempts = updates.reduce(
    (known, item) => withAttemptUpdate(known, item, now),
    slot.attempts,
  );
  if (!observation) return { ...slot, attempts };

  const { progress, inclusion, networkFee, nonceUnused, data = slot.data } = observation;
  const awaited = progress === 'awaiting-approval' || slot.progress === 'awaiting-approval';
  const setAside = slot.nonce === null && withheldBy(slot) !== undefined;
  // One that is pending for a reason, such as a stranger on its nonce, may never have been sent.
  const inDoubt = progress === 'pending' && observation.reason !== undefined;
  const isHeld = progress !== 'unseen' && progress !== 'closed' && !inDoubt;
  const shown = inclusion ? inclusion.key === key : isHeld;
  return {
    ...slot,
    attempts,
    progress,
    height: inclusion?.height ?? null,
    verdictsDue: observation.verdictsDue,
    arrived: slot.arrived || shown,
    networkFee,
    nonceUnused,
    waitingSince: awaited || setAside ? now : slot.waitingSince,
    data:
      data === slot.data || JSON.stringify(data) === JSON.stringify(slot.data) ? slot.data : data,
  };
}

/** Returns the same list if nothing changes. */
function withAttemptUpdate(
  attempts: readonly StoredAttempt[],
  update: AttemptUpdate,
  now: number,
): readonly StoredAttempt[] {
  const known = attempts.find(({ key }) => key === update.key);
  if (!known) {
    const { key, kind = 'boost', txHash = null, providerId = null, replaces = null } = update;
    const foreign = { payload: null, maxFee: 0n, sends: 1, lastSend: null, storedAt: now };
    return [...attempts, { key, kind, txHash, providerId, replaces, ...foreign }];
  }
  const { txHash = known.txHash, providerId = known.providerId } = update;
  if (txHash === known.txHash && providerId === known.providerId) return attempts;
  return attempts.map((attempt) =>
    attempt === known ? { ...known, txHash, providerId } : attempt,
  );
}
