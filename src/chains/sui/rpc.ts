import { GrpcStatusCode, GrpcTypes, RpcError, type SuiGrpcClient } from '@mysten/sui/grpc';
import { normalizeSuiAddress } from '@mysten/sui/utils';
import { EndpointFailure } from '../kit/failure.ts';
import type { SizeLimit } from '../kit/size-limit.ts';
import { inParts } from '../kit/split.ts';
import type { Transport } from '../kit/transport.ts';
import type { Coin } from './coins.ts';
import { parseTerms, type Terms } from './fees.ts';
import { connect, endpointFailure, required } from './grpc-web.ts';
import {
  CHECKPOINT_FIELDS,
  type Checkpoint,
  EXECUTED_FIELDS,
  type Executed,
  failureOf,
  parseCheckpoint,
  parseExecuted,
} from './replies.ts';

export const BATCH = 50;
/** A node lists the largest coins first, so one page holds all that a lane can use at once. */
const COINS_PAGE = 500;

/** Statuses that are about the request, where any other is about the endpoint. */
const ANSWERS = ['INVALID_ARGUMENT', 'FAILED_PRECONDITION', 'ABORTED', 'NOT_FOUND', 'UNAVAILABLE'];
const LACKING = ['OUT_OF_RANGE', 'NOT_FOUND', 'UNIMPLEMENTED'];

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

export interface Filter {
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
  /** The checkpoint up to which the list has missed nothing. */
  covered: number | undefined;
  /** Undefined on the last page. */
  cursor: Uint8Array | undefined;
}

type Reply<Response> = { response: Response; headers: Record<string, string | string[]> };

/** One endpoint's calls, in Sluice's terms. Nothing but an `EndpointFailure` is thrown. */
export class Rpc {
  /** From its latest answer. */
  height: number | undefined;
  readonly #client: SuiGrpcClient;
  readonly batchLimit: SizeLimit;

  constructor(transport: Transport) {
    this.batchLimit = transport.sizeLimit('items in a call', BATCH);
    this.#client = connect(transport);
  }

  info(): Promise<Position & { genesis: string; oldest: number }> {
    return this.#call(async () => {
      const reply = await this.#client.ledgerService.getServiceInfo({});
      const genesis = required(reply.response.chainId, 'chain id');
      const oldest = Number(reply.response.lowestAvailableCheckpoint ?? 0);
      return { ...this.#position(reply), genesis, oldest };
    });
  }

  terms(): Promise<Terms> {
    return this.#call(async () => {
      const readMask = { paths: ['epoch', 'reference_gas_price', 'protocol_config'] };
      const { response } = await this.#client.ledgerService.getEpoch({ readMask });
      return parseTerms(required(response.epoch, 'epoch'));
    });
  }

  /** Undefined if the network has no such coin. */
  decimals(coinType: string): Promise<number | undefined> {
    return this.#call(async () => {
      try {
        const { response } = await this.#client.stateService.getCoinInfo({ coinType });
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
  ): Promise<{ total: bigint; addressBalance: bigint; at: Position }> {
    return this.#call(async () => {
      const reply = await this.#client.stateService.getBalance({ owner, coinType });
      const { balance, addressBalance = 0n } = required(reply.response.balance, 'balance');
      const total = required(balance, 'balance');
      return { total, addressBalance, at: this.#position(reply) };
    });
  }

  coins(owner: string, type: string): Promise<{ coins: Coin[]; at: Position }> {
    return this.#call(async () => {
      const request = {
        owner,
        objectType: `0x2::coin::Coin<${type}>`,
        pageSize: COINS_PAGE,
        readMask: { paths: ['object_id', 'version', 'digest', 'balance', 'owner'] },
      };
      const reply = await this.#client.stateService.listOwnedObjects(request);
      // Anyone can send a party object. Validators would refuse a transaction that used it as owned.
      const owned = reply.response.objects.filter(
        ({ owner }) => owner?.kind !== GrpcTypes.Owner_OwnerKind.CONSENSUS_ADDRESS,
      );
      const coins = owned.map((object) => ({
        id: normalizeSuiAddress(required(object.objectId, 'object id')),
        version: Number(required(object.version, 'object version')),
        digest: required(object.digest, 'object digest'),
        type,
        balance: required(object.balance, 'coin balance'),
      }));
      return { coins, at: this.#position(reply) };
    });
  }

  /** The current version of each object that exists. */
  versions(ids: readonly string[]): Promise<Found<number>> {
    return this.#batched(ids, async (some) => {
      const requests = some.map((objectId) => ({ objectId }));
      const reply = await this.#client.ledgerService.batchGetObjects({ requests });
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
    return this.#batched(digests, async (some) => {
      const request = { digests: some, readMask };
      const reply = await this.#client.ledgerService.batchGetTransactions(request);
      const response = reply.response.transactions.map(({ result }, index) => {
        if (result.oneofKind !== 'transaction') return absent(result);
        if (result.transaction.digest === some[index]) return parseExecuted(result.transaction);
        throw new EndpointFailure('it answered about another transaction');
      });
      return { response, headers: reply.headers };
    });
  }

  listTransactions(filter: Filter): Promise<Page> {
    return this.#call(async () => {
      const page: Page = { transactions: [], covered: undefined, cursor: undefined };
      let reason: GrpcTypes.QueryEndReason | undefined;
      const call = this.#client.ledgerService.listTransactions(listRequest(filter));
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

  /** Null from a node that has pruned the first of them, or lists none. That is no fault in it. */
  checkpoints(from: number, limit: number): Promise<{ found: Checkpoint[]; at: Position } | null> {
    return this.#call(async () => {
      const call = this.#client.ledgerService.listCheckpoints({
        startCheckpoint: BigInt(from),
        options: { limit },
        readMask: { paths: CHECKPOINT_FIELDS },
      });
      const found: Checkpoint[] = [];
      try {
        for await (const { checkpoint } of call.responses) {
          if (checkpoint) found.push(parseCheckpoint(checkpoint));
        }
      } catch (error) {
        if (error instanceof RpcError && LACKING.includes(error.code)) return null;
        throw error;
      }
      return { found, at: this.#position({ response: found, headers: await call.headers }) };
    });
  }

  /** Runs unsigned bytes without effect. */
  simulate(bytes: Uint8Array): Promise<{ failure: string | null } | Declined> {
    return this.#callOrDecline(async () => {
      const { response } = await this.#client.transactionExecutionService.simulateTransaction({
        transaction: { bcs: { value: bytes } },
        readMask: { paths: ['transaction.effects.status'] },
      });
      return { failure: failureOf(response.transaction?.effects?.status) };
    });
  }

  execute(
    bytes: Uint8Array,
    signatures: readonly Uint8Array[],
  ): Promise<{ failure: string | null } | Declined> {
    return this.#callOrDecline(async () => {
      const { response } = await this.#client.transactionExecutionService.executeTransaction({
        transaction: { bcs: { value: bytes } },
        signatures: signatures.map((value) => ({
          bcs: { value },
          signature: { oneofKind: undefined },
        })),
        readMask: { paths: ['effects.status'] },
      });
      return { failure: failureOf(response.transaction?.effects?.status) };
    });
  }

  #call<Result>(work: () => Promise<Result>): Promise<Result> {
    return work().catch((error: unknown) => {
      throw endpointFailure(error);
    });
  }

  #callOrDecline<Result>(work: () => Promise<Result>): Promise<Result | Declined> {
    return this.#call(() =>
      work().catch((error: unknown) => {
        if (!(error instanceof RpcError) || !ANSWERS.includes(error.code)) throw error;
        return { status: error.code, text: error.message };
      }),
    );
  }

  async #batched<Value>(
    ids: readonly string[],
    ask: (some: string[]) => Promise<Reply<(Value | undefined)[]>>,
  ): Promise<Found<Value>> {
    const distinct = [...new Set(ids)];
    const parts = await inParts(distinct, this.batchLimit, async (some) => {
      const reply = await this.#call(() => ask(some));
      if (reply.response.length !== some.length) throw new EndpointFailure('it left out answers');
      return { values: reply.response, at: this.#position(reply) };
    });
    const values = parts.flatMap((part) => part.values);
    const found = new Map<string, Value>();
    for (const [index, id] of distinct.entries()) {
      const value = values[index];
      if (value !== undefined) found.set(id, value);
    }
    const [least] = parts.map(({ at }) => at).sort((a, b) => a.height - b.height);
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

function listRequest({ of, from, newestFirst, cursor }: Filter): GrpcTypes.ListTransactionsRequest {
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
