import type { z } from 'zod';
import type { ChainSettings } from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import type { Runtime } from '../../core/runtime.ts';
import { Endpoints } from '../kit/endpoints.ts';
import { EndpointFailure } from '../kit/failure.ts';
import type { Transport } from '../kit/transport.ts';
import * as replies from './replies.ts';
import { NotAvailable, Rpc } from './rpc.ts';

const GLOBAL_ID_PARAM = 19;
const CONCURRENCY = 8;
const TIMEOUT_MS = 15_000;
const MAX_LAG_BLOCKS = 10;
const POLLS_PER_SURVEY = 5;

/** A chain's endpoints as one. */
export class Nodes {
  readonly endpoints: Endpoints<Rpc>;

  constructor(
    private readonly settings: ChainSettings,
    globalId: number,
    runtime: Runtime,
  ) {
    const rules = {
      connect: (transport: Transport) => new Rpc(transport),
      prove: (rpc: Rpc) => proveNetwork(rpc, globalId),
      concurrency: CONCURRENCY,
      timeoutMs: TIMEOUT_MS,
      maxLag: MAX_LAG_BLOCKS,
    };
    this.endpoints = new Endpoints(settings.rpc, rules, runtime);
  }

  /** Asks the best endpoint, and the next if it fails or lacks that part of the chain. */
  async read<Result>(method: string, params: object, schema: z.ZodType<Result>): Promise<Result> {
    this.#survey();
    let failure: BackendError = this.endpoints.resting();
    for (const endpoint of this.endpoints.usable()) {
      try {
        return await this.endpoints.on(endpoint, ({ client }) =>
          client.call(method, params, schema),
        );
      } catch (error) {
        if (!(error instanceof EndpointFailure || error instanceof NotAvailable)) throw error;
        failure = error;
      }
    }
    throw failure;
  }

  #survey(): void {
    this.endpoints.survey(this.settings.pollIntervalMs * POLLS_PER_SURVEY, async (client) => {
      const { last } = await client.call('getMasterchainInfo', {}, replies.masterchainInfo);
      return last.seqno;
    });
  }
}

async function proveNetwork(rpc: Rpc, globalId: number): Promise<void> {
  const params = { config_id: GLOBAL_ID_PARAM };
  const { config } = await rpc.call('getConfigParam', params, replies.configParam);
  const found = config.bytes.beginParse().loadInt(32);
  if (found === globalId) return;
  throw new BackendError('wrong_network', `its network has global id ${found}, not ${globalId}`);
}
