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
import type { Path } from './api.ts';
import { Builder } from './builder.ts';
import { checkWallet } from './check.ts';
import type { BitgoOptions, WalletOptions } from './config.ts';
import { DUPLICATE, hasCode, NOT_FOUND, UNRECOGNISED } from './errors.ts';
import { FeeEstimate } from './fee-estimate.ts';
import { costOf, feeChangeOf, type GasPrice, outbid } from './fees.ts';
import { approvalRecordId } from './records.ts';
import * as replies from './replies.ts';
import { findSetupFaults } from './setup-faults.ts';
import type { UserKey } from './user-key.ts';
import type { WalletReader } from './wallet-reader.ts';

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
export class MultisigClient implements ProviderClient {
  readonly account: string;
  readonly throttle: Throttle;
  readonly #reader: WalletReader;
  readonly #builder: Builder;
  readonly #estimate: FeeEstimate;
  readonly #wallet: ProviderWallet;
  readonly #options: BitgoOptions;
  readonly #runtime: Runtime;
  /** Null for a custodial wallet, and undefined until the wallet is checked. */
  #userKey: UserKey | null | undefined;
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
    this.#estimate = new FeeEstimate(reader, runtime.clock);
    this.#wallet = wallet;
    this.#options = options;
    this.#runtime = runtime;
  }

  capabilities(): ReturnType<ProviderClient['capabilities']> {
    const { requestsPerMinute, timeout } = this.#options;
    // A payment takes two calls, and the other half of the limit is left for watching.
    const fits = Math.floor((requestsPerMinute * timeout) / 60_000 / 4);
    const maxWindow = Math.max(1, Math.min(fits, MAX_WINDOW));
    const boost = this.#reader.coins.takesFeeChange;
    return { maxWindow, boost, drop: false, cancel: true, signsAtSend: this.#userKey !== null };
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

  setupFaults(): Promise<string[]> {
    return findSetupFaults(this.#reader, this.#runtime.clock.now());
  }

  sweepFees(): bigint {
    return this.#reader.consolidationFees.total();
  }

  balances(view: 'spendable' | 'final'): Promise<Map<string, bigint>> {
    return this.#reader.balances(view);
  }

  async quote(): Promise<bigint> {
    return this.#reader.coins.contractWallets ? 0n : this.#estimate.read();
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
    return this.#reader.unlisted();
  }

  async form(order: Order): Promise<{ body: Body; maxFee: bigint }> {
    if (order.action === 'boost') return { body: await this.#formBoost(order), maxFee: 0n };
    if (order.action !== 'pay') return { body: await this.#formCancel(order), maxFee: 0n };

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
    if (request.action !== 'pay') {
      await this.#replace(request.body as Body, payment).catch(declineReplacement);
      return {};
    }
    try {
      const sent = await this.#pay(request, payment);
      return {
        providerId: 'transferId' in sent ? sent.transferId : approvalRecordId(sent.approvalId),
      };
    } catch (error) {
      if (!hasCode(error, DUPLICATE, NOT_FOUND)) throw error;
      const earlier = await this.#reader.findDuplicate(request.key, payment.asset).catch(() => {
        // Whatever stopped the look-up must not pass for the answer to the send.
        throw error;
      });
      // With nothing to follow, resends would never end.
      if (!earlier) throw new BackendError(UNRECOGNISED, error.message);
      // After a fee change the key may be on the replacement, which is not this attempt.
      return earlier.replaces === null ? { providerId: earlier.id } : {};
    }
  }

  async #pay(request: ProviderRequest, payment: Payment): Promise<replies.Sent> {
    const { api } = this.#reader;
    const { fields } = request.body as Body;
    const key = await this.#key();
    if (!key) return api.post(this.#txPath(payment, 'initiate'), replies.sent, fields);
    // The SDK's `sendMany` would build, sign and send in one call, with no say over the build.
    return this.#oneAtATime(async () => {
      const signed = await this.#sign(key, request, payment);
      return api.post(this.#txPath(payment, 'send'), replies.sent, { ...fields, ...signed });
    });
  }

  #replace({ approvalId, fields }: Body, payment: Payment): Promise<unknown> {
    const { api } = this.#reader;
    return approvalId
      ? api.put(['pendingapprovals', approvalId], replies.anything, fields)
      : api.post(this.#txPath(payment, 'changeFee'), replies.anything, fields);
  }

  #txPath({ asset }: Payment, action: string): Path {
    return this.#reader.path(this.#reader.coins.idOf(asset), 'tx', action);
  }

  async #sign(key: UserKey, request: ProviderRequest, payment: Payment): Promise<object> {
    const { ceiling } = request.body as Body;
    const build = await this.#builder.build(payment, request.key);
    if (ceiling !== undefined && costOf(build.price) > BigInt(ceiling)) {
      throw new Declined('provider_declined', 'The network fee has risen above the ceiling');
    }
    return key.sign(payment, build, this.#runtime.clock.now());
  }

  async #formCancel({ action, target }: Replacing): Promise<Body> {
    if (action === 'cancel' && target.stage === 'awaiting-approval') {
      const approvalId = await this.#reader.approvalIdOf(target);
      if (approvalId) return { fields: { state: 'rejected' }, approvalId };
    }
    throw new BackendError('not_replaceable', 'BitGo cancels only what awaits approval');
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
    return { fields: { txid: transfer.txid, ...feeChangeOf(price) }, feeCap: `${price.feeCap}` };
  }

  async #key(): Promise<UserKey | null> {
    if (this.#userKey === undefined) await this.check();
    invariant(this.#userKey !== undefined, 'a check learns what kind the wallet is');
    return this.#userKey;
  }

  /** Two builds with no send between them may be given the same contract sequence id. */
  #oneAtATime<Result>(work: () => Promise<Result>): Promise<Result> {
    const turn = this.#signing.then(work);
    this.#signing = turn.catch(() => undefined);
    return turn;
  }
}

function refuseAbove(ceiling: bigint | null, price: GasPrice): void {
  if (ceiling !== null && costOf(price) > ceiling) {
    throw new BackendError('fee_above_ceiling', 'The network fee would be above the ceiling');
  }
}

/** No proof rests on a replacement's refusal, so any refusal may end its resends. */
function declineReplacement(error: unknown): never {
  throw hasCode(error, UNRECOGNISED, NOT_FOUND)
    ? new Declined('provider_declined', error.message)
    : error;
}
