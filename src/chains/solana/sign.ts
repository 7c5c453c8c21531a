import { base58 } from '@scure/base';
import type { AttemptDraft } from '../../core/sender.ts';
import type { Signer } from '../../core/signer.ts';
import { encodeMessage, encodeTransaction } from './message.ts';
import { build, type Plan } from './transaction.ts';
import { mismatch, verify } from './verify.ts';

export async function sign(
  plan: Plan,
  signer: Signer,
  ceiling: bigint,
  signal: AbortSignal,
): Promise<AttemptDraft> {
  const message = encodeMessage(build(plan), plan.blockhash);
  const signature = await signer.sign(message, signal);
  if (signature.length !== 64) throw mismatch('signature');
  const cosigners = plan.items.flatMap(({ cosigner }) => cosigner ?? []);
  const others = await Promise.all(cosigners.map((one) => one.sign(message, signal)));

  const bytes = encodeTransaction([signature, ...others], message);
  const checked = signer.verified ? { publicKey: signer.publicKey, message, signature } : undefined;
  const maxFee = verify(bytes, plan, ceiling, checked);
  const txHash = base58.encode(signature);
  return { key: txHash, txHash, payload: bytes.toString('base64'), maxFee };
}
