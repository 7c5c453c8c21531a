import type { RequestListener } from 'node:http';
import type { Config } from '../config/index.ts';
import { Alarm } from '../db/job.ts';
import { createApi, idleLoad } from '../http/app.ts';
import type { Route } from '../http/route.ts';
import type { Services } from './services.ts';

/** A request that takes longer is waiting for a lane or a client, and is not waited for. */
const SETTLE_MS = 1000;

/** Gives each request to the services of the config that is in force when it arrives. */
export class Api {
  readonly #routes: readonly Route<Services>[];
  readonly #load = idleLoad();
  #current: RequestListener | undefined;
  #writing = 0;
  #paused: { held: Parameters<RequestListener>[]; settled: Alarm } | undefined;

  constructor(routes: readonly Route<Services>[]) {
    this.#routes = routes;
  }

  readonly listener: RequestListener = (request, response) => {
    if (request.method !== 'GET') {
      if (this.#paused) return void this.#paused.held.push([request, response]);
      if (response.destroyed) return;
      this.#writing += 1;
      response.once('close', this.#written);
    }
    this.#current?.(request, response);
  };

  use(services: Services, { apiKeys, limits: { requestsPerSecond } }: Config): void {
    const options = { routes: this.#routes, apiKeys, requestsPerSecond, load: this.#load };
    this.#current = createApi(services, options);
  }

  /** Keeps new requests that may write waiting until `resume`, and lets those in progress end. */
  async pause(): Promise<void> {
    this.#paused = { held: [], settled: new Alarm() };
    if (this.#writing > 0) await this.#paused.settled.wait(SETTLE_MS);
  }

  resume(): void {
    const held = this.#paused?.held ?? [];
    this.#paused = undefined;
    for (const [request, response] of held) this.listener(request, response);
  }

  readonly #written = (): void => {
    this.#writing -= 1;
    if (this.#writing === 0) this.#paused?.settled.ring();
  };
}
