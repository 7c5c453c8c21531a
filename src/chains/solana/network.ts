import type { ChainSettings } from '../../core/chain.ts';
import type { Runtime } from '../../core/runtime.ts';
import { LookUpLimit } from '../kit/look-up-limit.ts';
import { SendWindow } from '../kit/send-window.ts';
import { TokenProofs } from '../kit/token-proofs.ts';
import { WaitingBudget } from '../kit/waiting.ts';
import type { SolanaOptions } from './config.ts';
import { Mints } from './mints.ts';
import { Nodes } from './nodes.ts';
import { Queries } from './queries.ts';
import { StatusPoll } from './status-poll.ts';

/** What a chain's lanes share. */
export interface Network {
  settings: ChainSettings;
  options: SolanaOptions;
  runtime: Runtime;
  nodes: Nodes;
  queries: Queries;
  mints: Mints;
  tokens: TokenProofs;
  lookUps: LookUpLimit;
  statusPoll: StatusPoll;
  sendWindow: SendWindow;
  waiting: WaitingBudget;
}

export function openNetwork(
  settings: ChainSettings,
  options: SolanaOptions,
  runtime: Runtime,
): Network {
  const { clock } = runtime;
  const nodes = new Nodes(settings, options, runtime);
  const queries = new Queries(nodes, clock);
  const lookUps = new LookUpLimit(nodes.endpoints);
  const mints = new Mints(queries);
  return {
    settings,
    options,
    runtime,
    nodes,
    queries,
    mints,
    tokens: new TokenProofs(settings.assets, (asset) => mints.of(asset), clock),
    lookUps,
    statusPoll: new StatusPoll({ settings, clock, nodes, queries, lookUps }),
    sendWindow: new SendWindow(clock),
    waiting: new WaitingBudget(settings.pollIntervalMs, clock),
  };
}
