import type { Observation } from '../core/sender.ts';
import { attemptUpdates, hasUnreadAttempt, type TrackedAttempt } from './attempts.ts';
import { observationFromChain, observationIfDisplaced } from './chain-observation.ts';
import { declineCause, requestOf } from './client.ts';
import { closed, contradicts, type Evidence, summary, unclear, unpaid } from './evidence.ts';
import { inFlight } from './record.ts';

/** For `provider_refused`: an error about the request that is not known to mean "not created". */
const REFUSALS_BEFORE_REVIEW = 3;

const CANCELLED = {
  cause: 'cancelled',
  reason: { code: 'cancelled', message: 'It was cancelled before the provider broadcast it' },
} as const;

/** What the evidence proves about a slot. Null when there is too little to say anything. */
export function observationFrom(evidence: Evidence): Observation | null {
  const observation = unclearIfResent(
    evidence,
    observationFromChain(evidence) ?? fromRecords(evidence),
  );
  const attempts = attemptUpdates(evidence.tracked);
  return observation && attempts.length > 0 ? { ...observation, attempts } : observation;
}

/** Where an ended request frees its id, its end says nothing of another send that is still astray. */
function unclearIfResent(evidence: Evidence, observation: Observation | null): Observation | null {
  const [original] = evidence.tracked;
  const resent = original?.record?.keyReusable && (original.attempt?.sends ?? 0) > 1;
  const verdict = observation?.verdicts?.get(evidence.payment.withdrawalId);
  if (!resent || verdict?.kind !== 'unpaid') return observation;
  const message = `It was sent more than once, and one send ended unpaid: ${verdict.reason.message}`;
  return { ...observation, ...unclear(evidence, { code: 'provider_unproven', message }) };
}

function fromRecords(evidence: Evidence): Observation | null {
  const { tracked } = evidence;
  const [original] = tracked;
  if (!original) return null;
  if (tracked.every(({ record }) => !record)) return whenNoRecord(evidence, original);
  if (tracked.some((entry) => contradicts(evidence, entry))) {
    const message = 'The provider holds a different payment under this request';
    return unclear(evidence, { code: 'provider_mismatch', message });
  }

  const completed = tracked.filter(({ record }) => record?.stage === 'completed');
  if (completed.length > 0) return whenCompleted(evidence, completed);
  const waiting = tracked.filter(({ record }) => record && inFlight(record));
  if (waiting.length > 0) return whenInFlight(evidence, waiting);
  if (!original.record || hasUnreadAttempt(tracked)) return null;
  return whenAllEnded(evidence);
}

/** The provider has shown no record at all. */
function whenNoRecord(evidence: Evidence, { key, attempt }: TrackedAttempt): Observation | null {
  if (!attempt || attempt.sends === 0) return { progress: 'unseen' };
  if (!evidence.missing.has(key)) return null;
  if (attempt.providerId !== null || attempt.txHash !== null) {
    const message = 'The provider accepted the request and cannot find it now';
    return { progress: 'queued', reason: { code: 'provider_record_missing', message } };
  }
  const { lastSend, sends, withheld } = attempt;
  if (withheld && sends === 1 && lastSend?.result === 'not-sent') {
    return unpaid(evidence, 'lapsed', lastSend.reason, { declined: lastSend.reason.code, sends });
  }
  if (withheld?.indefinite) {
    const message = `A send may have got through, and it is not sent again: ${withheld.reason.message}`;
    return unclear(evidence, { code: 'provider_unproven', message });
  }
  if (!lastSend || lastSend.result === 'sent') return { progress: 'unseen' };

  const { reason } = lastSend;
  const cause = lastSend.result === 'not-sent' ? declineCause(reason.code) : undefined;
  if (cause && sends === 1)
    return unpaid(evidence, cause, reason, { declined: reason.code, sends });
  const refusedTooOften = reason.code === 'provider_refused' && sends >= REFUSALS_BEFORE_REVIEW;
  if (cause !== 'rejected' && !refusedTooOften) return { progress: 'unseen', reason };
  const message = `A send may have got through, though the latest was refused: ${reason.message}`;
  return unclear(evidence, { code: 'provider_unproven', message });
}

/** The provider says "completed", and no transaction of the slot was seen in a block. */
function whenCompleted(evidence: Evidence, completed: readonly TrackedAttempt[]): Observation {
  const [entry] = completed;
  const record = entry?.record;
  if (evidence.receipts && record?.txHash) {
    const message = 'The provider reports it completed, and the chain does not show it';
    const reason = { code: 'provider_unconfirmed', message };
    const inPool = evidence.receipts.get(record.txHash)?.state === 'pending';
    return inPool ? { progress: 'pending', reason } : unclear(evidence, reason);
  }
  if (
    entry?.kind === 'drop' ||
    completed.length > 1 ||
    !entry ||
    !record?.txHash ||
    !record.transfer
  ) {
    const message = 'What the provider reports as completed does not prove the outcome';
    return unclear(evidence, { code: 'provider_unproven', message });
  }
  const { txHash, networkFee } = record;
  const proof = { txHash, finality: 'provider', ...summary(evidence) };
  return {
    ...closed(evidence, { kind: 'delivered', txHash, transfer: { txHash, index: null }, proof }),
    inclusion: { key: entry.key, height: null },
    networkFee: networkFee ?? 0n,
  };
}

function whenInFlight({ tracked }: Evidence, waiting: readonly TrackedAttempt[]): Observation {
  const unsigned = waiting.some(
    ({ attempt, record }) => attempt?.payload && record?.stage === 'awaiting-signature',
  );
  if (unsigned || needsResend(tracked)) return { progress: 'unseen' };
  const record = waiting.at(-1)?.record;
  const reason = record?.reason && { reason: record.reason };
  // A replacement that waits for approval does not make its original any less stuck.
  const broadcast =
    tracked.some((entry) => entry.hashes.length > 0) || record?.stage === 'broadcast';
  if (broadcast) return { progress: 'pending', ...reason };
  return { progress: record?.stage === 'awaiting-approval' ? record.stage : 'queued', ...reason };
}

/** Whether the newest stored replacement has yet to arrive, and would still be of use. */
function needsResend(tracked: readonly TrackedAttempt[]): boolean {
  const newest = tracked.findLast(({ attempt }) => attempt);
  if (!newest?.attempt || newest.record || newest.attempt.providerId !== null) return false;
  const { lastSend } = newest.attempt;
  if (lastSend?.result === 'sent') return false;
  if (lastSend?.result === 'not-sent' && declineCause(lastSend.reason.code)) return false;
  const request = requestOf(newest.attempt);
  const target = tracked.find(({ record }) => record && record.id === request?.target?.id)?.record;
  if (!target || !inFlight(target)) return false;
  return (request?.action === 'cancel') === (target.stage !== 'broadcast');
}

/** Every record has ended without completing. */
function whenAllEnded(evidence: Evidence): Observation {
  const { tracked, receipts } = evidence;
  const record = tracked[0]?.record;
  const neverBroadcast = tracked.every(
    (entry) => entry.hashes.length === 0 && (!entry.record || entry.record.stage === 'stopped'),
  );
  if (record?.stage === 'stopped' && neverBroadcast && !evidence.seenBroadcast) {
    // Some providers record a cancel as a rejection.
    const cancelled =
      record.cause === 'rejected' &&
      tracked.some(({ attempt }) => attempt?.kind === 'drop' && attempt.sends > 0);
    const { cause, reason } = cancelled ? CANCELLED : record;
    return unpaid(evidence, cause, reason, { stoppedBeforeBroadcast: true });
  }
  const hashes = tracked.flatMap((entry) => entry.hashes);
  if (hashes.some((hash) => receipts?.get(hash)?.state === 'pending')) {
    return { progress: 'pending', ...(record?.reason && { reason: record.reason }) };
  }
  const message = `The provider reports ${record?.status}, and it may have been broadcast`;
  return (
    observationIfDisplaced(evidence) ?? unclear(evidence, { code: 'provider_failed', message })
  );
}
