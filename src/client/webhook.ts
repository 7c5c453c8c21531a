import { Webhook } from 'standardwebhooks';
import type { Schemas } from './client.ts';

/** The delivery is not from Sluice, was changed on the way, or is more than five minutes old. */
export class WebhookError extends Error {
  override readonly name = 'WebhookError';
}

export interface Delivery {
  /** Exactly as it arrived. JSON that was parsed and written again has another signature. */
  body: string | Uint8Array;
  headers: Headers | Record<string, string | string[] | undefined>;
}

/** The event in a delivery. Give several secrets while one replaces another. */
export function verifyWebhook(
  { body, headers }: Delivery,
  secret: string | readonly string[],
): Schemas['Event'] {
  const text = typeof body === 'string' ? body : new TextDecoder().decode(body);
  const entries = headers instanceof Headers ? [...headers] : Object.entries(headers);
  const flat = Object.fromEntries(entries.map(([name, value]) => [name, [value].flat().join(' ')]));

  let cause = 'No secret was given';
  for (const verifier of [secret].flat().map((each) => new Webhook(each))) {
    try {
      return verifier.verify(text, flat) as Schemas['Event'];
    } catch (error) {
      cause = (error as Error).message;
    }
  }
  throw new WebhookError(cause);
}
