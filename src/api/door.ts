import { hash } from 'node:crypto';
import type { ApiKey } from '../core/roles.ts';
import type { Clock } from '../core/runtime.ts';
import { Problem } from './problem.ts';
import type { Access, Call } from './route.ts';

const NOBODY: Call['caller'] = { name: '', roles: [] };

interface Holder {
  key: ApiKey;
  /** A bucket that holds one second's worth of requests. */
  allowance: number;
  at: number;
}

/** Decides who may call a route, and how often. */
export class Door {
  readonly #holders: ReadonlyMap<string, Holder>;
  readonly #perSecond: number | null;
  readonly #clock: Clock;

  constructor(keys: readonly ApiKey[], requestsPerSecond: number | null, clock: Clock) {
    const full = { allowance: requestsPerSecond ?? 0, at: clock.now() };
    this.#holders = new Map(keys.map((key) => [key.sha256, { key, ...full }]));
    this.#perSecond = requestsPerSecond;
    this.#clock = clock;
  }

  admit(access: Access, authorization = ''): Call['caller'] {
    if (access === 'public') return NOBODY;
    const [, secret] = /^bearer +(\S+)$/i.exec(authorization) ?? [];
    // Only hashes are compared, so the time that this takes says nothing about a key.
    const holder = secret && this.#holders.get(hash('sha256', secret));
    if (!holder) throw new Problem(401, 'unauthorized', 'Send a valid key as "Bearer KEY"');
    if (access !== 'any' && !access.some((role) => holder.key.roles.includes(role))) {
      throw new Problem(403, 'forbidden', `This needs the role ${access.join(' or ')}`);
    }
    if (this.#perSecond !== null) this.#spend(holder, this.#perSecond);
    return holder.key;
  }

  #spend(holder: Holder, perSecond: number): void {
    const now = this.#clock.now();
    const earned = (Math.max(0, now - holder.at) * perSecond) / 1000;
    holder.allowance = Math.min(perSecond, holder.allowance + earned);
    holder.at = now;
    if (holder.allowance < 1) {
      throw new Problem(429, 'rate_limited', `A key may make ${perSecond} requests a second`);
    }
    holder.allowance -= 1;
  }
}
