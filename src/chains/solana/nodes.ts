import { z } from 'zod';
import type { ChainSettings } from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import type { Runtime } from '../../core/runtime.ts';
import { Endpoints } from '../kit/endpoints.ts';
import { EndpointFailure } from '../kit/failure.ts';
import type { Transport } from '../kit/transport.ts';
import type { SolanaOptions } from './config.ts';
import { epochInfo } from './replies.ts';
import { Rpc } from './rpc.ts';

const CONCURRENCY = 16;
const MAX_LAG_BLOCKS = 10;
const POLLS_PER_SURVEY = 5;

/** A cluster's endpoints as one. */
export class Nodes {
  readonly endpoints: Endpoints<Rpc>;
  readonly #surveyMs: number;

  constructor(settings: ChainSettings, options: SolanaOptions, runtime: Runtime) {
    const rules = {
      connect: (transport: Transport) => new Rpc(transport),
      prove: (rpc: Rpc) => proveCluster(rpc, options.cluster),
      concurrency: CONCURRENCY,
      timeoutMs: options.rpcTimeout,
      maxLag: MAX_LAG_BLOCKS,
    };
    this.endpoints = new Endpoints(settings.rpc, rules, runtime);
    this.#surveyMs = POLLS_PER_SURVEY * settings.pollIntervalMs;
  }

  /** Asks the best endpoint, and the next whenever one fails. */
  read<Result>(ask: (rpc: Rpc) => Promise<Result>): Promise<Result> {
    const params = [{ commitment: 'confirmed' }];
    this.endpoints.survey(
      this.#surveyMs,
      async (rpc) => (await rpc.call('getEpochInfo', params, epochInfo)).height,
    );
    return this.endpoints.any(({ client }) => ask(client));
  }

  call<Result>(method: string, params: unknown[], shape: z.ZodType<Result>): Promise<Result> {
    return this.read((rpc) => rpc.call(method, params, shape));
  }

  /** The first answer that is not undefined. An endpoint that has none has not failed. */
  async first<Result>(ask: (rpc: Rpc) => Promise<Result | undefined>): Promise<Result | undefined> {
    let failure: unknown = this.endpoints.resting();
    let answered = false;
    for (const endpoint of this.endpoints.usable()) {
      try {
        const result = await this.endpoints.on(endpoint, ({ client }) => ask(client));
        if (result !== undefined) return result;
        answered = true;
      } catch (error) {
        if (!(error instanceof EndpointFailure)) throw error;
        failure = error;
      }
    }
    if (answered) return undefined;
    throw failure;
  }
}

async function proveCluster(rpc: Rpc, expected: string): Promise<void> {
  const genesis = await rpc.call('getGenesisHash', [], z.string().regex(/^\w{32,44}$/));
  if (genesis === expected) return;
  throw new BackendError(
    'wrong_network',
    `its genesis hash is ${genesis}, and the cluster's is ${expected}`,
  );
}
