import type { SendResult } from '../../core/sender.ts';

const KNOWN = /already ?known|\bknown transaction|already imported|existing txn with same hash/i;

/**
 * How geth, reth, Nethermind, Erigon, Besu, Nitro and anvil refuse a transaction, under whatever
 * code. The first match counts. None of them proves that the transaction can never land.
 */
const REFUSALS = {
  replacement_underpriced: /replacement|could not replace/i,
  nonce_too_low: /nonce (is )?too low|OldNonce/i,
  delegated_limit: /in-flight transaction limit|delegated account/i,
  nonce_too_high: /nonce (is )?too (high|distant)|NonceGap/i,
  pool_full: /pool is full|too far in (the )?future|spammer/i,
  insufficient_funds: /insufficient ?funds|upfront cost exceeds/i,
  underpriced: /underpriced|fee ?too ?low|gas price below|less than block base fee/i,
  fee_above_node_cap: /exceeds the configured cap|fee cap exceeded/i,
  invalid_transaction: /intrinsic gas|exceeds block gas limit|type not supported|invalid sender/i,
};

type RefusalCode = keyof typeof REFUSALS;

/** What a node's error says about one send. */
export function readSendError(message: string): SendResult {
  if (KNOWN.test(message)) return { result: 'sent' };
  const code = Object.entries(REFUSALS).find(([, words]) => words.test(message))?.[0];
  if (code) return { result: 'not-sent', reason: { code, message } };
  return { result: 'unknown', answered: true, reason: { code: 'unrecognised_answer', message } };
}

export function refusedFor(result: SendResult | undefined, ...codes: RefusalCode[]): boolean {
  return result?.result === 'not-sent' && codes.includes(result.reason.code as RefusalCode);
}
