import { hash } from 'node:crypto';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { timeOf } from './fields.ts';
import { Problem } from './problem.ts';
import type { ApiKey } from './roles.ts';
import type { Route } from './route.ts';

const ANONYMOUS: ApiKey = { name: '', roles: [], sha256: '' };

export interface Revocations {
  /** A `write` is refused, by throwing, while the answer cannot be had. */
  has(sha256: string, purpose: 'read' | 'write'): Promise<boolean>;
}

export async function refuseIfRevoked(
  revocations: Revocations,
  { sha256 }: ApiKey,
  purpose: 'read' | 'write',
): Promise<void> {
  if (await revocations.has(sha256, purpose)) {
    throw new Problem(401, 'key_revoked', 'The key has been revoked');
  }
}

/** Decides who may call a route, and how often. */
export class Authenticator {
  readonly #keys: ReadonlyMap<string, ApiKey>;
  readonly #limiter: RateLimiterMemory | null;

  constructor(keys: readonly ApiKey[], requestsPerSecond: number | null) {
    this.#keys = new Map(keys.map((key) => [key.sha256, key]));
    this.#limiter = requestsPerSecond
      ? new RateLimiterMemory({ points: requestsPerSecond, duration: 1 })
      : null;
  }

  async authenticate(
    { access, method }: Pick<Route, 'access' | 'method'>,
    authorization: string | undefined,
    { now, revocations }: { now: number; revocations: Revocations },
  ): Promise<ApiKey> {
    if (access === 'public') return ANONYMOUS;
    const [, secret] = /^bearer +(\S+)$/i.exec(authorization ?? '') ?? [];
    // Only hashes are compared, so the time that this takes says nothing about a key.
    const key = secret && this.#keys.get(hash('sha256', secret));
    if (!key) throw new Problem(401, 'unauthorized', 'Send a valid key as "Bearer KEY"');
    if (key.expiresAt !== undefined && now >= key.expiresAt) {
      throw new Problem(401, 'key_expired', `The key expired at ${timeOf(key.expiresAt)}`);
    }
    await refuseIfRevoked(revocations, key, method === 'get' ? 'read' : 'write');
    if (access !== 'any' && !access.some((role) => key.roles.includes(role))) {
      throw new Problem(403, 'forbidden', `This needs the role ${access.join(' or ')}`);
    }
    await this.#limiter?.consume(key.name).catch(() => {
      const message = `A key may make ${this.#limiter?.points} requests a second`;
      throw new Problem(429, 'rate_limited', message);
    });
    return key;
  }
}
