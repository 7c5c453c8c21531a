import { createHash } from 'node:crypto';
import type { Chain } from '../core/chain.ts';
import { BackendError, invariant, type Reason, reasonOf } from '../core/errors.ts';
import type { Asset, Payment } from '../core/payment.ts';
import type { Runtime } from '../core/runtime.ts';
import type {
  AttemptDraft,
  Balances,
  Capabilities,
  History,
  HistoryQuery,
  Observation,
  PrepareContext,
  Prepared,
  Refusal,
  Replacement,
  ReplaceRequest,
  Sender,
  SendResult,
  StoredSlot,
} from '../core/sender.ts';
import { trackAttempts } from './attempts.ts';
import {
  concernsWallet,
  Declined,
  type Order,
  type ProviderClient,
  type ProviderRequest,
  requestOf,
} from './client.ts';
import { readHistory } from './history.ts';
import { SlotObserver } from './observer.ts';
import { inFlight } from './record.ts';
import { ProviderFailure } from './throttle.ts';
import { WalletBackoff } from './wallet-backoff.ts';

const CERTAINLY_NOT_SENT = ['provider_busy', 'provider_rate_limited', 'provider_unauthorized'];

const LANE_BUSY = { code: 'lane_busy', message: 'The lane has no room just now' };

/** The sender of every provider's lane. What differs between providers is in the client. */
export class ProviderSender implements Sender {
  readonly ordered = false;
  readonly address: string;
  readonly account: string;
  readonly #client: ProviderClient;
  readonly #chain: Chain;
  readonly #runtime: Runtime;
  readonly #observer: SlotObserver;
  readonly #backoff: WalletBackoff;

  constructor(client: ProviderClient, chain: Chain, address: string, runtime: Runtime) {
    this.address = address;
    this.account = client.account;
    this.#client = client;
    this.#chain = chain;
    this.#runtime = runtime;
    this.#observer = new SlotObserver(client, chain, address, runtime);
    this.#backoff = new WalletBackoff(runtime.clock, chain.settings.pollIntervalMs);
  }

  capabilities(): Capabilities {
    return { ...this.#client.capabilities(), paymentsPerSlot: 1 };
  }

  available(): boolean {
    return this.#client.throttle.available() && !this.#backoff.isResting();
  }

  problem(): Reason | null {
    return this.#backoff.reason();
  }

  async check(): Promise<void> {
    await this.#client.check();
    await this.#chain.reader?.checkAssets();
  }

  async setupFaults(): Promise<string[]> {
    return (await this.#client.setupFaults?.()) ?? [];
  }

  async balances(view: 'spendable' | 'final'): Promise<Balances> {
    const faults = new Map([
      ...((await this.#chain.reader?.checkAssets()) ?? []),
      ...(this.#client.assetFaults?.() ?? []),
    ]);
    const held = [...(await this.#client.balances(view))];
    const units = new Map(held.filter(([symbol]) => !faults.has(symbol)));
    const balances = { units, height: null, ...(faults.size > 0 && { faults }) };
    if (view !== 'final') return balances;
    const rent = (await this.#chain.reader?.maxRent?.()) ?? 0n;
    const maxRent = rent + (this.#client.sweepFees?.() ?? 0n);
    return { ...balances, ...(maxRent > 0n && { maxRent }) };
  }

  quote(asset: Asset): Promise<bigint> {
    return this.#client.quote(asset);
  }

  async prepare(payments: readonly Payment[], context: PrepareContext): Promise<Prepared> {
    const prepared: Prepared = { drafts: [], refusals: [] };
    const admitted = new Set(this.#backoff.admit(payments));
    let obstacle = admitted.size > 0 ? await this.#outage() : undefined;
    for (const payment of payments) {
      const { withdrawalId, reference: key } = payment;
      const full = prepared.drafts.length >= context.room || context.signal.aborted;
      if (full || !admitted.has(payment)) {
        const reason = this.problem() ?? LANE_BUSY;
        prepared.refusals.push({ withdrawalId, retry: 'next', reason });
        continue;
      }
      try {
        if (obstacle) throw obstacle;
        if (payment.source) this.#requireConfigured(payment.asset);
        const ceiling = this.#chain.settings.maxNetworkFee;
        const attempt = await this.#draft({ action: 'pay', key, payment, ceiling });
        prepared.drafts.push({ withdrawalIds: [withdrawalId], nonce: null, attempt, data: null });
      } catch (thrown) {
        const error = refusalOf(payment, thrown);
        const reason = reasonOf(error);
        if (concernsWallet(reason)) {
          this.#backoff.noteRefusal(reason, 'request');
          obstacle = error;
        }
        prepared.refusals.push({ withdrawalId, retry: retryAfter(error), reason });
      }
    }
    return prepared;
  }

  async send(slots: readonly StoredSlot[]): Promise<SendResult[]> {
    const results = await Promise.all(slots.map((slot) => this.#send(slot)));
    // A refused boost or cancel says nothing of whether the wallet can pay.
    const originals = results.filter((_, place) => slots[place]?.attempts.length === 1);
    const refusal = originals.map(walletRefusalIn).find(Boolean);
    if (refusal) this.#backoff.noteRefusal(refusal, 'request');
    else if (originals.some(({ result }) => result === 'sent')) this.#backoff.noteAccepted();
    return results;
  }

  async observe(slots: readonly StoredSlot[]): Promise<(Observation | null)[]> {
    const observations = await this.#observer.observe(slots);
    for (const [place, { storedAt }] of slots.entries()) {
      const { progress, inclusion, verdicts } = observations[place] ?? {};
      const [verdict] = verdicts?.values() ?? [];
      if (progress === 'pending' || inclusion) this.#backoff.noteBroadcast(storedAt);
      if (verdict?.kind === 'unpaid' && verdict.walletFault && !verdict.proof.declined) {
        this.#backoff.noteRefusal(verdict.reason, 'signing');
      }
    }
    return observations;
  }

  async replace(requests: readonly ReplaceRequest[]): Promise<Replacement[]> {
    await this.#observer.records.refresh(requests.map(({ slot }) => slot));
    const replacements: Replacement[] = [];
    for (const request of requests) {
      try {
        replacements.push({ attempt: await this.#draft(this.#orderFor(request)) });
      } catch (error) {
        replacements.push({ refused: reasonOf(error) });
      }
    }
    return replacements;
  }

  history(query: HistoryQuery): Promise<History> {
    const remembered = this.#observer.records.records();
    return readHistory(this.#client, query, { now: this.#runtime.clock.now(), remembered });
  }

  /** A stored request is tied to its provider, so none is formed for one that does not answer. */
  async #outage(): Promise<unknown> {
    if (!this.#client.throttle.failing()) return undefined;
    return this.#client.list(this.#runtime.clock.now(), null).then(
      () => undefined,
      (error: unknown) => error,
    );
  }

  #requireConfigured({ symbol }: Asset): void {
    if (this.#chain.settings.assets.has(symbol)) return;
    throw new Declined(
      'provider_rejected',
      "Move a token that is not configured in the provider's console",
    );
  }

  async #draft(order: Order): Promise<AttemptDraft> {
    const { body, maxFee } = await this.#client.form(order);
    if (order.ceiling !== null && maxFee > order.ceiling) {
      throw new BackendError('fee_above_ceiling', 'The network fee would be above the ceiling');
    }
    const { action, key } = order;
    const target = action === 'pay' ? null : { id: order.target.id, txHash: order.target.txHash };
    const request: ProviderRequest = { action, key, target, body };
    return { key, txHash: null, payload: JSON.stringify(request), maxFee };
  }

  async #send({ attempts, payments: [payment] }: StoredSlot): Promise<SendResult> {
    try {
      const newest = attempts.at(-1);
      invariant(newest && payment, 'a slot that is sent has an attempt and a payment');
      const request = requestOf(newest);
      // One that was made at the provider is there already.
      if (!request) return { result: 'sent' };
      const refusal = walletRefusalIn(newest.lastSend);
      if (refusal && this.#backoff.isResting()) return { result: 'not-sent', reason: refusal };
      return { result: 'sent', ...(await this.#client.submit(request, payment)) };
    } catch (thrown) {
      const error = refusalOf(payment, thrown);
      const reason = reasonOf(error);
      const refused = error instanceof Declined || CERTAINLY_NOT_SENT.includes(reason.code);
      return { result: refused ? 'not-sent' : 'unknown', reason };
    }
  }

  #orderFor({ slot, kind, ceiling }: ReplaceRequest): Order {
    const [payment] = slot.payments;
    const tracked = trackAttempts(slot, this.#observer.records.index());
    const live = tracked.flatMap(({ record }) => (record && inFlight(record) ? [record] : []));
    // A replacement that waits for approval holds back the next boost, and never a drop.
    const onChain = kind === 'drop' ? live.findLast(({ txHash }) => txHash !== null) : undefined;
    const target = onChain ?? live.at(-1);
    if (!payment || !target || tracked.some(({ record }) => record?.stage === 'completed')) {
      throw new BackendError('not_replaceable', 'The provider shows nothing in flight to replace');
    }
    const broadcast = target.stage === 'broadcast' && target.txHash !== null;
    const cancels = kind === 'drop' && tracked.every(({ hashes }) => hashes.length === 0);
    if (!broadcast && !cancels) {
      throw new BackendError('not_replaceable', 'The provider has not broadcast it yet');
    }
    const dropping = kind === 'drop' || tracked.some((entry) => entry.kind === 'drop');
    const action = cancels ? 'cancel' : dropping ? 'drop' : 'boost';
    if (!this.capabilities()[action]) {
      throw new BackendError('not_replaceable', `This wallet cannot ${action} on this chain`);
    }
    const key = replacementKey(payment.reference, slot.attempts.length);
    const previousFee = slot.attempts.findLast(({ maxFee }) => maxFee > 0n)?.maxFee ?? 0n;
    const previousBody = slot.attempts.map(requestOf).findLast(Boolean)?.body;
    return { action, key, payment, ceiling, target, previousFee, previousBody };
  }
}

/** Derived like a reference, and within the same 40 characters. */
function replacementKey(reference: string, ordinal: number): string {
  return `r-${createHash('sha256').update(`${reference}/${ordinal}`).digest('hex').slice(0, 38)}`;
}

/** What is wrong with one deposit address ends its collection, and must not rest the wallet. */
function refusalOf(payment: Payment | undefined, error: unknown): unknown {
  const ofAddress = payment?.source && error instanceof Declined && error.code !== 'wallet_refused';
  return ofAddress ? new Declined('provider_rejected', error.message) : error;
}

function walletRefusalIn(answer: SendResult | null): Reason | undefined {
  return answer?.result === 'not-sent' && concernsWallet(answer.reason) ? answer.reason : undefined;
}

function retryAfter(error: unknown): Refusal['retry'] {
  if (error instanceof Declined) return error.code === 'provider_rejected' ? 'never' : 'elsewhere';
  return error instanceof ProviderFailure ? 'elsewhere' : 'wait';
}
