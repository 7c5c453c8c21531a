/** A little over a second, since calls do not reach a host as evenly as they leave. */
const WINDOW_MS = 1040;
/**
 * Hosts also refuse the odd call at random, which teaches nothing. So each refusal scores a point,
 * each request that is taken whole takes some off, and a limit is learnt only at a high score.
 */
const SCORE = { taken: -0.25, learns: 3 };
/** A learnt limit grows by a tenth in half this time, doubles in all of it, and soon means nothing. */
const DOUBLES_IN_MS = 20_000;
/** One request may take this share of a second's calls, so that a distant host is still kept busy. */
const REQUESTS_PER_WINDOW = 4;
const PAUSE_MS = { first: 20, longest: 200 };
const REMEMBERED_MS = 2500;

/** A request that was made. `calls` counts those in it that are not known to have been refused. */
export interface Usage {
  readonly at: number;
  calls: number;
}

/** How many calls a second one host takes: as configured, or less if its refusals show that. */
export class RateLimit {
  readonly #configured: number;
  #usages: Usage[] = [];
  #learnt: { perSecond: number; at: number } | undefined;
  #streak: { refusals: number; since: number } | undefined;
  #score = 0;
  #nextAt = Number.NEGATIVE_INFINITY;

  constructor(configured: number | null) {
    this.#configured = configured ?? Number.POSITIVE_INFINITY;
  }

  /** Infinite while no limit is known. */
  perSecond(now: number): number {
    if (!this.#learnt) return this.#configured;
    const growth = 2 ** (((now - this.#learnt.at) / DOUBLES_IN_MS) ** 3);
    return Math.min(this.#configured, this.#learnt.perSecond * growth);
  }

  /** For how long the host has refused every call. */
  refusingMs(now: number): number {
    return now - (this.#streak?.since ?? now);
  }

  /** How many calls may leave now, in one request. If none, when to ask again. */
  allowance(now: number): { calls: number; waitMs: number } {
    if (now < this.#nextAt) return { calls: 0, waitMs: this.#nextAt - now };
    const limit = Math.max(1, Math.floor(this.perSecond(now)));
    if (limit === Number.POSITIVE_INFINITY) return { calls: limit, waitMs: 0 };
    const recent = this.#since(now - WINDOW_MS);
    const calls = Math.min(limit - total(recent), Math.ceil(limit / REQUESTS_PER_WINDOW));
    if (calls > 0) return { calls, waitMs: 0 };
    return { calls: 0, waitMs: (recent[0]?.at ?? now) + WINDOW_MS - now };
  }

  /** Spaces the next request out too, since some hosts refuse a burst that the average allows. */
  use(calls: number, now: number): Usage {
    const usage = { at: now, calls };
    const oldest = this.#usages[0]?.at ?? now;
    if (now - oldest > 2 * REMEMBERED_MS) this.#usages = this.#since(now - REMEMBERED_MS);
    this.#usages.push(usage);
    const gapMs = (1000 * calls) / this.perSecond(now);
    // A timer cannot keep a shorter gap, and the count for the second still holds.
    if (gapMs >= 2) this.#nextAt = now + gapMs;
    return usage;
  }

  /** Takes the host's answer: how many of a request's calls it refused for coming too fast. */
  settle(usage: Usage, refused: number, now: number, retryAfterMs = 0): void {
    // A request that is refused whole is one refusal, however many calls it holds.
    const refusals = refused < usage.calls ? refused : 1;
    if (refused < usage.calls) this.#streak = undefined;
    this.#score = Math.min(Math.max(0, this.#score + (refusals || SCORE.taken)), SCORE.learns);
    if (refused === 0) return;
    usage.calls -= refused;
    this.#streak ??= { refusals: 0, since: usage.at };
    const streak = this.#streak;
    streak.refusals += refusals;

    const pauseMs = Math.min(PAUSE_MS.first * 2 ** (streak.refusals - 1), PAUSE_MS.longest);
    this.#nextAt = Math.max(this.#nextAt, now + Math.max(pauseMs, retryAfterMs));
    if (this.#score === SCORE.learns) this.#learn(now);
  }

  /**
   * The limit is the most that the host lately took in one second. The last alone would teach too
   * little, since it holds the pauses after refusals. Requests that are in flight count as taken,
   * so each further refusal corrects the figure.
   */
  #learn(now: number): void {
    const recent = this.#since(now - REMEMBERED_MS);
    let [most, inSecond, oldest] = [0, 0, 0];
    for (const { at, calls } of recent) {
      inSecond += calls;
      for (; (recent[oldest] as Usage).at <= at - 1000; oldest += 1) {
        inSecond -= (recent[oldest] as Usage).calls;
      }
      most = Math.max(most, inSecond);
    }
    // A host that took nothing has some other limit than one on the rate.
    if (most > 0) this.#learnt = { perSecond: most, at: now };
  }

  #since(time: number): Usage[] {
    const start = this.#usages.findLastIndex(({ at }) => at <= time) + 1;
    return this.#usages.slice(start).filter(({ calls }) => calls > 0);
  }
}

function total(usages: readonly Usage[]): number {
  return usages.reduce((sum, { calls }) => sum + calls, 0);
}
