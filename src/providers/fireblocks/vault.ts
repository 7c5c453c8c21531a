import type { TransactionRequest } from '@fireblocks/ts-sdk';
import { z } from 'zod';
import { formatUnits, parseUnits } from '../../core/amount.ts';
import { BackendError } from '../../core/errors.ts';
import type { Json } from '../../core/json.ts';
import type { Asset } from '../../core/payment.ts';
import type { ProviderWallet } from '../../core/provider.ts';
import type { Clock } from '../../core/runtime.ts';
import {
  Declined,
  type Order,
  type ProviderClient,
  type ProviderRequest,
  type RecordPage,
} from '../client.ts';
import type { ProviderRecord } from '../record.ts';
import type { Throttle } from '../throttle.ts';
import { ApiRefusal, type FireblocksApi } from './api.ts';
import type { Assets } from './assets.ts';
import { checkVault } from './check.ts';
import { Fees } from './fees.ts';
import type { FireblocksOptions, VaultOptions } from './plugin.ts';
import { standingOf, statusOf } from './status.ts';
import { maybe, type Transaction, vaultOf } from './transaction.ts';

const DUPLICATE_EXTERNAL_ID = 1438;
/** No such vault, and no such asset. Other codes can follow a create that took effect. */
const NOTHING_CREATED = [1004, 1006];
const SIGNATURES_ONLY = ['RAW', 'TYPED_MESSAGE'];

const created = z.object({ id: z.string().min(1) });
const dropped = z.object({ txId: maybe });
const cancelled = z.object({ success: z.boolean() });
const account = z.object({
  assets: z.array(z.object({ id: z.string(), total: z.string(), available: z.string() })),
});

/** One vault account on one chain. */
export class VaultClient implements ProviderClient {
  readonly account: string;
  readonly throttle: Throttle;
  readonly #fees: Fees;
  readonly #maxWindow: number;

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
    // Half of the turns that fit in one timeout, which leaves the rest for look-ups.
    this.#maxWindow = Math.max(1, Math.floor((requestsPerMinute * timeout) / 120_000));
  }

  capabilities(): ReturnType<ProviderClient['capabilities']> {
    const { evm } = this.assets;
    return { maxWindow: this.#maxWindow, boost: evm, drop: evm, cancel: true };
  }

  check(): Promise<void> {
    return checkVault(this.api, this.assets, this.wallet);
  }

  async balances(view: 'spendable' | 'final'): Promise<Map<string, bigint>> {
    const vaultAccountId = this.wallet.ref;
    const reply = await this.api.read(account, (sdk) =>
      sdk.vaults.getVaultAccount({ vaultAccountId }),
    );
    const balances = new Map<string, bigint>();
    for (const asset of this.assets.chain.settings.assets.values()) {
      const held = reply.assets.find(({ id }) => id === this.assets.idOf(asset));
      const text = held?.[view === 'final' ? 'total' : 'available'] ?? '0';
      const units = parseUnits(text, asset.decimals);
      if (units === undefined) {
        throw new BackendError(
          'provider_error',
          `Fireblocks' ${asset.symbol} balance is unreadable`,
        );
      }
      balances.set(asset.symbol, units);
    }
    return balances;
  }

  quote(asset: Asset): Promise<bigint> {
    return this.#fees.quote(asset);
  }

  async form(order: Order): Promise<{ body: Json; maxFee: bigint }> {
    const { fields, maxFee } = await this.#fees.termsOf(order);
    if (order.action === 'drop' || order.action === 'cancel') return { body: fields, maxFee };
    const { asset, units, destination, withdrawalId } = order.payment;
    const oneTimeAddress = { address: destination.address, tag: destination.memo ?? undefined };
    const body = {
      operation: 'TRANSFER',
      externalTxId: order.key,
      assetId: this.assets.idOf(asset),
      source: { type: 'VAULT_ACCOUNT', id: this.wallet.ref },
      destination: { type: 'ONE_TIME_ADDRESS', oneTimeAddress },
      amount: formatUnits(units, asset.decimals),
      treatAsGrossAmount: false,
      note: `Sluice withdrawal ${withdrawalId}`,
      ...(order.action === 'boost' && { replaceTxByHash: order.target.txHash }),
      ...fields,
    };
    return { body, maxFee };
  }

  async submit(request: ProviderRequest): Promise<{ providerId?: string }> {
    try {
      const providerId = await this.#post(request);
      return providerId ? { providerId } : {};
    } catch (error) {
      if (!(error instanceof ApiRefusal)) throw error;
      if (error.apiCode === DUPLICATE_EXTERNAL_ID) return {};
      // A refused replacement decides nothing, and the listing shows one that exists after all.
      const certain = request.action !== 'pay' || NOTHING_CREATED.includes(error.apiCode ?? 0);
      throw certain ? new Declined('provider_declined', error.message) : error;
    }
  }

  async find(ids: { key: string; providerId: string | null }): Promise<ProviderRecord | null> {
    const found = await (ids.providerId ? this.api.byId(ids.providerId) : this.api.byKey(ids.key));
    return found && this.#recordOf(found);
  }

  async list(since: number, page: string | null): Promise<RecordPage> {
    const source = { sourceType: 'VAULT_ACCOUNT', sourceId: this.wallet.ref } as const;
    const filter = { ...source, assets: this.assets.ids.join(',') };
    const { transactions, next } = await this.api.list(filter, since, page);
    const moving = transactions.filter(
      ({ operation }) => !SIGNATURES_ONLY.includes(operation ?? ''),
    );
    return { records: moving.map((one) => this.#recordOf(one)), next };
  }

  async #post({ action, key, target, body }: ProviderRequest): Promise<string | null> {
    const { api } = this;
    const txId = target?.id ?? '';
    if (action === 'drop') {
      const drop = {
        txId,
        idempotencyKey: key,
        dropTransactionRequest: body as { gasPrice: string },
      };
      return (await api.send(dropped, (sdk) => sdk.transactions.dropTransaction(drop))).txId;
    }
    if (action === 'cancel') {
      const reply = await api.send(cancelled, (sdk) =>
        sdk.transactions.cancelTransaction({ txId }),
      );
      if (reply.success) return null;
      throw new Declined('provider_declined', 'Fireblocks can no longer cancel it');
    }
    // No Idempotency-Key: it would replay an error for a day, and `externalTxId` lasts for ever.
    const create = { transactionRequest: body as TransactionRequest };
    return (await api.send(created, (sdk) => sdk.transactions.createTransaction(create))).id;
  }

  #recordOf(transaction: Transaction): ProviderRecord {
    const { assets, wallet } = this;
    const { id, externalTxId, feeInfo, source, createdAt } = transaction;
    // An `externalTxId` is unique in the whole workspace, so another vault may have used it.
    const from = vaultOf(source) === wallet.ref ? wallet.address : `vault:${source?.id}`;
    const ownFee = feeInfo?.paidByRelay ? '0' : (feeInfo?.networkFee ?? '');
    return {
      ...standingOf(transaction),
      id,
      key: externalTxId,
      status: statusOf(transaction),
      txHash: assets.hash(transaction.txHash),
      nonce: assets.evm ? transaction.nonce : null,
      replaces: assets.hash(transaction.replacedTxHash ?? transaction.replacedTxByHash),
      transfer: assets.transferOf(transaction, from),
      networkFee: parseUnits(ownFee, assets.chain.settings.coin.decimals) ?? null,
      createdAt,
    };
  }
}
