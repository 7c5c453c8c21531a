import { createHash } from 'node:crypto';
import { normalizeStructTag, SUI_TYPE_ARG, toBase58 } from '@mysten/sui/utils';

export const SUI = normalizeStructTag(SUI_TYPE_ARG);

/** The only kind of object that the simulator has. */
export interface CoinObject {
  id: string;
  version: bigint;
  digest: string;
  owner: string;
  /** A party object: it counts in its owner's balance, and is used through consensus. */
  party?: true;
  type: string;
  balance: bigint;
  /** What was paid to store it, nearly all of which comes back when it is next written. */
  storagePaid: bigint;
}

export interface ObjectChange {
  id: string;
  before: CoinObject | undefined;
  after: CoinObject | undefined;
}

export interface BalanceChange {
  address: string;
  type: string;
  units: bigint;
}

export function hashOf(...parts: (string | number | bigint)[]): Buffer {
  return createHash('sha256').update(parts.join('/')).digest();
}

export function objectDigest(id: string, version: bigint, transaction: string): string {
  return toBase58(hashOf(id, version, transaction));
}

/** A value that can be read as it was at any checkpoint. */
class Timeline<Value> {
  readonly #entries = new Map<string, { checkpoint: number; value: Value }[]>();

  set(key: string, value: Value, checkpoint: number): void {
    const entries = this.#entries.get(key) ?? [];
    entries.push({ checkpoint, value });
    this.#entries.set(key, entries);
  }

  get(key: string, at: number): Value | undefined {
    return this.#entries.get(key)?.findLast((entry) => entry.checkpoint <= at)?.value;
  }
}

/** Coins and address balances. Without a checkpoint, a read sees what validators see. */
export class State {
  readonly #objects = new Timeline<CoinObject | undefined>();
  readonly #funds = new Timeline<bigint>();
  readonly #everOwned = new Map<string, Set<string>>();

  object(id: string, at = Infinity): CoinObject | undefined {
    return this.#objects.get(id, at);
  }

  /** Largest first, as a node's index keeps them. */
  coins(owner: string, type: string, at = Infinity): CoinObject[] {
    return [...(this.#everOwned.get(owner) ?? [])]
      .flatMap((id) => this.object(id, at) ?? [])
      .filter((coin) => coin.owner === owner && coin.type === type)
      .sort((a, b) => Number(b.balance - a.balance));
  }

  addressBalance(owner: string, type: string, at = Infinity): bigint {
    return this.#funds.get(`${owner}/${type}`, at) ?? 0n;
  }

  apply(objects: ObjectChange[], funds: BalanceChange[], checkpoint: number): void {
    for (const { id, after } of objects) {
      this.#objects.set(id, after, checkpoint);
      if (!after) continue;
      this.#everOwned.set(after.owner, (this.#everOwned.get(after.owner) ?? new Set()).add(id));
    }
    for (const { address, type, units } of funds) {
      this.#funds.set(`${address}/${type}`, this.addressBalance(address, type) + units, checkpoint);
    }
  }
}
