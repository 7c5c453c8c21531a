import { z } from 'zod';
import type { ChainSettings } from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import type { Runtime } from '../../core/runtime.ts';
import { EndpointFailure, Endpoints } from '../endpoints.ts';
import type { SolanaOptions } from './plugin.ts';
import type { Account, LandedTransaction, Position, Status } from './replies.ts';
import * as replies from './replies.ts';
import { Rpc } from './rpc.ts';

export type Commitment = 'confirmed' | 'finalized';

const MAX_ACCOUNTS_PER_CALL = 100;
const MAX_STATUSES_PER_CALL = 256;
const MAX_LAG_BLOCKS = 10;
const POLLS_PER_SURVEY = 5;
const RENT_TTL_MS = 60_000;

/** Reads of one Solana cluster, through whichever of its endpoints can answer. */
export class Cluster {
  readonly endpoints: Endpoints<Rpc>;
  /** The most look-ups of one kind in one step, so that a backlog never holds a lane for long. */
  readonly burst: number;
  readonly #rents = new Map<number, { lamports: bigint; at: number }>();
  #nextSurveyAt = 0;

  constructor(
    readonly settings: ChainSettings,
    readonly options: SolanaOptions,
    readonly runtime: Runtime,
  ) {
    this.burst = Math.min(256, 2 * (options.requestsPerSecond ?? 256));
    const prove = async (rpc: Rpc) => {
      const genesis = await rpc.call('getGenesisHash', [], z.string().regex(/^\w{32,44}$/));
      if (genesis === options.cluster) return;
      const message = `its genesis hash is ${genesis}, and the cluster's is ${options.cluster}`;
      throw new BackendError('wrong_network', message);
    };
    const connect = (url: string) => new Rpc(url, options, runtime.clock);
    const rules = { connect, prove, maxConcurrent: 16, maxLag: MAX_LAG_BLOCKS };
    this.endpoints = new Endpoints(settings.rpc, rules, runtime);
  }

  call<Result>(method: string, params: unknown[], shape: z.ZodType<Result>): Promise<Result> {
    this.#survey();
    return this.endpoints.any(({ client }) => client.call(method, params, shape));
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

  /** One call gives the slot and the height of the same block. */
  finalized(): Promise<Position> {
    return this.call('getEpochInfo', [{ commitment: 'finalized' }], replies.epochInfo);
  }

  /** Only those that exist. `slot` is null if it took several calls that saw different blocks. */
  async accounts(
    addresses: readonly string[],
    commitment: Commitment,
  ): Promise<{ accounts: Map<string, Account>; slot: number | null }> {
    const accounts = new Map<string, Account>();
    const config = { commitment, encoding: 'base64' };
    const slots = await Promise.all(
      chunks([...new Set(addresses)], MAX_ACCOUNTS_PER_CALL).map(async (chunk) => {
        const shape = replies.accounts(chunk.length);
        const { context, value } = await this.call('getMultipleAccounts', [chunk, config], shape);
        for (const [index, address] of chunk.entries()) {
          if (value[index]) accounts.set(address, value[index]);
        }
        return context.slot;
      }),
    );
    return { accounts, slot: new Set(slots).size === 1 ? (slots[0] ?? null) : null };
  }

  /** Only those that were found, by a node that has reached `minSlot`. */
  async statuses(
    signatures: readonly string[],
    minSlot: number,
    searchTransactionHistory: boolean,
  ): Promise<Map<string, Status>> {
    const found = new Map<string, Status>();
    for (const chunk of chunks(signatures, MAX_STATUSES_PER_CALL)) {
      const params = [chunk, { searchTransactionHistory }];
      // Older nodes ignore `minContextSlot` on this call, so the answer's own slot is checked.
      const value = await this.first(async (rpc) => {
        const reply = await rpc.call(
          'getSignatureStatuses',
          params,
          replies.statuses(chunk.length),
        );
        return reply.context.slot >= minSlot ? reply.value : undefined;
      });
      if (!value) throw new BackendError('endpoint_behind', 'No endpoint has current statuses');
      for (const [index, signature] of chunk.entries()) {
        if (value[index]) found.set(signature, value[index]);
      }
    }
    return found;
  }

  transaction(signature: string, commitment: Commitment): Promise<LandedTransaction | undefined> {
    const params = [signature, { commitment, encoding: 'json', maxSupportedTransactionVersion: 1 }];
    const shape = replies.transaction.refine((one) => one.transaction.signatures[0] === signature);
    return this.first(
      async (rpc) => (await rpc.call('getTransaction', params, shape.nullable())) ?? undefined,
    );
  }

  /** The least that an account of this size may hold. The network changes it. */
  async rentMinimum(size: number): Promise<bigint> {
    const at = this.runtime.clock.now();
    const cached = this.#rents.get(size);
    if (cached && at - cached.at < RENT_TTL_MS) return cached.lamports;
    const lamports = await this.call('getMinimumBalanceForRentExemption', [size], replies.u64);
    this.#rents.set(size, { lamports, at });
    return lamports;
  }

  /** Whether a status meets the chain's `finality`. */
  isSettled({ confirmationStatus, confirmations }: Status): boolean {
    const { finality } = this.settings;
    if (confirmationStatus === 'finalized') return true;
    if (confirmationStatus === 'processed' || finality === 'finalized') return false;
    return (confirmations ?? 0) >= finality;
  }

  /** Compares the endpoints' heights in the background, so that a slow one delays nothing. */
  #survey(): void {
    const { clock } = this.runtime;
    if (this.endpoints.all.length < 2 || clock.now() < this.#nextSurveyAt) return;
    this.#nextSurveyAt = Number.POSITIVE_INFINITY;
    const params = [{ commitment: 'confirmed' }];
    void this.endpoints
      .each(async (endpoint) => {
        const { height } = await endpoint.client.call('getEpochInfo', params, replies.epochInfo);
        this.endpoints.noteHeight(endpoint, height);
      })
      .then(() => {
        this.#nextSurveyAt = clock.now() + POLLS_PER_SURVEY * this.settings.pollIntervalMs;
      });
  }
}

function chunks<Item>(items: readonly Item[], size: number): Item[][] {
  const length = Math.ceil(items.length / size);
  return Array.from({ length }, (_, index) => items.slice(index * size, (index + 1) * size));
}
