import { formatAmount } from '../../core/amount.ts';
import { invariant, type Reason } from '../../core/errors.ts';
import type { JsonObject } from '../../core/json.ts';
import type { Asset, Destination } from '../../core/payment.ts';
import type { Screened } from '../../core/screening.ts';
import type { ApproverSignoff, ReviewDecision } from '../../events/rules/decision.ts';
import type { Signoff } from '../../events/rules/event.ts';
import type { Account, Posting, PostingKind } from '../../ledger/rules/postings.ts';

export const DEPOSIT_STATUSES = [
  'CONFIRMING',
  'SCREENING',
  'CREDITED',
  'QUARANTINED',
  'REFUNDING',
  'REFUNDED',
  'VOID',
  'BELOW_MINIMUM',
] as const;
export type DepositStatus = (typeof DEPOSIT_STATUSES)[number];

/** One transfer that reached a deposit address. */
export interface Deposit {
  id: string;
  /** Shared by the transfers of one transaction, in one asset, to one address. */
  groupId: string;
  chain: string;
  network: string;
  txHash: string;
  /** Its place in the transaction. Null if whoever saw it could not say. */
  index: number | null;
  /** Its block. Null on a chain that Sluice cannot read, and in format version 1. */
  height: number | null;
  /** Set where only a balance showed it: it arrived after this block, and no later than `height`. */
  sinceHeight: number | null;
  from: string | null;
  to: string;
  memo: string | null;
  asset: Asset;
  amount: bigint;
  /** Null while nobody has said whose it is. */
  userId: string | null;
  /** `api`, `chain`, `balance`, or a provider's name. */
  seenBy: string[];
  status: DepositStatus;
  /** One that is there before its verdict sends it to quarantine, whatever the verdict. */
  reason: Reason | null;
  screening: Screened | null;
  /** Under `policy.movements`: the key on whose word alone the money is Sluice's. */
  reportedBy: string | null;
  /** That was too much to take on its word. It needs a quorum, and that key has no say. */
  aboveThreshold: boolean;
  /** Those who have asked for its release, and for which user. */
  approvals: { actor: string; userId: string }[];
  /** The approver who completed the quorum. */
  releasedBy: string | null;
  version: number;
  createdAt: number;
  updatedAt: number;
}

/** What one commit does to a deposit, under its lock. */
export interface DepositChange {
  deposit: Deposit;
  refund?: Refund;
  postings?: Posting[];
  signoff?: Signoff;
  decision?: ReviewDecision;
  /** Nothing that clients see has changed, so there is no event. */
  quiet?: boolean;
  /** Its screening saga has work again, whether it is waiting or has ended. */
  resume?: boolean;
}

/** Where a user's money is kept: in Sluice's ledger, or in the caller's. */
export type BalanceMode = 'sluice' | 'external';

/** It does not say what was found, since any key can read it. */
export const FLAGGED: Reason = {
  code: 'compliance_review',
  message: 'Screening did not clear it',
};

const UNKNOWN_USER: Reason = {
  code: 'unknown_user',
  message: 'No user is registered for that address and memo',
};

const ABOVE_THRESHOLD: Reason = {
  code: 'transfer_unverified',
  message:
    "Only a report says that it is Sluice's, and it is above a threshold of policy.movements",
};

/** What sends it to quarantine, whatever its verdict. */
function doubtAbout({ reason, aboveThreshold }: Deposit): Reason | null {
  return reason ?? (aboveThreshold ? ABOVE_THRESHOLD : null);
}

export function amendDeposit(from: Deposit, patch: Partial<Deposit>, now: number): Deposit {
  return { ...from, ...patch, version: from.version + 1, updatedAt: now };
}

/** The deposit's whole amount, between two accounts. */
export function depositPosting(
  { id, asset, amount, userId }: Deposit,
  [kind, debit, credit]: [PostingKind, debit: Account, credit: Account],
  subject = id,
): Posting {
  const owner = credit === 'available' ? userId : null;
  return { kind, subject, debit, credit, asset: asset.symbol, amount, userId: owner, laneId: null };
}

export function verdictOn({ screening, userId }: Deposit): 'pending' | 'passed' | 'flagged' {
  if (!screening || screening.verdict === 'pending') return 'pending';
  return screening.verdict === 'clear' && userId !== null ? 'passed' : 'flagged';
}

// A saga may repeat any step, so each move below answers null once the deposit is past it.

/** With a `holdReason`, a deposit that passed screening goes to quarantine for that reason instead. */
export function credit(
  from: Deposit,
  { balances, holdReason }: { balances: BalanceMode; holdReason: Reason | null },
  now: number,
): DepositChange | null {
  if (from.status !== 'SCREENING') return null;
  invariant(verdictOn(from) === 'passed', 'a deposit is credited only after it has passed');
  const reason = holdReason ?? doubtAbout(from);
  if (reason) return intoQuarantine(from, reason, now);
  const posting = depositPosting(from, ['deposit', 'external', 'available']);
  return {
    deposit: amendDeposit(from, { status: 'CREDITED' }, now),
    postings: balances === 'external' ? [] : [posting],
  };
}

export function quarantine(from: Deposit, now: number): DepositChange | null {
  if (from.status !== 'SCREENING') return null;
  invariant(verdictOn(from) !== 'pending', 'a deposit is quarantined only after a verdict');
  const reason = from.screening?.verdict === 'hit' ? FLAGGED : UNKNOWN_USER;
  return intoQuarantine(from, doubtAbout(from) ?? reason, now);
}

/** Its posting has the same kind as a credit's, so the ledger takes one or the other. */
function intoQuarantine(from: Deposit, reason: Reason, now: number): DepositChange {
  return {
    deposit: amendDeposit(from, { status: 'QUARANTINED', reason }, now),
    postings: [depositPosting(from, ['deposit', 'external', 'quarantine'])],
  };
}

const OWN_REPORT: Reason = {
  code: 'own_request',
  message: 'The key that reported a deposit above a threshold cannot decide it',
};

/** Why this approver can neither release it nor refund it. */
export function refuseDecision(deposit: Deposit, actor: string): Reason | null {
  const { status, reportedBy, aboveThreshold } = deposit;
  if (status === 'QUARANTINED') return aboveThreshold && actor === reportedBy ? OWN_REPORT : null;
  return status === 'REFUNDING'
    ? { code: 'refund_in_progress', message: 'A refund of it has not ended yet' }
    : { code: 'not_quarantined', message: `The deposit is ${status}` };
}

/** What an approver's ruling adds to its change. A release clears the reason, so that is kept here. */
export function decidedBy(
  { actor, note, confidentialNote }: ApproverSignoff,
  { id, userId, chain, asset, amount, reason, from, screening }: Deposit,
  ruling: { ruling: 'release' | 'refund'; proposal: JsonObject },
): Pick<DepositChange, 'signoff' | 'decision'> {
  const money = { asset: asset.symbol, amount: formatAmount(amount) };
  const terms = { type: 'deposit', userId, chain, ...money } as const;
  const hits = screening?.verdict === 'hit' ? screening.hits : [];
  const evidence = { reason: reason?.message ?? null, sender: from, hits };
  const signoff = { actor, note };
  const kept = { subject: id, terms, evidence, confidentialNote };
  return { signoff, decision: { ...ruling, ...signoff, ...kept } };
}

export interface Release extends ApproverSignoff {
  /** Names the user of a deposit that has none. */
  userId: string | null;
}

export interface ReleaseRules {
  balances: BalanceMode;
  /** How many approvers it takes to overrule a screening hit. */
  reviewQuorum: number;
  /** How many it takes to believe a report above a threshold. */
  reportQuorum: number;
}

function quorumFor({ screening, aboveThreshold }: Deposit, rules: ReleaseRules): number {
  return Math.max(
    screening?.verdict === 'hit' ? rules.reviewQuorum : 1,
    aboveThreshold ? rules.reportQuorum : 1,
  );
}

/** An approver asks to overrule the quarantine. Null if that adds nothing. */
export function releaseDeposit(
  from: Deposit,
  { userId: named, ...signoff }: Release,
  rules: ReleaseRules,
  now: number,
): DepositChange | { refused: Reason } | null {
  const userId = from.userId ?? named;
  if (named !== null && named !== userId) {
    return { refused: { code: 'user_conflict', message: 'The deposit belongs to another user' } };
  }
  if (from.releasedBy !== null) return null;
  const { actor } = signoff;
  const refused = refuseDecision(from, actor);
  if (refused) return { refused };
  if (userId === null) {
    return { refused: { code: 'unknown_user', message: 'It has no user yet: give a userId' } };
  }
  const decided = decidedBy(signoff, from, { ruling: 'release', proposal: { userId } });
  // Approvers must agree on the user, so naming another starts the count again.
  const agreeing = from.approvals.filter((one) => one.userId === userId);
  const repeated = agreeing.some((one) => one.actor === actor);
  const approvals = repeated ? agreeing : [...agreeing, { actor, userId }];
  if (approvals.length < quorumFor(from, rules)) {
    return repeated ? null : { deposit: amendDeposit(from, { approvals }, now), ...decided };
  }
  const patch = { status: 'CREDITED', reason: null, userId, releasedBy: actor } as const;
  const deposit = amendDeposit(from, { ...patch, approvals }, now);
  const account = rules.balances === 'external' ? 'external' : 'available';
  const posting = depositPosting(deposit, ['quarantine_release', 'quarantine', account]);
  return { deposit, postings: [posting], ...decided };
}

export const DEPOSIT_ACTIONS = ['release', 'refund'] as const;

/** Where it has no user, an approver may ask for its release again in order to name another. */
export function possibleActions(
  deposit: Deposit,
  actor: string,
  rules: ReleaseRules,
): (typeof DEPOSIT_ACTIONS)[number][] {
  if (refuseDecision(deposit, actor)) return [];
  const asked = releaseDeposit(deposit, { actor, note: null, userId: null }, rules, 0);
  return asked === null ? ['refund'] : ['release', 'refund'];
}

export const REFUND_STATUSES = [
  'ORDERED',
  'SCREENING',
  'FUNDED',
  'SENT',
  'COMPLETED',
  'FAILED',
] as const;

export type RefundStatus = (typeof REFUND_STATUSES)[number];

/** One try at sending a quarantined deposit back. */
export interface Refund {
  /** Derived from the request's id. */
  id: string;
  requestId: string;
  depositId: string;
  /** Counts the deposit's refunds from 1. */
  ordinal: number;
  destination: Destination;
  /** The destination's canonical address. */
  recipient: string;
  /** Known from the start. The withdrawal itself exists only once the refund is funded. */
  withdrawalId: string;
  status: RefundStatus;
  reason: Reason | null;
  screening: Screened | null;
  orderedBy: string;
  createdAt: number;
}
