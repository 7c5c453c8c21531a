import type { ChainSettings } from '../../core/chain.ts';
import type { Runtime } from '../../core/runtime.ts';

const MAX_BACKOFF_POLLS = 16;
const RECONCILIATION_GROUPS = 20;

type Chore = 'check' | 'watch' | 'reviews' | 'boost' | 'funds' | 'reconcile' | 'rest';

/** These only hold something back. Nothing needs doing when their time comes. */
const PASSIVE: readonly Chore[] = ['reviews', 'boost'];

/** When each of a lane's chores is next due. An idle lane has only its reconciliation, and sleeps. */
export class Timetable {
  readonly #settings: ChainSettings;
  readonly #runtime: Runtime;
  readonly #dueAt = new Map<Chore, number>([['check', 0]]);
  readonly #setbacks = new Map<Chore, number>();
  #lastTime = 0;

  constructor(settings: ChainSettings, runtime: Runtime) {
    this.#settings = settings;
    this.#runtime = runtime;
  }

  /** It is set for later. */
  isAhead(chore: Chore): boolean {
    return this.#time() < (this.#dueAt.get(chore) ?? 0);
  }

  /** True once when its time has come. */
  take(chore: Chore): boolean {
    return !this.isAhead(chore) && this.#dueAt.delete(chore);
  }

  now(...chores: Chore[]): void {
    for (const chore of chores) this.#dueAt.set(chore, 0);
  }

  inPolls(chore: Chore, polls: number): void {
    this.#dueAt.set(chore, this.#time() + polls * this.#settings.pollIntervalMs);
  }

  /** Makes it due no later than so many polls after `since`. Returns whether that is sooner. */
  hasten(chore: Chore, since: number, polls: number): boolean {
    const at = Math.min(since, this.#time()) + polls * this.#settings.pollIntervalMs;
    const sooner = at < (this.#dueAt.get(chore) ?? Number.POSITIVE_INFINITY);
    if (sooner) this.#dueAt.set(chore, at);
    return sooner;
  }

  backOff(chore: Chore): void {
    const setbacks = this.#setbacks.get(chore) ?? 0;
    this.#setbacks.set(chore, setbacks + 1);
    this.inPolls(chore, Math.min(2 ** setbacks, MAX_BACKOFF_POLLS));
  }

  forgive(chore: Chore): void {
    this.#setbacks.delete(chore);
  }

  /** Jittered, so that a pool does not reconcile all at once, yet in groups that share readings. */
  nextReconciliation(): void {
    const { reconcileIntervalMs } = this.#settings;
    const at = this.#time() + reconcileIntervalMs * (0.75 + this.#runtime.random() / 2);
    const groupMs = reconcileIntervalMs / RECONCILIATION_GROUPS;
    this.#dueAt.set('reconcile', Math.round(at / groupMs) * groupMs);
  }

  until(...chores: Chore[]): number {
    const now = this.#time();
    const times = [...this.#dueAt]
      .filter(([chore]) => (chores.length > 0 ? chores.includes(chore) : !PASSIVE.includes(chore)))
      .map(([, at]) => at - now);
    return Math.max(0, Math.min(...times, this.#settings.reconcileIntervalMs));
  }

  /** When the clock is set back, the chores go back with it. */
  #time(): number {
    const now = this.#runtime.clock.now();
    const setBackMs = this.#lastTime - now;
    if (setBackMs > 0)
      for (const [chore, at] of this.#dueAt) this.#dueAt.set(chore, at - setBackMs);
    this.#lastTime = now;
    return now;
  }
}
