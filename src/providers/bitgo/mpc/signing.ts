import { type Reason, reasonOf } from '../../../core/errors.ts';
import { Declined } from '../../client.ts';
import { hasCode, UNRECOGNISED } from '../errors.ts';
import type { KeyShare } from './key-share.ts';
import { cancellationReason, signatureProgressOf } from './records.ts';
import type { TxRequest } from './replies.ts';
import type { TxRequests } from './tx-requests.ts';
import type { Verified } from './verify.ts';

const INVALID_SIGNATURE = {
  code: 'wallet_refused',
  message: 'The key shares made a signature that BitGo finds invalid',
};

interface Signing {
  requests: TxRequests;
  keyShare: KeyShare;
  /** Throws a `Declined` for a transaction that must not be signed. */
  verify(request: TxRequest): Promise<Verified>;
}

/**
 * Takes a hot wallet's request as far as Sluice can. It goes by BitGo's record alone, so it may be
 * cut off at any call and run again by any process. `isNew` says that this call created it.
 */
export async function signRequest(
  found: TxRequest,
  isNew: boolean,
  { requests, keyShare, verify }: Signing,
): Promise<void> {
  if (found.state !== 'pendingDelivery') return;
  const id = found.txRequestId;
  const signing = signatureProgressOf(found);
  if (signing === 'signed') return;
  if (signing === 'shares-given') return requests.send(id);
  if (signing === 'invalid') return requests.cancel(id, cancellationReason(INVALID_SIGNATURE));

  try {
    // An older one may have gone stale, or hold half of a session whose secrets are lost.
    const request = isNew ? found : await requests.rebuild(id);
    if (request.state !== 'pendingDelivery') return;
    await keyShare.sign(id, (await verify(request)).unsignedTx);
  } catch (error) {
    const refusal = refusalIn(error);
    // Left as it is, it would hold the withdrawal, and on EVM a nonce that later ones wait for.
    if (!refusal || !(await cancelUnsigned(requests, id, cancellationReason(refusal)))) throw error;
  }
}

/** False if it is too late: BitGo can already make the signature, or the request has ended. */
export async function cancelUnsigned(
  requests: TxRequests,
  id: string,
  reason: string,
): Promise<boolean> {
  const request = await requests.find('txRequestIds', id);
  if (request?.state === 'canceled') return true;
  if (!request || !isCancellable(request)) return false;
  await requests.cancel(id, reason);
  return true;
}

export function isCancellable(request: TxRequest): boolean {
  const open = ['initialized', 'pendingApproval', 'pendingDelivery'].includes(request.state);
  return open && ['unsigned', 'invalid'].includes(signatureProgressOf(request));
}

/** Undefined for a failure that may pass, after which the same request is signed again. */
function refusalIn(error: unknown): Reason | undefined {
  const { code, message } = reasonOf(error);
  if (error instanceof Declined) {
    return { code: code === 'wallet_refused' ? code : 'provider_declined', message };
  }
  const refused = hasCode(error, UNRECOGNISED);
  return refused ? { code: 'wallet_refused', message: `${message} while signing` } : undefined;
}
