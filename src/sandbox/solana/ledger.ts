import { randomBytes } from 'node:crypto';
import { base58 } from '@scure/base';
import { ComputeBudgetProgram, type VersionedTransaction } from '@solana/web3.js';
import { sum } from '../../core/amount.ts';
import { invariant } from '../../core/errors.ts';
import { accountsOf } from './lookup-table.ts';
import { type Account, type Outcome, signatureOf, type TokenHolding, Vm } from './vm.ts';

/** Leaders miss slots, so a client that confuses slots with block heights goes wrong here too. */
const BLOCKS_PER_SKIP = 7;
const FIRST_SLOT = 1000;
const SET_COMPUTE_UNIT_PRICE = 3;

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
  /** Those from lookup tables too. */
  addresses: string[];
  /** In the order of `addresses`. */
  before: Snapshot[];
  after: Snapshot[];
}

interface Waiting {
  transaction: VersionedTransaction;
  expires: boolean;
}

/** Blocks, the blockhash window and history, around the runtime. Empty blocks take no memory. */
export class Ledger {
  readonly vm = new Vm();
  readonly #genesis: Uint8Array;
  readonly #waiting = new Map<string, Waiting>();
  readonly #bySignature = new Map<string, Landed>();
  readonly #byHeight = new Map<number, Landed[]>();
  readonly #byAddress = new Map<string, Landed[]>();
  readonly #byTokenOwner = new Map<string, string[]>();
  readonly #versions = new Map<string, { height: number; account: Account | null }[]>();
  /** How many times the block at each height has been replaced. */
  readonly #forks = new Map<number, number>();
  height: number;
  held = false;
  /** What recent blocks are said to have charged, in micro-lamports for a compute unit. */
  priorityFee = 0;
  /** Congestion: leaders drop what bids less, however little `priorityFee` says that it takes. */
  clearingPrice = 0n;

  constructor(
    readonly rules: LedgerRules,
    genesisHash = base58.encode(randomBytes(32)),
  ) {
    this.#genesis = base58.decode(genesisHash);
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
    const fork = this.#forks.get(height);
    if (fork) hash.writeUInt32BE(fork, 24);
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
      const outbid = priceOf(transaction) < this.clearingPrice;
      if (alive && !outbid && !this.#bySignature.has(signature))
        this.#include(signature, transaction);
    }
    this.#waiting.clear();
  }

  /** Puts empty blocks in the place of those from this height on, none of which may be final. */
  reorg(from: number): void {
    invariant(from > this.height - this.rules.finalityBlocks, 'a final block stays');
    for (let height = this.height; height >= from; height -= 1) {
      for (const landed of this.block(height).toReversed()) this.#undo(landed);
      this.#byHeight.delete(height);
      this.#forks.set(height, (this.#forks.get(height) ?? 0) + 1);
    }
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

  /** The addresses of an owner's accounts for one token. */
  tokenAccounts(owner: string, mint: string, height = this.height): string[] {
    return [...new Set(this.#byTokenOwner.get(owner))].filter((address) => {
      const holding = this.vm.holding(this.account(address, height));
      return holding?.owner === owner && holding.mint === mint;
    });
  }

  account(address: string, height = this.height): Account | null {
    const version = this.#versions.get(address)?.findLast((one) => one.height <= height);
    return version ? version.account : this.vm.account(address);
  }

  #undo({ signature, height, addresses, transaction }: Landed): void {
    this.#bySignature.delete(signature);
    for (const [index, address] of addresses.entries()) {
      this.#byAddress.get(address)?.pop();
      if (!transaction.message.isAccountWritable(index)) continue;
      const versions = listAt(this.#versions, address).filter((one) => one.height < height);
      this.#versions.set(address, versions);
      const account = versions.at(-1)?.account;
      this.vm.createAccount(address, account?.lamports ?? 0n, account?.owner, account?.data);
    }
  }

  #include(signature: string, transaction: VersionedTransaction): void {
    const { vm, height } = this;
    const { message } = transaction;
    const addresses = accountsOf(vm, message);
    if (!addresses) return;
    const earlier = addresses.map((address) => this.account(address));
    const outcome = vm.execute(transaction);
    const later = addresses.map((address, index) =>
      message.isAccountWritable(index) ? vm.account(address) : (earlier[index] ?? null),
    );

    const [before = [], after = []] = [earlier, later].map((accounts) =>
      accounts.map((one) => ({ lamports: one?.lamports ?? 0n, holding: vm.holding(one) })),
    );
    const fee = sum(before.map((one) => one.lamports)) - sum(after.map((one) => one.lamports));
    // One that is badly signed or cannot pay its fee never reaches a block.
    if (fee === 0n) return;

    const landed = { ...outcome, signature, transaction, height, fee, addresses, before, after };
    this.#bySignature.set(signature, landed);
    listAt(this.#byHeight, height).push(landed);
    for (const [index, address] of addresses.entries()) {
      listAt(this.#byAddress, address).push(landed);
      const owner = after[index]?.holding?.owner;
      if (owner && owner !== before[index]?.holding?.owner) {
        listAt(this.#byTokenOwner, owner).push(address);
      }
      const versions = listAt(this.#versions, address);
      if (versions.length === 0) versions.push({ height: 0, account: earlier[index] ?? null });
      if (later[index] !== earlier[index]) versions.push({ height, account: later[index] ?? null });
    }
  }
}

/** In micro-lamports for a compute unit. */
export function priceOf({ message }: VersionedTransaction): bigint {
  const bid = message.compiledInstructions.find(
    ({ programIdIndex, data }) =>
      message.staticAccountKeys[programIdIndex]?.equals(ComputeBudgetProgram.programId) &&
      data[0] === SET_COMPUTE_UNIT_PRICE,
  );
  return bid ? Buffer.from(bid.data).readBigUInt64LE(1) : 0n;
}

function listAt<Key, Item>(map: Map<Key, Item[]>, key: Key): Item[] {
  const list = map.get(key) ?? [];
  map.set(key, list);
  return list;
}
