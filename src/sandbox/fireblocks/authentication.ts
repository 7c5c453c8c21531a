import { createHash, type KeyObject } from 'node:crypto';
import { type JWTPayload, jwtVerify } from 'jose';
import type { LocalRequest } from '../faults.ts';
import { ApiError } from './model.ts';

/** The SDK's tokens last this long, though the documentation asks for less. */
const MAX_TOKEN_SECONDS = 56;

/** Verifies each request's API key and JWT. */
export class Authenticator {
  readonly #nonces = new Map<unknown, number>();

  constructor(
    readonly apiKey: string,
    readonly publicKey: KeyObject,
  ) {}

  async authenticate({ path, headers, body }: LocalRequest): Promise<void> {
    const token = /^Bearer (.+)$/.exec(headers.authorization ?? '')?.[1];
    if (!headers['x-api-key']) throw new ApiError(401, -2, 'The API key is missing');
    if (!token) throw new ApiError(401, -3, 'The JWT is missing');
    // Echoes the key on purpose, so that a caller who repeats this text is caught leaking it.
    const refused = new ApiError(401, -7, `The token of ${headers['x-api-key']} was not accepted`);
    if (headers['x-api-key'] !== this.apiKey) throw refused;

    const claims = await this.#claims(token);
    const { sub, uri, nonce, bodyHash, iat = 0, exp = Number.POSITIVE_INFINITY } = claims;
    if (uri !== path) throw new ApiError(401, -4, 'The JWT is for another URL');
    const sameBody = bodyHash === createHash('sha256').update(body).digest('hex');
    const fresh = nonce !== undefined && !this.#nonces.has(nonce) && exp - iat <= MAX_TOKEN_SECONDS;
    if (sub !== this.apiKey || !sameBody || !fresh) throw refused;

    this.#nonces.set(nonce, exp * 1000);
    for (const [old, expiresAt] of this.#nonces) {
      if (expiresAt > Date.now()) break;
      this.#nonces.delete(old);
    }
  }

  async #claims(token: string): Promise<JWTPayload> {
    try {
      return (await jwtVerify(token, this.publicKey, { algorithms: ['RS256'] })).payload;
    } catch {
      throw new ApiError(401, -1, `The JWT ${token} is expired or has a bad signature`);
    }
  }
}
