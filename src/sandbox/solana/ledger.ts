import { randomBytes } from 'node:crypto';
import { base58 } from '@scure/base';
import type { VersionedTransaction } from '@solana/web3.js';
import { sum } from '../../core/amount.ts';
import {
  type Account,
  type Outcome,
  SolanaRuntime,
  signatureOf,
  type TokenHolding,
} from './runtime.ts';

/** Leaders miss slots, so a client that confuses slots with block heights goes wrong here too. */
const BLOCKS_PER_SKIP = 7;
const FIRST_SLOT = 1000;

interface LedgerRules {
  /** How many blocks after its own a blockhash is good for. */
  blockhashBlocks: number;
  /** How many blocks the finalized one is behind the newest. */
  finalityBlocks: number;
}

export interface Snapshot {
  lamports: bigint;
  holding: TokenHolding | undefined;
}

export interface Landed extends Outcome {
  signature: string;
  transaction: VersionedTransaction;
  height: number;
  fee: bigint;
  /** In the order of the transaction's accounts. */
  before: Snapshot[];
  after: Snapshot[];
}

interface Waiting {
  transaction: VersionedTransaction;
  expires: boolean;
}

/** Blocks, the blockhash window and history, around the runtime. Empty blocks take no memory. */
export class Ledger {
  readonly runtime = new SolanaRuntime();
  readonly #genesis = randomBytes(32);
  readonly #waiting = new Map<string, Waiting>();
  readonly #bySignature = new Map<string, Landed>();
  readonly #byHeight = new Map<number, Landed[]>();
  readonly #byAddress = new Map<string, Landed[]>();
  readonly #versions = new Map<string, { height: number; account: Account | null }[]>();
  height: number;
  held = false;
  /** What recent blocks are said to have charged, in micro-lamports for a compute unit. */
  priorityFee = 0;

  constructor(readonly rules: LedgerRules) {
    this.height = rules.finalityBlocks + 1;
  }

  get genesisHash(): string {
    return base58.encode(this.#genesis);
  }

  slotOf(height: number): number {
    return FIRST_SLOT + height + Math.floor(height / BLOCKS_PER_SKIP);
  }

  /** The height of the last block at or before a slot. */
  heightAt(slot: number): number {
    const offset = slot - FIRST_SLOT;
    return offset - Math.floor((offset + 1) / (BLOCKS_PER_SKIP + 1));
  }

  blockhash(height: number): string {
    const hash = Buffer.from(this.#genesis).reverse();
    hash.writeUInt32BE(height, 28);
    return base58.encode(hash);
  }

  /** As on Solana, the block after `lastValidBlockHeight` still accepts it. */
  accepts(blockhash: string, parentHeight: number): boolean {
    const height = Buffer.from(base58.decode(blockhash)).readUInt32BE(28);
    const age = parentHeight - height;
    return this.blockhash(height) === blockhash && age >= 0 && age <= this.rules.blockhashBlocks;
  }

  /** One that does not expire stands for a transaction on a durable nonce. */
  submit(transaction: VersionedTransaction, expires = true): string {
    const signature = signatureOf(transaction);
    this.#waiting.set(signature, { transaction, expires });
    return signature;
  }

  isWaiting(signature: string): boolean {
    return this.#waiting.has(signature);
  }

  evict(): void {
    this.#waiting.clear();
  }

  /** Makes a block. `first` goes in it even while other transactions are held. */
  produce(first?: VersionedTransaction): void {
    this.height += 1;
    if (first) this.#include(signatureOf(first), first);
    if (this.held) return;
    for (const [signature, { transaction, expires }] of this.#waiting) {
      const alive = !expires || this.accepts(transaction.message.recentBlockhash, this.height - 1);
      if (alive && !this.#bySignature.has(signature)) this.#include(signature, transaction);
    }
    this.#waiting.clear();
  }

  landed(signature: string, height = this.height): Landed | undefined {
    const landed = this.#bySignature.get(signature);
    return landed && landed.height <= height ? landed : undefined;
  }

  block(height: number): readonly Landed[] {
    return this.#byHeight.get(height) ?? [];
  }

  /** Oldest first. */
  mentioning(address: string): readonly Landed[] {
    return this.#byAddress.get(address) ?? [];
  }

  account(address: string, height = this.height): Account | null {
    const version = this.#versions.get(address)?.findLast((one) => one.height <= height);
    return version ? version.account : this.runtime.account(address);
  }

  #include(signature: string, transaction: VersionedTransaction): void {
    const { runtime, height } = this;
    const { message } = transaction;
    const addresses = message.staticAccountKeys.map(String);
    const earlier = addresses.map((address) => this.account(address));
    const outcome = runtime.execute(transaction);
    const later = addresses.map((address, index) =>
      message.isAccountWritable(index) ? runtime.account(address) : (earlier[index] ?? null),
    );

    const [before = [], after = []] = [earlier, later].map((accounts) =>
      accounts.map((one) => ({ lamports: one?.lamports ?? 0n, holding: runtime.holding(one) })),
    );
    const fee = sum(before.map((one) => one.lamports)) - sum(after.map((one) => one.lamports));
    // One that is badly signed or cannot pay its fee never reaches a block.
    if (fee === 0n) return;

    const landed = { ...outcome, signature, transaction, height, fee, before, after };
    this.#bySignature.set(signature, landed);
    listAt(this.#byHeight, height).push(landed);
    for (const [index, address] of addresses.entries()) {
      listAt(this.#byAddress, address).push(landed);
      const versions = listAt(this.#versions, address);
      if (versions.length === 0) versions.push({ height: 0, account: earlier[index] ?? null });
      if (later[index] !== earlier[index]) versions.push({ height, account: later[index] ?? null });
    }
  }
}

function listAt<Key, Item>(map: Map<Key, Item[]>, key: Key): Item[] {
  const list = map.get(key) ?? [];
  map.set(key, list);
  return list;
}
