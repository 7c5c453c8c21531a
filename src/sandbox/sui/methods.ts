import { GrpcStatusCode, GrpcTypes as Rpc } from '@mysten/sui/grpc';
import { isValidTransactionDigest, normalizeStructTag, parseStructTag } from '@mysten/sui/utils';
import { sum } from '../../core/amount.ts';
import { execute, STORAGE_PRICE, STORAGE_UNITS_PER_BYTE } from './execute.ts';
import { invalid, masked, Status } from './grpc-web.ts';
import type { Ledger } from './ledger.ts';
import { listCheckpoints } from './list-checkpoints.ts';
import { listTransactions } from './list-transactions.ts';
import { encodeObject, encodeTransaction } from './replies.ts';
import { checkSignatures, parseSubmission } from './submission.ts';

const OBJECT_MASK = ['object_id', 'version', 'digest'];

/** The ledger as one node sees it. */
export interface View {
  ledger: Ledger;
  /** The newest checkpoint that the node has. */
  tip: number;
  /** The oldest whose transactions it has. */
  oldest: number;
  /** The newest whose balance changes it has indexed. */
  indexed: number;
  batchLimit: number;
  /** By coin type. */
  decimals: ReadonlyMap<string, number>;
  features: Record<string, boolean>;
}

type Method = (message: Uint8Array, view: View) => Uint8Array[];

function method<Request, Response>(
  input: { fromBinary(bytes: Uint8Array): Request },
  output: { toBinary(message: Response): Uint8Array },
  handle: (request: Request, view: View) => NoInfer<Response> | NoInfer<Response>[],
): Method {
  return (message, view) => {
    const answer = handle(input.fromBinary(message), view);
    return (Array.isArray(answer) ? answer : [answer]).map((one) => output.toBinary(one));
  };
}

function missing(what: string, code = GrpcStatusCode.NOT_FOUND) {
  return {
    oneofKind: 'error' as const,
    error: { code, message: `${what} not found`, details: [] },
  };
}

function batch<Item>(items: Item[], limit: number): Item[] {
  if (items.length > limit) throw invalid(`number of batch requests exceed ${limit}`);
  return items;
}

export const methods: Record<string, Method> = {
  'LedgerService/GetServiceInfo': method(
    Rpc.GetServiceInfoRequest,
    Rpc.GetServiceInfoResponse,
    (_, { ledger, tip, oldest }) => ({
      chainId: ledger.chainId,
      chain: 'unknown',
      epoch: BigInt(ledger.epochAt(tip)),
      checkpointHeight: BigInt(tip),
      lowestAvailableCheckpoint: BigInt(oldest),
    }),
  ),

  'LedgerService/GetEpoch': method(Rpc.GetEpochRequest, Rpc.GetEpochResponse, (request, view) => {
    const current = view.ledger.epochAt(view.tip);
    const epoch = Number(request.epoch ?? current);
    if (epoch > current) throw new Status(GrpcStatusCode.NOT_FOUND, `Epoch ${epoch} not found`);
    const attributes = {
      storage_gas_price: String(STORAGE_PRICE),
      obj_data_cost_refundable: String(STORAGE_UNITS_PER_BYTE),
    };
    const whole = {
      epoch: BigInt(epoch),
      referenceGasPrice: view.ledger.gasPriceIn(epoch),
      protocolConfig: { featureFlags: view.features, attributes },
    };
    return {
      epoch: Rpc.Epoch.create(masked(Rpc.Epoch, whole, request.readMask?.paths ?? ['epoch'])),
    };
  }),

  'LedgerService/BatchGetObjects': method(
    Rpc.BatchGetObjectsRequest,
    Rpc.BatchGetObjectsResponse,
    ({ requests, readMask }, { ledger, tip, batchLimit }) => ({
      objects: batch(requests, batchLimit).map(({ objectId = '' }) => {
        const coin = ledger.state.object(objectId, tip);
        if (!coin) return { result: missing(`Object ${objectId}`) };
        const object = encodeObject(coin, readMask?.paths ?? OBJECT_MASK);
        return { result: { oneofKind: 'object' as const, object } };
      }),
    }),
  ),

  'LedgerService/BatchGetTransactions': method(
    Rpc.BatchGetTransactionsRequest,
    Rpc.BatchGetTransactionsResponse,
    ({ digests, readMask }, { ledger, tip, oldest, indexed, batchLimit }) => ({
      transactions: batch(digests, batchLimit).map((digest) => {
        if (!isValidTransactionDigest(digest)) {
          return { result: missing('A valid digest', GrpcStatusCode.INVALID_ARGUMENT) };
        }
        const found = ledger.transaction(digest);
        if (!found || found.checkpoint > tip || found.checkpoint < oldest) {
          return { result: missing(`Transaction ${digest}`) };
        }
        const paths = readMask?.paths ?? ['digest'];
        const transaction = encodeTransaction(found, found.checkpoint, paths);
        if (found.checkpoint > indexed) transaction.balanceChanges = [];
        return { result: { oneofKind: 'transaction' as const, transaction } };
      }),
    }),
  ),

  'LedgerService/ListTransactions': method(
    Rpc.ListTransactionsRequest,
    Rpc.ListTransactionsResponse,
    (request, view) => listTransactions(view, request),
  ),

  'LedgerService/ListCheckpoints': method(
    Rpc.ListCheckpointsRequest,
    Rpc.ListCheckpointsResponse,
    (request, view) => listCheckpoints(view, request),
  ),

  'StateService/GetBalance': method(
    Rpc.GetBalanceRequest,
    Rpc.GetBalanceResponse,
    ({ owner = '', coinType = '' }, { ledger: { state }, tip }) => {
      const type = normalizeStructTag(coinType);
      const coinBalance = sum(state.coins(owner, type, tip).map((coin) => coin.balance));
      const addressBalance = state.addressBalance(owner, type, tip);
      const balance = coinBalance + addressBalance;
      return { balance: { coinType: type, balance, coinBalance, addressBalance } };
    },
  ),

  'StateService/GetCoinInfo': method(
    Rpc.GetCoinInfoRequest,
    Rpc.GetCoinInfoResponse,
    ({ coinType = '' }, view) => {
      const decimals = view.decimals.get(normalizeStructTag(coinType));
      if (decimals !== undefined) return { coinType, metadata: { decimals } };
      throw new Status(GrpcStatusCode.NOT_FOUND, `Coin type ${coinType} not found`);
    },
  ),

  'StateService/ListOwnedObjects': method(
    Rpc.ListOwnedObjectsRequest,
    Rpc.ListOwnedObjectsResponse,
    ({ owner = '', objectType, pageSize = 50, pageToken, readMask }, { ledger, tip }) => {
      const [type] = objectType ? parseStructTag(objectType).typeParams : [];
      if (!type) throw invalid('Only a filter on one coin type is simulated');
      const coins = ledger.state.coins(owner, normalizeStructTag(type), tip);
      const start = pageToken ? Number(Buffer.from(pageToken).toString()) : 0;
      const end = start + Math.min(pageSize, 1000);
      const paths = readMask?.paths ?? ['object_id', 'version', 'object_type'];
      return {
        objects: coins.slice(start, end).map((coin) => encodeObject(coin, paths)),
        nextPageToken: end < coins.length ? Buffer.from(String(end)) : undefined,
      };
    },
  ),

  'TransactionExecutionService/SimulateTransaction': method(
    Rpc.SimulateTransactionRequest,
    Rpc.SimulateTransactionResponse,
    ({ transaction, readMask }, { ledger, tip }) => {
      const submission = parseSubmission(transaction?.bcs?.value ?? new Uint8Array());
      const effects = execute(submission, ledger.conditions(tip));
      const paths = (readMask?.paths ?? []).map((path) => path.replace(/^transaction\./, ''));
      return { transaction: encodeTransaction(effects, undefined, paths), commandOutputs: [] };
    },
  ),

  'TransactionExecutionService/ExecuteTransaction': method(
    Rpc.ExecuteTransactionRequest,
    Rpc.ExecuteTransactionResponse,
    ({ transaction, signatures, readMask }, { ledger }) => {
      const submission = parseSubmission(transaction?.bcs?.value ?? new Uint8Array());
      checkSignatures(
        submission,
        signatures.flatMap((signature) => signature.bcs?.value ?? []),
      );
      const executed = ledger.submit(submission);
      // A node answers only with certified effects, so a held transaction is a timeout.
      if (!executed) {
        throw new Status(GrpcStatusCode.UNAVAILABLE, 'timed-out before finality could be reached');
      }
      const paths = readMask?.paths ?? ['effects.status'];
      return { transaction: encodeTransaction(executed, undefined, paths) };
    },
  ),
};
