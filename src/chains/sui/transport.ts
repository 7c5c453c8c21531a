import { RpcError, SuiGrpcClient } from '@mysten/sui/grpc';
import { EndpointFailure, httpFailure, LostReply, retryAfterMs } from '../endpoints.ts';

const HTTP_ERROR = 'HTTP_ERROR';

/** The SDK's gRPC-web client, for a URL that may hold a credential in its query or user part. */
export function connect(url: string): SuiGrpcClient {
  const { origin, pathname, search, username, password } = new URL(url);
  const login = Buffer.from(`${decodeURIComponent(username)}:${decodeURIComponent(password)}`);
  return new SuiGrpcClient({
    // Any other name makes the SDK look up package names at a public registry.
    network: 'localnet',
    baseUrl: origin + pathname,
    format: 'binary',
    meta: username || password ? { authorization: `Basic ${login.toString('base64')}` } : {},
    async fetch(input, init) {
      const response = await fetch(`${input}${search}`, { ...init, redirect: 'error' });
      if (response.ok) return response;
      await response.body?.cancel();
      // The SDK would turn a proxy's 404 into NOT_FOUND, as if a node had said so.
      const meta = {
        status: `${response.status}`,
        'retry-after': response.headers.get('retry-after') ?? '',
      };
      throw new RpcError(`HTTP ${response.status}`, HTTP_ERROR, meta);
    },
  });
}

/** Keeps only the status, since the text of an error can hold the URL. */
export function endpointFailure(error: unknown, now: number): EndpointFailure {
  if (error instanceof EndpointFailure) return error;
  if (!(error instanceof RpcError)) return new EndpointFailure('its answer could not be read');
  const waitMs = retryAfterMs(error.meta['retry-after']?.toString(), now);
  if (error.code === HTTP_ERROR)
    return httpFailure(Number(error.meta.status), error.message, waitMs);
  // The SDK reports a failed connection as INTERNAL.
  if (error.code === 'INTERNAL') return new LostReply('it gave no usable gRPC-web answer');
  return new EndpointFailure(`gRPC status ${error.code}`, waitMs);
}

/** Every field of a gRPC message is optional, and a missing one must never read as zero. */
export function required<Value>(value: Value | undefined, name: string): Value {
  if (value === undefined) throw new EndpointFailure(`its answer has no ${name}`);
  return value;
}
