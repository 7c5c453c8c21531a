import { invariant, type Reason, reasonOf } from '../../core/errors.ts';
import type { SendResult, StoredSlot } from '../../core/sender.ts';
import type { Nodes } from './nodes.ts';
import type { Declined } from './rpc.ts';
import { openPayload } from './wallet.ts';

/** None of these says what became of an earlier send of the same bytes. */
const REFUSALS: [RegExp, Reason][] = [
  [/expired/i, { code: 'expired', message: "The transaction's epoch is over" }],
  [
    /(not |un)available for consumption|could not find the referenced object/i,
    { code: 'coin_unavailable', message: 'A coin is not at the version that was signed for' },
  ],
  [
    /denied for coin|global.{0,3}pause/i,
    { code: 'token_unavailable', message: "The token's issuer has paused it or denied the wallet" },
  ],
  [/gas (price|budget|object)/i, { code: 'gas_refused', message: 'Validators refused the gas' }],
  [/invalid user signature/i, { code: 'bad_signature', message: 'The signature was refused' }],
];

/** Hands the newest attempt to one endpoint after another, until one returns its effects. */
export async function send(nodes: Nodes, slot: StoredSlot): Promise<SendResult> {
  try {
    const attempt = slot.attempts.at(-1);
    invariant(attempt?.payload, 'a Sui attempt has its signed bytes');
    const { bytes, signatures } = openPayload(attempt.payload);
    const { answers, failure } = await nodes.askUntil(
      (rpc) => rpc.execute(bytes, signatures),
      (answer) => 'failure' in answer,
    );
    const results = answers.map(
      (answer): SendResult =>
        'failure' in answer ? { result: 'sent', txHash: attempt.key } : classify(answer),
    );
    if (failure) results.push({ result: 'unknown', reason: reasonOf(failure) });
    // One endpoint's refusal does not undo what another may have passed on.
    const result = ['sent', 'unknown', 'not-sent']
      .flatMap((kind) => results.filter((one) => one.result === kind))
      .at(0);
    invariant(result, 'a send has an answer or a failure');
    return result;
  } catch (error) {
    return { result: 'unknown', reason: reasonOf(error) };
  }
}

function classify({ status, text }: Declined): SendResult {
  const reason = REFUSALS.find(([pattern]) => pattern.test(text))?.[1];
  if (reason && status === 'INVALID_ARGUMENT') return { result: 'not-sent', reason };
  const message = `The node returned no effects (gRPC status ${status})`;
  return { result: 'unknown', reason: reason ?? { code: 'not_executed', message } };
}
