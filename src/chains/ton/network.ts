import type { ChainSettings } from '../../core/chain.ts';
import type { Runtime } from '../../core/runtime.ts';
import { LookUpLimit } from '../kit/look-up-limit.ts';
import { PollBudget } from '../kit/poll-budget.ts';
import { WaitingBudget } from '../kit/waiting.ts';
import type { TonOptions } from './config.ts';
import { PriceList } from './fees.ts';
import { Jettons } from './jettons.ts';
import { Nodes } from './nodes.ts';
import { Queries } from './queries.ts';

/** For messages that were looked for and had not arrived. Each search takes up to three calls. */
const REPEATED_SEARCHES_PER_POLL = 1;

/** What a chain's lanes share. */
export interface Network {
  settings: ChainSettings;
  options: TonOptions;
  runtime: Runtime;
  nodes: Nodes;
  queries: Queries;
  jettons: Jettons;
  prices: PriceList;
  lookUps: LookUpLimit;
  searches: PollBudget;
  waiting: WaitingBudget;
}

export function openNetwork(
  settings: ChainSettings,
  options: TonOptions,
  globalId: number,
  runtime: Runtime,
): Network {
  const { clock } = runtime;
  const nodes = new Nodes(settings, globalId, runtime);
  const queries = new Queries(nodes);
  return {
    settings,
    options,
    runtime,
    nodes,
    queries,
    jettons: new Jettons(queries, settings.assets, runtime),
    prices: new PriceList(queries, clock),
    lookUps: new LookUpLimit(nodes.endpoints),
    searches: new PollBudget(REPEATED_SEARCHES_PER_POLL, settings.pollIntervalMs, clock),
    waiting: new WaitingBudget(settings.pollIntervalMs, clock),
  };
}
