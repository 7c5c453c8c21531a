import type { Config } from '../config/index.ts';
import { readTextFile } from '../config/text-file.ts';
import type { Chain } from '../core/chain.ts';
import type { Logger } from '../core/runtime.ts';
import type { BlockedList, Screening } from '../core/screening.ts';
import type { Policy } from '../policy/rules/policy.ts';
import { BlockedListFile } from '../screeners/blocked-list/file.ts';
import { withConfigPath } from './config-path.ts';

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
      const screener = await withConfigPath(config, path, () => plugin.open(options, covered));
      return { name, chains: ids, screener };
    }),
  );
  const blocked = policy?.blockedList
    ? await BlockedListFile.open(policy.blockedList, chains, readTextFile)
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
  if (screening.blocked) logWarnings(screening.blocked, log);
  return { ...rules, declared, version, checksTravelRule: travelRuleKeys.length > 0, screening };
}

async function reload(list: BlockedListFile, log: Logger): Promise<void> {
  if (!(await list.reload())) return;
  const { version, size, problem } = list;
  if (problem) log.error({ problem }, 'the blocked list has a fault, so it unblocks nothing');
  else log.info({ version, size }, 'the blocked list was reloaded');
  logWarnings(list, log);
}

function logWarnings({ warnings }: BlockedList, log: Logger): void {
  for (const warning of warnings) log.warn({ warning }, 'the blocked list needs a look');
}
