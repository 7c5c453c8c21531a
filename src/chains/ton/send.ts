import { invariant, reasonOf } from '../../core/errors.ts';
import type { SendResult, StoredSlot } from '../../core/sender.ts';
import type { Nodes } from './nodes.ts';
import * as replies from './replies.ts';
import { NotAccepted } from './rpc.ts';

/** By exit code. V5R1's are V4's plus 100. */
const REFUSALS: Record<number, string> = {
  33: 'the wallet is at another seqno',
  34: 'the wallet id is wrong',
  35: 'the signature is wrong',
  36: 'the message has expired',
};

/** A refusal may only mean that an endpoint is behind, so the others are tried too. */
export async function send({ endpoints }: Nodes, slot: StoredSlot): Promise<SendResult> {
  const boc = slot.attempts.at(-1)?.payload;
  invariant(boc, 'a slot has signed bytes');
  const errors: unknown[] = [];
  for (const endpoint of endpoints.usable()) {
    try {
      await endpoints.on(endpoint, ({ client }) =>
        client.call('sendBoc', { boc }, replies.anything),
      );
      return { result: 'sent' };
    } catch (error) {
      errors.push(error);
    }
  }
  const doubt = errors.find((error) => !(error instanceof NotAccepted));
  const [refusal] = errors;
  if (doubt === undefined && refusal instanceof NotAccepted) {
    const why = REFUSALS[(refusal.exitCode ?? 0) % 100] ?? 'the wallet cannot pay for it';
    return { result: 'not-sent', reason: { code: refusal.code, message: `Refused: ${why}` } };
  }
  return { result: 'unknown', reason: reasonOf(doubt ?? endpoints.resting()) };
}
