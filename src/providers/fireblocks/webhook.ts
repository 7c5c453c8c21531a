import { createRemoteJWKSet, errors, flattenedVerify } from 'jose';
import { z } from 'zod';
import { BackendError } from '../../core/errors.ts';
import type { Notification } from '../../core/provider.ts';
import type { FireblocksOptions } from './config.ts';
import { maybe, peer, vaultOf } from './replies.ts';

const KEYS_FRESH_MS = 3_600_000;
/** However many unknown key ids arrive, the keys are fetched no more often than this. */
const REFETCH_AFTER_MS = 1000;

const envelope = z.object({
  id: z.string().min(1).max(200),
  workspaceId: z.string(),
  eventType: z.string(),
  data: z.object({ id: maybe, source: peer, destination: peer }).optional().catch(undefined),
});

/** Verifies v2 notifications: a detached JWS over the raw body. */
export class WebhookReader {
  readonly #workspaceId: string;
  readonly #keys: ReturnType<typeof createRemoteJWKSet> | undefined;

  constructor({ url, jwksUrl = jwksUrlOf(url), workspaceId, timeout }: FireblocksOptions) {
    this.#workspaceId = workspaceId;
    this.#keys = jwksUrl
      ? createRemoteJWKSet(new URL(jwksUrl), {
          cacheMaxAge: KEYS_FRESH_MS,
          cooldownDuration: REFETCH_AFTER_MS,
          timeoutDuration: timeout,
        })
      : undefined;
  }

  async read(body: Uint8Array, headers: Headers): Promise<Notification | null> {
    const bytes = Buffer.from(body);
    if (!(await this.#signed(bytes, headers.get('fireblocks-webhook-signature') ?? '')))
      return null;
    const notice = envelope.safeParse(parseJson(bytes)).data;
    // Every customer's notifications are signed with the same keys.
    if (notice?.workspaceId !== this.#workspaceId) return null;

    const data = notice.eventType.startsWith('transaction.') ? notice.data : undefined;
    const receiver = vaultOf(data?.destination);
    return {
      id: notice.id,
      walletRef: vaultOf(data?.source) ?? receiver,
      subject: receiver === null ? null : (data?.id ?? null),
    };
  }

  async #signed(body: Buffer, header: string): Promise<boolean> {
    const [, head, signature] = /^([\w-]+)\.\.([\w-]+)$/.exec(header) ?? [];
    if (!head || !signature) return false;
    const keys = this.#keys;
    if (!keys) throw new BackendError('webhook_keys_unavailable', 'jwksUrl is not configured');

    const jws = { protected: head, payload: body.toString('base64url'), signature };
    const keyOf = async (...args: Parameters<typeof keys>): ReturnType<typeof keys> => {
      const justFetched = keys.coolingDown;
      return keys(...args).catch((error: unknown) => {
        // A key is unknown only by a fresh list. Otherwise it may be new, and a retry will tell.
        if (error instanceof errors.JWKSNoMatchingKey && !justFetched) throw error;
        if (error instanceof errors.JWKSMultipleMatchingKeys) throw error;
        throw new BackendError('webhook_keys_unavailable', "Fireblocks' keys cannot be read now");
      });
    };
    try {
      await flattenedVerify(jws, keyOf, { algorithms: ['RS512'] });
      return true;
    } catch (error) {
      if (error instanceof BackendError) throw error;
      return false;
    }
  }
}

export function jwksUrlOf(apiUrl: string): string | undefined {
  const match = /^(eu-|eu2-|sandbox-)?api\.fireblocks\.io$/.exec(new URL(apiUrl).host);
  return match ? `https://${match[1] ?? ''}keys.fireblocks.io/.well-known/jwks.json` : undefined;
}

function parseJson(bytes: Buffer): unknown {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
}
