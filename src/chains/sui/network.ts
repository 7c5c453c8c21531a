import type { ChainSettings } from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import type { Asset } from '../../core/payment.ts';
import type { Runtime } from '../../core/runtime.ts';
import { SendWindow } from '../kit/send-window.ts';
import { TokenProofs } from '../kit/token-proofs.ts';
import { WaitingBudget } from '../kit/waiting.ts';
import { coinTypeOf } from './address.ts';
import type { SuiOptions } from './config.ts';
import { EpochTerms } from './epoch-terms.ts';
import { Nodes } from './nodes.ts';

/** What a chain's lanes share. */
export interface Network {
  settings: ChainSettings;
  runtime: Runtime;
  nodes: Nodes;
  terms: EpochTerms;
  tokens: TokenProofs;
  sendWindow: SendWindow;
  waiting: WaitingBudget;
}

export function openNetwork(
  settings: ChainSettings,
  options: SuiOptions,
  runtime: Runtime,
): Network {
  const { clock } = runtime;
  const nodes = new Nodes(settings.rpc, options, runtime);
  return {
    settings,
    runtime,
    nodes,
    terms: new EpochTerms(nodes, clock),
    tokens: new TokenProofs(settings.assets, (asset) => prove(nodes, asset), clock),
    sendWindow: new SendWindow(clock),
    waiting: new WaitingBudget(settings.pollIntervalMs, clock),
  };
}

async function prove(nodes: Nodes, asset: Asset): Promise<void> {
  const decimals = await nodes.read((rpc) => rpc.decimals(coinTypeOf(asset)));
  if (decimals === asset.decimals) return;
  const found = decimals === undefined ? 'no such coin type' : `${decimals} decimals`;
  const message = `${asset.symbol} is set to ${asset.decimals} decimals, but the chain has ${found}`;
  throw new BackendError(decimals === undefined ? 'unknown_token' : 'wrong_decimals', message);
}
