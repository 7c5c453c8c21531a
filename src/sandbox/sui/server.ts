import { GrpcStatusCode } from '@mysten/sui/grpc';
import { Faults, type LocalEndpoint, type LocalService, serveWithFaults } from '../faults.ts';
import { answerGrpcWeb, Status } from './grpc-web.ts';
import { methods, type View } from './methods.ts';

/** How one node differs from the others, which a test may change at any time. */
class Quirks {
  /** It has forgotten the transactions before this checkpoint, which others may still have. */
  prunedBelow = 0;
  /** After this checkpoint it shows transactions with no balance changes, as its index lags. */
  indexedThrough = Infinity;
  /** The most look-ups in one call. A host may allow fewer than a node does. */
  batchLimit = 200;
  /** Such as `LedgerService/ListTransactions`, on a node that keeps no index. */
  readonly disabled = new Set<string>();
}

export interface SuiEndpoint extends LocalEndpoint {
  quirks: Quirks;
}

/** A full node's gRPC-web endpoint. It sends to the validators at once, however far it lags. */
export async function serveNode(
  network: Pick<View, 'ledger' | 'decimals' | 'features'>,
): Promise<SuiEndpoint> {
  const faults = new Faults();
  const quirks = new Quirks();
  const { ledger } = network;
  const service: LocalService = {
    kindOf: ({ path }) => (path.includes('/ExecuteTransaction') ? 'send' : 'read'),
    async answer(request) {
      const tip = Math.max(0, ledger.height - faults.lag);
      const oldest = Math.max(ledger.prunedBelow, quirks.prunedBelow);
      const name = /\/sui\.rpc\.v2\.(\w+\/\w+)/.exec(request.path)?.[1] ?? '';
      const reply = await answerGrpcWeb(request, async (message) => {
        const method = quirks.disabled.has(name) ? undefined : methods[name];
        if (!method) throw new Status(GrpcStatusCode.UNIMPLEMENTED, `${name} is not served`);
        const { batchLimit, indexedThrough: indexed } = quirks;
        return method(message, { ...network, tip, oldest, indexed, batchLimit });
      });
      const headers = {
        ...reply.headers,
        'x-sui-chain-id': ledger.chainId,
        'x-sui-checkpoint-height': String(tip),
        'x-sui-epoch': String(ledger.epochAt(tip)),
        'x-sui-lowest-available-checkpoint': String(oldest),
      };
      return { ...reply, headers };
    },
  };
  return { ...(await serveWithFaults(service, faults)), quirks };
}
