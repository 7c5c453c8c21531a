import { base58 } from '@scure/base';
import { PACKET_DATA_SIZE, VersionedTransaction } from '@solana/web3.js';
import type { Faults } from '../faults.ts';
import type { Landed, Ledger } from './ledger.ts';
import type { Quirks } from './quirks.ts';
import { encodeAccount, encodeAccountsOnly, encodeStatus, encodeTransaction } from './replies.ts';
import { signatureOf } from './vm.ts';

type Commitment = 'processed' | 'confirmed' | 'finalized';

interface Config {
  commitment?: Commitment;
  minContextSlot?: number;
  encoding?: string;
  maxSupportedTransactionVersion?: number;
  searchTransactionHistory?: boolean;
  transactionDetails?: string;
  skipPreflight?: boolean;
  sigVerify?: boolean;
  replaceRecentBlockhash?: boolean;
  preflightCommitment?: Commitment;
  before?: string;
  until?: string;
  limit?: number;
}

/** QuickNode's code for a call that is too large for the plan. It comes with HTTP 413. */
export const OVER_PLAN = -32615;

export class RpcRefusal extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly data?: object,
  ) {
    super(message);
  }
}

/** One node's view of the ledger. Each public method is the JSON-RPC method of that name. */
export class SolanaNode {
  readonly #ledger: Ledger;
  readonly #faults: Faults;
  readonly #quirks: Quirks;

  constructor(ledger: Ledger, faults: Faults, quirks: Quirks) {
    this.#ledger = ledger;
    this.#faults = faults;
    this.#quirks = quirks;
  }

  getGenesisHash(): string {
    return this.#ledger.genesisHash;
  }

  getSlot(config?: Config): number {
    return this.#ledger.slotOf(this.#height(config));
  }

  getBlockHeight(config?: Config): number {
    return this.#height(config);
  }

  getEpochInfo(config?: Config): object {
    const blockHeight = this.#height(config);
    const absoluteSlot = this.#ledger.slotOf(blockHeight);
    const slotsInEpoch = 432_000;
    const epoch = Math.floor(absoluteSlot / slotsInEpoch);
    return {
      absoluteSlot,
      blockHeight,
      epoch,
      slotIndex: absoluteSlot % slotsInEpoch,
      slotsInEpoch,
    };
  }

  getLatestBlockhash(config?: Config): object {
    const height = this.#height(config);
    return this.#at(height, {
      blockhash: this.#ledger.blockhash(height),
      lastValidBlockHeight: height + this.#ledger.rules.blockhashBlocks,
    });
  }

  isBlockhashValid(blockhash: string, config?: Config): object {
    const height = this.#height(config);
    return this.#at(height, this.#ledger.accepts(blockhash, height));
  }

  getMinimumBalanceForRentExemption(size: number): bigint {
    return this.#ledger.vm.rentMinimum(size);
  }

  getRecentPrioritizationFees(): object[] {
    const newest = this.#height({ commitment: 'processed' });
    return Array.from({ length: Math.min(150, newest) }, (_, age) => ({
      slot: this.#ledger.slotOf(newest - age),
      prioritizationFee: this.#ledger.priorityFee,
    }));
  }

  getBalance(address: string, config?: Config): object {
    const height = this.#height(config);
    return this.#at(height, this.#ledger.account(address, height)?.lamports ?? 0n);
  }

  getAccountInfo(address: string, config?: Config): object {
    only(config?.encoding, 'base64');
    const height = this.#height(config);
    return this.#at(height, encodeAccount(this.#ledger.account(address, height)));
  }

  getMultipleAccounts(addresses: string[], config?: Config): object {
    this.#withinPlan('getMultipleAccounts', addresses.length);
    atMost(addresses.length, 100);
    only(config?.encoding ?? 'base64', 'base64');
    const height = this.#height(config);
    const accounts = addresses.map((one) => encodeAccount(this.#ledger.account(one, height)));
    return this.#at(height, accounts);
  }

  getTokenAccountsByOwner(owner: string, { mint }: { mint: string }, config?: Config): object {
    only(config?.encoding, 'base64');
    const ledger = this.#ledger;
    const height = this.#height(config);
    if (!ledger.account(mint, height)) {
      throw new RpcRefusal(-32602, 'Invalid param: could not find mint');
    }
    const accounts = ledger.tokenAccounts(owner, mint, height).map((pubkey) => {
      return { pubkey, account: encodeAccount(ledger.account(pubkey, height)) };
    });
    return this.#at(height, accounts);
  }

  /** The runtime has only its newest state, so that is used at any commitment. */
  simulateTransaction(encoded: string, config?: Config): object {
    const { sigVerify = false, replaceRecentBlockhash } = config ?? {};
    if (sigVerify && replaceRecentBlockhash) {
      throw new RpcRefusal(-32602, 'sigVerify may not be used with replaceRecentBlockhash');
    }
    const transaction = decodeTransaction(encoded, config);
    const height = this.#height(config);
    const { recentBlockhash } = transaction.message;
    if (!replaceRecentBlockhash && !this.#ledger.accepts(recentBlockhash, height)) {
      return this.#at(height, { err: 'BlockhashNotFound', logs: [] });
    }
    const { err = null, logs = [] } = this.#ledger.vm.simulate(transaction, sigVerify) ?? {};
    return this.#at(height, { err, logs });
  }

  sendTransaction(encoded: string, config?: Config): string {
    const transaction = decodeTransaction(encoded, config);
    if (!config?.skipPreflight) this.#preflight(transaction, config?.preflightCommitment);
    return this.#ledger.submit(transaction);
  }

  getSignatureStatuses(signatures: string[], config?: Config): object {
    atMost(signatures.length, 256);
    const { statusLag, statusCacheBlocks } = this.#quirks;
    const newest = Math.max(0, this.#height({ commitment: 'processed' }) - statusLag);
    const oldest = newest - this.#ledger.rules.finalityBlocks - statusCacheBlocks;
    const statuses = signatures.map((signature) => {
      const landed = this.#find(signature, newest);
      if (!landed || (landed.height < oldest && !config?.searchTransactionHistory)) return null;
      const confirmationStatus = this.#commitmentOf(landed, newest);
      const confirmations = confirmationStatus === 'finalized' ? null : newest - landed.height;
      const slot = this.#ledger.slotOf(landed.height);
      return { slot, confirmations, confirmationStatus, ...encodeStatus(landed) };
    });
    return this.#at(newest, statuses);
  }

  getTransaction(signature: string, config?: Config): object | null {
    only(config?.encoding ?? 'json', 'json');
    const landed = this.#find(signature, this.#settledHeight(config));
    if (!landed) return null;
    requireVersion(landed, config);
    return {
      slot: this.#ledger.slotOf(landed.height),
      blockTime: null,
      version:
        config?.maxSupportedTransactionVersion === undefined
          ? undefined
          : landed.transaction.version,
      ...encodeTransaction(landed),
    };
  }

  getSignaturesForAddress(address: string, config?: Config): object[] {
    const { before, until, limit: asked = 1000 } = config ?? {};
    atMost(asked, 1000);
    const limit = Math.min(asked, this.#quirks.signaturesPerPage);
    const height = this.#settledHeight(config);
    const all = this.#ledger
      .mentioning(address)
      .filter((landed) => landed.height <= height && this.#keeps(landed.height))
      .reverse();
    for (const bound of [before, until]) {
      if (!bound || this.#find(bound, height)) continue;
      throw new RpcRefusal(-32020, `Transaction ${bound} not found`);
    }
    const start = all.findIndex(({ signature }) => signature === before) + 1;
    if (before && start === 0) return [];
    const end = all.findIndex(({ signature }) => signature === until);
    const newest = this.#height({ commitment: 'processed' });
    return all.slice(start, Math.min(start + limit, end < 0 ? all.length : end)).map((landed) => ({
      signature: landed.signature,
      slot: this.#ledger.slotOf(landed.height),
      err: landed.err,
      memo: null,
      blockTime: null,
      confirmationStatus: this.#commitmentOf(landed, newest),
    }));
  }

  getFirstAvailableBlock(): number {
    return this.#ledger.slotOf(this.#quirks.firstBlock);
  }

  getBlocksWithLimit(startSlot: number, limit: number, config?: Config): number[] {
    this.#withinPlan('getBlocksWithLimit', limit);
    atMost(limit, 500_000);
    const last = this.#settledHeight(config);
    const slots: number[] = [];
    const first = Math.max(0, this.#ledger.heightAt(startSlot - 1) + 1);
    for (let height = first; height <= last && slots.length < limit; height += 1) {
      if (this.#keeps(height)) slots.push(this.#ledger.slotOf(height));
    }
    return slots;
  }

  getBlock(slot: number, config?: Config): object {
    if (config?.transactionDetails !== 'accounts') only(config?.transactionDetails, 'signatures');
    const ledger = this.#ledger;
    const height = ledger.heightAt(slot);
    if (height > this.#settledHeight(config)) {
      throw new RpcRefusal(-32004, `Block not available for slot ${slot}`);
    }
    if (height < this.#quirks.firstBlock) {
      throw new RpcRefusal(-32001, `Block ${slot} cleaned up, does not exist on node`);
    }
    if (ledger.slotOf(height) !== slot || !this.#keeps(height)) {
      throw new RpcRefusal(-32007, `Slot ${slot} was skipped, or is missing`);
    }
    const isForked = this.#quirks.forkedBlocks.has(height) && height > this.#height();
    const landed = isForked ? [] : ledger.block(height);
    const header = {
      blockHeight: height,
      blockTime: null,
      blockhash: ledger.blockhash(isForked ? height + 2 ** 31 : height),
      parentSlot: ledger.slotOf(height - 1),
      previousBlockhash: ledger.blockhash(Math.max(0, height - 1)),
    };
    if (config?.transactionDetails === 'signatures') {
      return { ...header, signatures: landed.map(({ signature }) => signature) };
    }
    for (const one of landed) requireVersion(one, config);
    const lost = this.#quirks.blocksWithoutMeta.has(height) && { meta: null };
    return {
      ...header,
      transactions: landed.map((one) => ({ ...encodeAccountsOnly(one), ...lost })),
    };
  }

  #withinPlan(method: string, range: number): void {
    const { rangeLimit } = this.#quirks;
    if (range <= rangeLimit) return;
    throw new RpcRefusal(OVER_PLAN, `${method} is limited to a ${rangeLimit} range, upgrade`);
  }

  #preflight(transaction: VersionedTransaction, commitment?: Commitment): void {
    const ledger = this.#ledger;
    let failure = ledger.vm.simulate(transaction);
    if (failure?.err === 'SignatureFailure') {
      throw new RpcRefusal(-32003, 'Transaction signature verification failure');
    }
    const unrun = { logs: [], computeUnits: 0n };
    if (!ledger.accepts(transaction.message.recentBlockhash, this.#height({ commitment }))) {
      failure = { err: 'BlockhashNotFound', ...unrun };
    } else if (ledger.landed(signatureOf(transaction))) {
      failure = { err: 'AlreadyProcessed', ...unrun };
    }
    if (!failure) return;
    const { err, logs, computeUnits: unitsConsumed } = failure;
    const message = `Transaction simulation failed: ${JSON.stringify(err)}`;
    throw new RpcRefusal(-32002, message, { err, logs, unitsConsumed, accounts: null });
  }

  #height({ commitment = 'finalized', minContextSlot = 0 }: Config = {}): number {
    const behind = { processed: 0, confirmed: 1, finalized: this.#ledger.rules.finalityBlocks };
    const height = Math.max(0, this.#ledger.height - this.#faults.lag - behind[commitment]);
    const contextSlot = this.#ledger.slotOf(height);
    if (contextSlot < minContextSlot) {
      throw new RpcRefusal(-32016, 'Minimum context slot has not been reached', { contextSlot });
    }
    return height;
  }

  #settledHeight(config?: Config): number {
    if (config?.commitment !== 'processed') return this.#height(config);
    throw new RpcRefusal(-32602, 'Method does not support commitment below `confirmed`');
  }

  #commitmentOf({ height }: Landed, newest: number): Commitment {
    if (newest - height >= this.#ledger.rules.finalityBlocks) return 'finalized';
    return newest > height ? 'confirmed' : 'processed';
  }

  #find(signature: string, height: number): Landed | undefined {
    const landed = this.#ledger.landed(signature, height);
    return landed && !this.#quirks.blind && this.#keeps(landed.height) ? landed : undefined;
  }

  #keeps(height: number): boolean {
    return height >= this.#quirks.firstBlock && !this.#quirks.missingBlocks.has(height);
  }

  #at(height: number, value: unknown): object {
    return { context: { slot: this.#ledger.slotOf(height) }, value };
  }
}

function decodeTransaction(encoded: string, config?: Config): VersionedTransaction {
  const isBase64 = config?.encoding === 'base64';
  const bytes = isBase64 ? Buffer.from(encoded, 'base64') : base58.decode(encoded);
  atMost(bytes.length, PACKET_DATA_SIZE);
  return VersionedTransaction.deserialize(bytes);
}

function requireVersion({ transaction: { version } }: Landed, config?: Config): void {
  if (version === 'legacy' || version <= (config?.maxSupportedTransactionVersion ?? -1)) return;
  throw new RpcRefusal(-32015, `Transaction version (${version}) is not supported`);
}

function atMost(count: number, limit: number): void {
  if (count > limit) throw new RpcRefusal(-32602, `Too many inputs provided; max ${limit}`);
}

function only(given: string | undefined, supported: string): void {
  if (given !== supported) throw new RpcRefusal(-32602, `The sandbox serves only ${supported}`);
}
