import { largest } from '../../core/amount.ts';
import type { Provider } from '../../core/provider.ts';
import type { BlockedList } from '../../core/screening.ts';
import type { LaneDriver } from '../../payments/lane/driver.ts';
import type { PolicyContext } from '../../policy/context.ts';
import { endpointMetrics } from './endpoints.ts';
import { counter, gauge, type Sample } from './exposition.ts';

/** What only this process knows. It takes no I/O. */
export function processMetrics(
  { chains, policy }: PolicyContext,
  providers: ReadonlyMap<string, Provider>,
  drivers: readonly LaneDriver[],
): string[] {
  const { user, system } = process.cpuUsage();
  // A process that drives none of a chain's lanes may not call it for hours, and so cannot say.
  const driven = [...chains.values()].filter((chain) =>
    drivers.some(({ wallet }) => wallet.chain === chain),
  );
  const used = [...providers.values()].filter(({ name }) =>
    drivers.some(({ wallet }) => wallet.backend === name),
  );
  return [
    gauge(
      'sluice_lane_gas_runway_payments',
      "How many payments of its dearest asset the wallet's coin covers at the present fees.",
      drivers.flatMap(runwayOf),
    ),
    ...endpointMetrics([...chains.values()], driven),
    gauge(
      'sluice_provider_available',
      'Whether a custody provider is answering this process.',
      used.map((provider) => [{ provider: provider.name }, provider.available()]),
    ),
    ...blockedListMetrics(policy?.screening.blocked),
    counter('process_cpu_seconds_total', 'User and system CPU time.', [
      [{}, (user + system) / 1e6],
    ]),
    gauge('process_resident_memory_bytes', 'Resident memory.', [[{}, process.memoryUsage.rss()]]),
  ];
}

function blockedListMetrics(list: BlockedList | null | undefined): string[] {
  return [
    gauge(
      'sluice_blocked_list_faulty',
      'Whether the file of blocked addresses could not be read whole when it last changed.',
      list ? [[{}, list.problem !== null]] : [],
    ),
    gauge(
      'sluice_blocked_list_addresses',
      'Addresses on the blocked list.',
      list ? [[{}, list.size]] : [],
    ),
  ];
}

function runwayOf({ wallet, funds }: LaneDriver): Sample[] {
  const { id, coin } = wallet.chain.settings;
  const quote = largest(funds.quotes.values());
  if (quote === 0n) return [];
  const payments = largest([funds.spendable.get(coin.symbol) ?? 0n]) / quote;
  return [[{ chain: id, lane: `${id}:${wallet.name}` }, payments]];
}
