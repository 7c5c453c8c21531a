import type { Chain, EndpointHealth } from '../../core/chain.ts';
import { counter, gauge, type Sample } from './exposition.ts';

/** Every process counts its calls, and one that drives a chain's lanes also knows its health. */
export function endpointMetrics(all: readonly Chain[], driven: readonly Chain[]): string[] {
  return [
    gauge(
      'sluice_endpoint_healthy',
      "Whether a chain's endpoint is answering this process.",
      perEndpoint(driven, ({ healthy }) => [[{}, healthy]]),
    ),
    gauge(
      'sluice_endpoint_denied',
      'Whether the endpoint refuses the key, or says that the plan is used up.',
      perEndpoint(driven, ({ denied }) => [[{}, denied]]),
    ),
    counter(
      'sluice_endpoint_calls_total',
      'Calls made to the endpoint. Each call in a batch counts.',
      perEndpoint(all, ({ calls }) => [...calls].map(([method, count]) => [{ method }, count])),
    ),
    counter(
      'sluice_endpoint_rate_limited_total',
      'Calls that the endpoint refused for coming too fast.',
      perEndpoint(all, ({ rateLimited }) => [[{}, rateLimited]]),
    ),
  ];
}

function perEndpoint(
  chains: readonly Chain[],
  samples: (endpoint: EndpointHealth) => Sample[],
): Sample[] {
  return chains.flatMap(({ settings, reader }) =>
    (reader?.endpoints() ?? []).flatMap((endpoint) =>
      samples(endpoint).map(
        ([labels, value]): Sample => [
          { chain: settings.id, endpoint: endpoint.name, ...labels },
          value,
        ],
      ),
    ),
  );
}
