import type { Config } from '../config/index.ts';
import type { Runtime } from '../core/runtime.ts';
import type { Screening } from '../core/screening.ts';
import type { CollectorSetup } from '../deposits/actions/collector.ts';
import type { Policy } from '../policy/rules/policy.ts';
import { type BackendOptions, type Backends, openBackends } from './backends.ts';
import { collectorSetups } from './collectors.ts';
import { requireSagaSdk } from './sagas.ts';
import { openScreening, policyOf } from './screening.ts';

/** All that can be made of a config without the database. */
export interface Adapters extends Backends {
  collectors: CollectorSetup[];
  screening: Screening;
  policy: Policy | undefined;
  close(): void;
}

export async function openAdapters(
  config: Config,
  runtime: Runtime,
  options: BackendOptions,
): Promise<Adapters> {
  if (options.keys) requireSagaSdk(config);
  const backends = await openBackends(config, runtime, options);
  const collectors = collectorSetups(config, backends, options);
  const { screening, close } = await openScreening(config, backends.chains, runtime.log);
  return {
    ...backends,
    collectors,
    screening,
    policy: policyOf(config, screening, runtime.log),
    close,
  };
}
