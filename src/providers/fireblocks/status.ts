import type { UnpaidCause } from '../../core/sender.ts';
import type { Standing } from '../record.ts';
import type { Transaction } from './transaction.ts';

const CODES = {
  rejected: 'provider_rejected',
  cancelled: 'provider_cancelled',
  'insufficient-gas': 'insufficient_gas',
  'insufficient-liquidity': 'insufficient_liquidity',
  lapsed: 'provider_declined',
} as const satisfies Partial<Record<UnpaidCause, string>>;

type Cause = keyof typeof CODES;

/** Sub-statuses of FAILED that name a check made before signing. Any other proves nothing. */
const FAILED_EARLY: Partial<Record<Cause, readonly string[]>> = {
  'insufficient-gas': ['INSUFFICIENT_FUNDS_FOR_FEE'],
  'insufficient-liquidity': ['INSUFFICIENT_FUNDS', 'INSUFFICIENT_RESERVED_FUNDING'],
  rejected: [
    'ADDRESS_NOT_WHITELISTED',
    'AMOUNT_TOO_SMALL',
    'INVALID_ADDRESS',
    'INVALID_TAG_OR_MEMO',
    'MISSING_TAG_OR_MEMO',
    'NEED_MORE_TO_CREATE_DESTINATION',
    'NON_EXISTING_ACCOUNT_NAME',
  ],
  // The fault is in the fee or the workspace, so a later try or another lane may pay.
  lapsed: [
    'ACTUAL_FEE_TOO_HIGH',
    'AUTHORIZER_NOT_FOUND',
    'ENV_UNSUPPORTED_ASSET',
    'FAIL_ON_LOW_FEE',
    'GAS_PRICE_TOO_LOW_FOR_RBF',
    'INVALID_FEE',
    'INVALID_FEE_PARAMS',
    'INVALID_NONCE_FOR_RBF',
    'MAX_FEE_EXCEEDED',
    'ONE_TIME_ADDRESS_DISABLED',
    'SIGNER_NOT_FOUND',
    'TOO_MANY_INPUTS',
    'UNSUPPORTED_ASSET',
    'VAULT_WALLET_NOT_READY',
  ],
};

const ENDED = ['BLOCKED', 'REJECTED', 'CANCELLED', 'FAILED'];
const ON_THE_NETWORK = ['BROADCASTING', 'CONFIRMING'];
const WITH_A_REVIEWER = [
  'PENDING_AUTHORIZATION',
  'PENDING_AML_SCREENING',
  'PENDING_3RD_PARTY_MANUAL_APPROVAL',
];

type Facts = Pick<Transaction, 'status' | 'subStatus' | 'txHash' | 'signedBy'>;

export function statusOf({ status, subStatus }: Facts): string {
  return subStatus ? `${status}/${subStatus}` : status;
}

export function standingOf(facts: Facts): Standing {
  const { status, txHash } = facts;
  const message = `Fireblocks reports ${statusOf(facts)}`;
  if (status === 'COMPLETED') return { stage: 'completed' };
  if (ENDED.includes(status)) {
    const cause = txHash === null ? earlyCause(facts) : undefined;
    if (cause) return { stage: 'stopped', cause, reason: { code: CODES[cause], message } };
    return { stage: 'failed', reason: { code: 'provider_failed', message } };
  }
  if (txHash !== null || ON_THE_NETWORK.includes(status)) return { stage: 'broadcast' };
  if (WITH_A_REVIEWER.includes(status)) {
    return { stage: 'awaiting-approval', reason: { code: 'provider_approval', message } };
  }
  return { stage: 'queued', reason: { code: 'provider_queued', message } };
}

function earlyCause({ status, subStatus, signedBy }: Facts): Cause | undefined {
  if (status === 'BLOCKED') return 'rejected';
  if (status === 'CANCELLED') return subStatus === 'REJECTED_BY_USER' ? 'rejected' : 'cancelled';
  // A node can refuse signed bytes in the same words, and those may have travelled on.
  if (signedBy?.length) return undefined;
  if (status === 'REJECTED') return 'rejected';
  return (Object.keys(FAILED_EARLY) as Cause[]).find((cause) =>
    FAILED_EARLY[cause]?.includes(subStatus),
  );
}
