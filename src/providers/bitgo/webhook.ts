import { createHash, createHmac, timingSafeEqual } from 'node:crypto';
import { z } from 'zod';
import type { Notification } from '../../core/provider.ts';

const id = z
  .string()
  .regex(/^\w[\w:.-]{0,99}$/)
  .optional()
  .catch(undefined);
const payload = z.object({
  wallet: id,
  /** In an approval's notification. */
  walletId: id,
  coin: id,
  transfer: id,
  simulation: z.unknown().optional(),
});

/** Null unless one of the secrets signed these very bytes. Several are given during a rotation. */
export function readWebhook(
  secrets: readonly string[],
  body: Uint8Array,
  headers: Headers,
): Notification | null {
  const signature = headers.get('x-signature-sha256') ?? '';
  if (!/^[0-9a-f]{64}$/i.test(signature)) return null;
  const signedBy = (secret: string): boolean =>
    timingSafeEqual(
      Buffer.from(signature, 'hex'),
      createHmac('sha256', secret).update(body).digest(),
    );
  if (!secrets.some(signedBy)) return null;

  // Too many refusals suspend a webhook, so a genuine one is taken whatever its shape.
  const { wallet, walletId, coin, transfer, simulation } =
    payload.safeParse(jsonOf(body)).data ?? {};
  return {
    // The `idempotency-key` header is outside the signature.
    id: createHash('sha256').update(body).digest('hex'),
    walletRef: wallet ?? walletId ?? null,
    subject: transfer && !simulation ? { transfer, coin: coin ?? null } : null,
  };
}

function jsonOf(body: Uint8Array): unknown {
  try {
    return JSON.parse(Buffer.from(body).toString());
  } catch {
    return undefined;
  }
}
