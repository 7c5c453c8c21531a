import type { EndpointConfig } from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import type { Runtime } from '../../core/runtime.ts';
import { type Endpoint, Endpoints } from '../kit/endpoints.ts';
import type { Transport } from '../kit/transport.ts';
import type { SuiOptions } from './config.ts';
import { Rpc } from './rpc.ts';

/** About five seconds of checkpoints. */
const MAX_LAG = 20;
const SURVEY_MS = 2000;
const TIMEOUT_MS = 10_000;

/** A chain's endpoints as one. */
export class Nodes {
  readonly endpoints: Endpoints<Rpc>;

  constructor(configs: readonly EndpointConfig[], options: SuiOptions, runtime: Runtime) {
    const rules = {
      connect: (transport: Transport) => new Rpc(transport),
      async prove(rpc: Rpc) {
        if ((await rpc.info()).genesis === options.genesis) return;
        const message = `it is not on the Sui network whose genesis is ${options.genesis}`;
        throw new BackendError('wrong_network', message);
      },
      concurrency: options.rpcConcurrency,
      timeoutMs: TIMEOUT_MS,
      maxLag: MAX_LAG,
    };
    this.endpoints = new Endpoints(configs, rules, runtime);
  }

  /** Runs `work` on the best endpoint, and on the next whenever one fails. */
  read<Result>(work: (rpc: Rpc) => Promise<Result>): Promise<Result> {
    this.endpoints.survey(SURVEY_MS, async (rpc) => (await rpc.info()).height);
    return this.endpoints.any((endpoint) => this.#run(endpoint, work));
  }

  /**
   * Asks one endpoint after another until an answer is `enough`. Returns every answer that was
   * given, and whether any endpoint failed to give one.
   */
  async askUntil<Result>(
    work: (rpc: Rpc) => Promise<Result>,
    enough: (answer: Result) => boolean,
  ): Promise<{ answers: Result[]; failure: BackendError | undefined }> {
    const usable = this.endpoints.usable();
    const answers: Result[] = [];
    let failure: BackendError | undefined =
      usable.length === 0 ? this.endpoints.resting() : undefined;
    for (const endpoint of usable) {
      try {
        const answer = await this.endpoints.on(endpoint, () => this.#run(endpoint, work));
        answers.push(answer);
        if (enough(answer)) break;
      } catch (error) {
        if (!(error instanceof BackendError)) throw error;
        failure = error;
      }
    }
    return { answers, failure };
  }

  async #run<Result>(
    endpoint: Endpoint<Rpc>,
    work: (rpc: Rpc) => Promise<Result>,
  ): Promise<Result> {
    const result = await work(endpoint.client);
    const { height } = endpoint.client;
    if (height !== undefined) this.endpoints.noteHeight(endpoint, height);
    return result;
  }
}
