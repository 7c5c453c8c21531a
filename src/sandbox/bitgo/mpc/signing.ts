import { ApiError } from '../model.ts';
import { isHot, pathOf, type TxRequest, type UserMessage } from './model.ts';
import { requireState } from './tx-requests.ts';

/** The route that takes each of the user's messages, and the state that it leads to. */
const STEPS = {
  eddsa: [
    ['commit', 'eddsaPendingRShare'],
    ['signatureshares', 'eddsaPendingGShare'],
    ['signatureshares', 'readyToCombineShares'],
  ],
  eddsaMpcV2: [1, 2, 3].map((round) => ['sign eddsaMpcV2', `eddsaMPCv2Round${round}`]),
  ecdsaMpcV2: [1, 2, 3].map((round) => ['sign ecdsaMpcV2', `ecdsaMPCv2Round${round}`]),
};

/**
 * Takes the user's next message, and gives BitGo's answer: none to the last, which completes the
 * signature. A session goes only forwards, so one that was cut off needs a rebuild.
 */
export async function cosign(
  request: TxRequest,
  route: string,
  message: UserMessage,
): Promise<string | undefined> {
  const { wallet, built, transactionState } = request;
  requireState(request, 'pendingDelivery');
  if (!isHot(wallet)) throw new ApiError(400, 'Invalid', 'BitGo signs for a custodial wallet');
  const v2 = wallet.chain.curve === 'ed25519' ? 'eddsaMpcV2' : 'ecdsaMpcV2';
  const steps = STEPS[wallet.key.version ? v2 : 'eddsa'];
  const [expected, next] = steps[steps.findIndex(([, to]) => to === transactionState) + 1] ?? [];
  if (route !== expected || !next) {
    throw new ApiError(400, 'InvalidState', `the transaction is in state ${transactionState}`);
  }

  request.session ??= wallet.key.cosign(built.signable, pathOf(wallet, built.order.from), message);
  const step = await request.session.next(message).catch(() => undefined);
  // A session that has thrown once is over, and gives nothing more.
  if (!step?.value) throw new ApiError(400, 'InvalidSignatureShare', 'invalid signature share');
  request.transactionState = next;
  if (route !== 'commit') request.shares.push({ from: 'user', to: 'bitgo', share: message.share });
  if (step.done) {
    request.signature = step.value;
    return undefined;
  }
  if (route !== 'commit') request.shares.push({ from: 'bitgo', to: 'user', share: step.value });
  return step.value;
}
