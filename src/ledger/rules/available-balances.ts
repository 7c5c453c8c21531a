import { formatAmount } from '../../core/amount.ts';
import type { Reason } from '../../core/errors.ts';

/** Users' available balances while one commit's requests draw on them in turn. */
export class AvailableBalances {
  readonly #available = new Map<string, bigint>();

  constructor(balances: Iterable<{ userId: string; asset: string; available: bigint }>) {
    for (const { userId, asset, available } of balances) this.add(userId, asset, available);
  }

  add(userId: string, asset: string, amount: bigint): void {
    const key = `${asset}\0${userId}`;
    this.#available.set(key, (this.#available.get(key) ?? 0n) + amount);
  }

  of(userId: string, asset: string): bigint {
    return this.#available.get(`${asset}\0${userId}`) ?? 0n;
  }

  /** Takes the amount, or says why not. */
  take(userId: string, asset: string, amount: bigint): Reason | null {
    const shortfall = this.shortfall(userId, asset, amount);
    if (!shortfall) this.add(userId, asset, -amount);
    return shortfall;
  }

  shortfall(userId: string, asset: string, amount: bigint): Reason | null {
    const available = this.of(userId, asset);
    if (available >= amount) return null;
    const message = `It needs ${formatAmount(amount)} ${asset}, and ${formatAmount(available)} is available`;
    return { code: 'insufficient_funds', message };
  }
}
