import type { Reason } from '../core/errors.ts';
import type { Payment } from '../core/payment.ts';
import type { Clock } from '../core/runtime.ts';

const FIRST_REST_POLLS = 4;
const MAX_REST_POLLS = 64;

/** Whether the provider turned the request away, or took it and then could not sign it. */
export type RefusedAt = 'request' | 'signing';

/**
 * Rests a wallet whose payments its provider refuses. Only a payment can show that the refusal is
 * over, so after each rest one goes out as a trial.
 */
export class WalletBackoff {
  readonly #clock: Clock;
  readonly #pollIntervalMs: number;
  /** How often each withdrawal has been the trial. */
  readonly #trials = new Map<string, number>();
  #refusal: { reason: Reason; at: RefusedAt; since: number } | null = null;
  #rest = { polls: 0, since: 0 };

  constructor(clock: Clock, pollIntervalMs: number) {
    this.#clock = clock;
    this.#pollIntervalMs = pollIntervalMs;
  }

  /** Stays until a payment has got past the step that was refused. */
  reason(): Reason | null {
    return this.#refusal?.reason ?? null;
  }

  isResting(): boolean {
    const restedMs = this.#clock.now() - this.#rest.since;
    return restedMs >= 0 && restedMs < this.#rest.polls * this.#pollIntervalMs;
  }

  noteRefusal(reason: Reason, at: RefusedAt): void {
    this.#refusal = { reason, at, since: this.#refusal?.since ?? this.#clock.now() };
    if (!this.isResting()) this.#restAgain();
  }

  noteAccepted(): void {
    if (this.#refusal?.at === 'request') this.#clear();
  }

  /** A payment that is older than the refusal may have been signed before it began. */
  noteBroadcast(storedAt: number): void {
    if (this.#refusal && storedAt >= this.#refusal.since) this.#clear();
  }

  /** Those that may be tried now. Trials take turns, in case the fault lies in one payment. */
  admit(payments: readonly Payment[]): readonly Payment[] {
    if (!this.#refusal) return payments;
    const trialsOf = ({ withdrawalId }: Payment): number => this.#trials.get(withdrawalId) ?? 0;
    const [trial] = payments.toSorted((a, b) => trialsOf(a) - trialsOf(b));
    if (!trial || this.isResting()) return [];
    this.#trials.set(trial.withdrawalId, trialsOf(trial) + 1);
    this.#restAgain();
    return [trial];
  }

  #restAgain(): void {
    const polls = Math.min(this.#rest.polls * 2 || FIRST_REST_POLLS, MAX_REST_POLLS);
    this.#rest = { polls, since: this.#clock.now() };
  }

  #clear(): void {
    this.#refusal = null;
    this.#rest = { polls: 0, since: 0 };
    this.#trials.clear();
  }
}
