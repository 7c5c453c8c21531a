import { invariant, type Reason } from './errors.ts';
import type { Signoff } from './event.ts';
import type { Account, Posting, PostingKind } from './ledger.ts';
import type { Asset } from './payment.ts';
import type { Refund } from './refund.ts';
import type { Screened } from './screening.ts';

export const DEPOSIT_STATUSES = [
  'CONFIRMING',
  'SCREENING',
  'CREDITED',
  'QUARANTINED',
  'REFUNDING',
  'REFUNDED',
  'VOID',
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
  from: string | null;
  to: string;
  memo: string | null;
  asset: Asset;
  amount: bigint;
  /** Null while nobody has said whose it is. */
  userId: string | null;
  /** `api`, `chain`, or a provider's name. */
  seenBy: string[];
  status: DepositStatus;
  reason: Reason | null;
  screening: Screened | null;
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
  /** Nothing that clients see has changed, so there is no event. */
  quiet?: boolean;
}

/** Where a user's money is kept: in Sluice's ledger, or in the caller's. */
export type Balances = 'sluice' | 'external';

/** It does not say what was found, since any key can read it. */
export const FLAGGED: Reason = {
  code: 'compliance_review',
  message: 'Screening did not clear it',
};

const UNKNOWN_USER: Reason = {
  code: 'unknown_user',
  message: 'No user is registered for that address and memo',
};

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

export function credit(from: Deposit, balances: Balances, now: number): DepositChange | null {
  if (from.status !== 'SCREENING') return null;
  invariant(verdictOn(from) === 'passed', 'a deposit is credited only after it has passed');
  const posting = depositPosting(from, ['deposit', 'external', 'available']);
  return {
    deposit: amendDeposit(from, { status: 'CREDITED' }, now),
    postings: balances === 'external' ? [] : [posting],
  };
}

/** Its posting has the same kind as a credit's, so the ledger takes one or the other. */
export function quarantine(from: Deposit, now: number): DepositChange | null {
  if (from.status !== 'SCREENING') return null;
  invariant(verdictOn(from) !== 'pending', 'a deposit is quarantined only after a verdict');
  const reason = from.screening?.verdict === 'hit' ? FLAGGED : UNKNOWN_USER;
  return {
    deposit: amendDeposit(from, { status: 'QUARANTINED', reason }, now),
    postings: [depositPosting(from, ['deposit', 'external', 'quarantine'])],
  };
}

export function notQuarantined({ status }: Deposit): Reason | null {
  if (status === 'QUARANTINED') return null;
  return status === 'REFUNDING'
    ? { code: 'refund_in_progress', message: 'A refund of it has not ended yet' }
    : { code: 'not_quarantined', message: `The deposit is ${status}` };
}

export interface Release extends Signoff {
  /** Names the user of a deposit that has none. */
  userId: string | null;
}

interface ReleaseRules {
  balances: Balances;
  /** How many approvers it takes to overrule a screening hit. */
  reviewQuorum: number;
}

/** An approver asks to overrule the quarantine. Null if that adds nothing. */
export function releaseDeposit(
  from: Deposit,
  { userId: named, ...signoff }: Release,
  { balances, reviewQuorum }: ReleaseRules,
  now: number,
): DepositChange | { refused: Reason } | null {
  const userId = from.userId ?? named;
  if (named !== null && named !== userId) {
    return { refused: { code: 'user_conflict', message: 'The deposit belongs to another user' } };
  }
  if (from.releasedBy !== null) return null;
  const refused = notQuarantined(from);
  if (refused) return { refused };
  if (userId === null) {
    return { refused: { code: 'unknown_user', message: 'It has no user yet: give a userId' } };
  }
  const { actor } = signoff;
  // Approvers must agree on the user, so naming another starts the count again.
  const agreeing = from.approvals.filter((one) => one.userId === userId);
  const repeated = agreeing.some((one) => one.actor === actor);
  const approvals = repeated ? agreeing : [...agreeing, { actor, userId }];
  if (from.screening?.verdict === 'hit' && approvals.length < reviewQuorum) {
    return repeated ? null : { deposit: amendDeposit(from, { approvals }, now), signoff };
  }
  const patch = { status: 'CREDITED', reason: null, userId, releasedBy: actor } as const;
  const deposit = amendDeposit(from, { ...patch, approvals }, now);
  const account = balances === 'external' ? 'external' : 'available';
  const posting = depositPosting(deposit, ['quarantine_release', 'quarantine', account]);
  return { deposit, postings: [posting], signoff };
}
