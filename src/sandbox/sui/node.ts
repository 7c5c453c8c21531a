import { GrpcStatusCode } from '@mysten/sui/grpc';
import { Faults, type LocalEndpoint, type LocalService, serveWithFaults } from '../faults.ts';
import { answerGrpcWeb, Status } from './grpc-web.ts';
import { methods, type View } from './methods.ts';

/** A full node's gRPC-web endpoint. It sends to the validators at once, however far it lags. */
export function serveNode(network: Omit<View, 'tip'>): Promise<LocalEndpoint> {
  const faults = new Faults();
  const { ledger } = network;
  const service: LocalService = {
    kindOf: ({ path }) => (path.includes('/ExecuteTransaction') ? 'send' : 'read'),
    async answer(request) {
      const tip = Math.max(0, ledger.height - faults.lag);
      const name = /\/sui\.rpc\.v2\.(\w+\/\w+)/.exec(request.path)?.[1] ?? '';
      const reply = await answerGrpcWeb(request, async (message) => {
        const method = methods[name];
        if (!method) throw new Status(GrpcStatusCode.UNIMPLEMENTED, `${name} is not simulated`);
        return method(message, { ...network, tip });
      });
      const headers = {
        ...reply.headers,
        'x-sui-chain-id': ledger.chainId,
        'x-sui-checkpoint-height': String(tip),
        'x-sui-epoch': String(ledger.epochAt(tip)),
        'x-sui-lowest-available-checkpoint': String(ledger.prunedBelow),
      };
      return { ...reply, headers };
    },
  };
  return serveWithFaults(service, faults);
}
