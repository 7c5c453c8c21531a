import { BackendError } from '../../core/errors.ts';
import type { Runtime } from '../../core/runtime.ts';
import { type Endpoint, Endpoints } from '../endpoints.ts';
import { Pacer } from '../pacer.ts';
import type { Terms } from './gas.ts';
import { Node } from './node.ts';

/** About five seconds of checkpoints. */
const MAX_LAG = 20;
const SURVEY_MS = 2000;
const TERMS_MS = 60_000;

export interface NetworkOptions {
  genesis: string;
  rpcConcurrency: number;
  requestsPerSecond?: number;
}

/** A chain's endpoints, and what all its lanes need to know about the current epoch. */
export class Network {
  readonly endpoints: Endpoints<Node>;
  readonly #runtime: Runtime;
  #surveyAt = 0;
  #terms: { value: Terms; until: number } | undefined;

  constructor(urls: readonly string[], options: NetworkOptions, runtime: Runtime) {
    this.#runtime = runtime;
    const rules = {
      connect: (url: string) => new Node(url, new Pacer(options.requestsPerSecond), runtime.clock),
      async prove(node: Node) {
        if ((await node.info()).genesis === options.genesis) return;
        const message = `it is not on the Sui network whose genesis is ${options.genesis}`;
        throw new BackendError('wrong_network', message);
      },
      maxConcurrent: options.rpcConcurrency,
      maxLag: MAX_LAG,
    };
    this.endpoints = new Endpoints(urls, rules, runtime);
  }

  /** Runs `work` on the best endpoint, and on the next whenever one fails. */
  read<Result>(work: (node: Node) => Promise<Result>): Promise<Result> {
    this.#survey();
    return this.endpoints.any((endpoint) => this.#run(endpoint, work));
  }

  /**
   * Asks one endpoint after another until an answer is `enough`. Returns every answer that was
   * given, and whether any endpoint failed to give one.
   */
  async askUntil<Result>(
    work: (node: Node) => Promise<Result>,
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

  /** The terms of `epoch` or a later one, unless `node` is behind. They never change in an epoch. */
  async termsAt(node: Node, epoch: number): Promise<Terms> {
    const cached = this.#terms?.value;
    const value = cached?.epoch === epoch ? cached : await node.terms();
    this.#terms = { value, until: this.#runtime.clock.now() + TERMS_MS };
    return value;
  }

  /** At most a minute old. */
  async recentTerms(): Promise<Terms> {
    if (this.#terms && this.#runtime.clock.now() < this.#terms.until) return this.#terms.value;
    return this.read(async (node) => this.termsAt(node, (await node.info()).epoch));
  }

  /** No I/O. */
  get knownTerms(): Terms | undefined {
    return this.#terms?.value;
  }

  async #run<Result>(
    endpoint: Endpoint<Node>,
    work: (node: Node) => Promise<Result>,
  ): Promise<Result> {
    const result = await work(endpoint.client);
    const { height } = endpoint.client;
    if (height !== undefined) this.endpoints.noteHeight(endpoint, height);
    return result;
  }

  /** A node that has stopped still answers, so only the others can show that it is behind. */
  #survey(): void {
    const { clock } = this.#runtime;
    if (this.endpoints.all.length < 2 || clock.now() < this.#surveyAt) return;
    this.#surveyAt = clock.now() + SURVEY_MS;
    void this.endpoints.each((endpoint) => this.#run(endpoint, (node) => node.info()));
  }
}
