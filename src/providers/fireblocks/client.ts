import type { TransactionRequest, TransactionsApiGetTransactionsRequest } from '@fireblocks/ts-sdk';
import { z } from 'zod';
import { formatUnits, parseUnits } from '../../core/amount.ts';
import type { Json, JsonObject } from '../../core/json.ts';
import type { Asset, Payment } from '../../core/payment.ts';
import type { ProviderWallet } from '../../core/provider.ts';
import type { Clock } from '../../core/runtime.ts';
import type { AssetFaults } from '../../core/sender.ts';
import { canonicalAddress } from '../address.ts';
import {
  Declined,
  type Order,
  type ProviderClient,
  type ProviderRequest,
  type RecordPage,
} from '../client.ts';
import { isGross } from '../collection.ts';
import type { ProviderRecord } from '../record.ts';
import type { Throttle } from '../throttle.ts';
import type { FireblocksApi } from './api.ts';
import type { Assets } from './assets.ts';
import { readBalances } from './balances.ts';
import { checkVault } from './check.ts';
import type { FireblocksOptions, VaultOptions } from './config.ts';
import { DepositVaults } from './deposit-vaults.ts';
import { ApiRefusal, DUPLICATE_EXTERNAL_ID, isForbidden } from './errors.ts';
import { Fees } from './fees.ts';
import { maybe, type Transaction, vaultOf } from './replies.ts';
import { setupFaultsOf } from './setup-faults.ts';
import { stateOf, statusOf } from './status.ts';

/** No such vault, or no such asset. Other codes can follow a create that took effect. */
const NO_SUCH_WALLET = [1004, 11001, 1006, 1503, 1504];
const SIGNATURES_ONLY = ['RAW', 'TYPED_MESSAGE'];
/** Tells a collection from what else the workspace's vaults send to the wallet. */
const COLLECTION_NOTE = 'Sluice collection';

const created = z.object({ id: z.string().min(1) });
const dropped = z.object({ txId: maybe });
const cancelled = z.object({ success: z.boolean() });

/** One vault account on one chain. */
export class VaultClient implements ProviderClient {
  readonly account: string;
  readonly throttle: Throttle;
  readonly #fees: Fees;
  readonly #depositVaults: DepositVaults;
  readonly #maxWindow: number;
  #assetFaults: AssetFaults = new Map();

  constructor(
    readonly api: FireblocksApi,
    readonly assets: Assets,
    readonly wallet: ProviderWallet,
    { workspaceId, requestsPerMinute, timeout }: FireblocksOptions,
    clock: Clock,
  ) {
    this.account = `fireblocks:${workspaceId}:${wallet.ref}`;
    this.throttle = api.throttle;
    this.#fees = new Fees(api, assets, wallet.options as VaultOptions, clock);
    this.#depositVaults = new DepositVaults(api, assets);
    // Half of the turns that fit in one timeout, which leaves the rest for look-ups.
    this.#maxWindow = Math.max(1, Math.floor((requestsPerMinute * timeout) / 120_000));
  }

  capabilities(): ReturnType<ProviderClient['capabilities']> {
    const { evm } = this.assets;
    const replacing = { boost: evm, drop: evm, cancel: true };
    return { maxWindow: this.#maxWindow, collectionsPerSlot: 1, ...replacing, travelRule: true };
  }

  async check(): Promise<void> {
    this.#assetFaults = await checkVault(this.api, this.assets, this.wallet);
  }

  assetFaults(): AssetFaults {
    return this.#assetFaults;
  }

  setupFaults(): Promise<string[]> {
    return setupFaultsOf(this.api, this.assets, this.wallet, this.#fees);
  }

  async balances(view: 'spendable' | 'final'): Promise<Map<string, bigint>> {
    const holdings = [...(await readBalances(this.api, this.assets, this.wallet.ref)).holdings];
    if (view === 'spendable') {
      return new Map(holdings.map(([symbol, { available }]) => [symbol, available]));
    }
    // A pending deposit may never arrive, but a payment's pending change is the vault's already.
    const change = holdings.some(([, { pending }]) => pending > 0n) && (await this.#awaitsChange());
    return new Map(
      holdings.map(([symbol, { total, pending }]) => [symbol, change ? total : total - pending]),
    );
  }

  quote(asset: Asset): Promise<bigint> {
    return this.#fees.quote(asset);
  }

  async form(order: Order): Promise<{ body: Json; maxFee: bigint }> {
    const { fields, maxFee } = await this.#fees.termsOf(order);
    if (order.action === 'drop' || order.action === 'cancel') return { body: fields, maxFee };
    const { asset, units } = order.payment;
    const body = {
      operation: 'TRANSFER',
      externalTxId: order.key,
      assetId: this.assets.idOf(asset),
      ...(await this.#partiesTo(order.payment)),
      amount: formatUnits(units, asset.decimals),
      treatAsGrossAmount: isGross(order.payment),
      ...(order.action === 'boost' && { replaceTxByHash: order.target.txHash }),
      ...fields,
    };
    return { body, maxFee };
  }

  async submit(request: ProviderRequest, payment: Payment): Promise<{ providerId?: string }> {
    try {
      const providerId = await this.#post(request, payment);
      return providerId ? { providerId } : {};
    } catch (error) {
      if (!(error instanceof ApiRefusal)) throw error;
      if (error.apiCode === DUPLICATE_EXTERNAL_ID) return {};
      // A refused replacement decides nothing, and the listing shows one that exists after all.
      if (request.action !== 'pay') throw new Declined('provider_declined', error.message);
      const missing = NO_SUCH_WALLET.includes(error.apiCode ?? 0);
      if (missing && payment.source) throw new Declined('provider_rejected', error.message);
      const certain = missing || isForbidden(error);
      throw certain ? new Declined('wallet_refused', error.message) : error;
    }
  }

  async find(ids: { key: string; providerId: string | null }): Promise<ProviderRecord | null> {
    const found = await (ids.providerId ? this.api.byId(ids.providerId) : this.api.byKey(ids.key));
    return found && this.#recordOf(found);
  }

  async list(since: number, page: string | null): Promise<RecordPage> {
    const { transactions, next } = await this.api.list(this.#outgoing(), since, page);
    const moving = transactions.filter(
      ({ operation }) => !SIGNATURES_ONLY.includes(operation ?? ''),
    );
    if (page === null) moving.push(...(await this.#collections(since)));
    return { records: moving.map((one) => this.#recordOf(one)), next };
  }

  async #partiesTo({ source, destination, withdrawalId }: Payment): Promise<JsonObject> {
    const wallet = { type: 'VAULT_ACCOUNT', id: this.wallet.ref };
    if (source) {
      const vault = { type: 'VAULT_ACCOUNT', id: await this.#depositVaults.idOf(source) };
      return { source: vault, destination: wallet, note: `${COLLECTION_NOTE} ${withdrawalId}` };
    }
    const oneTimeAddress = { address: destination.address, tag: destination.memo ?? undefined };
    return {
      source: wallet,
      destination: { type: 'ONE_TIME_ADDRESS', oneTimeAddress },
      note: `Sluice withdrawal ${withdrawalId}`,
    };
  }

  /** They leave other vaults, so the wallet's own listing lacks them. */
  async #collections(since: number): Promise<Transaction[]> {
    const { api, assets, wallet } = this;
    const { reader, depositMemo } = assets.chain;
    if (!wallet.collects || !reader || depositMemo) return [];
    const type = 'VAULT_ACCOUNT' as const;
    const filter = { sourceType: type, destType: type, destId: wallet.ref };
    const found: Transaction[] = [];
    let page: string | null = null;
    do {
      const listed = await api.list({ ...filter, assets: assets.ids.join(',') }, since, page);
      found.push(...listed.transactions.filter((one) => this.#isCollection(one)));
      page = listed.next;
    } while (page !== null);
    return found;
  }

  #isCollection({ note, destination }: Transaction): boolean {
    return vaultOf(destination) === this.wallet.ref && !!note?.startsWith(COLLECTION_NOTE);
  }

  #payerOf(transaction: Transaction): string | null {
    const { source, sourceAddress } = transaction;
    if (vaultOf(source) === this.wallet.ref) return this.wallet.address;
    // An `externalTxId` is unique in the whole workspace, so another vault may have used it.
    if (!this.#isCollection(transaction)) return `vault:${source?.id}`;
    return sourceAddress && canonicalAddress(this.assets.chain, sourceAddress);
  }

  #outgoing(): TransactionsApiGetTransactionsRequest {
    const assets = this.assets.ids.join(',');
    return { sourceType: 'VAULT_ACCOUNT', sourceId: this.wallet.ref, assets };
  }

  /** Of the chains that Fireblocks serves, only those that Sluice cannot read make change. */
  async #awaitsChange(): Promise<boolean> {
    if (this.assets.chain.reader) return false;
    for (const status of ['BROADCASTING', 'CONFIRMING']) {
      const { transactions } = await this.api.list({ ...this.#outgoing(), status }, 1, null);
      if (transactions.length > 0) return true;
    }
    return false;
  }

  async #post(
    { action, key, target, body }: ProviderRequest,
    { travelRule }: Payment,
  ): Promise<string | null> {
    const { api } = this;
    const txId = target?.id ?? '';
    if (action === 'drop') {
      const drop = {
        txId,
        idempotencyKey: key,
        dropTransactionRequest: body as { gasPrice: string },
      };
      return (await api.send('drop', dropped, (sdk) => sdk.transactions.dropTransaction(drop)))
        .txId;
    }
    if (action === 'cancel') {
      const reply = await api.send('cancel', cancelled, (sdk) =>
        sdk.transactions.cancelTransaction({ txId }),
      );
      if (reply.success) return null;
      throw new Declined('provider_declined', 'Fireblocks can no longer cancel it');
    }
    // Fireblocks takes only data that was encrypted for Notabene, so plain IVMS101 stays here.
    const { travelRuleMessage, travelRuleMessageId } = travelRule ?? {};
    const whole = { ...(body as object), travelRuleMessage, travelRuleMessageId };
    // No Idempotency-Key: it would replay an error for a day, and `externalTxId` lasts for ever.
    const create = { transactionRequest: whole as TransactionRequest };
    return (await api.send('create', created, (sdk) => sdk.transactions.createTransaction(create)))
      .id;
  }

  #recordOf(transaction: Transaction): ProviderRecord {
    const { assets } = this;
    const { id, externalTxId, feeInfo, createdAt } = transaction;
    const ownFee = feeInfo?.paidByRelay ? '0' : (feeInfo?.networkFee ?? '');
    return {
      ...stateOf(transaction),
      id,
      key: externalTxId,
      status: statusOf(transaction),
      txHash: assets.hash(transaction.txHash),
      nonce: assets.evm ? transaction.nonce : null,
      replaces: assets.hash(transaction.replacedTxHash ?? transaction.replacedTxByHash),
      transfer: assets.transferOf(transaction, this.#payerOf(transaction)),
      networkFee: parseUnits(ownFee, assets.chain.settings.coin.decimals) ?? null,
      createdAt,
    };
  }
}
