/** Whoever an event belongs to: a process, or the world. */
export interface Actor {
  alive: boolean;
  frozenUntil: number;
}

interface Event {
  at: number;
  actor: Actor;
  action: (() => unknown) | undefined;
}

const real = { setTimeout, clearTimeout, setImmediate };

/** What the simulated `setTimeout` returns. */
class Timer {
  constructor(readonly event: Event) {}

  unref(): this {
    return this;
  }
}

/**
 * Runs one event at a time, in simulated time, and lets every promise settle before the next.
 * While an actor runs, the global timers are these, so Sluice's own loops run unchanged.
 */
export class Scheduler {
  readonly world: Actor = { alive: true, frozenUntil: 0 };
  now = 0;

  /** Latest first. */
  readonly #events: Event[] = [];
  #current: Actor | undefined;

  after(delayMs: number, actor: Actor, action: () => unknown): Event {
    return this.#insert({ at: this.now + Math.max(0, Math.ceil(delayMs)), actor, action });
  }

  sleep(delayMs: number, actor = this.world): Promise<void> {
    return new Promise((resolve) => this.after(delayMs, actor, resolve));
  }

  /** Real work, such as a statement, for which simulated time stands still. */
  perform<Result>(delayMs: number, work: () => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.after(delayMs, this.world, async () => {
        this.#current = undefined;
        const working = work();
        await working.catch(() => {});
        this.#current = this.world;
        working.then(resolve, reject);
      });
    });
  }

  async run(isOver: () => boolean): Promise<void> {
    const timeout = (action: () => void, delayMs = 0) =>
      this.#current
        ? new Timer(this.after(delayMs, this.#current, () => void action()))
        : real.setTimeout(action, delayMs);
    Object.assign(globalThis, {
      setTimeout: timeout,
      setImmediate: (action: () => void) =>
        this.#current ? timeout(action) : real.setImmediate(action),
      clearTimeout(timer: Timer | NodeJS.Timeout) {
        if (timer instanceof Timer) timer.event.action = undefined;
        else real.clearTimeout(timer);
      },
    });
    try {
      while (!isOver()) await this.#step();
    } finally {
      Object.assign(globalThis, real);
    }
  }

  async #step(): Promise<void> {
    const event = this.#events.pop();
    if (!event) throw new Error('Everything is waiting, and nothing is due');
    const { at, actor, action } = event;
    if (!action || !actor.alive) return;
    this.now = at;
    if (actor.frozenUntil > at) {
      event.at = actor.frozenUntil;
      this.#insert(event);
      return;
    }
    this.#current = actor;
    await action();
    // A tick that is asked for by a promise comes after all the promises that can settle.
    await new Promise(process.nextTick);
  }

  #insert(event: Event): Event {
    let [later, sooner] = [0, this.#events.length];
    while (later < sooner) {
      const middle = (later + sooner) >> 1;
      if ((this.#events[middle] as Event).at > event.at) later = middle + 1;
      else sooner = middle;
    }
    this.#events.splice(later, 0, event);
    return event;
  }
}
