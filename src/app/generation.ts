import type { WakeupCalls } from '../db/wakeups.ts';
import type { Host } from './host.ts';
import { startJobs } from './jobs.ts';
import { createServices, type Services } from './services.ts';
import type { Stops } from './stops.ts';
import type { Candidate, Registration } from './stored-state.ts';

/** The services and jobs of one config. */
export class Generation {
  readonly services: Services;
  readonly #host: Host;
  readonly #registration: Registration;
  readonly #listeners = new Set<() => void>();
  #jobs: Stops | undefined;

  constructor(
    host: Host,
    readonly candidate: Candidate,
    registration: Registration,
  ) {
    this.#host = { ...host, wakeups: notingListeners(host.wakeups, this.#listeners) };
    this.#registration = registration;
    this.services = createServices(this.#host, candidate.config, candidate.adapters, registration);
  }

  /** `previous` is the one whose jobs have just stopped, which may be this one. */
  startJobs(previous?: Generation): void {
    const { lanes } = this.#registration;
    if (!lanes) return;
    const predecessor = previous?.services.monitor.worker;
    this.#jobs = startJobs(this.#host, this.candidate.config, this.services, lanes, predecessor);
  }

  /** No job begins another step. It resolves once each has ended the one that it is in. */
  async stopJobs(): Promise<void> {
    for (const stopListening of this.#listeners) stopListening();
    await this.#jobs?.run();
  }
}

/** Jobs never stop listening by themselves. `listeners` gets what stops each. */
function notingListeners(wakeups: WakeupCalls, listeners: Set<() => void>): WakeupCalls {
  return {
    get alone() {
      return wakeups.alone;
    },
    set alone(alone) {
      wakeups.alone = alone;
    },
    announce: (topic) => wakeups.announce(topic),
    announceLocally: (topic) => wakeups.announceLocally(topic),
    on(topic, listener) {
      const remove = wakeups.on(topic, listener);
      const stop = (): void => {
        remove();
        listeners.delete(stop);
      };
      listeners.add(stop);
      return stop;
    },
  };
}
