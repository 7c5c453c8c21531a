import type { z } from 'zod';
import { BackendError } from '../../core/errors.ts';
import type { Json } from '../../core/json.ts';
import type { Clock } from '../../core/runtime.ts';
import { Cached } from '../kit/cached.ts';
import { inParts } from '../kit/split.ts';
import type { Nodes } from './nodes.ts';
import type {
  Account,
  BlockId,
  Commitment,
  LandedTransaction,
  Position,
  Status,
} from './replies.ts';
import * as replies from './replies.ts';
import { noAnswer, type Rpc } from './rpc.ts';

const RENT_MAX_AGE_MS = 600_000;
/** A fifth of a blockhash's life. */
const STALE_BLOCKHASH_SLOTS = 30;
const BLOCKHASH_TRIES = 3;

/** Reads of the chain, through whichever endpoint can answer. */
export class Queries {
  readonly #nodes: Nodes;
  readonly #clock: Clock;
  readonly #rents = new Map<number, Cached<bigint>>();
  /** The newest that any answer has come from. */
  #newestSlot = 0;

  constructor(nodes: Nodes, clock: Clock) {
    this.#nodes = nodes;
    this.#clock = clock;
  }

  /** One call gives the slot and the height of the same block. */
  finalized(): Promise<Position> {
    return this.#nodes.call('getEpochInfo', [{ commitment: 'finalized' }], replies.epochInfo);
  }

  /** The blockhash that a node gives for signing is the hash of the block that it answers from. */
  async finalizedBlock(): Promise<BlockId> {
    const params = [{ commitment: 'finalized' }];
    const reply = await this.#nodes.call('getLatestBlockhash', params, replies.latestBlockhash);
    return { slot: reply.context.slot, hash: reply.value.blockhash };
  }

  /**
   * A finalized blockhash has already used a fifth of its life, and a processed one may be orphaned.
   * One from a node that lags would soon expire too, and behind a load balancer the next may not lag.
   */
  async latestBlockhash(): Promise<z.output<typeof replies.latestBlockhash>> {
    const params = [{ commitment: 'confirmed' }];
    for (let tries = 1; ; tries += 1) {
      const reply = await this.#nodes.call('getLatestBlockhash', params, replies.latestBlockhash);
      const isStale = reply.context.slot < this.#newestSlot - STALE_BLOCKHASH_SLOTS;
      this.#noteSlot(reply.context.slot);
      if (!isStale || tries === BLOCKHASH_TRIES) return reply;
    }
  }

  /** Only those that exist. `slot` is null if it took several calls that saw different blocks. */
  async accounts(
    addresses: readonly string[],
    commitment: Commitment,
  ): Promise<{ accounts: Map<string, Account>; slot: number | null }> {
    const distinct = [...new Set(addresses)];
    const config = { commitment, encoding: 'base64' };
    const parts = await this.#nodes.read((rpc) =>
      inParts(distinct, rpc.limits.accounts, (part) =>
        rpc.call('getMultipleAccounts', [part, config], replies.accounts(part.length)),
      ),
    );
    const [slot = null, ...others] = new Set(parts.map(({ context }) => context.slot));
    this.#noteSlot(slot ?? 0);
    return { accounts: foundIn(distinct, parts), slot: others.length === 0 ? slot : null };
  }

  /** Only those that were found, by a node that has reached `minSlot`. */
  async statuses(
    signatures: readonly string[],
    minSlot: number,
    searchHistory: boolean,
  ): Promise<Map<string, Status>> {
    if (signatures.length === 0) return new Map();
    const ask = (rpc: Rpc, searchTransactionHistory: boolean) =>
      inParts(signatures, rpc.limits.statuses, (part) =>
        rpc.call(
          'getSignatureStatuses',
          [part, { searchTransactionHistory }],
          replies.statuses(part.length),
        ),
      );
    const parts = await this.#nodes.first(async (rpc) => {
      // A node that cannot search its history still has recent statuses, and a null is never proof.
      const searched = searchHistory ? await ask(rpc, true).catch(noAnswer) : undefined;
      const answers = searched ?? (await ask(rpc, false));
      // Older nodes ignore `minContextSlot` on this call, so the answer's own slot is checked.
      return answers.every(({ context }) => context.slot >= minSlot) ? answers : undefined;
    });
    if (!parts) throw new BackendError('endpoint_behind', 'No endpoint has current statuses');
    for (const { context } of parts) this.#noteSlot(context.slot);
    return foundIn(signatures, parts);
  }

  transaction(signature: string, commitment: Commitment): Promise<LandedTransaction | undefined> {
    const params = [signature, { commitment, encoding: 'json', maxSupportedTransactionVersion: 1 }];
    const isAsked = (one: LandedTransaction | null) =>
      one === null || one.transaction.signatures[0] === signature;
    return this.#nodes.first(async (rpc) => {
      const asked = rpc.call('getTransaction', params, replies.transactionOrNull, isAsked);
      return (await asked.catch(noAnswer)) ?? undefined;
    });
  }

  /** Why unsigned bytes would fail now. Null if they would not, or if no endpoint will say. */
  async simulate(bytes: Buffer): Promise<Json> {
    const config = { commitment: 'confirmed', encoding: 'base64', replaceRecentBlockhash: true };
    const params = [bytes.toString('base64'), config];
    const reply = await this.#nodes.first((rpc) =>
      rpc.call('simulateTransaction', params, replies.simulation).catch(noAnswer),
    );
    return reply?.value.err ?? null;
  }

  /** The least that an account of this size may hold. The network changes it. */
  rentMinimum(size: number): Promise<bigint> {
    const read = () => this.#nodes.call('getMinimumBalanceForRentExemption', [size], replies.u64);
    const rent = this.#rents.get(size) ?? new Cached(read, this.#clock);
    this.#rents.set(size, rent);
    return rent.get(RENT_MAX_AGE_MS);
  }

  #noteSlot(slot: number): void {
    this.#newestSlot = Math.max(this.#newestSlot, slot);
  }
}

function foundIn<Value>(
  keys: readonly string[],
  parts: { value: (Value | null)[] }[],
): Map<string, Value> {
  const values = parts.flatMap(({ value }) => value);
  return new Map(keys.flatMap((key, index) => (values[index] ? [[key, values[index]]] : [])));
}
