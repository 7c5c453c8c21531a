import type { Chain } from '../../core/chain.ts';
import type { Reason } from '../../core/errors.ts';
import { isUnconfigured, type WithdrawalTerms } from './withdrawal.ts';

// Processes on different configs can share a database, and a name such as `ethereum` or `USDC` may
// mean something else to each. So a withdrawal goes by the network and asset that it froze.

export const CONFIG_MISMATCH: Reason = {
  code: 'config_mismatch',
  message: 'It was accepted for a network, contract or decimals that this config does not have',
};

/** Whether a chain, as this process has it configured, can pay a withdrawal exactly as asked. */
export function matchesTerms(
  chain: Chain | undefined,
  { chain: id, network, asset }: Pick<WithdrawalTerms, 'chain' | 'network' | 'asset'>,
): chain is Chain {
  if (chain?.settings.id !== id || chain.network !== network) return false;
  if (isUnconfigured(asset)) return true;
  const configured = chain.settings.assets.get(asset.symbol);
  return configured?.contract === asset.contract && configured.decimals === asset.decimals;
}
