import { BackendError, invariant } from '../../core/errors.ts';
import type { JsonObject } from '../../core/json.ts';
import type { Asset, Payment } from '../../core/payment.ts';
import type { ProviderWallet } from '../../core/provider.ts';
import type { Runtime } from '../../core/runtime.ts';
import {
  Declined,
  type Order,
  type ProviderClient,
  type ProviderRequest,
  type RecordPage,
} from '../client.ts';
import type { ProviderRecord } from '../record.ts';
import type { Throttle } from '../throttle.ts';
import { Builder } from './builder.ts';
import { checkWallet } from './check.ts';
import { NOT_FOUND, UNRECOGNISED } from './errors.ts';
import type { BitgoOptions, WalletOptions } from './plugin.ts';
import { costOf, eip1559Of, type GasPrice, outbid } from './prebuild.ts';
import { approvalIdIn, approvalRecordId } from './records.ts';
import * as replies from './replies.ts';
import type { UserKey } from './user-key.ts';
import type { WalletReader } from './wallet-reader.ts';

const QUOTE_LASTS_MS = 60_000;
const MAX_WINDOW = 32;

/** What an attempt stores. A hot wallet's signature is made at each send, and is never stored. */
type Body = {
  /** As BitGo takes it. */
  fields: JsonObject;
  /** The most that the network may charge, where Sluice sees the price before signing. */
  ceiling?: string;
  /** The price per gas that it was formed at, which the next fee change must beat. */
  feeCap?: string;
  approvalId?: string;
};

type Replacing = Exclude<Order, { action: 'pay' }>;

/** One multisig wallet, hot or custodial. */
export class BitgoClient implements ProviderClient {
  readonly account: string;
  readonly throttle: Throttle;
  readonly #reader: WalletReader;
  readonly #builder: Builder;
  readonly #wallet: ProviderWallet;
  readonly #options: BitgoOptions;
  readonly #runtime: Runtime;
  /** Null for a custodial wallet, and undefined until the wallet is checked. */
  #userKey: UserKey | null | undefined;
  #quote: { fee: bigint; at: number } | undefined;
  #signing: Promise<unknown> = Promise.resolve();

  constructor(
    reader: WalletReader,
    wallet: ProviderWallet,
    options: BitgoOptions,
    runtime: Runtime,
  ) {
    this.account = `bitgo:${options.environment}:${wallet.ref}`;
    this.throttle = reader.api.throttle;
    this.#reader = reader;
    this.#builder = new Builder(reader, runtime.clock);
    this.#wallet = wallet;
    this.#options = options;
    this.#runtime = runtime;
  }

  capabilities(): ReturnType<ProviderClient['capabilities']> {
    const { requestsPerMinute, timeout } = this.#options;
    // A payment takes two calls, and the other half of the limit is left for watching.
    const fits = Math.floor((requestsPerMinute * timeout) / 60_000 / 4);
    const maxWindow = Math.max(1, Math.min(fits, MAX_WINDOW));
    return { maxWindow, boost: this.#reader.coins.contractWallets, drop: false, cancel: true };
  }

  async check(): Promise<void> {
    const { type, keys } = await checkWallet(this.#reader, this.#wallet);
    if (type === 'custodial') {
      this.#userKey = null;
      return;
    }
    const { passphrase } = this.#wallet.options as WalletOptions;
    if (!passphrase) {
      const message = `BitGo wallet ${this.#wallet.ref} is hot, so it needs a passphrase`;
      throw new BackendError('invalid_config', message);
    }
    const { UserKey } = await import('./user-key.ts');
    this.#userKey = await UserKey.unlock(this.#reader, keys[0] ?? '', passphrase);
  }

  balances(view: 'spendable' | 'final'): Promise<Map<string, bigint>> {
    return this.#reader.balances(view);
  }

  async quote(): Promise<bigint> {
    const { api, coins } = this.#reader;
    if (coins.contractWallets) return 0n;
    const now = this.#runtime.clock.now();
    if (!this.#quote || now - this.#quote.at > QUOTE_LASTS_MS) {
      const estimate = await api.get([coins.native, 'tx', 'fee'], replies.feeEstimate);
      // A kilobyte is room for a few multisig inputs.
      this.#quote = { fee: estimate.feePerKb ?? estimate.feeEstimate ?? 0n, at: now };
    }
    return this.#quote.fee;
  }

  find(ids: {
    key: string;
    providerId: string | null;
    asset?: Asset;
  }): Promise<ProviderRecord | null> {
    const { key, providerId, asset = this.#reader.coins.chain.settings.coin } = ids;
    return this.#reader.find(key, providerId, asset);
  }

  list(since: number, page: string | null): Promise<RecordPage> {
    return this.#reader.list(since, page);
  }

  unlisted(): Promise<ProviderRecord[]> {
    return this.#reader.approvals();
  }

  async form(order: Order): Promise<{ body: Body; maxFee: bigint }> {
    if (order.action === 'boost') return { body: await this.#formBoost(order), maxFee: 0n };
    if (order.action !== 'pay') return { body: formCancel(order), maxFee: 0n };

    const { key, payment, ceiling } = order;
    const { videoApprovers } = this.#wallet.options as WalletOptions;
    const fields = { ...this.#reader.coins.recipientOf(payment), sequenceId: key, videoApprovers };
    if (!(await this.#key())) return { body: { fields }, maxFee: await this.quote() };

    const price = await this.#builder.recentPrice(payment);
    refuseAbove(ceiling, price);
    return {
      body: { fields, ceiling: ceiling?.toString(), feeCap: `${price.feeCap}` },
      maxFee: 0n,
    };
  }

  async submit(request: ProviderRequest, payment: Payment): Promise<{ providerId?: string }> {
    const { api, coins } = this.#reader;
    const body = request.body as Body;
    const path = (action: string) => this.#reader.path(coins.idOf(payment.asset), 'tx', action);
    if (request.action !== 'pay') {
      await (body.approvalId
        ? api.put(['pendingapprovals', body.approvalId], replies.anything, body.fields)
        : api.post(path('changeFee'), replies.anything, body.fields)
      ).catch(declineReplacement);
      return {};
    }
    // The SDK's `sendMany` would build, sign and send in one call, with no say over the build.
    const key = await this.#key();
    const sent = await (key
      ? this.#inTurn(async () => {
          const signed = await this.#sign(key, request, payment);
          return api.post(path('send'), replies.sent, { ...body.fields, ...signed });
        })
      : api.post(path('initiate'), replies.sent, body.fields));
    return {
      providerId: 'transferId' in sent ? sent.transferId : approvalRecordId(sent.approvalId),
    };
  }

  async #sign(key: UserKey, request: ProviderRequest, payment: Payment): Promise<object> {
    const { ceiling } = request.body as Body;
    const build = await this.#builder.build(payment, request.key);
    if (ceiling !== undefined && costOf(build.price) > BigInt(ceiling)) {
      throw new Declined('provider_declined', 'The network fee has risen above the ceiling');
    }
    return key.sign(payment, build, this.#runtime.clock.now());
  }

  async #formBoost({ target, payment, ceiling, previousBody }: Replacing): Promise<Body> {
    const transfer = await this.#reader.transfer(this.#reader.coins.idOf(payment.asset), target.id);
    if (!transfer?.txid || transfer.state === 'confirmed') {
      throw new BackendError('not_replaceable', 'BitGo shows no pending transaction');
    }
    const { feeChangeAfter } = this.#options;
    if (feeChangeAfter > 0 && this.#runtime.clock.now() - transfer.date < feeChangeAfter) {
      throw new BackendError('not_replaceable', 'It is too soon for BitGo to change the fee');
    }
    // The amount itself is no longer spendable, so a payment of nothing gets the going price.
    const { price: market } = await this.#builder.build({ ...payment, units: 0n });
    const price = outbid(market, [
      BigInt((previousBody as Body | undefined)?.feeCap ?? 0),
      (transfer.feeString ?? 0n) / market.gasLimit,
    ]);
    refuseAbove(ceiling, price);
    const { feeCap, tip } = price;
    const fee = tip === null ? { fee: `${feeCap}` } : { eip1559: eip1559Of(feeCap, tip) };
    return { fields: { txid: transfer.txid, ...fee }, feeCap: `${feeCap}` };
  }

  async #key(): Promise<UserKey | null> {
    if (this.#userKey === undefined) await this.check();
    invariant(this.#userKey !== undefined, 'a check learns what kind the wallet is');
    return this.#userKey;
  }

  /** Two builds with no send between them may be given the same contract sequence id. */
  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const turn = this.#signing.then(work);
    this.#signing = turn.catch(() => undefined);
    return turn;
  }
}

function formCancel({ action, target }: Replacing): Body {
  const approvalId = approvalIdIn(target.formerId ?? target.id);
  if (action !== 'cancel' || !approvalId || target.stage !== 'awaiting-approval') {
    throw new BackendError('not_replaceable', 'BitGo cancels only what awaits approval');
  }
  return { fields: { state: 'rejected' }, approvalId };
}

function refuseAbove(ceiling: bigint | null, price: GasPrice): void {
  if (ceiling !== null && costOf(price) > ceiling) {
    throw new BackendError('fee_above_ceiling', 'The network fee would be above the ceiling');
  }
}

/** No proof rests on a replacement's refusal, so any refusal may end its resends. */
function declineReplacement(error: unknown): never {
  const refused = error instanceof BackendError && [UNRECOGNISED, NOT_FOUND].includes(error.code);
  throw refused ? new Declined('provider_declined', error.message) : error;
}
