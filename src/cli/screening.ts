import { BlockedListFile } from '../config/blocked-list.ts';
import type { Config } from '../config/index.ts';
import type { Chain } from '../core/chain.ts';
import type { Policy } from '../core/policy/policy.ts';
import type { Logger } from '../core/runtime.ts';
import type { Screening } from '../core/screening.ts';
import { opening } from './backends.ts';

const RELOAD_MS = 500;

/** Reaches no network. The blocked list follows its file until `close`. */
export async function openScreening(
  config: Config,
  chains: ReadonlyMap<string, Chain>,
  log: Logger,
): Promise<{ screening: Screening; close(): void }> {
  const { policy } = config;
  const screeners = await Promise.all(
    (policy?.screeners ?? []).map(async ({ name, plugin, options, chains: ids }) => {
      const covered = ids.flatMap((id) => chains.get(id) ?? []);
      const path = ['policy', 'screening', name];
      const screener = await opening(config, path, () => plugin.open(options, covered));
      return { name, chains: ids, screener };
    }),
  );
  const blocked = policy?.blockedList
    ? await BlockedListFile.open(policy.blockedList, chains)
    : null;
  if (blocked?.problem) {
    throw config.errorAt(['policy', 'blockedList'], `cannot be used: ${blocked.problem}`);
  }
  const timer = blocked ? setInterval(() => reload(blocked, log), RELOAD_MS).unref() : undefined;
  return {
    screening: { screeners, blocked, intervalMs: policy?.screeningIntervalMs ?? 0 },
    close: () => clearInterval(timer),
  };
}

/** Says at start-up which policy applies. */
export function policyOf(config: Config, screening: Screening, log: Logger): Policy | undefined {
  if (!config.policy) {
    log.warn({}, 'no policy is set: no limit, blocked list, screening or approval applies');
    return undefined;
  }
  const { rules, declared, version, travelRuleKeys } = config.policy;
  log.info({ version, blockedAddresses: screening.blocked?.size }, 'policy loaded');
  return { ...rules, declared, version, travelRuleKeys, screening };
}

async function reload(list: BlockedListFile, log: Logger): Promise<void> {
  if (!(await list.reload())) return;
  const { version, size, problem } = list;
  if (problem) log.error({ problem }, 'the blocked list has a fault, so it unblocks nothing');
  else log.info({ version, size }, 'the blocked list was reloaded');
}
