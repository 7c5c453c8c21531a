import { randomUUID } from 'node:crypto';
import { sum } from '../../core/amount.ts';
import { Rejection } from './broadcaster.ts';
import {
  type Account,
  ApiError,
  type Draft,
  type ListedAsset,
  type NamedVault,
  type Network,
  type Quirks,
  type Transaction,
} from './model.ts';
import type { Role } from './permissions.ts';

const CURVE_ORDER = 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141n;
const CANCELLABLE = ['SUBMITTED', 'PENDING_AUTHORIZATION', 'QUEUED'];
const ON_THE_NETWORK = ['BROADCASTING', 'CONFIRMING'];

export type Policy = (transaction: Transaction) => 'allow' | 'block' | 'approve';

/** The transactions of one workspace, and how each moves from status to status. */
export class Workspace {
  /** Oldest first. */
  readonly transactions: Transaction[] = [];
  readonly vaults = new Map<string, Account>();
  readonly namedVaults = new Map<string, NamedVault>();
  /** Sends gas to a vault with `autoFuel` that was found to lack it. */
  readonly gasStations = new Map<Network, (address: string) => Promise<unknown>>();
  readonly assets = new Map<string, ListedAsset>();
  /** The most rows in one page of a listing. */
  pageSize = 500;
  /** `approve` waits for a person. */
  policy: Policy = () => 'allow';
  /** The API user's. */
  role: Role = 'Signer';
  frozen = false;
  oneTimeAddresses = true;
  /** The sub-status with which every signing fails, as when the co-signer is broken. */
  signerFault: string | null = null;
  /** Transactions that reach this status stay in it, whatever the chain does. */
  stallAt: 'BROADCASTING' | 'CONFIRMING' | null = null;
  onChange: (transaction: Transaction) => void = () => {};

  readonly #byId = new Map<string, Transaction>();
  readonly #byExternalId = new Map<string, Transaction>();
  /** Those that can still change. */
  readonly #open = new Set<Transaction>();
  readonly #working = new Map<Account, Promise<void>>();

  constructor(readonly quirks: Quirks) {}

  nextVaultId(): string {
    return `${this.vaults.size + this.namedVaults.size}`;
  }

  hasVault(id: string): boolean {
    return this.vaults.has(id) || this.namedVaults.has(id);
  }

  /** Undefined unless the vault has a wallet for the asset. */
  accountOf(vaultId: string, assetId: string): Account | undefined {
    const account =
      this.vaults.get(vaultId) ?? this.namedVaults.get(vaultId)?.accounts.get(assetId);
    return account?.network === this.assets.get(assetId)?.network ? account : undefined;
  }

  byId(id: string): Transaction | undefined {
    return this.#byId.get(id);
  }

  byExternalId(id: string): Transaction | undefined {
    return this.#byExternalId.get(id);
  }

  /** Fireblocks learns of a deposit only from the network. */
  isVisible({ source, reachedConfirming, createdAt }: Transaction): boolean {
    if (source.ref === null && !reachedConfirming) return false;
    return createdAt + this.quirks.readDelayMs <= Date.now();
  }

  create(draft: Draft): Transaction {
    if (draft.externalTxId !== undefined && this.#byExternalId.has(draft.externalTxId)) {
      throw new ApiError(400, 1438, 'The external tx id that was provided already exists');
    }
    return this.#add(draft);
  }

  /** A drop, or a boost as the console makes it: neither takes an `externalTxId` of its own. */
  replace(target: Transaction, kind: 'boost' | 'drop', gasPrice?: bigint): Transaction {
    const { source, broadcast, externalTxId } = target;
    const [coin] = source.network.assets;
    if (!broadcast || broadcast.nonce === null || target.fee !== undefined || !coin) {
      throw new ApiError(400, 0, 'The transaction cannot be replaced');
    }
    const nothing = { to: source.wallet.address, symbol: coin.symbol, units: 0n };
    return this.#add({
      source,
      ...(kind === 'drop'
        ? { asset: coin, payment: nothing, destination: source }
        : {
            asset: target.asset,
            payment: target.payment,
            destination: target.destination,
            note: target.note,
          }),
      externalTxId: this.quirks.replacementInheritsId ? externalTxId : undefined,
      terms: { replaces: broadcast.hash, gasPrice },
    });
  }

  /** False once it is too late. */
  cancel(transaction: Transaction, subStatus = 'CANCELLED_BY_USER'): boolean {
    if (!CANCELLABLE.includes(transaction.status)) return false;
    this.end(transaction, 'CANCELLED', subStatus);
    return true;
  }

  approve(transaction: Transaction): void {
    if (transaction.status === 'PENDING_AUTHORIZATION') this.#set(transaction, 'QUEUED');
  }

  /** Gives up on a broadcast transaction, whose nonce the next payment then takes. */
  abandon(transaction: Transaction): void {
    transaction.broadcast?.abandon?.();
    this.end(transaction, 'FAILED', 'DROPPED_BY_BLOCKCHAIN');
  }

  /** A screening rule or an admin sets a deposit aside. */
  freeze(deposit: Transaction): void {
    this.end(deposit, 'REJECTED', 'FROZEN_MANUALLY');
  }

  unfreeze(deposit: Transaction): void {
    this.end(deposit, 'COMPLETED', 'CONFIRMED');
  }

  /** Puts it in a status for good, whatever the chain does with it. */
  end(transaction: Transaction, status: string, subStatus = ''): void {
    this.#open.delete(transaction);
    this.#set(transaction, status, subStatus);
  }

  /** What a vault's unmined payments will take of an asset. */
  unmined(account: Account, asset: ListedAsset, statuses: readonly string[]): bigint {
    const leaving = [...this.#open]
      .filter((one) => one.source === account && one.asset === asset)
      .filter(({ status, fee }) => fee === undefined && statuses.includes(status));
    return sum(leaving.map(({ payment, terms }) => (terms.replaces ? 0n : (payment?.units ?? 0n))));
  }

  /** Moves every account's transactions on, except where the last step is still running. */
  step(): void {
    for (const account of new Set([...this.#open].map(({ source }) => source))) {
      if (this.#working.has(account)) continue;
      // A chain that fails, or is closing, is tried again at the next step.
      const work = this.#advanceAll(account).catch(() => {});
      this.#working.set(
        account,
        work.finally(() => this.#working.delete(account)),
      );
    }
  }

  #add(draft: Draft): Transaction {
    const now = Date.now();
    const stamps = { id: randomUUID(), createdAt: now, lastUpdated: now };
    const transaction = { ...draft, ...stamps, status: 'SUBMITTED', subStatus: '' };
    this.transactions.push(transaction);
    this.#byId.set(transaction.id, transaction);
    if (draft.externalTxId !== undefined) this.#byExternalId.set(draft.externalTxId, transaction);
    this.#open.add(transaction);
    if (draft.source.ref !== null) this.onChange(transaction);
    return transaction;
  }

  async #advanceAll(account: Account): Promise<void> {
    let turnTaken = false;
    for (const transaction of this.#open) {
      if (transaction.source !== account) continue;
      if (transaction.status === 'BROADCASTING') this.#noticeOnNetwork(transaction);
      if (transaction.status === 'SUBMITTED') this.#screen(transaction);
      if (transaction.status === 'QUEUED' && !turnTaken) await this.#sign(transaction);
      await this.#follow(transaction);
      const unmined = ON_THE_NETWORK.includes(transaction.status) && transaction.fee === undefined;
      turnTaken ||= unmined && !account.network.broadcaster.pipelined;
    }
  }

  #screen(transaction: Transaction): void {
    const { source, destination, messages, algorithm } = transaction;
    const ruling = source.ref === null ? 'allow' : this.policy(transaction);
    if (algorithm) this.end(transaction, 'FAILED', 'UNALLOWED_RAW_PARAM_COMBINATION');
    else if (!this.oneTimeAddresses && !destination && !messages) {
      this.end(transaction, 'FAILED', 'ONE_TIME_ADDRESS_DISABLED');
    } else if (ruling === 'block' || (messages && !source.signer)) {
      this.end(transaction, 'BLOCKED', 'BLOCKED_BY_POLICY');
    } else this.#set(transaction, ruling === 'allow' ? 'QUEUED' : 'PENDING_AUTHORIZATION');
  }

  #noticeOnNetwork(transaction: Transaction): void {
    if (this.stallAt === 'BROADCASTING') return;
    transaction.reachedConfirming = true;
    this.#set(transaction, 'CONFIRMING', 'PENDING_BLOCKCHAIN_CONFIRMATIONS');
  }

  async #sign(transaction: Transaction): Promise<void> {
    const { source, payment, asset, terms } = transaction;
    const { local, broadcaster } = source.network;
    this.#set(transaction, 'PENDING_SIGNATURE');
    if (this.signerFault && source.ref !== null) {
      return this.end(transaction, 'FAILED', this.signerFault);
    }
    if (!payment) return this.#signMessages(transaction);
    try {
      if (transaction.gross) payment.units = transaction.gross - broadcaster.mostFee(terms);
      if (payment.units < 0n) throw new Rejection('AMOUNT_TOO_SMALL');
      const balance = await local.balanceOf(source.wallet.address, payment.symbol);
      const promised = terms.replaces ? 0n : await this.#promised(source, asset);
      if (balance - promised < payment.units) throw new Rejection('INSUFFICIENT_FUNDS');
      transaction.broadcast = await broadcaster.broadcast(source.wallet, payment, terms);
    } catch (error) {
      const subStatus = error instanceof Rejection ? error.message : 'REJECTED_BY_BLOCKCHAIN';
      this.end(transaction, 'FAILED', subStatus);
      if (subStatus === 'INSUFFICIENT_FUNDS_FOR_FEE') await this.#fuel(source);
      return;
    }
    this.#set(transaction, 'BROADCASTING');
    for (const one of this.quirks.replacedFailsAtOnce && terms.replaces ? this.#open : []) {
      if (one.broadcast?.hash === terms.replaces) this.#set(one, 'FAILED', 'DROPPED_BY_BLOCKCHAIN');
    }
  }

  async #fuel({ ref, network, wallet }: Account): Promise<void> {
    if (this.namedVaults.get(ref ?? '')?.autoFuel)
      await this.gasStations.get(network)?.(wallet.address);
  }

  /** Asked after the balance was read, so that a payment mined meanwhile is not counted twice. */
  async #promised(source: Account, asset: ListedAsset): Promise<bigint> {
    for (const one of this.#open) {
      if (one.source === source && ON_THE_NETWORK.includes(one.status)) await this.#follow(one);
    }
    return this.unmined(source, asset, ON_THE_NETWORK);
  }

  async #signMessages(transaction: Transaction): Promise<void> {
    const { signer } = transaction.source;
    for (const message of transaction.messages ?? []) {
      const bytes = Buffer.from(message.content, 'hex');
      const signature = await signer?.sign(bytes, new AbortController().signal);
      const hex = Buffer.from(signature ?? []).toString('hex', 0, 64);
      const flipped = (CURVE_ORDER - BigInt(`0x${hex.slice(64)}`)).toString(16).padStart(64, '0');
      const high = this.quirks.highS && signer?.curve === 'secp256k1';
      message.fullSig = high ? hex.slice(0, 64) + flipped : hex;
    }
    this.end(transaction, 'COMPLETED');
  }

  /** COMPLETED comes with the first block, so a reorg can take it back. */
  async #follow(transaction: Transaction): Promise<void> {
    const chainState = await transaction.broadcast?.chainState();
    if (!chainState || !this.#open.has(transaction)) return;
    if (chainState.state === 'displaced') this.end(transaction, 'FAILED', 'DROPPED_BY_BLOCKCHAIN');
    if (chainState.state !== 'mined') return;
    transaction.fee = chainState.fee;
    if (!transaction.reachedConfirming) this.#noticeOnNetwork(transaction);
    if (this.stallAt === transaction.status) return;
    if (chainState.succeeded) this.#set(transaction, 'COMPLETED', 'CONFIRMED');
    else this.#set(transaction, 'FAILED', 'SMART_CONTRACT_EXECUTION_FAILED');
    if (chainState.final) this.#open.delete(transaction);
  }

  #set(transaction: Transaction, status: string, subStatus = ''): void {
    if (transaction.status === status && transaction.subStatus === subStatus) return;
    Object.assign(transaction, { status, subStatus, lastUpdated: Date.now() });
    if (transaction.source.ref !== null || transaction.reachedConfirming) {
      this.onChange(transaction);
    }
  }
}
