import { reasonOf } from '../../core/errors.ts';
import type { SendResult, StoredAttempt, StoredSlot } from '../../core/sender.ts';
import type { Endpoint } from '../kit/endpoints.ts';
import type { Network } from './network.ts';
import { signature } from './replies.ts';
import { type Rpc, RpcError } from './rpc.ts';
import { attemptOf } from './slot-data.ts';

/** With these codes, a node has turned the transaction away before passing it on. */
const REFUSALS = new Map([
  [-32002, 'The node simulated the transaction, and it failed'],
  [-32003, 'The node found the signature invalid'],
  [-32602, 'The node could not read the transaction'],
]);

/** A lagging node's simulation fails good transactions, and `prepare` has just checked this one. */
const CONFIG = { encoding: 'base64', skipPreflight: true, preflightCommitment: 'confirmed' };

export async function send({ nodes }: Network, slot: StoredSlot): Promise<SendResult> {
  let tries = 0;
  try {
    const attempt = attemptOf(slot);
    const hand = ({ client }: Endpoint<Rpc>) => {
      tries += 1;
      return handOver(client, attempt);
    };
    // The best endpoint may accept transactions and lose them, so a resend or a retry goes to all.
    const { endpoints } = nodes;
    const isRepeat = attempt.sends > 1 || slot.payments.some(({ lastProof }) => lastProof);
    const toAll = isRepeat && endpoints.usable().length > 1;
    const results = toAll ? await endpoints.each(hand) : [await endpoints.any(hand)];

    const sent = results.find(({ result }) => result === 'sent');
    if (sent) return sent;
    // One endpoint's refusal says nothing of another that never answered.
    if (results[0] && results.length === tries) return results[0];
    const reason = { code: 'endpoint_unavailable', message: 'An endpoint did not answer the send' };
    return { result: 'unknown', reason };
  } catch (error) {
    return { result: 'unknown', reason: reasonOf(error) };
  }
}

async function handOver(rpc: Rpc, { key, payload }: StoredAttempt): Promise<SendResult> {
  try {
    await rpc.call('sendTransaction', [payload, CONFIG], signature, (given) => given === key);
    return { result: 'sent' };
  } catch (error) {
    const message = error instanceof RpcError ? REFUSALS.get(error.rpcCode) : undefined;
    if (!message) throw error;
    return { result: 'not-sent', reason: { code: 'node_refused', message } };
  }
}
