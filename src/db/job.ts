/** Background work. A loop calls `step` in production, and a simulation calls it from a seed. */
export interface Job {
  readonly name: string;
  /** Rung when there is work that should not wait. */
  readonly alarm: Alarm;
  /** Does some work. Returns the milliseconds until it wants to go on, or null when it is done. */
  step(): Promise<number | null>;
}

/** Where jobs run. */
export interface JobHost {
  start(job: Job): void;
}

export class Alarm {
  #rung = false;
  #wake: (() => void) | undefined;

  ring(): void {
    this.#rung = true;
    this.#wake?.();
  }

  /** Whether it has rung since this was last asked. */
  take(): boolean {
    const rung = this.#rung;
    this.#rung = false;
    return rung;
  }

  /** Returns after `ms`, or as soon as it has rung. Always lets other work run first. */
  async wait(ms: number): Promise<void> {
    if (!this.#rung && ms > 0) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        timer = setTimeout(resolve, ms);
      });
      clearTimeout(timer);
      this.#wake = undefined;
    }
    await new Promise(setImmediate);
    this.#rung = false;
  }
}
