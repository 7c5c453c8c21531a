import type { BitGoBase } from '@bitgo/sdk-core';
import type { BitgoApi } from '../api.ts';
import { anything } from '../replies.ts';

/**
 * What the SDK's signing code is given in place of a connection of its own. Its calls then share
 * the account's throttle and timeout, are never repeated, and fail with errors that hold no secret.
 */
export function sdkTransport(api: BitgoApi, bitgoPublicKey: string): BitGoBase {
  const request = (method: 'get' | 'post') => (url: string) => {
    const path = url.split('/').slice(1);
    let fields = {};
    const withFields = (given = {}) => {
      fields = given;
      return builder;
    };
    const builder = {
      query: withFields,
      send: withFields,
      retry: () => builder,
      result: () => api[method](path, anything, fields),
    };
    return builder;
  };
  const transport = {
    url: (path: string) => path,
    get: request('get'),
    post: request('post'),
    setRequestTracer: () => undefined,
    fetchConstants: async () => ({ mpc: { bitgoPublicKey } }),
  };
  return transport as unknown as BitGoBase;
}
