import type { UnpaidCause } from '../../core/sender.ts';
import type { RecordState } from '../record.ts';
import type { Transaction } from './replies.ts';

/** How a withdrawal's slot ends, by the code of its reason. */
const CAUSES = {
  provider_rejected: 'rejected',
  provider_cancelled: 'cancelled',
  insufficient_gas: 'insufficient-gas',
  insufficient_liquidity: 'insufficient-liquidity',
  provider_declined: 'lapsed',
  wallet_refused: 'lapsed',
} as const satisfies Record<string, UnpaidCause>;

type Code = keyof typeof CAUSES;

/** Sub-statuses of FAILED that name a check made before signing. Any other proves nothing. */
const FAILED_EARLY: Partial<Record<Code, readonly string[]>> = {
  insufficient_gas: ['INSUFFICIENT_FUNDS_FOR_FEE'],
  insufficient_liquidity: ['INSUFFICIENT_FUNDS', 'INSUFFICIENT_RESERVED_FUNDING'],
  provider_rejected: [
    'ADDRESS_NOT_WHITELISTED',
    'AMOUNT_TOO_SMALL',
    'INVALID_ADDRESS',
    'INVALID_TAG_OR_MEMO',
    'MISSING_TAG_OR_MEMO',
    'NEED_MORE_TO_CREATE_DESTINATION',
    'NON_EXISTING_ACCOUNT_NAME',
  ],
  // The fault is in this request's fee or asset, so a later try or another lane may pay.
  provider_declined: [
    'ACTUAL_FEE_TOO_HIGH',
    'ENV_UNSUPPORTED_ASSET',
    'FAIL_ON_LOW_FEE',
    'GAS_LIMIT_TOO_LOW',
    'GAS_PRICE_TOO_LOW_FOR_RBF',
    'INVALID_FEE',
    'INVALID_FEE_PARAMS',
    'INVALID_NONCE_FOR_RBF',
    'MAX_FEE_EXCEEDED',
    'TOO_MANY_INPUTS',
    'UNSUPPORTED_ASSET',
  ],
  // The fault is in the workspace's signers, approvers, screening or settings.
  wallet_refused: [
    'AUTHORIZATION_FAILED',
    'AUTHORIZER_NOT_FOUND',
    'FAILED_AML_SCREENING',
    'INCOMPLETE_USER_SETUP',
    'NO_MORE_PREPROCESSED_INDEXES',
    'ONE_TIME_ADDRESS_DISABLED',
    'OUT_OF_DATE_SIGNING_KEYS',
    'SIGNER_NOT_FOUND',
    'UNAUTHORISED_DEVICE',
    'UNAUTHORISED_USER',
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

export function stateOf(facts: Facts): RecordState {
  const { status, txHash } = facts;
  const message = `Fireblocks reports ${statusOf(facts)}`;
  if (status === 'COMPLETED') return { stage: 'completed' };
  if (ENDED.includes(status)) {
    // Signed bytes may have travelled on, and Fireblocks need not show their hash.
    const code = txHash === null && !facts.signedBy?.length ? unsignedEnding(facts) : undefined;
    if (code) return { stage: 'stopped', cause: CAUSES[code], reason: { code, message } };
    return { stage: 'failed', reason: { code: 'provider_failed', message } };
  }
  if (txHash !== null || ON_THE_NETWORK.includes(status)) return { stage: 'broadcast' };
  if (WITH_A_REVIEWER.includes(status)) {
    return { stage: 'awaiting-approval', reason: { code: 'provider_approval', message } };
  }
  return { stage: 'queued', reason: { code: 'provider_queued', message } };
}

function unsignedEnding({ status, subStatus }: Facts): Code | undefined {
  if (status === 'BLOCKED' || status === 'REJECTED') return 'provider_rejected';
  if (status === 'CANCELLED') {
    // This one is the work of Fireblocks' support, who can also cancel a broadcast.
    if (subStatus === 'CANCELLED_BY_USER_REQUEST') return undefined;
    return subStatus === 'REJECTED_BY_USER' ? 'provider_rejected' : 'provider_cancelled';
  }
  // Some of Fireblocks' pages spell UNAUTHORISED__USER and its kind with two underscores.
  const name = subStatus.replace('__', '_');
  return (Object.keys(FAILED_EARLY) as Code[]).find((code) => FAILED_EARLY[code]?.includes(name));
}
