import type { Chain } from '../../core/chain.ts';

/** One endpoint, as one process has found it. Each learns its limits for itself. */
export type EndpointReport = {
  chain: string;
  name: string;
  status: (typeof ENDPOINT_STATUSES)[number];
  calls: number;
  rateLimited: number;
  callsPerSecond: number | null;
  sizeLimits: Record<string, number>;
};

export const ENDPOINT_STATUSES = ['unused', 'healthy', 'failing', 'denied'] as const;

export function reportEndpoints(chains: Iterable<Chain>): EndpointReport[] {
  return [...chains].flatMap(({ settings, reader }) =>
    (reader?.endpoints() ?? []).map((endpoint): EndpointReport => {
      const { name, healthy, denied, rateLimited, callsPerSecond, sizeLimits } = endpoint;
      const calls = [...endpoint.calls.values()].reduce((all, some) => all + some, 0);
      const working = calls > 0 ? 'healthy' : 'unused';
      return {
        chain: settings.id,
        name,
        status: denied ? 'denied' : healthy ? working : 'failing',
        calls,
        rateLimited,
        // A learnt limit grows until it means nothing.
        callsPerSecond: callsPerSecond < 1e6 ? Math.floor(callsPerSecond) : null,
        sizeLimits,
      };
    }),
  );
}
