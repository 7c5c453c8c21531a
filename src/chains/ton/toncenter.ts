import type { z } from 'zod';
import type { ChainSettings } from '../../core/chain.ts';
import { BackendError, reasonOf } from '../../core/errors.ts';
import type { Runtime } from '../../core/runtime.ts';
import type { SendResult } from '../../core/sender.ts';
import { EndpointFailure, Endpoints } from '../endpoints.ts';
import { Client, NotAccepted, NotKept } from './client.ts';
import * as replies from './replies.ts';

const GLOBAL_ID_PARAM = 19;
const MAX_CONCURRENT = 8;
const MAX_LAG_BLOCKS = 10;
const POLLS_PER_SURVEY = 5;

/** By exit code. V5R1's are V4's plus 100. */
const REFUSALS: Record<number, string> = {
  33: 'the wallet is at another seqno',
  34: 'the wallet id is wrong',
  35: 'the signature is wrong',
  36: 'the message has expired',
};

/** A chain's endpoints as one. */
export class Toncenter {
  readonly endpoints: Endpoints<Client>;
  #surveyAt = 0;

  constructor(
    private readonly settings: ChainSettings,
    requestsPerSecond: number,
    globalId: number,
    private readonly runtime: Runtime,
  ) {
    const rules = {
      connect: (url: string) => new Client(url, requestsPerSecond, runtime.clock),
      prove: (client: Client) => proveNetwork(client, globalId),
      maxConcurrent: MAX_CONCURRENT,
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
        if (!(error instanceof EndpointFailure || error instanceof NotKept)) throw error;
        failure = error;
      }
    }
    throw failure;
  }

  /** A refusal may only mean that an endpoint is behind, so the others are tried too. */
  async send(boc: string): Promise<SendResult> {
    const errors: unknown[] = [];
    for (const endpoint of this.endpoints.usable()) {
      try {
        await this.endpoints.on(endpoint, ({ client }) =>
          client.call('sendBoc', { boc }, replies.anything),
        );
        return { result: 'sent' };
      } catch (error) {
        errors.push(error);
      }
    }
    const doubt = errors.find((error) => !(error instanceof NotAccepted));
    const [refusal] = errors;
    if (doubt === undefined && refusal instanceof NotAccepted) {
      const why = REFUSALS[(refusal.exitCode ?? 0) % 100] ?? 'the wallet cannot pay for it';
      return { result: 'not-sent', reason: { code: refusal.code, message: `Refused: ${why}` } };
    }
    return { result: 'unknown', reason: reasonOf(doubt ?? this.endpoints.resting()) };
  }

  /** A frozen endpoint answers without fault, so only comparing them shows which one is behind. */
  #survey(): void {
    const now = this.runtime.clock.now();
    if (this.endpoints.all.length < 2 || now < this.#surveyAt) return;
    this.#surveyAt = Number.POSITIVE_INFINITY;
    void this.endpoints
      .each(async (endpoint) => {
        const { client } = endpoint;
        const { last } = await client.call('getMasterchainInfo', {}, replies.masterchainInfo);
        this.endpoints.noteHeight(endpoint, last.seqno);
      })
      .then(() => {
        this.#surveyAt = now + this.settings.pollIntervalMs * POLLS_PER_SURVEY;
      });
  }
}

async function proveNetwork(client: Client, globalId: number): Promise<void> {
  const params = { config_id: GLOBAL_ID_PARAM };
  const { config } = await client.call('getConfigParam', params, replies.configParam);
  const found = config.bytes.beginParse().loadInt(32);
  if (found === globalId) return;
  throw new BackendError('wrong_network', `its network has global id ${found}, not ${globalId}`);
}
