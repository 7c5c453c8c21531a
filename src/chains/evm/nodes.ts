import type { EndpointConfig } from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import type { Runtime } from '../../core/runtime.ts';
import { Endpoints } from '../kit/endpoints.ts';
import { EndpointFailure } from '../kit/failure.ts';
import type { Transport } from '../kit/transport.ts';
import type { EvmOptions } from './config.ts';
import { quantity, toQuantity, type WireBlock } from './replies.ts';
import { Rpc, type RpcCall, RpcError } from './rpc.ts';

const MAX_LAG_BLOCKS = 3;

export interface Search<Found> {
  found: Map<string, Found>;
  /** Whether every endpoint that was asked said plainly that it does not have the rest. */
  conclusive: boolean;
}

/** A chain's endpoints, and the ways of putting a question to them. */
export class Nodes extends Endpoints<Rpc> {
  constructor(configs: readonly EndpointConfig[], options: EvmOptions, runtime: Runtime) {
    const rules = {
      connect: (transport: Transport) => new Rpc(transport, runtime.clock),
      prove: (rpc: Rpc) => proveChain(rpc, options.chainId),
      concurrency: options.rpcConcurrency,
      timeoutMs: options.rpcTimeout,
      maxLag: MAX_LAG_BLOCKS,
    };
    super(configs, rules, runtime);
  }

  /** The first answer. An endpoint that says no may only be behind, so the next is asked too. */
  async ask<Result>(work: (rpc: Rpc) => Promise<Result>): Promise<Result> {
    let failure: BackendError | undefined;
    for (const endpoint of this.usable()) {
      try {
        return await this.on(endpoint, ({ client }) => work(client));
      } catch (error) {
        if (!(error instanceof BackendError)) throw error;
        failure = error;
      }
    }
    throw failure ?? this.resting();
  }

  number(...call: RpcCall): Promise<bigint> {
    return this.ask(async (rpc) => quantity(await rpc.call(...call)));
  }

  /** How many nonces an account had used by the end of a block. */
  async nonceAt(address: string, height: number): Promise<number> {
    return Number(await this.number('eth_getTransactionCount', address, toQuantity(height)));
  }

  /** Looks each hash up, and gets a second opinion on whatever is not found. */
  async search<Found>(method: string, hashes: readonly string[]): Promise<Search<Found>> {
    const found = new Map<string, Found>();
    let missing = hashes;
    let failure: BackendError | undefined;
    let answered = hashes.length === 0;
    let conclusive = true;
    for (const endpoint of this.usable()) {
      if (missing.length === 0) break;
      const calls = missing.map((hash): RpcCall => [method, hash]);
      try {
        const answers = await this.on(endpoint, ({ client }) => client.batch<Found | null>(calls));
        for (const [index, hash] of missing.entries()) {
          const answer = answers[index];
          if (answer instanceof RpcError) conclusive = false;
          else if (answer) found.set(hash, answer);
        }
        missing = missing.filter((hash) => !found.has(hash));
        answered = true;
      } catch (error) {
        if (!(error instanceof EndpointFailure)) throw error;
        conclusive = false;
        failure = error;
      }
    }
    if (!answered) throw failure ?? this.resting();
    return { found, conclusive };
  }
}

export function blockCall(
  block: number | 'latest' | 'finalized',
  withTransactions = false,
): RpcCall {
  const tag = typeof block === 'number' ? toQuantity(block) : block;
  return ['eth_getBlockByNumber', tag, withTransactions];
}

/** A node that lacks a block answers null, which here is a refusal like any other. */
export function requireBlock<Transaction = string>(answer: unknown): WireBlock<Transaction> {
  if (answer instanceof RpcError) throw answer;
  const block = answer as WireBlock<Transaction> | null;
  if (block?.hash && Array.isArray(block.transactions)) return block;
  throw new RpcError('The node does not have the block');
}

async function proveChain(rpc: Rpc, chainId: number): Promise<void> {
  const actual = quantity(await rpc.call('eth_chainId'));
  if (actual === BigInt(chainId)) return;
  throw new BackendError('wrong_network', `It serves chain ${actual}, and chainId is ${chainId}`);
}
