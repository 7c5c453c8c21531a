import { generateKeyPair, type KeyPairKeyObjectResult, randomUUID, sign } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

/** Fireblocks' own run from ten seconds to four hours. */
const RETRY_DELAYS_MS = [200, 1000, 5000];

export interface Delivery {
  body: Buffer;
  headers: Record<string, string>;
}

export function newRsaKey(): Promise<KeyPairKeyObjectResult> {
  return promisify(generateKeyPair)('rsa', { modulusLength: 2048 });
}

/** Version 2 notifications, signed with a detached JWS. */
export class Webhooks {
  /** Nothing is sent until this is set. */
  url: string | null = null;
  #key: KeyPairKeyObjectResult;
  #kid = randomUUID();
  readonly #closing = new AbortController();

  constructor(
    readonly workspaceId: string,
    key: KeyPairKeyObjectResult,
  ) {
    this.#key = key;
    setMaxListeners(0, this.#closing.signal);
  }

  jwks(): object {
    const jwk = this.#key.publicKey.export({ format: 'jwk' });
    return { keys: [{ ...jwk, kid: this.#kid, alg: 'RS512', use: 'sig' }] };
  }

  async rotateKey(): Promise<void> {
    this.#key = await newRsaKey();
    this.#kid = randomUUID();
  }

  /** A signed notification about `data`. `changes` replaces fields of its envelope. */
  compose(data: Record<string, unknown>, changes: object = {}): Delivery {
    const eventType = `transaction.${data.status === 'SUBMITTED' ? 'created' : 'status.updated'}`;
    const ids = { id: randomUUID(), resourceId: data.id, workspaceId: this.workspaceId };
    const envelope = { ...ids, eventType, createdAt: Date.now(), data, ...changes };
    const body = Buffer.from(JSON.stringify(envelope));
    const head = Buffer.from(JSON.stringify({ alg: 'RS512', kid: this.#kid })).toString(
      'base64url',
    );
    const signed = Buffer.from(`${head}.${body.toString('base64url')}`);
    const signature = sign('sha512', signed, this.#key.privateKey).toString('base64url');
    const headers = {
      'content-type': 'application/json',
      'fireblocks-webhook-signature': `${head}..${signature}`,
    };
    return { body, headers };
  }

  /** Never throws. Like Fireblocks, it does not repeat what was answered with most 4xx. */
  async deliver({ body, headers }: Delivery): Promise<void> {
    const { signal } = this.#closing;
    for (const delayMs of [0, ...RETRY_DELAYS_MS]) {
      if (!(await sleep(delayMs, true, { signal }).catch(() => false)) || !this.url) return;
      const init = { method: 'POST', body, headers, signal: AbortSignal.timeout(10_000) };
      const status = await fetch(this.url, init)
        .then(async (reply) => (await reply.arrayBuffer()) && reply.status)
        .catch(() => 503);
      if (status < 500 && status !== 408 && status !== 429) return;
    }
  }

  close(): void {
    this.#closing.abort();
  }
}
