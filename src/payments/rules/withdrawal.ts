import { formatAmount, toUnits } from '../../core/amount.ts';
import { invariant, type Reason } from '../../core/errors.ts';
import { referenceOf } from '../../core/ids.ts';
import type { JsonObject } from '../../core/json.ts';
import type { Asset, Destination, Payment, Source, TransferId } from '../../core/payment.ts';
import { SCREENING_UNAVAILABLE } from '../../core/screening.ts';
import { canMove, isQueued, outcomeOf, type Status, type UnpaidStatus } from '../../core/status.ts';
import type { ApproverSignoff, ReviewDecision } from '../../events/rules/decision.ts';
import type { NewEvent, Signoff } from '../../events/rules/event.ts';
import {
  type Account,
  collectPostings,
  type Posting,
  releasePostings,
  settlePostings,
} from '../../ledger/rules/postings.ts';
import { type AddressMove, addressOf, addressPosting } from '../../ledger/rules/transfers.ts';

export const WITHDRAWAL_KINDS = [
  'user',
  'refund',
  'top_up',
  'sweep',
  'collection',
  'rebalance',
  'skim',
] as const;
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
  /** Where a collection takes its amount from. Its lane receives that, and pays only the fee. */
  source?: Source;
  /** It may share its transaction with no other payment. */
  alone?: true;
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
  /** How many of those failed for a fault of the wallet, and do not count towards its limit. */
  walletFaults: number;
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

/** The database lets one `transfer` be in the proof of one paid withdrawal. */
export type Proof = JsonObject & { slotId: string | null; transfer?: TransferId };

export type Review = {
  id: string;
  required: number;
  approvals: { actor: string; at: number }[];
  /** What the approvals so far are for. */
  proposal?: JsonObject;
  evidence?: JsonObject;
  /** The rules that asked for a policy review. */
  rules?: string[];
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
  decision?: ReviewDecision;
}

/** What an approver's ruling on the open review adds to its change. The evidence outlives the review. */
export function decidedBy(
  { actor, note, confidentialNote }: ApproverSignoff,
  { id, userId, chain, asset, amount, review }: Withdrawal,
  ruling: Pick<ReviewDecision, 'ruling' | 'proposal'>,
): Pick<Change, 'signoff' | 'decision'> {
  const money = { asset: asset.symbol, amount: formatAmount(amount) };
  const terms = { type: 'withdrawal', userId, chain, ...money } as const;
  const signoff = { actor, note };
  const kept = { subject: id, terms, evidence: review?.evidence, confidentialNote };
  return { signoff, decision: { ...ruling, ...signoff, ...kept } };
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
  if (!from.source)
    return { ...change, postings: [...settlePostings(from, from.laneId), ...keptOnBooks(from)] };
  const moved = paid.debited ?? from.amount;
  const short = { withheld: moved - (paid.delivered ?? moved), unmoved: from.amount - moved };
  const laneId = isUnconfigured(from.asset) ? null : from.laneId;
  return { ...change, postings: collectPostings(from, laneId, short) };
}

const OWN_TRANSFERS: Partial<Record<WithdrawalKind, AddressMove>> = {
  top_up: 'to_hot',
  rebalance: 'to_hot',
  sweep: 'to_cold',
  skim: 'to_cold',
};

/** What the house pays to an address of its own is still its money. */
function keptOnBooks({
  id,
  kind,
  network,
  recipient,
  destination,
  asset,
  amount,
}: Withdrawal): Posting[] {
  const move = OWN_TRANSFERS[kind];
  if (!move) return [];
  const address = addressOf(network, recipient, move === 'to_cold' ? destination.memo : null);
  return [addressPosting(move, { subject: id, asset: asset.symbol, amount, address })];
}

/** A token that is recovered from a deposit address goes by its contract, and is on no books. */
export function isUnconfigured({ symbol, contract }: Asset): boolean {
  return symbol === contract;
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

/** No pause or freeze stops it, since it may be racing a thief for the wallet's funds. */
export function isUrgent({ kind }: Withdrawal): boolean {
  return kind === 'sweep';
}

export function isInLiveSlot(withdrawal: Withdrawal): boolean {
  return withdrawal.slotId !== null && outcomeOf(withdrawal.status) === 'pending';
}

export const AWAITING_SCREENING: Reason = {
  code: 'screening',
  message: 'Its destination is being checked',
};

export const CANCEL_WINDOW = 'cancel_window';

/** The waits that end without a person: the screening job looks again when they are due. */
const POLICY_JOB_WAITS = new Set<string | undefined>([
  AWAITING_SCREENING.code,
  SCREENING_UNAVAILABLE,
  CANCEL_WINDOW,
]);

/** The part of its chain's queue in which a withdrawal waits. `tied` is for those that name a lane. */
export type Queue = 'ready' | 'funds' | 'frozen' | 'tied' | 'screening';

export function queueOf({ status, reason, sourceLaneId }: Withdrawal): Queue | null {
  if (status === 'POLICY_REVIEW') {
    return POLICY_JOB_WAITS.has(reason?.code) ? 'screening' : null;
  }
  if (!isQueued(status)) return null;
  if (sourceLaneId !== undefined) return 'tied';
  if (status === 'WAITING_FOR_GAS' || status === 'WAITING_FOR_LIQUIDITY') return 'funds';
  return reason?.code === 'frozen' ? 'frozen' : 'ready';
}

/** The payment for its live slot, or for its next one. */
export function paymentOf(withdrawal: Withdrawal): Payment {
  const { id, asset, amount, destination, alone, source, pastSlotIds, proof } = withdrawal;
  const reference = referenceOf(id, pastSlotIds.length + 1);
  return {
    withdrawalId: id,
    reference,
    asset,
    units: toUnits(amount, asset.decimals),
    destination,
    ...(alone && { alone }),
    ...(source && { source }),
    ...(proof && { lastProof: proof }),
  };
}
