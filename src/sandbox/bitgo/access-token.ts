import { randomBytes } from 'node:crypto';
import { ApiError, ENTERPRISE_ID, newId, USER_ID, type Wallet } from './model.ts';
import type { Quirks } from './quirks.ts';

/** What a route needs of the token. */
export type Scope = 'wallet_view' | 'wallet_spend' | 'enterprise_view' | 'pending_approval_update';

const YEAR_MS = 365 * 86_400_000;

/** The one access token, with all that BitGo lets its maker restrict. */
export class AccessToken {
  readonly id = newId();
  readonly secret = `v2x${randomBytes(32).toString('hex')}`;
  /** In BitGo's spelling, such as `wallet_spend_all` or `wallet_spend:WALLET_ID`. */
  scopes = [
    'wallet_view_all',
    'wallet_spend_all',
    'enterprise_view_all',
    'pending_approval_update',
  ];
  /** Empty allows any address. Every caller is on loopback. */
  allowedIps: string[] = [];
  expiresAt = Date.now() + YEAR_MS;
  /** By coin id, for the token's whole life. It is locked for a coin that has none. */
  readonly limits = new Map<string, { limit: bigint; spent: bigint; count: number }>();

  setLimit(coin: string, limit: bigint): void {
    this.limits.set(coin, { limit, spent: 0n, count: 0 });
  }

  requireValid(): void {
    if (Date.now() >= this.expiresAt) throw new ApiError(401, 'Unauthorized', 'session expired');
    if (this.allowedIps.length > 0 && !this.allowedIps.includes('127.0.0.1')) {
      const message = 'Attempt to use IP-restricted token from an unauthorized IP address';
      throw new ApiError(401, 'Unauthorized', message);
    }
  }

  requireScope(scope: Scope, wallet?: Pick<Wallet, 'id'>): void {
    const granting = [
      ...['all', scope, `${scope}_all`, `${scope}_enterprise:${ENTERPRISE_ID}`],
      ...(wallet ? [`${scope}:${wallet.id}`] : []),
    ];
    if (!this.scopes.some((held) => granting.includes(held))) {
      throw new ApiError(403, 'Forbidden', 'Access token lacks required scope for this action');
    }
  }

  /** Runs a send if the limit has room for it, and counts it unless it throws. */
  async spend<Result>(
    { coin, units }: { coin: string; units: bigint },
    { spentLimit }: Quirks,
    send: () => Promise<Result>,
  ): Promise<Result> {
    const allowance = this.limits.get(coin);
    if (!allowance || allowance.spent + units > allowance.limit) {
      throw allowance && spentLimit === 'limit-exceeded'
        ? new ApiError(400, 'Invalid', 'token unlock limit exceeded')
        : new ApiError(401, 'NeedsUnlock', 'needs unlock', { needsOTP: true, needsUnlock: true });
    }
    const result = await send();
    allowance.spent += units;
    allowance.count += 1;
    return result;
  }

  /** The reply of `GET /user/session`. */
  session(): object {
    const limits = [...this.limits].map(([coin, { limit, spent, count }]) => [
      coin,
      { txCount: count, txValue: Number(spent), txValueLimit: Number(limit) },
    ]);
    const expires = new Date(this.expiresAt).toISOString();
    return {
      ...{ id: this.id, user: USER_ID, enterprise: ENTERPRISE_ID, isExtensible: false, expires },
      scope: this.scopes,
      ipRestrict: this.allowedIps,
      ...(limits.length > 0 && { unlock: { expires, spendingLimits: Object.fromEntries(limits) } }),
    };
  }
}
