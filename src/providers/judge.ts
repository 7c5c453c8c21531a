import type { Observation } from '../core/sender.ts';
import { declineCause, requestOf } from './client.ts';
import { closed, contradicts, type Evidence, summary, unclear, unpaid } from './evidence.ts';
import { judgeDisplaced, judgeMined } from './judge-mined.ts';
import { type Link, newsOf } from './links.ts';
import { inFlight } from './record.ts';

/** For `provider_refused`: an error about the request that is not known to mean "not created". */
const REFUSALS_BEFORE_REVIEW = 3;

const CANCELLED = {
  cause: 'cancelled',
  reason: { code: 'cancelled', message: 'It was cancelled before the provider broadcast it' },
} as const;

/** What the evidence proves about a slot. Null when there is too little to say anything. */
export function judge(evidence: Evidence): Observation | null {
  const observation = doubtResends(evidence, judgeMined(evidence) ?? judgeRecords(evidence));
  const attempts = newsOf(evidence.links);
  return observation && attempts.length > 0 ? { ...observation, attempts } : observation;
}

/** Where an ended request frees its id, its end says nothing of another send that is still astray. */
function doubtResends(evidence: Evidence, observation: Observation | null): Observation | null {
  const [original] = evidence.links;
  const resent = original?.record?.keyReusable && (original.attempt?.sends ?? 0) > 1;
  const verdict = observation?.verdicts?.get(evidence.payment.withdrawalId);
  if (!resent || verdict?.kind !== 'unpaid') return observation;
  const message = `It was sent more than once, and one send ended unpaid: ${verdict.reason.message}`;
  return { ...observation, ...unclear(evidence, { code: 'provider_unproven', message }) };
}

function judgeRecords(evidence: Evidence): Observation | null {
  const { links } = evidence;
  const [original] = links;
  if (!original) return null;
  if (links.every(({ record }) => !record)) return judgeUnknown(evidence, original);
  if (links.some((link) => contradicts(evidence, link))) {
    const message = 'The provider holds a different payment under this request';
    return unclear(evidence, { code: 'provider_mismatch', message });
  }

  const completed = links.filter(({ record }) => record?.stage === 'completed');
  if (completed.length > 0) return judgeCompleted(evidence, completed);
  const waiting = links.filter(({ record }) => record && inFlight(record));
  if (waiting.length > 0) return judgeWaiting(evidence, waiting);
  // An attempt that is known to exist and has not been read may be the one that pays.
  if (!original.record || links.some((link) => !link.record && link.attempt?.providerId)) {
    return null;
  }
  const read = (id: string): boolean => links.some(({ record }) => record?.id === id);
  if (links.some(({ record }) => record?.replacedBy && !read(record.replacedBy))) return null;
  return judgeEnded(evidence);
}

/** The provider has shown no record at all. */
function judgeUnknown(evidence: Evidence, { key, attempt }: Link): Observation | null {
  if (!attempt || attempt.sends === 0) return { progress: 'unseen' };
  if (!evidence.missing.has(key)) return null;
  if (attempt.providerId !== null || attempt.txHash !== null) {
    const message = 'The provider accepted the request and cannot find it now';
    return { progress: 'queued', reason: { code: 'provider_record_missing', message } };
  }
  const { lastSend, sends } = attempt;
  if (!lastSend || lastSend.result === 'sent') return { progress: 'unseen' };

  const { reason } = lastSend;
  const cause = lastSend.result === 'not-sent' ? declineCause(reason.code) : undefined;
  if (cause && sends === 1)
    return unpaid(evidence, cause, reason, { declined: reason.code, sends });
  const hopeless = reason.code === 'provider_refused' && sends >= REFUSALS_BEFORE_REVIEW;
  if (cause !== 'rejected' && !hopeless) return { progress: 'unseen', reason };
  const message = `A send may have got through, though the latest was refused: ${reason.message}`;
  return unclear(evidence, { code: 'provider_unproven', message });
}

/** The provider says "completed", and no transaction of the slot was seen in a block. */
function judgeCompleted(evidence: Evidence, completed: readonly Link[]): Observation {
  const [link] = completed;
  const record = link?.record;
  if (evidence.receipts && record?.txHash) {
    const message = 'The provider reports it completed, and the chain does not show it';
    const reason = { code: 'provider_unconfirmed', message };
    const inPool = evidence.receipts.get(record.txHash)?.state === 'pending';
    return inPool ? { progress: 'pending', reason } : unclear(evidence, reason);
  }
  if (
    link?.kind === 'drop' ||
    completed.length > 1 ||
    !link ||
    !record?.txHash ||
    !record.transfer
  ) {
    const message = 'What the provider reports as completed does not prove the outcome';
    return unclear(evidence, { code: 'provider_unproven', message });
  }
  const { txHash, networkFee } = record;
  const proof = { txHash, finality: 'provider', ...summary(evidence) };
  return {
    ...closed(evidence, { kind: 'delivered', txHash, proof }),
    inclusion: { key: link.key, height: null },
    networkFee: networkFee ?? 0n,
  };
}

function judgeWaiting({ links }: Evidence, waiting: readonly Link[]): Observation {
  if (needsResend(links)) return { progress: 'unseen' };
  const record = waiting.at(-1)?.record;
  const reason = record?.reason && { reason: record.reason };
  // A replacement that waits for approval does not make its original any less stuck.
  const broadcast = links.some((link) => link.hashes.length > 0) || record?.stage === 'broadcast';
  if (broadcast) return { progress: 'pending', ...reason };
  return { progress: record?.stage === 'awaiting-approval' ? record.stage : 'queued', ...reason };
}

/** Whether the newest stored replacement has yet to arrive, and would still be of use. */
function needsResend(links: readonly Link[]): boolean {
  const newest = links.findLast(({ attempt }) => attempt);
  if (!newest?.attempt || newest.record || newest.attempt.providerId !== null) return false;
  const { lastSend } = newest.attempt;
  if (lastSend?.result === 'sent') return false;
  if (lastSend?.result === 'not-sent' && declineCause(lastSend.reason.code)) return false;
  const request = requestOf(newest.attempt);
  const target = links.find(({ record }) => record && record.id === request?.target?.id)?.record;
  if (!target || !inFlight(target)) return false;
  return (request?.action === 'cancel') === (target.stage !== 'broadcast');
}

/** Every record has ended without completing. */
function judgeEnded(evidence: Evidence): Observation {
  const { links, receipts } = evidence;
  const record = links[0]?.record;
  const neverBroadcast = links.every(
    (link) => link.hashes.length === 0 && (!link.record || link.record.stage === 'stopped'),
  );
  if (record?.stage === 'stopped' && neverBroadcast) {
    // Some providers record a cancel as a rejection.
    const cancelled =
      record.cause === 'rejected' &&
      links.some(({ attempt }) => attempt?.kind === 'drop' && attempt.sends > 0);
    const { cause, reason } = cancelled ? CANCELLED : record;
    return unpaid(evidence, cause, reason, { stoppedBeforeBroadcast: true });
  }
  const hashes = links.flatMap((link) => link.hashes);
  if (hashes.some((hash) => receipts?.get(hash)?.state === 'pending')) {
    return { progress: 'pending', ...(record?.reason && { reason: record.reason }) };
  }
  const message = `The provider reports ${record?.status}, and it may have been broadcast`;
  return judgeDisplaced(evidence) ?? unclear(evidence, { code: 'provider_failed', message });
}
