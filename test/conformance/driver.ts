import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { sum } from '../../src/core/amount.ts';
import type { Chain } from '../../src/core/chain.ts';
import { BackendError, type Reason } from '../../src/core/errors.ts';
import type { Json } from '../../src/core/json.ts';
import type { Payment } from '../../src/core/payment.ts';
import type {
  AnySender,
  AttemptDraft,
  AttemptKind,
  Draft,
  Observation,
  Outgoing,
  PrepareContext,
  Prepared,
  Refusal,
  Replacement,
  SendResult,
  StoredAttempt,
  StoredSlot,
  Verdict,
} from '../../src/core/sender.ts';
import type { LocalPayment } from '../../src/sandbox/local-chain.ts';
import { show } from './open.ts';

const PATIENCE_MS = Number(process.env.SLUICE_NODE_PATIENCE_MS ?? 60_000);
const RETRIED = ['lapsed', 'insufficient-gas', 'insufficient-liquidity'];

export interface Withdrawal {
  /** As it is offered now. Its reference changes with each slot. */
  payment: Payment;
  outcome: 'pending' | 'paid' | 'not_paid';
  slots: Slot[];
  refusals: Refusal[];
  /** The latest, which may be `unclear`, or an `unpaid` that led to another slot. */
  verdict?: Verdict;
}

export interface Slot extends StoredSlot {
  payments: Payment[];
  attempts: StoredAttempt[];
  /** The latest observation. */
  seen?: Observation;
}

/** A chain and a sender that share nothing in memory with any opened before. */
export type Open = () => Promise<{ chain: Chain; sender: AnySender }>;

/**
 * Plays the engine for one lane, in memory, and throws when the sender breaks a rule of its
 * interface. `settle` runs it all; `stage`, `send`, `observe` and `replace` take single steps.
 */
export class Driver {
  readonly withdrawals = new Map<string, Withdrawal>();
  /** Every slot that was ever stored. */
  readonly slots: Slot[] = [];
  live: Slot[] = [];
  queue: Withdrawal[] = [];
  memory: Json = null;
  cursor: Json = null;
  nextNonce: number | null = null;
  /** Every error, reason and proof that the sender has given out. */
  readonly said: string[] = [];
  /** What history reported while it was in flight, and has since taken back. */
  readonly retracted = new Set<string>();

  private constructor(
    readonly open: Open,
    public chain: Chain,
    public sender: AnySender,
  ) {}

  static async start(open: Open): Promise<Driver> {
    const { chain, sender } = await open();
    await sender.check();
    const driver = new Driver(open, chain, sender);
    if (sender.ordered) driver.nextNonce = (await sender.nonces()).latest;
    return driver;
  }

  /** As after `kill -9`: a new sender, which has only what was stored. */
  async restart(): Promise<void> {
    ({ chain: this.chain, sender: this.sender } = await this.open());
    for (const attempt of this.slots.flatMap((slot) => slot.attempts)) attempt.lastSend = null;
    await this.sender.check();
  }

  /** Queues a withdrawal. */
  pay({ to, symbol, units, memo }: LocalPayment): Withdrawal {
    const asset = this.chain.settings.assets.get(symbol);
    assert(asset, `${symbol} is not configured`);
    const parsed = this.chain.parseDestination(to, memo ?? null);
    assert(!('refused' in parsed), `the destination was refused: ${show(parsed)}`);
    const destination = { address: parsed.address, memo: parsed.memo };
    const ids = { withdrawalId: randomUUID(), reference: randomUUID() };
    const payment = { ...ids, asset, units, destination };
    const withdrawal: Withdrawal = { payment, outcome: 'pending', slots: [], refusals: [] };
    this.withdrawals.set(ids.withdrawalId, withdrawal);
    this.queue.push(withdrawal);
    return withdrawal;
  }

  /** One turn of the lane's loop. */
  async step(): Promise<void> {
    await this.#tolerate(async () => {
      await this.observe();
      await this.send(this.live.filter((slot) => (slot.seen?.progress ?? 'unseen') === 'unseen'));
      const unsettled = this.live.some(
        (slot) =>
          slot.seen?.progress === 'unseen' && slot.attempts.at(-1)?.lastSend?.result === 'unknown',
      );
      if (!(this.sender.ordered && unsettled)) await this.send(await this.store());
    });
  }

  /** Runs the lane until every withdrawal has an outcome and no slot is live. */
  settle(): Promise<void> {
    return this.run(() => this.queue.length === 0 && this.live.length === 0);
  }

  run(done: () => boolean | Promise<boolean>): Promise<void> {
    return this.until(done, () => this.step());
  }

  /** Observes, and sends nothing, until `done`. */
  watch(done: () => boolean | Promise<boolean>): Promise<void> {
    return this.until(done, () => this.#tolerate(() => this.observe()));
  }

  /** Repeats `work` at the chain's poll interval until `done`. */
  async until(done: () => boolean | Promise<boolean>, work = async () => {}): Promise<void> {
    const deadline = Date.now() + PATIENCE_MS;
    for (let turn = 0; !(await done()); turn += 1) {
      if (Date.now() > deadline) {
        const seen = show(this.live.map((slot) => slot.seen));
        assert.fail(`Gave up with ${this.queue.length} queued, ${seen}: ${this.said.slice(-3)}`);
      }
      if (turn > 0) await sleep(this.chain.settings.pollIntervalMs);
      await work();
    }
  }

  /** Gets a withdrawal into a stored slot that has not been sent, doing any upkeep on the way. */
  async stage(withdrawal: Withdrawal): Promise<Slot> {
    await this.until(
      () => !this.queue.includes(withdrawal),
      () =>
        this.#tolerate(async () => {
          await this.observe();
          await this.store();
          const upkeep = this.live.filter((slot) => slot.payments.length === 0);
          await this.send(upkeep.filter((slot) => (slot.seen?.progress ?? 'unseen') === 'unseen'));
        }),
    );
    const slot = withdrawal.slots.at(-1);
    assert(slot, `it was refused: ${show(withdrawal.refusals)}`);
    return slot;
  }

  /** Offers the queue to the sender, and stores nothing. */
  async prepare(): Promise<Prepared> {
    const context = await this.context();
    const able = this.sender.capabilities();
    const collecting = this.queue.some(({ payment }) => payment.source);
    const paymentsPerSlot = (collecting && able.collectionsPerSlot) || able.paymentsPerSlot;
    const offered = this.queue.slice(0, context.room * paymentsPerSlot);
    if (offered.length === 0) return { drafts: [], refusals: [] };

    const payments = offered.map(({ payment }) => payment);
    const prepared = this.sender.ordered
      ? await this.sender.prepare(payments, context, this.nextNonce ?? 0)
      : await this.sender.prepare(payments, context);
    const { drafts, refusals } = prepared;
    assert.deepEqual(
      [...drafts.flatMap((one) => one.withdrawalIds), ...refusals.map(idOf)].sort(),
      payments.map(idOf).sort(),
      'each payment is in exactly one draft or one refusal',
    );
    assert(drafts.length <= context.room, 'the drafts fit the room');
    for (const [index, draft] of drafts.entries()) {
      assert(draft.withdrawalIds.length <= paymentsPerSlot, 'a draft fits its slot');
      const nonce = this.nextNonce === null ? null : this.nextNonce + index;
      assert.equal(draft.nonce, nonce, 'the drafts take the next nonces, with no gap');
    }
    this.#hear(refusals);
    return prepared;
  }

  /** Prepares, and stores the drafts. */
  async store(): Promise<Slot[]> {
    if (this.queue.length === 0) return [];
    const { drafts, refusals } = await this.prepare();
    for (const refusal of refusals) {
      const withdrawal = this.#withdrawal(refusal.withdrawalId);
      withdrawal.refusals.push(refusal);
      if (refusal.retry !== 'never') continue;
      withdrawal.outcome = 'not_paid';
      this.queue = this.queue.filter((other) => other !== withdrawal);
    }
    return drafts.map((draft) => this.#storeDraft(draft));
  }

  async send(slots: readonly Slot[]): Promise<SendResult[]> {
    if (slots.length === 0) return [];
    for (const slot of slots) newest(slot).sends += 1;
    const results = await this.sender.send(slots.map(stored)).catch((error: unknown) => {
      assert.fail(`send must never throw: ${show(error)}`);
    });
    assert.equal(results.length, slots.length, 'send answers for each slot');
    for (const [index, result] of results.entries()) {
      const attempt = newest(slots[index] as Slot);
      attempt.lastSend = { ...result, at: Date.now() };
      if (result.result !== 'sent') continue;
      attempt.providerId = result.providerId ?? attempt.providerId;
      attempt.txHash = result.txHash ?? attempt.txHash;
    }
    this.#hear(results);
    return results;
  }

  /** Observes every live slot, and acts on the verdicts. */
  async observe(): Promise<void> {
    const slots = [...this.live];
    if (slots.length === 0) return;
    const observations = await this.sender.observe(slots.map(stored));
    assert.equal(observations.length, slots.length, 'observe answers for each slot');
    for (const [index, seen] of observations.entries()) {
      if (seen) this.#apply(slots[index] as Slot, seen);
    }
  }

  /** Builds and stores a boost or a drop, and does not send it. */
  async replace(slot: Slot, kind: 'boost' | 'drop', ceiling?: bigint): Promise<Replacement> {
    assert(this.sender.replace, 'a sender that declares boost or drop can replace');
    const { maxNetworkFee, coin } = this.chain.settings;
    const most = ceiling ?? maxNetworkFee ?? 10n ** BigInt(coin.decimals);
    const request = { slot: stored(slot), kind, ceiling: most };
    const [replacement] = await this.sender.replace([request], await this.context());
    assert(replacement, 'replace answers for each request');
    if ('refused' in replacement) this.#hear(replacement.refused);
    else {
      assert(replacement.attempt.maxFee <= most, 'a replacement stays under its ceiling');
      const storedKind = slot.attempts.some((one) => one.kind === 'drop') ? 'drop' : kind;
      slot.attempts.push(this.#attempt(replacement.attempt, storedKind, newest(slot).key));
    }
    return replacement;
  }

  /** What has left the wallet unexplained since the last call. The first call starts the record. */
  async history(): Promise<Outgoing[]> {
    const attempts = this.slots.flatMap((slot) => slot.attempts);
    const own = new Set(attempts.flatMap((one) => [one.key, one.txHash, one.providerId]));
    const known = async (ids: readonly string[]) => new Set(ids.filter((id) => own.has(id)));
    const unknown: Outgoing[] = [];
    for (let pages = 0, more = true; more; pages += 1) {
      assert(pages < 1000, 'history comes to an end');
      const { cursor, nextNonce } = this;
      const page = await this.sender.history({ cursor, nextNonce, known });
      unknown.push(...page.unknown);
      for (const id of page.retracted ?? []) this.retracted.add(id);
      this.cursor = throughJson(page.cursor);
      more = page.more;
    }
    return unknown;
  }

  async context(): Promise<PrepareContext> {
    const { window, coin } = this.chain.settings;
    const flying = this.live.filter((slot) => !slot.seen?.inclusion);
    const promised = flying.flatMap((slot) => [
      newest(slot).maxFee,
      ...slot.payments.filter(({ asset }) => asset.contract === null).map(({ units }) => units),
    ]);
    const balance = (await this.sender.balances('spendable')).units.get(coin.symbol) ?? 0n;
    const spare = balance - sum(promised);
    return {
      live: this.live.map(stored),
      memory: throughJson(this.memory),
      room: Math.max(0, Math.min(window, this.sender.capabilities().maxWindow) - flying.length),
      spareCoin: spare > 0n ? spare : 0n,
      signal: AbortSignal.timeout(30_000),
    };
  }

  /** What the house has paid for the slots that are closed. */
  networkFees(): bigint {
    return sum(this.slots.map((slot) => slot.seen?.networkFee ?? 0n));
  }

  #storeDraft({ withdrawalIds, nonce, attempt, data }: Draft): Slot {
    const withdrawals = withdrawalIds.map((id) => this.#withdrawal(id));
    const slot: Slot = {
      id: randomUUID(),
      nonce,
      payments: withdrawals.map(({ payment }) => payment),
      attempts: [this.#attempt(attempt, 'original', null)],
      data: throughJson(data),
      storedAt: Date.now(),
    };
    for (const withdrawal of withdrawals) withdrawal.slots.push(slot);
    this.queue = this.queue.filter((withdrawal) => !withdrawals.includes(withdrawal));
    if (nonce !== null) this.nextNonce = nonce + 1;
    this.slots.push(slot);
    this.live.push(slot);
    return slot;
  }

  #attempt(
    draft: Omit<AttemptDraft, 'payload'> & { payload: string | null },
    kind: AttemptKind,
    replaces: string | null,
  ): StoredAttempt {
    const taken = this.slots.some((slot) => slot.attempts.some(({ key }) => key === draft.key));
    assert(!taken, "an attempt's key is unique");
    const unsent = { providerId: null, sends: 0, lastSend: null };
    return { ...draft, ...unsent, kind, replaces, storedAt: Date.now() };
  }

  #apply(slot: Slot, seen: Observation): void {
    slot.seen = seen;
    this.#hear([seen.reason, seen.verdicts]);
    if (seen.data !== undefined) slot.data = throughJson(seen.data);
    if (seen.memory !== undefined) this.memory = throughJson(seen.memory);
    for (const { key, kind, replaces, txHash, providerId } of seen.attempts ?? []) {
      let attempt = slot.attempts.find((one) => one.key === key);
      if (!attempt) {
        const made = { key, txHash: null, payload: null, maxFee: newest(slot).maxFee };
        attempt = this.#attempt(made, kind ?? 'boost', replaces ?? null);
        slot.attempts.push(attempt);
      }
      attempt.txHash = txHash ?? attempt.txHash;
      attempt.providerId = providerId ?? attempt.providerId;
    }
    const included = seen.inclusion?.key;
    assert(!included || slot.attempts.some(({ key }) => key === included), 'an attempt landed');

    for (const payment of slot.payments) {
      const verdict = seen.verdicts?.get(payment.withdrawalId);
      assert(verdict || seen.progress !== 'closed', 'a closed slot has every verdict');
      if (verdict) this.#judge(slot, this.#withdrawal(payment.withdrawalId), verdict);
    }
    if (seen.progress !== 'closed' || slot.payments.length > 0) return;
    this.live = this.live.filter((other) => other !== slot);
    if (seen.nonceUnused && slot.nonce !== null) this.nextNonce = slot.nonce;
  }

  #judge(slot: Slot, withdrawal: Withdrawal, verdict: Verdict): void {
    withdrawal.verdict = verdict;
    if (verdict.kind === 'unclear') return;
    throughJson(verdict.proof);
    slot.payments = slot.payments.filter((payment) => payment !== withdrawal.payment);
    if (verdict.kind === 'delivered') withdrawal.outcome = 'paid';
    else if (!RETRIED.includes(verdict.cause)) withdrawal.outcome = 'not_paid';
    else {
      const lastProof = verdict.proof;
      withdrawal.payment = { ...withdrawal.payment, reference: randomUUID(), lastProof };
      this.queue.push(withdrawal);
    }
  }

  #withdrawal(id: string): Withdrawal {
    const withdrawal = this.withdrawals.get(id);
    assert(withdrawal, 'the sender names only withdrawals that it was given');
    return withdrawal;
  }

  #hear(words: unknown[] | Reason | BackendError): void {
    if (!Array.isArray(words) || words.some(Boolean)) this.said.push(show(words));
  }

  /** The engine asks again after a `BackendError`. Nothing else may leave an adapter. */
  async #tolerate(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof BackendError)) throw error;
      this.#hear(error);
    }
  }
}

export function newest(slot: Slot): StoredAttempt {
  return slot.attempts.at(-1) as StoredAttempt;
}

/** A copy of what the database would hold, so that a sender can keep nothing on the object. */
export function stored({ seen: _, ...slot }: Slot): StoredSlot {
  return structuredClone(slot);
}

function idOf({ withdrawalId }: { withdrawalId: string }): string {
  return withdrawalId;
}

function throughJson(value: Json): Json {
  return JSON.parse(JSON.stringify(value));
}
