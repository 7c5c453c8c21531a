import { BackendError, invariant } from '../../../core/errors.ts';
import type { JsonObject } from '../../../core/json.ts';
import type { Asset, Payment } from '../../../core/payment.ts';
import type { ProviderWallet } from '../../../core/provider.ts';
import {
  Declined,
  type Order,
  type ProviderClient,
  type ProviderRequest,
  type RecordPage,
} from '../../client.ts';
import type { ProviderRecord } from '../../record.ts';
import { type BitgoOptions, serviceOf, type WalletOptions } from '../config.ts';
import { hasCode, NOT_FOUND, UNRECOGNISED } from '../errors.ts';
import type { WalletReader } from '../wallet-reader.ts';
import { checkMpcWallet } from './check.ts';
import { paymentIntent } from './intents.ts';
import type { KeyShare } from './key-share.ts';
import { requestRecord, signatureProgressOf } from './records.ts';
import type { Preview, TxRequest } from './replies.ts';
import { cancelUnsigned, isCancellable, signRequest } from './signing.ts';
import { TxRequests } from './tx-requests.ts';
import { UnsignedRequests } from './unsigned-requests.ts';
import { type Verified, verifyBuilt } from './verify.ts';

/** A hot wallet's payments are signed one after another, and its lane waits meanwhile. */
const LIMITS = { hot: { calls: 8, window: 8 }, custodial: { calls: 3, window: 32 } };
/** Two transactions that are built at once would take the same seqno, or the same coins. */
const SERIAL_FAMILIES = ['ton', 'sui'];

/** What an attempt stores. BitGo builds the transaction, so no signed bytes are ever stored. */
type Body = {
  /** The request, as BitGo takes it. */
  fields: JsonObject;
  ceiling?: string;
  /** Of the transaction that a boost replaces. */
  nonce?: number;
};

type Replacing = Exclude<Order, { action: 'pay' }>;

/** One MPC wallet, hot or custodial. */
export class MpcClient implements Omit<ProviderClient, 'account' | 'throttle'> {
  readonly #reader: WalletReader;
  readonly #requests: TxRequests;
  readonly #wallet: ProviderWallet;
  readonly #options: BitgoOptions;
  readonly #hot: boolean;
  /** The cost of the latest transaction that BitGo built, by symbol. */
  readonly #quotes = new Map<string, bigint>();
  /** Null where BitGo signs, and on Solana, whose transactions do not depend on each other. */
  readonly #unsigned: UnsignedRequests | null;
  #keyShare: KeyShare | null = null;
  #lastSubmit: Promise<unknown> = Promise.resolve();

  constructor(reader: WalletReader, wallet: ProviderWallet, options: BitgoOptions, hot: boolean) {
    this.#reader = reader;
    this.#requests = new TxRequests(reader);
    this.#wallet = wallet;
    this.#options = options;
    this.#hot = hot;
    const ordered = hot && reader.coins.chain.settings.family !== 'solana';
    this.#unsigned = ordered ? new UnsignedRequests(this.#requests) : null;
  }

  capabilities(): ReturnType<ProviderClient['capabilities']> {
    const { requestsPerMinute, timeout } = this.#options;
    const { family } = this.#reader.coins.chain.settings;
    const { calls, window } = LIMITS[this.#hot ? 'hot' : 'custodial'];
    // Half of the rate limit is left for watching.
    const fits = Math.floor((requestsPerMinute * timeout) / 60_000 / 2 / calls);
    const most = this.#hot && SERIAL_FAMILIES.includes(family) ? 1 : window;
    const maxWindow = Math.max(1, Math.min(fits, most));
    return {
      maxWindow,
      ...(this.#hot && { collectionsPerSlot: 1 }),
      boost: family === 'evm',
      drop: false,
      cancel: true,
      signsAtSend: this.#hot,
    };
  }

  async check(): Promise<void> {
    const keyShare = await checkMpcWallet(this.#reader, this.#wallet, serviceOf(this.#options));
    // A share that has refused to go on must not be replaced by a fresh one that would.
    this.#keyShare ??= keyShare;
  }

  balances(view: 'spendable' | 'final'): Promise<Map<string, bigint>> {
    // The confirmed balance counts receive addresses too, whose money the books call uncollected.
    const collects = this.#wallet.collects && !this.#reader.coins.chain.depositMemo;
    return this.#reader.balances(collects ? 'spendable' : view);
  }

  async quote({ symbol }: Asset): Promise<bigint> {
    return this.#quotes.get(symbol) ?? 0n;
  }

  async find(ids: { key: string; providerId: string | null }): Promise<ProviderRecord | null> {
    const request = await (ids.providerId
      ? this.#requests.find('txRequestIds', ids.providerId)
      : this.#requests.find('sequenceIds', ids.key));
    return request && ((await this.#records([request]))[0] ?? null);
  }

  async list(since: number, page: string | null): Promise<RecordPage> {
    const { requests, next } = await this.#requests.list(since, page);
    const records = await this.#records(requests);
    for (const record of records) if (record.sweep) this.#reader.consolidationFees.note(record);
    return { records, next };
  }

  async form(order: Order): Promise<{ body: Body; maxFee: bigint }> {
    if (order.action === 'boost') return this.#formBoost(order);
    if (order.action !== 'pay') return this.#formCancel(order);

    // A preview finds a wrong build, a high fee or a lack of funds before anything is stored.
    const { payment } = order;
    const intent = paymentIntent(this.#reader.coins, payment);
    const { maxFee } = await this.#verify(await this.#requests.preview(intent), payment);
    this.#quotes.set(payment.asset.symbol, maxFee);
    return { body: this.#body(order, intent), maxFee };
  }

  /** In turn, so that on EVM each request is signed or cancelled before the next takes a nonce. */
  submit(request: ProviderRequest, payment: Payment): Promise<{ providerId?: string }> {
    const turn = this.#lastSubmit.then(() =>
      request.action === 'cancel' ? this.#cancel(request) : this.#pay(request, payment),
    );
    this.#lastSubmit = turn.catch(() => undefined);
    return turn;
  }

  async #pay(request: ProviderRequest, payment: Payment): Promise<{ providerId: string }> {
    const { fields, ceiling, nonce } = request.body as Body;
    const requests = this.#requests;
    const isBoost = request.action === 'boost';
    // BitGo's SDK gives an acceleration no sequence id, so BitGo may not keep one.
    const existing = await requests.find(isBoost ? 'idempotencyKeys' : 'sequenceIds', request.key);
    if (!existing && !isBoost) {
      await this.#unsigned?.requireNone();
      this.#unsigned?.add(request.key);
    }
    const txRequest =
      existing ??
      (await requests.create(fields).catch((error: unknown) => {
        throw isBoost ? asDeclined(error) : error;
      }));
    if (this.#hot) {
      const verify = async (built: TxRequest): Promise<Verified> => {
        const verified = await this.#verify(built, payment, nonce);
        if (ceiling !== undefined && verified.maxFee <= BigInt(ceiling)) return verified;
        throw new Declined('provider_declined', 'The network fee has risen above the ceiling');
      };
      const signing = { requests, keyShare: await this.#unlocked(), verify };
      await signRequest(txRequest, !existing, signing).catch(throwAsIncomplete);
      this.#unsigned?.delete(request.key);
    }
    return { providerId: txRequest.txRequestId };
  }

  async #cancel({ target }: ProviderRequest): Promise<{ providerId?: string }> {
    invariant(target, 'a cancel names its request');
    const requests = this.#requests;
    const cancelled = await cancelUnsigned(requests, target.id, 'Dropped in Sluice').catch(
      (error: unknown) => {
        throw asDeclined(error);
      },
    );
    if (cancelled) return {};
    // The signature won the race, and nothing else would now hand it over.
    const request = await requests.find('txRequestIds', target.id);
    if (
      this.#hot &&
      request?.state === 'pendingDelivery' &&
      signatureProgressOf(request) === 'shares-given'
    ) {
      await requests.send(target.id);
    }
    throw new Declined('provider_declined', 'It is too late to cancel the request at BitGo');
  }

  async #formCancel({ action, target }: Replacing): Promise<{ body: Body; maxFee: bigint }> {
    const request = await this.#requests.find('txRequestIds', target.id);
    if (action === 'cancel' && request && isCancellable(request)) {
      return { body: { fields: { state: 'canceled' } }, maxFee: 0n };
    }
    throw new BackendError('not_replaceable', 'BitGo cancels only a request that is not signed');
  }

  async #formBoost(order: Replacing): Promise<{ body: Body; maxFee: bigint }> {
    const { target, payment } = order;
    if (payment.source) {
      throw new BackendError(
        'not_replaceable',
        'A consolidation has nothing left for a higher fee',
      );
    }
    const request = await this.#requests.find('txRequestIds', target.id);
    const pending = request && (await this.#verify(request, payment));
    if (!pending || pending.nonce === null || !target.txHash) {
      throw new BackendError('not_replaceable', 'BitGo shows no pending transaction');
    }
    // The amount itself is no longer spendable, so a payment of nothing gets the going price.
    const nothing = { ...payment, units: 0n };
    const fresh = await this.#requests
      .preview(paymentIntent(this.#reader.coins, nothing))
      .then((preview) => this.#verify(preview, nothing))
      .catch(() => pending);
    const { accelerationOf } = await import('./acceleration.ts');
    const { intent, maxFee } = accelerationOf(target.txHash, pending.unsignedTx, fresh.unsignedTx);
    return { body: { ...this.#body(order, intent), nonce: pending.nonce }, maxFee };
  }

  #body({ key, ceiling }: Order, intent: JsonObject): Body {
    const { videoApprovers } = this.#wallet.options as WalletOptions;
    const named = { idempotencyKey: key, intent: { ...intent, sequenceId: key } };
    return {
      fields: { apiVersion: 'full', ...named, videoApprovers },
      ceiling: ceiling?.toString(),
    };
  }

  async #verify(built: Preview, payment: Payment, nonce?: number): Promise<Verified> {
    const publicKeyAt = payment.source && (await this.#unlocked()).publicKeyAt;
    const expected = { wallet: this.#wallet.address, payment, publicKeyAt, nonce };
    return verifyBuilt(this.#reader.coins.chain, built, expected);
  }

  async #records(requests: readonly TxRequest[]): Promise<ProviderRecord[]> {
    const transfers = await this.#requests.transfersOf(requests);
    return requests.map((request) => {
      const context = { hot: this.#hot, transfer: transfers.get(request.txRequestId) };
      const record = requestRecord(this.#reader.coins, request, context);
      this.#unsigned?.note(record);
      return record;
    });
  }

  async #unlocked(): Promise<KeyShare> {
    if (!this.#keyShare) await this.check().catch(throwAsIncomplete);
    invariant(this.#keyShare, "a check opens a hot wallet's key share");
    return this.#keyShare;
  }
}

/** No proof rests on a replacement's refusal, so any refusal may end its resends. */
function asDeclined(error: unknown): unknown {
  const refused = hasCode(error, UNRECOGNISED, NOT_FOUND);
  return refused ? new Declined('provider_declined', error.message) : error;
}

/** The request exists by now, so no refusal may pass for a send that had no effect. */
function throwAsIncomplete(error: unknown): never {
  throw error instanceof BackendError
    ? new BackendError('signing_incomplete', error.message)
    : error;
}
