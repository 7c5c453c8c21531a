import { GrpcStatusCode, GrpcTypes, RpcError, type SuiGrpcClient } from '@mysten/sui/grpc';
import { normalizeSuiAddress } from '@mysten/sui/utils';
import type { Clock } from '../../core/runtime.ts';
import { EndpointFailure, reread } from '../endpoints.ts';
import type { Pacer } from '../pacer.ts';
import type { Coin } from './coins.ts';
import { EXECUTED_FIELDS, type Executed, failureOf, parseExecuted } from './executed.ts';
import { parseTerms, type Terms } from './gas.ts';
import { connect, endpointFailure, required } from './transport.ts';

const TIMEOUT_MS = 10_000;
const BATCH = 50;
/** A node lists the largest coins first, so one page holds all that a lane can use at once. */
const COINS_PAGE = 500;

/** Statuses that are about the request, where any other is about the endpoint. */
const ANSWERS = ['INVALID_ARGUMENT', 'FAILED_PRECONDITION', 'ABORTED', 'NOT_FOUND', 'UNAVAILABLE'];

/** How far the node that gave an answer had got. Behind a load balancer, each may differ. */
export interface Position {
  height: number;
  epoch: number;
}

export interface Found<Value> {
  found: Map<string, Value>;
  /** The least advanced of the answers. */
  at: Position;
}

/** A node's own refusal. Its text is for matching, and is never shown. */
export interface Declined {
  status: string;
  text: string;
}

export interface Scan {
  /** The transactions that touched this address, or this object. */
  of: { address: string } | { objectId: string };
  /** The first checkpoint. By default, the oldest that the node has. */
  from?: number;
  newestFirst?: boolean;
  /** The `cursor` of the page before, from the same endpoint. */
  cursor?: Uint8Array;
}

export interface Page {
  transactions: Executed[];
  /** The checkpoint up to which the scan has missed nothing. */
  covered: number | undefined;
  /** Undefined on the last page. */
  cursor: Uint8Array | undefined;
}

type Options = { abort: AbortSignal };
type Reply<Response> = { response: Response; headers: Record<string, string | string[]> };

/** One endpoint's calls, in Sluice's terms. Nothing but an `EndpointFailure` is thrown. */
export class Node {
  /** From its latest answer. */
  height: number | undefined;
  readonly #client: SuiGrpcClient;
  readonly #pacer: Pacer;
  readonly #clock: Clock;

  constructor(url: string, pacer: Pacer, clock: Clock) {
    this.#pacer = pacer;
    this.#client = connect(url);
    this.#clock = clock;
  }

  info(): Promise<Position & { genesis: string; oldest: number }> {
    return this.#read(async (options) => {
      const reply = await this.#client.ledgerService.getServiceInfo({}, options);
      const genesis = required(reply.response.chainId, 'chain id');
      const oldest = Number(reply.response.lowestAvailableCheckpoint ?? 0);
      return { ...this.#position(reply), genesis, oldest };
    });
  }

  terms(): Promise<Terms> {
    return this.#read(async (options) => {
      const readMask = { paths: ['epoch', 'reference_gas_price', 'protocol_config'] };
      const { response } = await this.#client.ledgerService.getEpoch({ readMask }, options);
      return parseTerms(required(response.epoch, 'epoch'));
    });
  }

  /** Undefined if the network has no such coin. */
  decimals(coinType: string): Promise<number | undefined> {
    return this.#read(async (options) => {
      try {
        const { response } = await this.#client.stateService.getCoinInfo({ coinType }, options);
        return response.metadata?.decimals;
      } catch (error) {
        if (error instanceof RpcError && error.code === 'NOT_FOUND') return undefined;
        throw error;
      }
    });
  }

  balance(
    owner: string,
    coinType: string,
  ): Promise<{ total: bigint; loose: bigint; at: Position }> {
    return this.#read(async (options) => {
      const reply = await this.#client.stateService.getBalance({ owner, coinType }, options);
      const { balance, addressBalance = 0n } = required(reply.response.balance, 'balance');
      const total = required(balance, 'balance');
      return { total, loose: addressBalance, at: this.#position(reply) };
    });
  }

  coins(owner: string, type: string): Promise<Coin[]> {
    return this.#read(async (options) => {
      const request = {
        owner,
        objectType: `0x2::coin::Coin<${type}>`,
        pageSize: COINS_PAGE,
        readMask: { paths: ['object_id', 'version', 'digest', 'balance'] },
      };
      const { response } = await this.#client.stateService.listOwnedObjects(request, options);
      return response.objects.map((object) => ({
        id: normalizeSuiAddress(required(object.objectId, 'object id')),
        version: Number(required(object.version, 'object version')),
        digest: required(object.digest, 'object digest'),
        type,
        balance: required(object.balance, 'coin balance'),
      }));
    });
  }

  /** The current version of each object that exists. */
  versions(ids: readonly string[]): Promise<Found<number>> {
    return this.#batched(ids, async (some, options) => {
      const requests = some.map((objectId) => ({ objectId }));
      const reply = await this.#client.ledgerService.batchGetObjects({ requests }, options);
      const response = reply.response.objects.map(({ result }) =>
        result.oneofKind === 'object'
          ? Number(required(result.object.version, 'object version'))
          : absent(result),
      );
      return { response, headers: reply.headers };
    });
  }

  transactions(digests: readonly string[], { bytes = false } = {}): Promise<Found<Executed>> {
    const readMask = { paths: [...EXECUTED_FIELDS, ...(bytes ? ['transaction.bcs'] : [])] };
    return this.#batched(digests, async (some, options) => {
      const request = { digests: some, readMask };
      const reply = await this.#client.ledgerService.batchGetTransactions(request, options);
      const response = reply.response.transactions.map(({ result }, index) => {
        if (result.oneofKind !== 'transaction') return absent(result);
        if (result.transaction.digest === some[index]) return parseExecuted(result.transaction);
        throw new EndpointFailure('it answered about another transaction');
      });
      return { response, headers: reply.headers };
    });
  }

  scan(scan: Scan): Promise<Page> {
    return this.#read(async (options) => {
      const page: Page = { transactions: [], covered: undefined, cursor: undefined };
      let reason: GrpcTypes.QueryEndReason | undefined;
      const call = this.#client.ledgerService.listTransactions(scanRequest(scan), options);
      for await (const { transaction, watermark, end } of call.responses) {
        if (transaction) page.transactions.push(parseExecuted(transaction));
        if (watermark?.checkpoint !== undefined) page.covered = Number(watermark.checkpoint);
        page.cursor = watermark?.cursor;
        reason = end?.reason;
      }
      const { ITEM_LIMIT, SCAN_LIMIT } = GrpcTypes.QueryEndReason;
      const more = [ITEM_LIMIT, SCAN_LIMIT].includes(required(reason, 'end'));
      return { ...page, cursor: more ? required(page.cursor, 'cursor') : undefined };
    });
  }

  /** Runs unsigned bytes without effect. */
  simulate(bytes: Uint8Array): Promise<{ failure: string | null } | Declined> {
    return this.#callOrDecline(async (options) => {
      const { response } = await this.#client.transactionExecutionService.simulateTransaction(
        {
          transaction: { bcs: { value: bytes } },
          readMask: { paths: ['transaction.effects.status'] },
        },
        options,
      );
      return { failure: failureOf(response.transaction?.effects?.status) };
    });
  }

  execute(
    bytes: Uint8Array,
    signature: Uint8Array,
  ): Promise<{ failure: string | null } | Declined> {
    return this.#callOrDecline(async (options) => {
      const { response } = await this.#client.transactionExecutionService.executeTransaction(
        {
          transaction: { bcs: { value: bytes } },
          signatures: [{ bcs: { value: signature }, signature: { oneofKind: undefined } }],
          readMask: { paths: ['effects.status'] },
        },
        options,
      );
      return { failure: failureOf(response.transaction?.effects?.status) };
    });
  }

  #read<Result>(work: (options: Options) => Promise<Result>): Promise<Result> {
    return reread(() => this.#call(work));
  }

  async #call<Result>(work: (options: Options) => Promise<Result>): Promise<Result> {
    await this.#pacer.turn();
    const abort = AbortSignal.timeout(TIMEOUT_MS);
    try {
      return await work({ abort });
    } catch (error) {
      if (abort.aborted) throw new EndpointFailure('it timed out');
      throw endpointFailure(error, this.#clock.now());
    }
  }

  #callOrDecline<Result>(work: (options: Options) => Promise<Result>): Promise<Result | Declined> {
    return this.#call((options) =>
      work(options).catch((error: unknown) => {
        if (!(error instanceof RpcError) || !ANSWERS.includes(error.code)) throw error;
        return { status: error.code, text: error.message };
      }),
    );
  }

  async #batched<Value>(
    ids: readonly string[],
    ask: (some: string[], options: Options) => Promise<Reply<(Value | undefined)[]>>,
  ): Promise<Found<Value>> {
    const distinct = [...new Set(ids)];
    const found = new Map<string, Value>();
    let least: Position | undefined;
    for (let start = 0; start < distinct.length; start += BATCH) {
      const some = distinct.slice(start, start + BATCH);
      const reply = await this.#read((options) => ask(some, options));
      if (reply.response.length !== some.length) throw new EndpointFailure('it left out answers');
      for (const [index, id] of some.entries()) {
        const value = reply.response[index];
        if (value !== undefined) found.set(id, value);
      }
      const at = this.#position(reply);
      if (!least || at.height < least.height) least = at;
    }
    return { found, at: least ?? { height: 0, epoch: 0 } };
  }

  #position({ headers }: Reply<unknown>): Position {
    const read = (name: string) => {
      const value = String(headers[name]);
      return Number(required(/^\d{1,15}$/.test(value) ? value : undefined, `${name} header`));
    };
    this.height = read('x-sui-checkpoint-height');
    return { height: this.height, epoch: read('x-sui-epoch') };
  }
}

/** One item's error means that the node lacks it only if it says exactly that. */
function absent(
  result: { oneofKind: 'error'; error: { code: number } } | { oneofKind: undefined },
) {
  if (result.oneofKind && result.error.code === GrpcStatusCode.NOT_FOUND) return undefined;
  throw new EndpointFailure('it could not look up part of a batch');
}

function scanRequest({ of, from, newestFirst, cursor }: Scan): GrpcTypes.ListTransactionsRequest {
  const predicate: GrpcTypes.TransactionLiteral['predicate'] =
    'address' in of
      ? { oneofKind: 'affectedAddress', affectedAddress: of }
      : { oneofKind: 'affectedObject', affectedObject: of };
  return {
    filter: { terms: [{ literals: [{ negated: false, predicate }] }] },
    startCheckpoint: from === undefined ? undefined : BigInt(from),
    options: newestFirst
      ? { limit: BATCH, ordering: GrpcTypes.Ordering.DESCENDING, before: cursor }
      : { limit: BATCH, after: cursor },
    readMask: { paths: EXECUTED_FIELDS },
  };
}
