import { reasonOf } from '../../core/errors.ts';
import type { SendResult, StoredAttempt, StoredSlot } from '../../core/sender.ts';
import type { Network } from './network.ts';
import { type RpcCall, RpcError } from './rpc.ts';
import { readSendError, refusedFor } from './send-errors.ts';

const BEHIND_GAP: SendResult = {
  result: 'not-sent',
  reason: { code: 'nonce_too_high', message: 'The sequencer has not taken the nonce before it' },
};

export async function send(network: Network, slots: readonly StoredSlot[]): Promise<SendResult[]> {
  const { tracker, blocks, runtime } = network;
  const attempts = slots.map((slot) => slot.attempts.at(-1) as StoredAttempt);
  // Tracked first, because it may be in a block before the node's answer is back.
  const tracks = attempts.map(({ key }) => tracker.track(key, runtime.clock.now()));
  const results = await inOrder(network, attempts);

  const observation = { progress: 'pending' } as const;
  const lastObserved = { observation, height: blocks.height, at: runtime.clock.now() };
  for (const [index, track] of tracks.entries()) {
    track.lastObserved = results[index]?.result === 'sent' ? lastObserved : undefined;
  }
  await keepNoncesFilled(network, slots, results);
  return results;
}

/** A sequencer makes each future nonce wait before it refuses it, so the lowest goes alone. */
async function inOrder(network: Network, attempts: StoredAttempt[]): Promise<SendResult[]> {
  if (network.options.mempool !== 'sequencer') return handOver(network, attempts);
  const lowest = await handOver(network, attempts.slice(0, 1));
  const rest = attempts.slice(1);
  const open = lowest.every(isTaken);
  return [...lowest, ...(open ? await handOver(network, rest) : rest.map(() => BEHIND_GAP))];
}

async function handOver(network: Network, attempts: StoredAttempt[]): Promise<SendResult[]> {
  if (attempts.length === 0) return [];
  const calls = attempts.map(({ payload }): RpcCall => ['eth_sendRawTransaction', payload]);
  let tries = 0;
  try {
    const answers = await network.relays.any(({ client }) => {
      tries += 1;
      return client.batch<unknown>(calls);
    });
    return answers.map((answer, index) => {
      if (answer === attempts[index]?.key) return { result: 'sent' };
      const result = readSendError(answer instanceof RpcError ? answer.message : 'A wrong hash');
      // The endpoint that failed first may have taken what this one refuses.
      return result.result === 'not-sent' && tries > 1 ? { ...result, result: 'unknown' } : result;
    });
  } catch (error) {
    return attempts.map(() => ({ result: 'unknown', reason: reasonOf(error) }));
  }
}

/**
 * A node that refuses a replacement may also have lost what it replaces, which would block every
 * later nonce. So earlier attempts are offered too, though never a payment that is being dropped.
 */
async function keepNoncesFilled(
  network: Network,
  slots: readonly StoredSlot[],
  results: readonly SendResult[],
): Promise<void> {
  let lines = slots
    .filter((slot, index) => slot.attempts.length > 1 && isTooDear(results[index]))
    .map(({ attempts }) => {
      const dropping = attempts.at(-1)?.kind === 'drop';
      return attempts.slice(0, -1).filter(({ kind }) => !dropping || kind === 'drop');
    });
  while (lines.length > 0) {
    lines = lines.filter((line) => line.length > 0);
    const newest = lines.flatMap((line) => line.splice(-1));
    const answers = await handOver(network, newest);
    lines = lines.filter((_, index) => isTooDear(answers[index]));
  }
}

function isTaken(result: SendResult): boolean {
  return result.result === 'sent' || refusedFor(result, 'nonce_too_low', 'replacement_underpriced');
}

/** Whether a cheaper attempt could fare better. */
function isTooDear(result: SendResult | undefined): boolean {
  if (result?.result === 'unknown') return result.reason.code === 'unrecognised_answer';
  return refusedFor(result, 'insufficient_funds', 'fee_above_node_cap', 'invalid_transaction');
}
