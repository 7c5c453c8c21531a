import { GrpcStatusCode, RpcError, SuiGrpcClient } from '@mysten/sui/grpc';
import { AccessDenied, EndpointFailure, LostReply } from '../kit/failure.ts';
import type { HttpReply } from '../kit/http.ts';
import type { Transport } from '../kit/transport.ts';

/** Carries a failure through the SDK, which would keep only the text of any other error. */
class TransportError extends RpcError {
  constructor(readonly failure: unknown) {
    super('The endpoint failed');
  }
}

/** The SDK's gRPC-web client, over the shared transport. */
export function connect(transport: Transport): SuiGrpcClient {
  const post = async (path: string, init?: RequestInit): Promise<Response> => {
    const method = path.slice(path.lastIndexOf('/') + 1);
    const headers = Object.fromEntries(new Headers(init?.headers));
    const outbound = { path, headers, body: init?.body as Uint8Array };
    const kind = method === 'ExecuteTransaction' ? 'send' : 'read';
    const reply = await transport.call(kind, method, outbound, isRateLimit);
    // The SDK would turn a proxy's 404 into NOT_FOUND, as if a node had said so.
    if (reply.status !== 200) throw transport.failureOf(reply);
    return new Response(reply.body, { headers: reply.headers as Record<string, string> });
  };
  return new SuiGrpcClient({
    // Any other name makes the SDK look up package names at a public registry.
    network: 'localnet',
    baseUrl: '',
    format: 'binary',
    fetch: (path, init) =>
      post(String(path), init).catch((error: unknown) => {
        throw new TransportError(error);
      }),
  });
}

function isRateLimit({ headers }: HttpReply): boolean {
  return Number(headers['grpc-status']) === GrpcStatusCode.RESOURCE_EXHAUSTED;
}

/** Keeps only the status, since the text of an error can hold the URL. */
export function endpointFailure(error: unknown): EndpointFailure {
  if (error instanceof TransportError) return endpointFailure(error.failure);
  if (error instanceof EndpointFailure) return error;
  if (!(error instanceof RpcError)) return new EndpointFailure('its answer could not be read');
  if (error.code === 'INTERNAL') return new LostReply('it gave no usable gRPC-web answer');
  const denied = error.code === 'UNAUTHENTICATED' || error.code === 'PERMISSION_DENIED';
  return new (denied ? AccessDenied : EndpointFailure)(`gRPC status ${error.code}`);
}

/** Every field of a gRPC message is optional, and a missing one must never read as zero. */
export function required<Value>(value: Value | undefined, name: string): Value {
  if (value === undefined) throw new EndpointFailure(`its answer has no ${name}`);
  return value;
}
