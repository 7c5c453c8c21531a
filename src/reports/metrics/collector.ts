import type { Provider } from '../../core/provider.ts';
import { firstEventAfter } from '../../events/queries/events.ts';
import { type ReceiverBacklog, receiverBacklogs } from '../../events/queries/webhooks.ts';
import type { WorkerState } from '../../payments/jobs/lane-pool.ts';
import { FINDING_CODES } from '../../payments/rules/reconciliation.ts';
import type { PolicyContext } from '../../policy/context.ts';
import { advanceTally, countFreezes, findingCounts } from '../queries/metrics.ts';
import type { CoverRule } from '../rules/solvency.ts';
import { configMetrics } from './configs.ts';
import { depositMetrics } from './deposits.ts';
import { counter, gauge, type Sample, secondsSince } from './exposition.ts';
import { holdingMetrics } from './holdings.ts';
import { laneMetrics } from './lanes.ts';
import { processMetrics } from './process.ts';
import { SolvencyMetrics } from './solvency.ts';
import type { Tally } from './tally.ts';
import { withdrawalMetrics } from './withdrawals.ts';

/** However often it is scraped, the database is read no more often than this. */
const FRESH_MS = 2000;
/** What is left of a burst is counted at the next scrape. */
const TALLY_MS = 2000;

/** Works the metrics out from stored state when they are asked for, so payments pay nothing for them. */
export class Monitor {
  /** Set in a process that drives lanes. */
  worker: WorkerState | undefined;

  readonly #context: PolicyContext;
  readonly #providers: ReadonlyMap<string, Provider>;
  readonly #receivers: readonly string[];
  readonly #solvency: SolvencyMetrics;
  #stored: Promise<string[]> | undefined;
  #staleAt = 0;

  constructor(
    context: PolicyContext,
    providers: ReadonlyMap<string, Provider>,
    receivers: readonly string[],
    cover: CoverRule,
  ) {
    this.#solvency = new SolvencyMetrics(context, cover);
    this.#context = context;
    this.#providers = providers;
    this.#receivers = receivers;
  }

  async scrape(): Promise<string> {
    const { clock } = this.#context;
    if (!this.#stored || clock.now() >= this.#staleAt) {
      this.#staleAt = Number.POSITIVE_INFINITY;
      this.#stored = this.#readStored().finally(() => {
        this.#staleAt = clock.now() + FRESH_MS;
      });
    }
    const stored = await this.#stored;
    const drivers = [...(this.worker?.drivers.values() ?? [])];
    return [...stored, ...processMetrics(this.#context, this.#providers, drivers)].join('');
  }

  async #readStored(): Promise<string[]> {
    const { database, clock } = this.#context;
    const { tally, uncountedSince } = await this.#tally();
    const findings = await findingCounts(database);
    return [
      ...(await withdrawalMetrics(this.#context, tally)),
      ...(await laneMetrics(this.#context, tally)),
      ...(await depositMetrics(this.#context)),
      ...(await holdingMetrics(this.#context)),
      ...(await this.#solvency.read()),
      ...(await configMetrics(this.#context)),
      ...webhookMetrics(await receiverBacklogs(database, this.#receivers), clock.now()),
      counter(
        'sluice_findings_total',
        'What reconciliation could not explain.',
        FINDING_CODES.map((code) => [{ code }, findings.get(code) ?? 0]),
      ),
      gauge('sluice_freezes', 'Freezes that stand.', [[{}, await countFreezes(database)]]),
      gauge('sluice_counters_lag_seconds', 'The age of the oldest event that is not counted yet.', [
        [{}, secondsSince(uncountedSince, clock.now())],
      ]),
    ];
  }

  async #tally(): Promise<{ tally: Tally; uncountedSince: number | null }> {
    const { database, clock } = this.#context;
    const deadline = clock.now() + TALLY_MS;
    for (;;) {
      const { tally, position, more } = await advanceTally(database);
      if (more && clock.now() < deadline) continue;
      return { tally, uncountedSince: await firstEventAfter(database, position) };
    }
  }
}

function webhookMetrics(backlogs: readonly ReceiverBacklog[], now: number): string[] {
  const each = (value: (backlog: ReceiverBacklog) => number): Sample[] =>
    backlogs.map((backlog) => [{ receiver: backlog.name }, value(backlog)]);
  return [
    gauge(
      'sluice_webhook_lag_seconds',
      'The age of the oldest event that is yet to be tried.',
      each(({ behindSince }) => secondsSince(behindSince, now)),
    ),
    gauge(
      'sluice_webhook_failing_seconds',
      'For how long the receiver has taken nothing.',
      each(({ failingSince }) => secondsSince(failingSince, now)),
    ),
    gauge(
      'sluice_webhook_retrying',
      'Deliveries that wait for another try.',
      each(({ retrying }) => retrying),
    ),
    gauge(
      'sluice_webhook_failed',
      'Deliveries that Sluice has given up on.',
      each(({ failed }) => failed),
    ),
  ];
}
