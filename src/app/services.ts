import type { Config } from '../config/index.ts';
import type { Provider } from '../core/provider.ts';
import type { Screening } from '../core/screening.ts';
import { DepositService } from '../deposits/actions/service.ts';
import { QUARANTINE_AUDIT, UNCOLLECTED_AUDIT } from '../deposits/queries/audit.ts';
import { openFindings } from '../deposits/queries/holdings.ts';
import type { Subscription } from '../events/rules/webhook.ts';
import type { PaymentContext } from '../payments/context.ts';
import { LaneDirectory } from '../payments/queries/lane-directory.ts';
import { Keys } from '../policy/actions/keys.ts';
import { openTravelRules } from '../policy/actions/travel-rule.ts';
import type { PolicyContext } from '../policy/context.ts';
import { blocksOf } from '../policy/rules/blocks.ts';
import { coverFindings } from '../reports/actions/cover.ts';
import { Monitor } from '../reports/metrics/collector.ts';
import { ColdBalances } from '../treasury/actions/cold-balances.ts';
import { Intake } from '../withdrawals/actions/intake.ts';
import type { Adapters } from './adapters.ts';
import type { Host } from './host.ts';
import type { Registration } from './stored-state.ts';

/** What the routes work with. None of it needs a wallet's key. */
export interface Services {
  context: PaymentContext & PolicyContext;
  intake: Intake;
  keys: Keys;
  directory: LaneDirectory;
  /** Null unless the config turns deposits on. */
  deposits: DepositService | null;
  monitor: Monitor;
  /** One for each chain. */
  cold: readonly ColdBalances[];
  receivers: readonly Subscription[];
  screening: Screening;
  providers: ReadonlyMap<string, Provider>;
}

/** It does no I/O and starts nothing. */
export function createServices(
  { runtime, database, wakeups }: Host,
  config: Config,
  { chains, collectors, providers, screening, policy }: Adapters,
  { travelRuleKey, revocations }: Registration,
): Services {
  const travelRuleKeys = [...(config.policy?.travelRuleKeys ?? []), travelRuleKey];
  const context: Services['context'] = {
    ...runtime,
    database,
    wakeups,
    namespace: config.namespace,
    chains,
    policy,
    travelRuleKeys,
    travelRulesOf: (ids) => openTravelRules(database, travelRuleKeys, ids),
    blocks: blocksOf(policy),
    audits: [QUARANTINE_AUDIT, UNCOLLECTED_AUDIT],
    openFindings,
    async checkSolvency() {
      const unread = await Promise.all(cold.map((balances) => balances.compare()));
      return [...unread.flat(), ...(await coverFindings(database, config.solvency))];
    },
  };
  const cold = config.chains.flatMap(({ settings, wallets }) => {
    const chain = chains.get(settings.id);
    return chain ? new ColdBalances(context, chain, wallets) : [];
  });
  const { balances, limits, feeExempt } = config;
  const directory = new LaneDirectory(context);
  const receivers = config.webhooks.map(({ name, types, outcomes }) => ({ name, types, outcomes }));
  return {
    context,
    directory,
    cold,
    intake: new Intake(context, directory, { balances, backlog: limits.backlog, feeExempt }),
    keys: new Keys(context, config.apiKeys, revocations),
    deposits:
      config.deposits &&
      new DepositService(context, directory, { ...config.deposits, balances }, collectors),
    monitor: new Monitor(
      context,
      providers,
      receivers.map(({ name }) => name),
      config.solvency,
    ),
    receivers,
    providers,
    screening,
  };
}
