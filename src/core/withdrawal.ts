import { toUnits } from './amount.ts';
import { invariant, type Reason } from './errors.ts';
import type { NewEvent, Signoff } from './event.ts';
import { referenceOf } from './ids.ts';
import type { JsonObject } from './json.ts';
import { type Account, type Posting, releasePostings, settlePostings } from './ledger.ts';
import type { Asset, Destination, Payment } from './payment.ts';
import type { Rule } from './policy/policy.ts';
import { OUTAGE } from './screening.ts';
import { canMove, isQueued, outcomeOf, type Status, type UnpaidStatus } from './status.ts';

export const WITHDRAWAL_KINDS = ['user', 'refund', 'top_up', 'sweep'] as const;
export type WithdrawalKind = (typeof WITHDRAWAL_KINDS)[number];

/** Fixed at acceptance, so that no config change can alter what was asked. */
export interface WithdrawalTerms {
  id: string;
  kind: WithdrawalKind;
  requestId: string;
  userId: string;
  chain: string;
  network: string;
  asset: Asset;
  amount: bigint;
  fee: bigint;
  destination: Destination;
  /** The destination's canonical address. */
  recipient: string;
  /** The account that credits the hold and takes it back. Null when the user's balance does. */
  fundedBy: Account | null;
  /** The only lane that may pay it. Without one, the router chooses. */
  sourceLaneId?: number;
  metadata: Record<string, string>;
  createdBy: string;
  createdAt: number;
}

interface WithdrawalState {
  status: Status;
  reason: Reason | null;
  review: Review | null;
  laneId: number | null;
  /** Its live slot, or the one in which it ended. */
  slotId: string | null;
  /** Slots that provably did not pay it. */
  pastSlotIds: string[];
  /** Why it left its latest slot. */
  proof: Proof | null;
  txHash: string | null;
  /** Its share of what the house paid, in the chain's coin. */
  networkFee: bigint | null;
  debited: bigint | null;
  delivered: bigint | null;
  /** The router leaves it alone until then. */
  dueAt: number;
  /** Unexplained transactions that resemble it, and that approvers found not to have paid it. */
  ruledOut: string[];
  version: number;
  updatedAt: number;
}

export type Withdrawal = WithdrawalTerms & WithdrawalState;

export type Proof = JsonObject & { slotId: string | null };

export type Review = {
  id: string;
  required: number;
  approvals: { actor: string; at: number }[];
  /** What the approvals so far are for. */
  proposal?: JsonObject;
  evidence?: JsonObject;
  /** The rules that asked for a policy review. */
  rules?: Rule[];
};

/** One withdrawal's part of a commit. It applies only if the stored version is `fromVersion`. */
export interface Change {
  withdrawal: Withdrawal;
  fromVersion: number;
  /** Each status that it passes, for the history. Empty if nothing that clients see changed. */
  passed: Status[];
  postings: Posting[];
  signoff?: Signoff;
  /** Recorded with it, and only if it applies. */
  events?: NewEvent[];
}

/** What a change records besides its history. */
export function eventsOf({ withdrawal, fromVersion, passed, events = [] }: Change): NewEvent[] {
  const { id: withdrawalId, status, reason, review } = withdrawal;
  if (passed.length === 0 || review?.id !== reviewId(withdrawalId, fromVersion)) return events;
  const data = { withdrawalId, reviewId: review.id, status, reason, required: review.required };
  return [...events, { type: 'review.opened', withdrawalId, data }];
}

type Patch = Partial<Omit<WithdrawalState, 'status' | 'version' | 'updatedAt'>>;

/** Moves a withdrawal along `path`. Its reason is cleared unless `patch` gives one. */
export function advance(from: Withdrawal, path: Status[], patch: Patch, now: number): Change {
  let status = from.status;
  for (const next of path) {
    invariant(canMove(status, next), `a withdrawal cannot go from ${status} to ${next}`);
    status = next;
  }
  const version = from.version + path.length;
  const withdrawal = { ...from, reason: null, ...patch, status, version, updatedAt: now };
  return { withdrawal, fromVersion: from.version, passed: path, postings: [], signoff: undefined };
}

/** Makes a queued withdrawal wait. Waiting again for the same cause adds nothing to its history. */
export function defer(
  from: Withdrawal,
  wait: { status: Status; reason: Reason; dueAt: number },
  now: number,
): Change {
  const { status, reason, dueAt } = wait;
  if (from.status !== status || from.reason?.code !== reason.code) {
    return advance(from, [status], { reason, dueAt }, now);
  }
  return { withdrawal: { ...from, dueAt }, fromVersion: from.version, passed: [], postings: [] };
}

export function settle(from: Withdrawal, patch: Patch & { proof: Proof }, now: number): Change {
  const unannounced = from.status === 'SUBMITTED' || from.status === 'PROVIDER_TIMEOUT';
  const path: Status[] = [
    ...(unannounced ? ['BROADCASTED' as const] : []),
    'CONFIRMED',
    'FINALIZED',
  ];
  const paid = { debited: from.amount + from.fee, delivered: from.amount, review: null, ...patch };
  const change = advance(from, path, paid, now);
  return { ...change, postings: settlePostings(from, from.laneId) };
}

/** `debited` in the patch is the fee that the house keeps. */
export function release(
  from: Withdrawal,
  status: UnpaidStatus,
  patch: Patch & { reason: Reason },
  now: number,
): Change {
  invariant(
    from.slotId === null || patch.proof?.slotId === from.slotId,
    'a withdrawal in a slot is released only on proof',
  );
  const change = advance(
    from,
    [status],
    { debited: 0n, delivered: 0n, review: null, ...patch },
    now,
  );
  return { ...change, postings: releasePostings(from, patch.debited ?? 0n) };
}

export function openReview(from: Withdrawal, required: number, evidence?: JsonObject): Review {
  return { id: reviewId(from.id, from.version), required, approvals: [], evidence };
}

function reviewId(withdrawalId: string, fromVersion: number): string {
  return `${withdrawalId}.${fromVersion + 1}`;
}

/** An operator's way to empty a wallet, which no pause stops. */
export function isSweep({ kind }: Withdrawal): boolean {
  return kind === 'sweep';
}

export function isInLiveSlot(withdrawal: Withdrawal): boolean {
  return withdrawal.slotId !== null && outcomeOf(withdrawal.status) === 'pending';
}

/** The part of its chain's queue in which a withdrawal waits. Each is searched on its own cue. */
export type Queue = 'ready' | 'funds' | 'frozen' | 'tied' | 'screening';

export function queueOf({ status, reason, sourceLaneId }: Withdrawal): Queue | null {
  if (status === 'POLICY_REVIEW') {
    return reason?.code === 'screening' || reason?.code === OUTAGE ? 'screening' : null;
  }
  if (!isQueued(status)) return null;
  if (sourceLaneId !== undefined) return 'tied';
  if (status === 'WAITING_FOR_GAS' || status === 'WAITING_FOR_LIQUIDITY') return 'funds';
  return reason?.code === 'frozen' ? 'frozen' : 'ready';
}

/** The payment for its live slot, or for its next one. */
export function paymentOf(withdrawal: Withdrawal): Payment {
  const { id, asset, amount, destination, pastSlotIds } = withdrawal;
  const reference = referenceOf(id, pastSlotIds.length + 1);
  return {
    withdrawalId: id,
    reference,
    asset,
    units: toUnits(amount, asset.decimals),
    destination,
  };
}
