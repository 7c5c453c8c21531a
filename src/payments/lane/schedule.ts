import type { ChainSettings } from '../../core/chain.ts';
import type { Runtime } from '../../core/runtime.ts';

const MAX_BACKOFF_POLLS = 16;
const RECONCILIATION_GROUPS = 20;

/** `cooldown` is the end of a spell without offers, after the lane could store none. */
type Task = 'signer' | 'check' | 'watch' | 'reviews' | 'boost' | 'funds' | 'reconcile' | 'cooldown';

/** These only hold something back. Nothing needs doing when their time comes. */
const PASSIVE: readonly Task[] = ['reviews', 'boost'];

/** When each of a lane's tasks is next due. An idle lane has only its reconciliation, and sleeps. */
export class Schedule {
  readonly #settings: ChainSettings;
  readonly #runtime: Runtime;
  readonly #dueAt = new Map<Task, number>([
    ['signer', 0],
    ['check', 0],
  ]);
  readonly #failures = new Map<Task, number>();
  #lastTime = 0;

  constructor(settings: ChainSettings, runtime: Runtime) {
    this.#settings = settings;
    this.#runtime = runtime;
  }

  isDueLater(task: Task): boolean {
    return this.#time() < (this.#dueAt.get(task) ?? 0);
  }

  /** True once when its time has come. */
  takeIfDue(task: Task): boolean {
    return !this.isDueLater(task) && this.#dueAt.delete(task);
  }

  cancel(task: Task): void {
    this.#dueAt.delete(task);
  }

  runNow(...tasks: Task[]): void {
    for (const task of tasks) this.#dueAt.set(task, 0);
  }

  inPolls(task: Task, polls: number): void {
    this.#dueAt.set(task, this.#time() + polls * this.#settings.pollIntervalMs);
  }

  /** Makes it due no later than so many polls after `since`. Returns whether that is sooner. */
  bringForward(task: Task, since: number, polls: number): boolean {
    const at = Math.min(since, this.#time()) + polls * this.#settings.pollIntervalMs;
    const sooner = at < (this.#dueAt.get(task) ?? Number.POSITIVE_INFINITY);
    if (sooner) this.#dueAt.set(task, at);
    return sooner;
  }

  backOff(task: Task): void {
    const failures = this.#failures.get(task) ?? 0;
    this.#failures.set(task, failures + 1);
    this.inPolls(task, Math.min(2 ** failures, MAX_BACKOFF_POLLS));
  }

  resetBackoff(task: Task): void {
    this.#failures.delete(task);
  }

  /** Jittered, so that a pool does not reconcile all at once, yet in groups that share readings. */
  nextReconciliation(): void {
    const { reconcileIntervalMs } = this.#settings;
    const at = this.#time() + reconcileIntervalMs * (0.75 + this.#runtime.random() / 2);
    const groupMs = reconcileIntervalMs / RECONCILIATION_GROUPS;
    this.#dueAt.set('reconcile', Math.round(at / groupMs) * groupMs);
  }

  msUntil(...tasks: Task[]): number {
    const now = this.#time();
    const times = [...this.#dueAt]
      .filter(([task]) => (tasks.length > 0 ? tasks.includes(task) : !PASSIVE.includes(task)))
      .map(([, at]) => at - now);
    return Math.max(0, Math.min(...times, this.#settings.reconcileIntervalMs));
  }

  /** When the clock is set back, the tasks go back with it. */
  #time(): number {
    const now = this.#runtime.clock.now();
    const setBackMs = this.#lastTime - now;
    if (setBackMs > 0) for (const [task, at] of this.#dueAt) this.#dueAt.set(task, at - setBackMs);
    this.#lastTime = now;
    return now;
  }
}
