import type { Context } from '../../db/context.ts';
import { listProcesses } from '../../processes/queries/processes.ts';
import { gauge } from './exposition.ts';

export async function configMetrics({ database }: Context): Promise<string[]> {
  const processes = await listProcesses(database);
  return [
    gauge('sluice_config_digests', 'How many different configs the running processes have.', [
      [{}, new Set(processes.map(({ digest }) => digest)).size],
    ]),
    gauge('sluice_config_refusals', 'Running processes whose latest reload failed.', [
      [{}, processes.filter(({ refusal }) => refusal !== null).length],
    ]),
  ];
}
